package scenario

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestBadBodiesAreRefused(t *testing.T) {
	s, top := scenes.Tower(3, falling())
	nan, crate := math.NaN(), scenes.Block(4, 4)
	hash := s.Hash()
	for name, b := range map[string]crater.Body{
		"no mask":          {Piece: new(terrain.Piece)},
		"no pixels":        {Piece: &terrain.Piece{Mask: bitmap.New(image.Rect(0, 0, 4, 4))}},
		"too wide":         {Piece: scenes.Block(1<<14+1, 1)},
		"unknown material": {Piece: madeOf(scenes.Block(4, 4), 99)},
		"short materials":  {Piece: &terrain.Piece{Mask: crate.Mask, Materials: []terrain.Material{1, 1}}},
		"short colours":    {Piece: &terrain.Piece{Mask: crate.Mask, Colors: &image.NRGBA{Rect: crate.Mask.Bounds()}}},
		"NaN position":     {Piece: crate, Position: vec(nan, 0)},
		"far position":     {Piece: crate, Position: vec(0, 1e9)},
		"NaN rotation":     {Piece: crate, Rotation: collide.NewRotation(nan)},
		"infinite speed":   {Piece: crate, Velocity: vec(math.Inf(1), 0)},
		"NaN spin":         {Piece: crate, Spin: nan},
	} {
		if _, err := s.Add(b); err == nil {
			t.Errorf("%s: Add took it", name)
		}
		if err := s.Set(top, b); err == nil {
			t.Errorf("%s: Set took it", name)
		}
	}
	_, noPiece := s.Add(crater.Body{})
	_, badPush := s.Blast(terrain.Blast{Center: image.Pt(200, 70), Radius: 9}, nan)
	_, badBlast := s.Blast(terrain.Blast{Radius: -1}, 1)
	_, notInMap := s.Lift(crate)
	for i, err := range []error{noPiece, badPush, badBlast, notInMap, s.Push(top, vec(nan, 0), vec(1, 0)), s.Push(top, vec(0, 0), vec(nan, 0)), s.Restore(nil), s.Restore(new(crater.Snapshot))} {
		if err == nil {
			t.Errorf("bad call %d did not fail", i)
		}
	}
	if s.Hash() != hash {
		t.Error("a call that failed changed the space")
	}
}

func TestStaleIDs(t *testing.T) {
	s, top := scenes.Tower(2, falling())
	if !s.Remove(top) {
		t.Fatal("it was not removed")
	}
	heir := add(t, s, crater.Body{Piece: scenes.Block(3, 3)})
	for _, id := range []crater.ID{top, 0, heir + 1, math.MaxUint64} {
		_, found := s.Body(id)
		_, settled := s.Settle(id)
		for _, err := range []error{settled, s.Set(id, crater.Body{}), s.Push(id, vec(0, 0), vec(1, 1))} {
			if found || s.Remove(id) || !errors.Is(err, crater.ErrNoBody) {
				t.Errorf("the ID %x gave %v", id, err)
			}
		}
	}
}

func TestAbsurdNumbersAreClampedAndPoisonNothing(t *testing.T) {
	nan := math.NaN()
	s, top := scenes.Tower(4, &crater.Options{
		Gravity: vec(nan, 1e300),
		Matter:  map[terrain.Material]crater.Matter{terrain.Ground: {Friction: nan, Bounce: 9, Density: -4}, 3: {Friction: math.Inf(1), Density: 1e300}},
	})
	id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(9, 9), 3), Position: vec(20, 60), Velocity: vec(1e300, 0), Spin: -1e300})
	if b := bodyOf(t, s, id); b.Velocity != vec(solver.MaxSpeed, 0) || b.Spin != -solver.MaxSpin {
		t.Errorf("it moves at %v and %v", b.Velocity, b.Spin)
	}
	if err := s.Push(top, vec(-1e7, 0), vec(0, 1e30)); err != nil {
		t.Fatal(err)
	}
	blast(t, s, terrain.Blast{Center: image.Pt(190, 90), Radius: 3}, -1e300)
	for range 100 {
		s.Step()
		for _, b := range s.Bodies() {
			if !b.Position.Valid() || !(b.Velocity.Len() <= solver.MaxSpeed+1e-9) || !(math.Abs(b.Spin) <= solver.MaxSpin) {
				t.Fatalf("a body is %+v", b)
			}
		}
	}
}

