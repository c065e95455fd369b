package scenario

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func setBody(t testing.TB, s *crater.Space, id crater.ID, b crater.Body) {
	t.Helper()
	if err := s.Set(id, b); err != nil {
		t.Fatal(err)
	}
}

func editBody(t testing.TB, s *crater.Space, id crater.ID, e terrain.Edit) crater.Report {
	t.Helper()
	report, err := s.EditBody(id, e)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func erasing(r image.Rectangle) terrain.Edit {
	return terrain.Edit{Carve: &terrain.Carve{Shape: bitmap.Rect(r)}}
}

// void has no ground and no gravity.
func void() *crater.Space { return crater.NewSpace(scenes.Floor(200, 200, 200), nil) }

// erasers are the ways to take a rectangle out of a body's piece. Each returns the parts.
var erasers = map[string]func(testing.TB, *crater.Space, crater.ID, image.Rectangle) []crater.ID{
	"EditBody": func(t testing.TB, s *crater.Space, id crater.ID, r image.Rectangle) []crater.ID {
		return editBody(t, s, id, erasing(r)).Cut[0].Parts
	},
	"Set": func(t testing.TB, s *crater.Space, id crater.ID, r image.Rectangle) (parts []crater.ID) {
		b := bodyOf(t, s, id)
		b.Piece = &terrain.Piece{Mask: b.Piece.Mask.Clone(), Materials: b.Piece.Materials}
		b.Piece.Mask.Erase(scenes.Must(bitmap.FromShape(bitmap.Rect(r))), image.Point{})
		setBody(t, s, id, b)
		for part := range s.Bodies() {
			parts = append(parts, part)
		}
		return parts
	},
}

func TestAChippedKinematicBarTurnsAboutTheSamePoint(t *testing.T) {
	for name, erase := range erasers {
		for chip := 1; chip < 100; chip += 14 {
			s := void()
			id := add(t, s, crater.Body{Piece: scenes.Block(120, 10), Position: vec(100, 100), Spin: 0.05, Kinematic: true})
			run(s, chip)
			erase(t, s, id, image.Rect(0, 0, chip, 10))
			run(s, 600)
			b := bodyOf(t, s, id)
			if axle := b.ToMap(vec(60, 5)); axle.Sub(vec(100, 100)).Len() > 1e-9 || b.Spin != 0.05 || b.Piece.Area != 1200-10*chip {
				t.Errorf("%s of %d columns: %d pixels turn at %g, and the axle is at %.2f", name, chip, b.Piece.Area, b.Spin, axle)
			}
		}
	}
}

func TestThePartsOfAnEditedBodyLieAndMoveAsTheirPixelsDid(t *testing.T) {
	for name, erase := range erasers {
		for i := range 20 {
			s, gap := void(), image.Rect(50-2*i, 0, 96-4*i, 10)
			id := add(t, s, crater.Body{Piece: scenes.Block(100, 10), Position: vec(100, 100), Rotation: collide.NewRotation(float64(i)), Velocity: vec(0.3, -0.1), Spin: 0.01})
			whole, parts := bodyOf(t, s, id), erase(t, s, id, gap)
			if len(parts) != 2 || parts[0] != id || bodyOf(t, s, id).Piece.Area != 10*max(gap.Min.X, 100-gap.Max.X) {
				t.Fatalf("%s of %v: the parts are %x, and the largest should be %x", name, gap, parts, id)
			}
			for _, part := range parts {
				b := bodyOf(t, s, part)
				arm := b.Position.Sub(whole.Position)
				velocity := whole.Velocity.Add(vec(-arm.Y, arm.X).Scale(whole.Spin))
				if moved := b.ToMap(vec(0, 0)).Sub(whole.ToMap(vec(0, 0))).Len(); moved > 1e-9 || b.Velocity.Sub(velocity).Len() > 1e-9 || b.Spin != whole.Spin {
					t.Errorf("%s of %v: a part jumped %.2f pixels, and moves at %v, not %v", name, gap, moved, b.Velocity, velocity)
				}
			}
		}
	}
}

func TestASplitBySetIsReportedOnceEvenAfterALoad(t *testing.T) {
	s := void()
	id := add(t, s, crater.Body{Piece: scenes.Block(100, 10), Position: vec(100, 100)})
	parts := erasers["Set"](t, s, id, image.Rect(50, 0, 96, 10))
	for _, s := range []*crater.Space{scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil)), s.Snapshot().Space(), s} {
		s.Step()
		if r := s.LastStep(); len(r.Cut) != 1 || !slices.Equal(r.Cut[0].Parts, parts) || !slices.Equal(r.Made, parts[1:]) {
			t.Errorf("the step reports the cuts %+v, and %x as made", r.Cut, r.Made)
		}
		if s.Step(); len(s.LastStep().Cut)+len(s.LastStep().Made) > 0 {
			t.Error("the next step reports it again")
		}
	}
}

