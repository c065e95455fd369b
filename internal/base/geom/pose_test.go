package geom

import (
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
)

func TestAxisAgreesWithSincos(t *testing.T) {
	for turn := -1.5; turn <= 1.5; turn += 0.01 {
		if sin, cos := math.Sincos(turn); Axis(turn).Sub(collide.Vec{X: cos, Y: sin}).Len() > 1e-6 {
			t.Errorf("a turn of %g gives %v", turn, Axis(turn))
		}
	}
}
