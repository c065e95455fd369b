package collide

import (
	"image"
	"math"
	"testing"
)

func TestPixelRoundsDown(t *testing.T) {
	for v, want := range map[Vec]image.Point{{2.9, -0.1}: {2, -1}, {-3, 1e30}: {-3, math.MaxInt32}, {math.Inf(1), 5}: {}} {
		if got := v.Pixel(); got != want {
			t.Errorf("%v is in pixel %v, want %v", v, got, want)
		}
	}
}
