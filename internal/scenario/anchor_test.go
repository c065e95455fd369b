package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// everyKind has a joint of each kind that holds a body up.
var everyKind = []crater.Joint{
	{Kind: crater.Hinge}, {Kind: crater.Weld}, {Kind: crater.Slider, Axis: vec(1, 0)}, {Kind: crater.Link}, {Kind: crater.Wheel}, {Kind: crater.Drag},
}

func ofKind(i int, a, b crater.ID, atA, atB collide.Vec) crater.Joint {
	j := everyKind[i%len(everyKind)]
	j.A, j.B, j.AtA, j.AtB, j.Tag = a, b, atA, atB, 77
	return j
}

func countJoints(s *crater.Space) (n int) {
	for range s.Joints() {
		n++
	}
	return n
}

// wantBreak checks that a report has just one break, of a joint that was as given.
func wantBreak(t *testing.T, s *crater.Space, r crater.Report, id crater.JointID, was crater.Joint, cause crater.BreakCause, at collide.Vec) {
	t.Helper()
	want := crater.Break{Joint: id, Cause: cause, A: was.A, B: was.B, At: at, Tag: was.Tag}
	if len(r.Broken) == 1 && r.Broken[0].At.Sub(at).Len() < 0.5 {
		want.At = r.Broken[0].At
	}
	if _, exists := s.Joint(id); exists || !slices.Equal(r.Broken, []crater.Break{want}) {
		t.Fatalf("kind %d: the breaks are %+v, not %+v; the joint exists: %t", was.Kind, r.Broken, want, exists)
	}
}

func TestAnAnchorGoesWithThePartThatHasItsPixel(t *testing.T) {
	for i := range int(cases(90)) {
		s := sky(falling())
		beam := add(t, s, crater.Body{Piece: scenes.Block(100, 8), Position: vec(400, 300), Rotation: collide.NewRotation(float64(i) * 0.37)})
		whole, cutAt := bodyOf(t, s, beam), 20+i*7%60
		local := [...]collide.Vec{vec(4.5, 4.5), vec(95.5, 3.5)}
		var joints [2]crater.JointID
		for end, p := range local {
			joints[end] = join(t, s, ofKind(i, 0, beam, whole.ToMap(p), whole.ToMap(p)))
		}
		report := carve(t, s, bitmap.Capsule(whole.ToMap(vec(float64(cutAt), -5)).Pixel(), whole.ToMap(vec(float64(cutAt), 13)).Pixel(), 2))
		if s.Len() != 2 || len(report.Broken) > 0 {
			t.Fatalf("case %d: %d bodies, and the breaks %v", i, s.Len(), report.Broken)
		}
		for end, p := range local {
			if j := jointOf(t, s, joints[end]); j.AtB.Sub(whole.ToMap(p)).Len() > 1e-9 || math.Abs(j.Angle) > 1e-9 {
				t.Fatalf("case %d: the cut moved it to %+v", i, j)
			}
		}
		run(s, 60)
		for end, p := range local {
			j := jointOf(t, s, joints[end])
			part := bodyOf(t, s, j.B)
			if !part.Piece.Mask.Get(p.Pixel().X, p.Pixel().Y) || part.ToMap(p).Sub(j.AtB).Len() > 1e-9 || math.Abs(j.AtB.Y-j.AtA.Y) > 15 {
				t.Fatalf("case %d: end %d is at %.1f, and its joint is %+v", i, end, part.ToMap(p), j)
			}
		}
	}
}

