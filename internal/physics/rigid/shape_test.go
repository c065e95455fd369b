package rigid

import (
	"image"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// A tip is one pixel of a material, with air all round.
type tip image.Point

const tipMaterial store.Material = 9

func (t tip) Material(x, y int) store.Material {
	if image.Pt(x, y) == image.Point(t) {
		return tipMaterial
	}
	return store.Air
}

func TestAContactBesideATipHasItsMaterialWhateverTheNormal(t *testing.T) {
	for k := range 7 * 7 {
		at := collide.Vec{X: float64(k%7) - 2.5, Y: float64(k/7) - 2.5}
		if m := materialNear(tip{}, at, collide.NewRotation(float64(k)).Axes()[0]); m != tipMaterial {
			t.Errorf("at %v it is %d", at, m)
		}
	}
}