func TestSettingABodyToItselfHasNoEffect(t *testing.T) {
	for i := range 8 {
		build := func() *crater.Space {
			s := crater.NewSpace(scenes.Floor(200, 120, 100), &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{3: {Density: 1000}}})
			add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(100, 92)})
			add(t, s, crater.Body{Piece: madeOf(scenes.Block(64, 16), 3), Position: vec(100, float64(76-5*i)), Rotation: collide.NewRotation(0.01 * float64(i))})
			return s
		}
		alone, meddled := build(), build()
		for step := range 100 {
			for id, b := range meddled.Bodies() {
				setBody(t, meddled, id, b)
			}
			alone.Step()
			if meddled.Step(); meddled.Hash() != alone.Hash() {
				t.Fatalf("scene %d differs after step %d", i, step)
			}
		}
	}
}

// A game that steers a body sets it in each step, with a change that is small.
func TestACrateThatIsSetInEachStepStillBearsASlab(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(200, 120, 100), &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{3: {Density: 1000}}})
	crate := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(100, 92)})
	slab := add(t, s, crater.Body{Piece: madeOf(scenes.Block(64, 16), 3), Position: vec(100, 76)})
	for range 200 {
		b := bodyOf(t, s, crate)
		b.Tag++
		b.Velocity.X = 0
		setBody(t, s, crate, b)
		s.Step()
	}
	if below, above := bodyOf(t, s, crate).Position, bodyOf(t, s, slab).Position; below.Y > 92.5 || above.Y > 77 {
		t.Errorf("the crate is at %.2f, and the slab at %.2f", below, above)
	}
}

func TestEditBodyCracksThePaneAndNotItsFrame(t *testing.T) {
	for name, crack := range map[string]terrain.Edit{
		"carve": erasing(image.Rect(-50, 18, 50, 21)),
		"blast": {Blast: &terrain.Blast{Center: image.Pt(2, 28), Radius: 8, Area: true}},
	} {
		s := crater.NewSpace(scenes.Floor(100, 100, 80), falling())
		pane := add(t, s, crater.Body{Piece: madeOf(scenes.Block(4, 30), 3), Position: vec(50, 65)})
		frame := add(t, s, crater.Body{Piece: scenes.Block(10, 30), Position: vec(57, 65)})
		ground, ledger := s.Map().Hash(), newLedger(s)
		r := editBody(t, s, pane, crack)
		ledger.note(r)
		if r.Removed == 0 || r.Removed != r.RemovedOf(3) || len(r.Cut) != 1 || bodyOf(t, s, frame).Piece.Area != 300 || s.Map().Hash() != ground {
			t.Errorf("%s: %d pixels went, %d of them the pane's, from %d bodies", name, r.Removed, r.RemovedOf(3), len(r.Cut))
		}
		if err := ledger.check(s); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEditBodyAddsPixelsBeyondTheBounds(t *testing.T) {
	for _, length := range []int{1, 20, 70, 1000} {
		s := void()
		id := add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(100, 100), Rotation: collide.NewRotation(1)})
		before := bodyOf(t, s, id)
		r := editBody(t, s, id, terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Rect(image.Rect(-length, 0, 5, 20)), Material: 3}})
		b := bodyOf(t, s, id)
		if r.Added != 20*length || r.AddedOf(3) != r.Added || b.Mass != float64(400+r.Added) || !near(b.Inertia, inertiaOf(b), 1e-9) || b.ToMap(vec(0, 0)).Sub(before.ToMap(vec(0, 0))).Len() > 1e-9 {
			t.Errorf("%d more columns add %d pixels, and make it %+v", length, r.Added, b)
		}
	}
}