func TestAJointBreaksWithItsPixelAndNoOther(t *testing.T) {
	dot := func(p image.Point) bitmap.Shape { return bitmap.Rect(image.Rect(0, 0, 1, 1).Add(p)) }
	for i := range int(cases(120)) {
		s := crater.NewSpace(scenes.Map(200, 200, func(x, y int) bool { return y < 50 || x < 10 }), falling())
		crate := add(t, s, crater.Body{Piece: scenes.Block(21, 21), Position: vec(100.5, 70.5)})
		atA, atB := vec(100.5, 49.5+float64(i%5)), vec(100.5, 60.5-float64(i%4)) // in their pixels, or out in the air
		j := ofKind(i%5, 0, crate, atA, atB)
		if j.Kind == crater.Hinge {
			j.Kind = crater.Link
		}
		id := join(t, s, j)
		runToSleep(t, s, 300)
		was := jointOf(t, s, id)
		pixel, at := image.Pt(100, 49), was.AtA
		erase := func(p image.Point) crater.Report { return carve(t, s, dot(p)) }
		switch i % 3 {
		case 1:
			erase = func(p image.Point) crater.Report {
				scenes.Must(s.Map().Carve(terrain.Carve{Shape: dot(p), KeepCrumbs: true}))
				s.Step()
				return s.LastStep()
			}
		case 2:
			pixel, at = image.Pt(10, 0), was.AtB
			erase = func(p image.Point) crater.Report {
				return scenes.Must(s.EditBody(crate, terrain.Edit{Carve: &terrain.Carve{Shape: dot(p), KeepCrumbs: true}}))
			}
		}
		for _, dx := range []int{-1, 1} {
			if r := erase(pixel.Add(image.Pt(dx, 0))); len(r.Broken) > 0 {
				t.Fatalf("case %d: a neighbour broke it", i)
			}
		}
		wantBreak(t, s, erase(pixel), id, was, crater.AnchorDestroyed, at)
		if run(s, 20); bodyOf(t, s, crate).Position.Y < 90 || len(s.LastStep().Broken) > 0 {
			t.Fatalf("case %d: the crate is at %.1f, with the breaks %v", i, bodyOf(t, s, crate).Position, s.LastStep().Broken)
		}
	}
}

func TestAFixedPointOutlivesTheGround(t *testing.T) {
	for gap := 7.25; gap < 9; gap += 0.5 {
		s := crater.NewSpace(scenes.Map(200, 200, func(x, y int) bool { return y < 50 || x < 10 }), falling())
		crate := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(100, 120)})
		join(t, s, crater.Joint{Kind: crater.Link, B: crate, AtA: vec(100, 50+gap), AtB: vec(100, 120)})
		if r := blast(t, s, terrain.Blast{Center: image.Pt(100, 50), Radius: 30}, 0); (len(r.Broken) == 0) != (gap > 8) {
			t.Errorf("%g pixels from the ground, the breaks are %v", gap, r.Broken)
		}
	}
}

func TestAnAnchorLeavesTheMapWithItsPixel(t *testing.T) {
	for i := range int(cases(90)) {
		// A lamp hangs from the arm of a gallows, which is then cut off or lifted out.
		arm := image.Rect(60, 40, 160, 52)
		s := crater.NewSpace(scenes.Map(300, 400, func(x, y int) bool { return y >= 390 || x >= 40 && x < 60 && y >= 40 || image.Pt(x, y).In(arm) }), falling())
		x := 80.5 + float64(i%70)
		lamp := add(t, s, crater.Body{Piece: scenes.Block(9, 9), Position: vec(x, 80)})
		j := ofKind(i%5, 0, lamp, vec(x, 53), vec(x, 80))
		if j.Kind == crater.Hinge {
			j.Kind, j.Rope = crater.Link, true
		}
		id := join(t, s, j)
		runToSleep(t, s, 300)
		was, gash := jointOf(t, s, id), bitmap.Rect(image.Rect(60, 30, 66, 60))
		switch i % 3 {
		case 0:
			carve(t, s, gash)
		case 1:
			scenes.Must(s.Map().Carve(terrain.Carve{Shape: gash}))
		case 2:
			scenes.Must(s.Lift(s.Map().CopyPiece(scenes.Must(bitmap.FromShape(bitmap.Rect(image.Rect(66, 40, 160, 52)))))))
		}
		run(s, 25)
		now := jointOf(t, s, id)
		if now.A == 0 || bodyOf(t, s, now.A).ToPiece(now.AtA).Sub(was.AtA).Len() > 1e-9 || now.AtB.Y < was.AtB.Y+40 || math.Abs(now.AtB.Sub(now.AtA).Len()-27) > 5 {
			t.Fatalf("case %d: it was %+v, and is %+v", i, was, now)
		}
	}
}

