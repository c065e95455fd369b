package raster

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// drawCapsule sets a capsule, whose part inside g lies within clip: two discs
// and the band between them.
func drawCapsule(g *grid.Grid, clip image.Rectangle, a, b image.Point, radius int) {
	g.SetDisc(a, radius)
	if a == b {
		return
	}
	g.SetDisc(b, radius)
	dx, dy := int64(b.X-a.X), int64(b.Y-a.Y)
	lengthSquared := dx*dx + dy*dy
	// A point is within the radius of the line when its cross product is within this.
	maxCross := sqrtProduct(uint64(radius)*uint64(radius), uint64(lengthSquared))
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		py := int64(y - a.Y)
		xs := interval{int64(clip.Min.X - a.X), int64(clip.Max.X - 1 - a.X)}
		xs.keep(dx, -py*dy, lengthSquared-py*dy)
		xs.keep(dy, py*dx-maxCross, py*dx+maxCross)
		if xs.first <= xs.last {
			g.SetRun(y, a.X+int(xs.first), a.X+int(xs.last)+1)
		}
	}
}

// An interval is the integers from first to last, both included.
type interval struct{ first, last int64 }

// keep narrows v to the x with lo ≤ k·x ≤ hi.
func (v *interval) keep(k, lo, hi int64) {
	if k < 0 {
		k, lo, hi = -k, -hi, -lo
	}
	if k > 0 {
		v.first, v.last = max(v.first, -floorDiv(-lo, k)), min(v.last, floorDiv(hi, k))
	} else if lo > 0 || hi < 0 {
		v.last = v.first - 1
	}
}

// floorDiv divides by d > 0, rounding down.
func floorDiv(n, d int64) int64 {
	if n < 0 {
		n -= d - 1
	}
	return n / d
}

// sqrtProduct returns the square root of a·b, rounded down, though a·b may pass 64 bits.
func sqrtProduct(a, b uint64) int64 {
	hi, lo := bits.Mul64(a, b)
	root := uint64(math.Sqrt(float64(a)*float64(b))) + 2
	for {
		if h, l := bits.Mul64(root, root); h < hi || h == hi && l <= lo {
			return int64(root)
		}
		root--
	}
}