func TestAnEditOfABodyThatFailsChangesNothing(t *testing.T) {
	s := lake(falling())
	id := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(100, 50)})
	hash, beside := s.Hash(), bitmap.Rect(image.Rect(16, 0, 20, 4))
	for name, e := range map[string]terrain.Edit{
		"no edit":          {},
		"two edits":        {Fill: &terrain.Fill{Shape: beside}, Carve: &terrain.Carve{Shape: beside}},
		"negative radius":  {Blast: &terrain.Blast{Radius: -1}},
		"powder":           {Fill: &terrain.Fill{Shape: beside, Material: sand}},
		"liquid":           {Plot: &terrain.Plot{Pixels: []terrain.Pixel{{At: image.Pt(3, 3), Material: water}}}},
		"unknown material": {Fill: &terrain.Fill{Shape: beside, Material: 99}},
		"too wide":         {Fill: &terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 1<<14+1, 1))}},
		"no piece":         {Stamp: &terrain.Stamp{}},
		"no mask":          {Stamp: &terrain.Stamp{Piece: new(terrain.Piece)}},
	} {
		if _, err := s.EditBody(id, e); err == nil || s.Hash() != hash {
			t.Fatalf("%s gives %v, or changes the space", name, err)
		}
	}
	if r := editBody(t, s, id, erasing(image.Rect(0, 0, 16, 16))); !slices.Equal(r.Gone, []crater.ID{id}) || r.RemovedOf(wood) != 256 {
		t.Errorf("erasing it all reports %x as gone, with %d pixels", r.Gone, r.Removed)
	}
	if _, err := s.EditBody(id, erasing(image.Rect(0, 0, 1, 1))); !errors.Is(err, crater.ErrNoBody) {
		t.Errorf("a stale ID gives %v", err)
	}
}

func TestPixelsOfANewMaterialLookLikeIt(t *testing.T) {
	left := image.Rect(0, 0, 8, 16)
	for name, change := range map[string]func(*crater.Space, crater.ID){
		"EditBody": func(s *crater.Space, id crater.ID) {
			editBody(t, s, id, terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Rect(left), Material: iron, Replace: true}})
		},
		"Set": func(s *crater.Space, id crater.ID) {
			b := bodyOf(t, s, id)
			b.Piece = &terrain.Piece{Mask: b.Piece.Mask, Colors: b.Piece.Colors, Materials: slices.Repeat(slices.Concat(slices.Repeat([]terrain.Material{iron}, 8), slices.Repeat([]terrain.Material{wood}, 8)), 16)}
			setBody(t, s, id, b)
		},
	} {
		for _, colors := range []*image.NRGBA{nil, gradient(image.Rect(0, 0, 16, 16))} {
			s, piece := lake(nil), crateOf(wood)
			piece.Colors = colors
			id := add(t, s, crater.Body{Piece: piece, Position: vec(58, 58)})
			view := image.Rect(50, 50, 66, 66)
			want := pictureOf(s, view)
			for i := range 8 * 16 {
				want.Set(50+i%8, 50+i/8, s.Map().Substance(iron).Color)
			}
			if change(s, id); !bytes.Equal(pictureOf(s, view).Pix, want.Pix) {
				t.Errorf("%s: the iron does not look like iron, or the wood has changed; coloured: %v", name, colors != nil)
			}
		}
	}
}