func TestAnAnchorSettlesWithItsPixelAndIsLiftedAgain(t *testing.T) {
	for i := range int(cases(150)) {
		random, s := rand.New(rand.NewPCG(uint64(i), 21)), crater.NewSpace(scenes.Floor(300, 300, 290), falling())
		var ids [2]crater.ID
		var at [2]collide.Vec
		for k := range ids {
			ids[k] = add(t, s, crater.Body{Piece: scenes.Block(30, 1+random.IntN(9)), Position: vec(100+60*float64(k)+random.Float64(), 100), Rotation: collide.NewRotation(7 * random.Float64())})
			at[k] = bodyOf(t, s, ids[k]).ToMap(vec(30*random.Float64(), 0.5))
		}
		id := join(t, s, ofKind(1+i%4, ids[0], ids[1], at[0], at[1]))
		was := jointOf(t, s, id)
		same := func(when string, onMap int) {
			t.Helper()
			j := jointOf(t, s, id)
			if j.AtA.Sub(was.AtA).Len()+j.AtB.Sub(was.AtB).Len()+j.Axis.Sub(was.Axis).Len()+math.Abs(j.Angle)+math.Abs(j.Travel) > 1e-9 || (j.A == 0) != (onMap > 0) || (j.B == 0) != (onMap > 1) {
				t.Fatalf("case %d, %s: it is %+v, not %+v", i, when, j, was)
			}
		}
		for k, body := range ids {
			scenes.Must(s.Settle(body))
			same("settled", k+1)
		}
		run(s, 3)
		same("idle", 2)

		// As one body, the two leave the joint nothing to do.
		both := scenes.Must(s.Lift(s.Map().CopyPiece(s.Map().Mask(image.Rect(0, 0, 300, 200), terrain.Filter{}))))
		same("lifted", 0)
		if run(s, 20); !near(bodyOf(t, s, both).Velocity.Y, 20*0.15, 1e-9) || jointOf(t, s, id).A != both || jointOf(t, s, id).B != both {
			t.Fatalf("case %d: it falls at %v, with %+v", i, bodyOf(t, s, both).Velocity, jointOf(t, s, id))
		}
	}
}

func TestAJointWithinOneBodyHoldsAgainWhenThatIsCut(t *testing.T) {
	for i := range 5 {
		// A hook and a crate settle as one column under a roof, and the crate is then cut free.
		s := crater.NewSpace(scenes.Map(200, 400, func(x, y int) bool { return y < 50 || x < 10 }), falling())
		hook, crate := add(t, s, crater.Body{Piece: scenes.Block(10, 20), Position: vec(100, 60)}), add(t, s, crater.Body{Piece: scenes.Block(10, 20), Position: vec(100, 80)})
		j := ofKind(i, hook, crate, vec(100, 60), vec(100, 80))
		if j.Kind == crater.Hinge {
			j.AtA, j.AtB = vec(100, 66), vec(100, 74)
		}
		id := join(t, s, j)
		scenes.Must(s.Settle(hook))
		scenes.Must(s.Settle(crate))
		column := carve(t, s, bitmap.Rect(image.Rect(90, 50, 110, 52))).Made[0]
		join(t, s, crater.Joint{Kind: crater.Weld, B: column, AtA: vec(100, 55)})
		run(s, 40)
		carve(t, s, bitmap.Rect(image.Rect(90, 69, 110, 71)))
		runToSleep(t, s, 300)
		if j = jointOf(t, s, id); j.A == j.B || j.A == 0 || !near(-j.Force.Y, 0.15*bodyOf(t, s, j.B).Mass, 0.02) {
			t.Errorf("it is %+v", j)
		}
	}
}