func TestASpaceCopiesThePiecesThatItIsGiven(t *testing.T) {
	s, piece := crater.NewSpace(scenes.Floor(50, 50, 40), nil), scenes.Block(6, 4)
	piece.Mask = piece.Mask.Crop(image.Rect(-5, -5, 20, 20))
	a, b := add(t, s, crater.Body{Piece: piece}), add(t, s, crater.Body{Piece: piece})
	piece.Mask.Clear()
	got := bodyOf(t, s, a).Piece
	if got.Area != 24 || got.Mask.Count() != 24 || got.Centroid != vec(3, 2) || got != bodyOf(t, s, b).Piece {
		t.Errorf("the piece is %+v", got)
	}
}

func TestPushAtAPoint(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 100), nil)
	id := add(t, s, crater.Body{Piece: scenes.Block(20, 10), Position: vec(50, 50), Asleep: true})
	if err := s.Push(id, vec(60, 50), vec(0, 100)); err != nil {
		t.Fatal(err)
	}
	if b := bodyOf(t, s, id); b.Asleep || b.Velocity != vec(0, 0.5) || math.Abs(b.Spin-1000/inertiaOf(b)) > 1e-12 {
		t.Errorf("it is %+v", b)
	}
}

func TestASlowDriftNeverSleeps(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 100), nil)
	slow, still := add(t, s, crater.Body{Piece: scenes.Block(4, 4), Position: vec(20, 50), Velocity: vec(0.001, 0)}), add(t, s, crater.Body{Piece: scenes.Block(4, 4), Position: vec(80, 50)})
	run(s, 1000)
	if x := bodyOf(t, s, slow).Position.X; math.Abs(x-21) > 1e-9 || !bodyOf(t, s, still).Asleep {
		t.Errorf("the slow one is at %g", x)
	}
}

func TestBodiesWakeWhenTheirSupportGoes(t *testing.T) {
	lowest := func(s *crater.Space) (id crater.ID) {
		for id = range s.Bodies() {
			break
		}
		return id
	}
	under := terrain.Blast{Center: image.Pt(200, 92), Radius: 12, Outer: 12, Area: true}
	for name, undermine := range map[string]func(*crater.Space){
		"remove": func(s *crater.Space) { s.Remove(lowest(s)) },
		"move":   func(s *crater.Space) { _ = s.Set(lowest(s), crater.Body{Position: vec(50, 70)}) },
		"blast":  func(s *crater.Space) { blast(t, s, terrain.Blast{Center: image.Pt(200, 72), Radius: 10}, 0) },
		"carve the map": func(s *crater.Space) {
			scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(150, 80, 250, 90))}))
		},
		"restore a far map": func(s *crater.Space) { _ = s.Map().Restore(scenes.Floor(400, 100, 90).Snapshot()) },
		"many edits": func(s *crater.Space) {
			scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(150, 80, 250, 90))}))
			for i := range 2000 {
				under.Center, under.Radius = image.Pt(i%100, 80+i/100), 0
				scenes.Must(s.Map().Blast(under))
				s.Snapshot()
			}
		},
	} {
		s, top := scenes.Tower(3, falling())
		runToSleep(t, s, 100)
		start := bodyOf(t, s, top).Position
		undermine(s)
		run(s, 30)
		if fell := bodyOf(t, s, top).Position.Y - start.Y; fell < 9 {
			t.Errorf("%s: the top fell %.1f pixels", name, fell)
		}
	}
}

func TestAFarEditWakesNothing(t *testing.T) {
	s, _ := scenes.Tower(3, falling())
	runToSleep(t, s, 100)
	hash := s.Hash()
	if s.Step(); s.Hash() != hash {
		t.Error("the hash of a space at rest changed")
	}
	scenes.Must(s.Map().Blast(terrain.Blast{Center: image.Pt(160, 80), Radius: 10}))
	if s.Step(); !allAsleep(s) {
		t.Error("a body woke")
	}
}

