package cover

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/contact"
	"github.com/crater2d/crater/internal/grid"
)

// A row is walked in fixed point, with this many bits after the point.
const fractionBits = 32

func fixed(v float64) int64 { return int64(v * (1 << fractionBits)) }

// rasterize makes dst the pixels within clip whose centres lie in pixels at a pose.
// A line one pixel wide stays joined by its corners, which is enough to hold liquid.
func rasterize(dst, pixels *grid.Grid, pose *contact.Pose, clip image.Rectangle) {
	own := collide.BoxFromRect(pixels.Rect())
	dst.Reset(pose.Bounds(own).Rect().Intersect(clip))
	r, size := dst.Rect(), pixels.Rect().Size()
	along := pose.Unrotate(collide.Vec{X: 1})
	du, dv := fixed(along.X), fixed(along.Y)
	for y := range r.Dy() {
		center := collide.Vec{X: float64(r.Min.X) + 0.5, Y: float64(r.Min.Y+y) + 0.5}
		start := pose.Unrotate(center.Sub(pose.Origin)).Sub(own.Min)
		from, to := narrow(0, r.Dx(), start.X, along.X, size.X)
		from, to = narrow(from, to, start.Y, along.Y, size.Y)
		u, v := fixed(start.X)+du*int64(from), fixed(start.Y)+dv*int64(from)
		for x := from; x < to; {
			strip, word := x>>6, uint64(0)
			for end := min(to, (strip+1)<<6); x < end; x, u, v = x+1, u+du, v+dv {
				if px, py := int(u>>fractionBits), int(v>>fractionBits); uint(px) < uint(size.X) && uint(py) < uint(size.Y) {
					word |= (pixels.Strip(px >> 6)[py] >> (px & 63) & 1) << (x & 63)
				}
			}
			dst.Strip(strip)[y] = word
		}
	}
}

// narrow trims the range of x to about where start + x × step is from 0 to size,
// so that a slanting plank costs its area and not its bounds.
func narrow(from, to int, start, step float64, size int) (int, int) {
	const tooFlat = 1e-3
	if math.Abs(step) < tooFlat {
		return from, to
	}
	a, b := -start/step, (float64(size)-start)/step
	return max(from, int(min(a, b))-1), min(to, int(max(a, b))+2)
}
