package determinism

import (
	"image"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenFlow follows the rule of Map.Flow. A release may change it, for all platforms alike.
const goldenFlow = 0x79f16e2a0aac984

func TestLooseMatterHasOneHashOnEveryPlatform(t *testing.T) {
	const sand, gravel, water, oil = 4, 5, 6, 7
	s := newScene(t)
	m := scenes.Must(terrain.New(width-5, height, &terrain.Options{
		MaterialAt: s.m.Material, OpenEdges: terrain.Edges{Right: true},
		Materials: map[terrain.Material]terrain.Substance{
			steel: {Hardness: 5}, sand: {Phase: terrain.Powder}, gravel: {Phase: terrain.Powder},
			water: {Phase: terrain.Liquid}, oil: {Phase: terrain.Liquid},
		},
	}))
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(width-30, 30), 25), Material: water}))
	moved, spilled := 0, 0
	for step := -100; step < 300; step++ {
		at := image.Pt(s.below(width), s.below(200))
		switch step & 7 {
		case 0:
			scenes.Must(m.Blast(terrain.Blast{Center: at, Radius: 25, Area: true}))
		case 1:
			scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Disc(at, 6)}))
		case 2, 3:
			scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Disc(at, 14), Material: sand + terrain.Material(s.below(4))}))
		}
		moved += m.Flow(step)
		spilled += m.Spilled(water) + m.Spilled(oil)
		s.note(uint64(moved), uint64(spilled), m.Hash())
	}
	if moved < 100_000 || spilled == 0 {
		t.Errorf("only %d pixels moved and %d were spilled", moved, spilled)
	}
	if got := s.sum.Sum64(); got != goldenFlow {
		t.Errorf("the hash is %#x, want %#x", got, uint64(goldenFlow))
	}
}
