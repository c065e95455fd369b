package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// goldenFire has floats in it. A release may change it, for all platforms alike.
const goldenFire = 0x2d2d6ac3b004ffdd

func TestFireHasOneHashOnEveryPlatform(t *testing.T) {
	s := crater.NewSpace(scenes.StockMap(240, 120, func(p image.Point) terrain.Material {
		switch {
		case p.Y >= 110:
			return stock.Stone
		case p.Y >= 104:
			return []terrain.Material{stock.BurningWood, stock.Gunpowder, stock.Lava, stock.Water, stock.Oil, stock.Acid}[p.X/40]
		case p.X < 60 && p.Y > 50 && (p.X%20 < 3 || p.Y < 55):
			return stock.Wood
		}
		return terrain.Air
	}), stock.Options())
	for i, material := range []terrain.Material{stock.Wood, stock.Ice, stock.Wood, stock.Stone} {
		piece := scenes.Block(16, 12)
		piece.Materials = []terrain.Material{material}
		scenes.Must(s.Add(crater.Body{Piece: piece, Position: collide.Vec{X: float64(70 + 45*i - i*i*i%7*3), Y: 80}, Spin: 0.1}))
	}
	converted, cuts := 0, 0
	for step := range 240 {
		s.Step()
		converted, cuts = converted+s.LastStep().Added, cuts+len(s.LastStep().Cut)
		if step == 110 {
			var file bytes.Buffer
			if err := s.Save(&file, nil); err != nil {
				t.Fatal(err)
			}
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenFire || converted < 5000 || cuts < 50 {
		t.Errorf("the hash is %#x, after %d pixels were made and bodies changed %d times", hash, converted, cuts)
	}
}