func TestAKinematicBodyCarriesAndPushes(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(600, 300, 280), falling())
	lift := add(t, s, crater.Body{Piece: scenes.Block(80, 6), Position: vec(100, 200), Kinematic: true})
	crate := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(100, 189)})
	runToSleep(t, s, 100)
	for _, velocity := range []collide.Vec{vec(0.002, 0), vec(1, -0.5), vec(0, 0.7), {}} {
		b := bodyOf(t, s, lift)
		b.Velocity = velocity
		if err := s.Set(lift, b); err != nil {
			t.Fatal(err)
		}
		run(s, 80)
		now, rider := bodyOf(t, s, lift), bodyOf(t, s, crate)
		if now.Position.Sub(b.Position.Add(velocity.Scale(80))).Len() > 1e-9 || rider.Velocity.Sub(velocity).Len() > 1e-3 || math.Abs(now.Position.Y-rider.Position.Y-11) > 0.2 {
			t.Errorf("at %v the lift is at %.2f, and the crate at %.2f", velocity, now.Position, rider.Position)
		}
	}
	if !allAsleep(s) {
		t.Error("they are awake")
	}
	add(t, s, crater.Body{Piece: scenes.Block(1, 14), Position: vec(-170, 204), Velocity: vec(100, 0), Kinematic: true})
	run(s, 5)
	if x := bodyOf(t, s, crate).Position.X; x < 330 {
		t.Errorf("a fast ram left the crate at x = %.1f", x)
	}
}

func TestLayers(t *testing.T) {
	for _, c := range []struct {
		layers, ignore, lowerIgnores uint32
		passes                       bool
	}{{0, 0, 0, false}, {0, 1, 0, true}, {2, 0, 2, true}, {2, 2, 4, false}, {0, 0, 1, true}} {
		s := crater.NewSpace(scenes.Floor(100, 100, 80), falling())
		add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(50, 72), Ignore: c.lowerIgnores})
		id := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(50, 20), Layers: c.layers, Ignore: c.ignore})
		runToSleep(t, s, 200)
		if y := bodyOf(t, s, id).Position.Y; (y > 70) != c.passes {
			t.Errorf("%+v: it is at y = %.1f", c, y)
		}
	}
}

func TestBodiesPassThroughWhatTheFilterHides(t *testing.T) {
	m := scenes.Floor(100, 100, 80)
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 40, 100, 80)), Material: 3}))
	s := crater.NewSpace(m, &crater.Options{Gravity: scenes.Gravity, Filter: terrain.Except(3)})
	id := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(50, 20)})
	runToSleep(t, s, 200)
	if y := bodyOf(t, s, id).Position.Y; math.Abs(y-75) > 0.1 {
		t.Errorf("it is at y = %.1f", y)
	}
}

func TestContactsReportImpactsAndLoads(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 80), &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	id := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(50, 45)})
	var began []crater.Contact
	var latest crater.Contact
	for range 100 {
		s.Step()
		for latest = range s.Contacts() {
			if latest.Began {
				began = append(began, latest)
			}
		}
	}
	if len(began) != 1 || math.Abs(began[0].Speed-3) > 0.05 || math.Abs(began[0].Impulse/300-1) > 0.06 {
		t.Errorf("the impacts are %+v", began)
	}
	if latest.A != id || latest.B != 0 || latest.Normal != vec(0, -1) || latest.Point.Sub(vec(50, 80)).Len() > 0.1 || math.Abs(latest.Impulse-15) > 0.01 {
		t.Errorf("at rest, the contact is %+v", latest)
	}
}

func TestBodiesThatLeaveAreReported(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 100), falling())
	drops := add(t, s, crater.Body{Piece: madeOf(scenes.Block(5, 5), 3), Position: vec(20, 90)})
	returns := add(t, s, crater.Body{Piece: scenes.Block(5, 5), Position: vec(70, 10), Velocity: vec(0, -8)})
	var gone []crater.ID
	for range 100 {
		s.Step()
		if r := s.LastStep(); len(r.Gone) > 0 && r.Removed == 25 && r.RemovedOf(3) == 25 {
			gone = append(gone, r.Gone...)
		}
	}
	if _, kept := s.Body(returns); !kept || !slices.Equal(gone, []crater.ID{drops}) || s.Len() != 1 {
		t.Errorf("%x went", gone)
	}
}

