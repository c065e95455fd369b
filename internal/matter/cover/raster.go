package cover

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// An edge is a straight stretch of the border between a body's pixels and the air. Its
// ends are corners of pixels, from the top left of a body of at most 16,384 pixels a side.
type edge struct{ x0, y0, x1, y1 int16 }

// appendBorder appends the edges of pixels, in no useful order or direction.
func appendBorder(dst []edge, pixels *grid.Grid) []edge {
	r := pixels.Rect()
	for left := 0; left <= r.Dx(); left += 64 {
		var above, sidesAbove uint64
		var tops [64]int16 // of the vertical edges that reach this row
		for y := 0; y <= r.Dy(); y++ {
			row := pixels.Word(r.Min.X+left, r.Min.Y+y)
			for from, to := range grid.Runs(row ^ above) {
				dst = append(dst, edge{int16(left + from), int16(y), int16(left + to), int16(y)})
			}
			sides := row ^ pixels.Word(r.Min.X+left-1, r.Min.Y+y)
			for x := range grid.Bits(sides &^ sidesAbove) {
				tops[x] = int16(y)
			}
			for x := range grid.Bits(sidesAbove &^ sides) {
				dst = append(dst, edge{int16(left + x), tops[x], int16(left + x), int16(y)})
			}
			above, sidesAbove = row, sides
		}
	}
	return dst
}

// rasterize finds the pixels within clip whose centres lie in the body, and plugs its pinches.
// A line one pixel wide stays joined by its corners, which is enough to hold liquid.
//
// It is the edge flag algorithm, so its cost follows the border and not
// the area: each edge flips a bit in each row that it crosses, and parity does the rest.
func (f *footprint) rasterize(clip image.Rectangle) {
	// A body at a right angle may have its edges on centres, and rounding must not send the two sides of a wall opposite ways.
	const middle = 0.5 + 1e-9
	dst, own, pose := &f.covered, f.pixels.Rect(), &f.pose
	dst.Reset(pose.Bounds(collide.BoxFromRect(own)).Rect().Intersect(clip))
	width, height := dst.Rect().Dx(), dst.Rect().Dy()
	// In this frame, the centres of dst's pixels are at whole numbers from 0.
	frame := geom.Pose{Axis: pose.Axis}
	frame.Origin = pose.Apply(collide.VecFromPoint(own.Min)).Sub(collide.VecFromPoint(dst.Rect().Min).Add(collide.Vec{X: middle, Y: middle}))
	for _, e := range f.border {
		a := frame.Apply(collide.Vec{X: float64(e.x0), Y: float64(e.y0)})
		b := frame.Apply(collide.Vec{X: float64(e.x1), Y: float64(e.y1)})
		if a.Y > b.Y {
			a, b = b, a
		}
		top, bottom := max(int(math.Ceil(a.Y)), 0), min(int(math.Ceil(b.Y)), height)
		if top >= bottom {
			continue
		}
		slope := (b.X - a.X) / (b.Y - a.Y)
		for y := top; y < bottom; y++ {
			if x := max(int(math.Ceil(a.X+float64((float64(y)-a.Y)*slope))), 0); x < width {
				dst.Strip(x >> 6)[y] ^= 1 << (x & 63)
			}
		}
	}
	fillByParity(dst)
	for _, p := range f.pinches {
		p.plug(dst, &frame)
	}
}

// fillByParity sets each pixel that has an odd number of set ones at or left of it.
func fillByParity(g *grid.Grid) {
	var left []uint64
	for c := range g.Strips() {
		strip, columns := g.Strip(c), g.StripBits(c)
		for y, w := range strip {
			if c > 0 {
				w ^= left[y] >> 63
			}
			// A prefix sum modulo 2, by doubling.
			w ^= w << 1
			w ^= w << 2
			w ^= w << 4
			w ^= w << 8
			w ^= w << 16
			strip[y] = (w ^ w<<32) & columns
		}
		left = strip
	}
}
