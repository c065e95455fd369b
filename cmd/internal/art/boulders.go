package art

import (
	"image"

	"github.com/crater2d/crater/bitmap"
)

// The least that a boulder measures, in pixels. A smaller one passes for a pebble of
// the earth's texture, and once it is dug out it hangs in the air like a crumb.
const (
	boulderArea = 150
	boulderSpan = 20
)

// Boulders returns the pixels of r that are rock, less the pieces that are too small to look it.
func Boulders(r image.Rectangle, isRock func(x, y int) bool) *bitmap.Mask {
	rock := bitmap.New(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			rock.Set(x, y, isRock(x, y))
		}
	}
	for _, p := range rock.Pieces(bitmap.Four) {
		if p.Area < boulderArea || max(p.Bounds.Dx(), p.Bounds.Dy()) < boulderSpan {
			rock.Erase(rock.Crop(p.Bounds).Flood(p.Start, bitmap.Four), image.Point{})
		}
	}
	return rock
}