func TestBodiesThatOverlapAreEasedApart(t *testing.T) {
	for name, pieces := range map[string][2]*terrain.Piece{
		"crates": {scenes.Block(16, 16), scenes.Block(16, 16)}, "discs": {scenes.Disc(16), scenes.Disc(16)}, "both": {scenes.Disc(16), scenes.Block(30, 16)},
	} {
		for _, offset := range []collide.Vec{{}, vec(5, 0), vec(11, 0), vec(14, 0), vec(3, -9), vec(0, -14), vec(40, 2), vec(40, 9), vec(40, 18)} {
			s := crater.NewSpace(scenes.Floor(2000, 140, 80), falling())
			add(t, s, crater.Body{Piece: pieces[1], Position: vec(1000, 72)})
			id := add(t, s, crater.Body{Piece: pieces[0], Position: vec(1000, 72).Add(offset)})
			fastest := 0.0
			for range 200 {
				s.Step()
				fastest = max(fastest, -bodyOf(t, s, id).Velocity.Y)
			}
			if depth := deepestOverlap(s); depth > 1 || fastest > 1 {
				t.Errorf("%s at %v: %.1f pixels deep, after rising at %.1f", name, offset, depth, fastest)
			}
		}
	}
}

func TestABodyThatIsBuiltOverComesOutTheShortestWay(t *testing.T) {
	t.Parallel()
	for i := range int(cases(100)) {
		s := crater.NewSpace(scenes.Floor(400, 300, 280), falling())
		way := collide.NewRotation(float64(i)).Apply(vec(1, 0))
		start := vec(200, 100).Add(way.Scale(float64(15 + i%30)))
		id := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: start, Velocity: vec(0.2, 0.1), Spin: 0.1})
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(200, 100), 60)}))
		steps := 0
		for ; deepestOverlap(s) > 1 && steps < 200; steps++ {
			s.Step()
		}
		if moved := bodyOf(t, s, id).Position.Sub(start); steps == 200 || moved.Len() > float64(64-i%30) {
			t.Errorf("from %.0f it moved by %.0f in %d steps", start, moved, steps)
		}
	}
}

func TestABodyWithNoWayOutIsCrushedAndStaysUntilItIsDugOut(t *testing.T) {
	// Only the top of a map is a way out, and a lid bars that.
	s := crater.NewSpace(scenes.Floor(2000, 100, 0), falling())
	add(t, s, crater.Body{Piece: scenes.Block(2000, 10), Position: vec(1000, -5), Kinematic: true})
	id := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(1000, 50), Velocity: vec(2, 1), Spin: 0.1})
	crushed := false
	for range 200 {
		s.Step()
		crushed = crushed || slices.Contains(s.LastStep().Crushed, id)
	}
	if at := bodyOf(t, s, id).Position; !crushed || !allAsleep(s) || at.Y < 0 {
		t.Errorf("it is at %.1f; crushed: %v", at, crushed)
	}
	scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 0, 2000, 90)), KeepCrumbs: true}))
	runToSleep(t, s, 300)
	if at := bodyOf(t, s, id).Position; at.Y < 80 {
		t.Errorf("it stayed at %.1f", at)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	m, rocks := scenes.Pile(60, 0)
	s := scenes.Fill(m, rocks, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	run(s, 300)
	if n := testing.AllocsPerRun(100, func() { s.Step(); s.Hash() }); n != 0 {
		t.Errorf("%g allocations a step", n)
	}
}

// Easing out of a narrow wedge takes a long move for a small overlap, which must not become speed.
func TestAWedgedBodyIsNotShotOut(t *testing.T) {
	for _, taper := range []int{3, 6, 12} {
		notch := scenes.Map(200, 400, func(x, y int) bool { return y >= 200 && max(x-100, 99-x) > 30-(y-200)/taper })
		for sunk := 1.0; sunk < 1.3*float64(taper); sunk++ {
			s := crater.NewSpace(notch, withMatter(0.02, 0))
			id := add(t, s, crater.Body{Piece: scenes.Piece(62, 60, func(x, y int) bool { return max(x-31, 30-x) <= 30-y/taper })})
			if err := s.Set(id, crater.Body{Position: bodyOf(t, s, id).Center.Add(vec(69, 200+sunk))}); err != nil {
				t.Fatal(err)
			}
			for step := range 60 {
				if s.Step(); bodyOf(t, s, id).Velocity.Y < -0.2 {
					t.Errorf("taper %d, sunk %g: it rises at %.2f in step %d", taper, sunk, -bodyOf(t, s, id).Velocity.Y, step)
					break
				}
			}
		}
	}
}
