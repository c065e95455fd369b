package determinism

import (
	"bytes"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenWater has floats in it. A release may change it, for all platforms alike.
const goldenWater = 0x8e79a09285bf3c29

func TestLiquidsHaveOneHashOnEveryPlatform(t *testing.T) {
	o := scenes.ShoreOptions()
	o.Matter[scenes.Oil], o.Matter[scenes.Lava] = crater.Matter{Density: 0.8}, crater.Matter{Density: 2.5, Viscosity: 20}
	s := crater.NewSpace(scenes.Patchwork(160, 100,
		scenes.Patch{X0: 0, Y0: 95, X1: 160, Y1: 100, Material: terrain.Rock}, scenes.Patch{X0: 60, Y0: 40, X1: 66, Y1: 88, Material: terrain.Rock},
		scenes.Patch{X0: 0, Y0: 25, X1: 60, Y1: 95, Material: scenes.Water}, scenes.Patch{X0: 0, Y0: 15, X1: 40, Y1: 25, Material: scenes.Oil},
		scenes.Patch{X0: 140, Y0: 20, X1: 160, Y1: 40, Material: scenes.Lava}, scenes.Patch{X0: 118, Y0: 5, X1: 124, Y1: 25, Material: scenes.Sand},
	), o)
	cup := scenes.Piece(24, 14, func(x, y int) bool { return x < 2 || x >= 22 || y >= 12 })
	for i, piece := range []*terrain.Piece{scenes.Block(12, 12), cup} {
		piece.Materials = []terrain.Material{scenes.Wood}
		scenes.Must(s.Add(crater.Body{Piece: piece, Position: collide.Vec{X: float64(90 + 30*i), Y: 85}}))
	}
	flown := 0
	for step := range 160 {
		s.Step()
		if flown += s.ParticleCount(); step == 70 {
			var file bytes.Buffer
			if err := s.Save(&file, nil); err != nil {
				t.Fatal(err)
			}
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenWater || flown < 5000 {
		t.Errorf("the hash is %#x, after %d steps of particles", hash, flown)
	}
}