func TestASettledPostHoldsItsRopeUntilItIsBlasted(t *testing.T) {
	for i := range int(cases(20)) {
		s := crater.NewSpace(scenes.Floor(300, 200, 180), &crater.Options{Gravity: scenes.Gravity, SettleAfter: 1 + i})
		post := add(t, s, crater.Body{Piece: scenes.Block(30, 30), Position: vec(100+float64(i)/7, 165)})
		kite := add(t, s, crater.Body{Piece: scenes.Block(6, 6), Position: vec(140, 100), GravityScale: -1})
		id := join(t, s, crater.Joint{Kind: crater.Link, Rope: true, A: post, B: kite, AtA: vec(100, 151), AtB: vec(140, 100)})
		run(s, 10)
		scenes.Must(s.Settle(post))
		run(s, 200)
		j := jointOf(t, s, id)
		if j.A != 0 || j.B != kite || !near(j.AtB.Sub(j.AtA).Len(), j.Length, 0.01) {
			t.Fatalf("case %d: it is %+v", i, j)
		}
		wantBreak(t, s, blast(t, s, terrain.Blast{Center: j.AtA.Pixel(), Radius: 4}, 0), id, j, crater.AnchorDestroyed, j.AtA)
	}
}

func TestAJointBreaksJustPastBreakAt(t *testing.T) {
	for i := range int(cases(48)) {
		s, side := sky(&crater.Options{Gravity: scenes.Gravity, NoSleep: true}), 4+i
		crate := add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: vec(400, 300)})
		j := ofKind(i, 0, crate, vec(400, 300), vec(400, 300))
		if j.Kind == crater.Link {
			j.AtA.Y = 200
		}
		id, weight := join(t, s, j), 0.15*float64(side*side)
		run(s, 100) // for the springs to take the load
		for _, share := range []float64{1.02, 0.98} {
			j = jointOf(t, s, id)
			j.BreakAt = share * weight
			if err := s.SetJoint(id, j); err != nil {
				t.Fatal(err)
			}
			s.Step()
		}
		wantBreak(t, s, s.LastStep(), id, j, crater.Overloaded, j.AtB)
		if run(s, 20); bodyOf(t, s, crate).Position.Y < 325 || len(s.LastStep().Broken) > 0 {
			t.Fatalf("case %d: the crate is at %.1f", i, bodyOf(t, s, crate).Position)
		}
	}
}

// A load that is hung on gently must not break a rigid joint that is rated a little above it.
func TestARigidJointTakesItsLoadWithoutAJolt(t *testing.T) {
	for i := range int(cases(32)) {
		s, side := sky(falling()), 4+i
		crate := add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: vec(400, 300)})
		j := ofKind(i%4, 0, crate, vec(400, 300), vec(400, 300))
		if j.BreakAt = 1.1 * 0.15 * float64(side*side); j.Kind == crater.Link {
			j.AtA.Y = 200
		}
		join(t, s, j)
		if run(s, 60); countJoints(s) != 1 {
			t.Errorf("kind %d broke under a square of %d", j.Kind, side)
		}
	}
}

func TestAJointBreaksWhenItsBodyGoes(t *testing.T) {
	for i := range everyKind {
		build := func() (*crater.Space, crater.JointID, crater.Joint) {
			s := sky(falling())
			a, b := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(400, 700)}), add(t, s, crater.Body{Piece: scenes.Block(40, 8), Position: vec(424, 700)})
			id := join(t, s, ofKind(i, a, b, vec(404, 700), vec(404, 700)))
			return s, id, jointOf(t, s, id)
		}
		s, id, j := build()
		s.Remove(j.A)
		s.Step()
		wantBreak(t, s, s.LastStep(), id, j, crater.BodyGone, j.AtA)

		s, id, j = build()
		wantBreak(t, s, carve(t, s, bitmap.Rect(image.Rect(390, 690, 404, 710))), id, j, crater.AnchorDestroyed, j.AtA)

		s, id, _ = build()
		s.Unjoin(id)
		if s.Step(); len(s.LastStep().Broken) > 0 || countJoints(s) > 0 {
			t.Errorf("kind %d: Unjoin gave %v", i, s.LastStep().Broken)
		}

		s, id, _ = build()
		var broken []crater.Break
		for range 100 {
			s.Step()
			broken = append(broken, s.LastStep().Broken...)
		}
		if len(broken) != 1 || broken[0].Joint != id || broken[0].Cause != crater.BodyGone || s.Len() > 0 {
			t.Errorf("kind %d: falling off the map gave %v", i, broken)
		}
	}
}
