package scenario

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// mushroom is a cap on a stem that stands on a floor.
func mushroom() *terrain.Map {
	return scenes.Map(200, 120, func(x, y int) bool {
		return y >= 110 || x >= 95 && x < 105 && y >= 40 || x >= 50 && x < 150 && y >= 20 && y < 40
	})
}

func TestGroundThatIsCutThroughTheMapFallsAtTheNextStep(t *testing.T) {
	// elsewhere returns a map's snapshots before and after a cut that is made in a copy.
	elsewhere := func(m *terrain.Map, cut image.Rectangle) (before, after *terrain.Snapshot) {
		before = m.Snapshot()
		other := before.Map()
		scenes.Must(other.Apply(erasing(cut)))
		return before, other.Snapshot()
	}
	for name, sever := range map[string]func(*terrain.Map, image.Rectangle){
		"Blast": func(m *terrain.Map, r image.Rectangle) {
			scenes.Must(m.Blast(terrain.Blast{Center: image.Pt(100, r.Min.Y), Radius: 7}))
		},
		"Carve": func(m *terrain.Map, r image.Rectangle) { scenes.Must(m.Carve(terrain.Carve{Shape: bitmap.Rect(r)})) },
		"Apply": func(m *terrain.Map, r image.Rectangle) { scenes.Must(m.Apply(erasing(r))) },
		"Detach": func(m *terrain.Map, r image.Rectangle) {
			scenes.Must(m.Detach(m.CopyPiece(m.Mask(r, terrain.Filter{}))))
		},
		"Plot": func(m *terrain.Map, r image.Rectangle) {
			for p := range m.Mask(r, terrain.Filter{}).Points() {
				scenes.Must(m.Plot(terrain.Plot{Pixels: []terrain.Pixel{{At: p}}}))
			}
		},
		"Restore": func(m *terrain.Map, r image.Rectangle) {
			if _, after := elsewhere(m, r); m.Restore(after) != nil {
				t.Fatal("the map refuses its copy")
			}
		},
		"ApplyDelta": func(m *terrain.Map, r image.Rectangle) {
			before, after := elsewhere(m, r)
			if err := m.ApplyDelta(scenes.Must(terrain.Delta(before, after, nil)), nil); err != nil {
				t.Fatal(err)
			}
		},
	} {
		for row := 52; row < 80; row += 4 {
			s := crater.NewSpace(mushroom(), falling())
			run(s, row%3)
			sever(s.Map(), image.Rect(95, row, 105, row+3))
			// The cut is state, until a step has followed it up.
			for way, s := range []*crater.Space{scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil)), s.Snapshot().Space(), s} {
				s.Step()
				if made := s.LastStep().Made; len(made) != 1 || s.Map().Solid(60, 30) || bodyOf(t, s, made[0]).Velocity.Y <= 0 {
					t.Errorf("%s at row %d, way %d: the step made %x", name, row, way, made)
				}
			}
		}
	}
}

func TestGroundFallsWhenWhatHoldsItBecomesLoose(t *testing.T) {
	stem := bitmap.Rect(image.Rect(95, 60, 105, 70))
	for _, loose := range []terrain.Material{sand, water} {
		for name, e := range map[string]terrain.Edit{
			"Fill":  {Fill: &terrain.Fill{Shape: stem, Material: loose, Replace: true}},
			"Stamp": {Stamp: &terrain.Stamp{Piece: madeOf(scenes.Block(10, 10), loose), Offset: image.Pt(95, 60), Replace: true}},
		} {
			shape := mushroom()
			s := crater.NewSpace(scenes.Shore(200, 120, terrain.Edges{}, func(p image.Point) terrain.Material { return shape.Material(p.X, p.Y) }), falling())
			scenes.Must(s.Map().Apply(e))
			if s.Step(); len(s.LastStep().Made) != 1 || s.Map().Solid(60, 30) {
				t.Errorf("%s of material %d made %x", name, loose, s.LastStep().Made)
			}
		}
	}
}

