package cover

import (
	"image"
	"testing"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

func TestASliverAcrossAWallHasOnlyOneSide(t *testing.T) {
	m, err := terrain.New(20, 20, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if x == y {
			return terrain.Rock
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	sliver := grid.New(image.Rect(5, 5, 12, 12))
	sliver.SetRun(6, 6, 8)
	sliver.SetRun(7, 7, 9)
	sliver.SetRun(8, 7, 9) // whose first pixel is through the wall
	var side Side
	if side.Find(edit.Of(m).Store(), sliver, m.Bounds()); !side.Get(15, 2) || side.Get(2, 15) {
		t.Errorf("its side has %d pixels", side.Count())
	}
}