func TestPartsInheritTheTagAndTheTraits(t *testing.T) {
	cuts := map[string]func(*crater.Space, crater.ID){
		"Blast": func(s *crater.Space, _ crater.ID) {
			blast(t, s, terrain.Blast{Center: image.Pt(100, 100), Radius: 8}, 0)
		},
		"Carve": func(s *crater.Space, _ crater.ID) { carve(t, s, bitmap.Rect(image.Rect(90, 0, 94, 200))) },
	}
	for name, erase := range erasers {
		cuts[name] = func(s *crater.Space, id crater.ID) { erase(t, s, id, image.Rect(30, 0, 33, 10)) }
	}
	for name, cut := range cuts {
		for _, kinematic := range []bool{false, true} {
			s, traits := void(), crater.Body{Tag: 1<<63 | 7, Layers: 4, Ignore: 2, FixedRotation: true, Damping: 0.1, SpinDamping: 0.2, GravityScale: -2}
			whole := traits
			whole.Piece, whole.Position, whole.Kinematic = scenes.Block(100, 10), vec(100, 100), kinematic
			id := add(t, s, whole)
			cut(s, id)
			s = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
			for part, b := range s.Bodies() {
				got := crater.Body{Tag: b.Tag, Layers: b.Layers, Ignore: b.Ignore, FixedRotation: b.FixedRotation, Damping: b.Damping, SpinDamping: b.SpinDamping, GravityScale: b.GravityScale}
				if got != traits || b.Kinematic != (kinematic && part == id) {
					t.Errorf("%s: a part is %+v", name, b)
				}
			}
			if s.Len() != 2 {
				t.Errorf("%s left %d bodies", name, s.Len())
			}
		}
	}
}

func TestABlastThatGrazesACrateTakesOnlyWhatItReaches(t *testing.T) {
	for _, side := range []int{4, 8, 16, 30} {
		for i := range 60 {
			s, radius := void(), 5+i/2
			id := add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: vec(100, 100), Rotation: collide.NewRotation(float64(i))})
			whole := bodyOf(t, s, id)
			center := whole.ToMap(vec(float64(i%3-radius), float64(i%side))).Pixel()
			r := blast(t, s, terrain.Blast{Center: center, Radius: radius}, 0)
			// The centre is rounded to one of the body's pixels, and a speck may go too.
			most := 4
			for p := range whole.Piece.Mask.Points() {
				if whole.ToMap(middle(p)).Sub(middle(center)).Len() <= float64(radius)+1.25 {
					most++
				}
			}
			if r.Removed > most || i%3 == 2 && r.Removed == 0 {
				t.Errorf("side %d, case %d: %d pixels went, of at most %d", side, i, r.Removed, most)
			}
		}
	}
}

func TestABodyShieldsOthersFromABlastButNotItself(t *testing.T) {
	for i := range 24 {
		s, turn := void(), collide.NewRotation(float64(i))
		shot := terrain.Blast{Center: image.Pt(100, 100), Radius: 20}
		at := func(x, y float64) collide.Vec { return middle(shot.Center).Add(turn.Apply(vec(x, y))) }
		wall := add(t, s, crater.Body{Piece: scenes.Block(2+i%9, 40), Position: at(30, 0), Rotation: turn})
		hidden := add(t, s, crater.Body{Piece: scenes.Block(6, 6), Position: at(45, 0)})
		open := add(t, s, crater.Body{Piece: scenes.Block(6, 6), Position: at(-45, 0)})
		blast(t, s, shot, 4)
		if behind, within := s.Exposure(shot, at(38, 3)), s.Exposure(shot, at(30, 0)); behind != 0 || !near(within, 0.75, 1e-9) {
			t.Errorf("case %d: the exposure is %.2f behind the wall, and %.2f in it", i, behind, within)
		}
		// Unshielded, each pixel is pushed outwards by what is left of the push at its distance.
		for _, id := range []crater.ID{wall, open} {
			b, want := bodyOf(t, s, id), collide.Vec{}
			for p := range b.Piece.Mask.Points() {
				away := b.ToMap(middle(p)).Sub(at(0, 0))
				want = want.Add(away.Unit().Scale(4 * (60 - away.Len()) / 40 / b.Mass))
			}
			if b.Velocity.Sub(want).Len() > 0.02*want.Len() {
				t.Errorf("case %d: body %x moves at %.3f, not %.3f", i, id, b.Velocity, want)
			}
		}
		if v := bodyOf(t, s, hidden).Velocity; v != vec(0, 0) {
			t.Errorf("case %d: the crate behind the wall moves at %.2f", i, v)
		}
	}
}