func TestGroundFallsWhenItsRockIsTaken(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 90), falling())
	fill(s, image.Rect(20, 20, 30, 30), terrain.Rock)
	fill(s, image.Rect(30, 20, 80, 30), terrain.Ground)
	if s.Step(); s.Len() != 0 {
		t.Fatal("it fell from the rock")
	}
	scenes.Must(s.Map().Detach(s.Map().CopyPiece(s.Map().Mask(image.Rect(20, 20, 30, 30), terrain.Filter{}))))
	if s.Step(); s.Len() != 1 || s.Map().Solid(50, 25) {
		t.Errorf("%d bodies fell", s.Len())
	}
}

func TestNoIslandHangsBecauseOfALimit(t *testing.T) {
	const teeth = 40
	for _, anchors := range []terrain.Anchors{{MaxIslands: 1}, {MaxPixels: 100}, {MaxIslands: 7, MaxPixels: 1}} {
		for _, throughTheMap := range []bool{false, true} {
			s := crater.NewSpace(scenes.Map(5*teeth, 100, func(x, y int) bool { return y >= 90 || x%5 < 3 && y >= 10 }), &crater.Options{Gravity: scenes.Gravity, Anchors: anchors})
			cut := erasing(image.Rect(0, 70, 5*teeth, 75))
			if throughTheMap {
				scenes.Must(s.Map().Apply(cut))
				s.Step()
			} else {
				scenes.Must(s.Carve(*cut.Carve))
			}
			if hanging := s.Map().Islands(terrain.Anchors{}); s.Len() != teeth || len(hanging) > 0 {
				t.Errorf("with %+v, %d fell and %d hang", anchors, s.Len(), len(hanging))
			}
		}
	}
}

func TestAnIslandTooLongForOneBodyFalls(t *testing.T) {
	const length = 40000
	s := crater.NewSpace(scenes.Map(length, 16, func(x, y int) bool { return y >= 14 || y < 3 || x < 4 }), falling())
	scenes.Must(s.Map().Apply(erasing(image.Rect(0, 3, 4, 14))))
	s.Step()
	mass := 0.0
	for _, b := range s.Bodies() {
		mass += b.Mass
	}
	if mass != 3*length || s.Map().Count(terrain.Filter{}) != 2*length {
		t.Errorf("%d bodies have %g pixels", s.Len(), mass)
	}
}

func TestAPieceThatSettledOnSandFallsWhenTheSandGoes(t *testing.T) {
	for i := range 8 {
		o := falling()
		if i%2 == 0 {
			o.SettleAfter = 20
		}
		s := crater.NewSpace(scenes.Basin(100, 100, sand, image.Rect(0, 60, 100, 90)), o)
		id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(10+4*i, 8), wood), Position: vec(50, 50), Rotation: collide.NewRotation(0.05 * float64(i))})
		if run(s, 200); o.SettleAfter == 0 {
			scenes.Must(s.Settle(id))
		}
		if run(s, 10); s.Len() != 0 || s.Map().Count(terrain.Only(wood)) == 0 {
			t.Fatalf("case %d: it has not stayed settled", i)
		}
		if i%4 < 2 {
			s = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
		}
		for range 5 {
			scenes.Must(s.Map().Detach(s.Map().CopyPiece(s.Map().Mask(image.Rect(0, 75, 100, 90), terrain.Only(sand)))))
			if run(s, 40); s.Map().Count(terrain.Only(sand)) == 0 {
				break
			}
		}
		run(s, 40)
		lowest := float64(s.Map().Mask(s.Map().Bounds(), terrain.Only(wood)).Extent().Max.Y)
		for _, b := range s.Bodies() {
			lowest = max(lowest, b.Bounds().Max.Y)
		}
		if math.Abs(lowest-90) > 2 {
			t.Errorf("case %d: the wood reaches down to y = %.1f", i, lowest)
		}
	}
}
