package query

import (
	"image"

	"github.com/crater2d/crater/collide"
)

// LineOfSight reports whether a ray gets from a to b without a hit.
func (p *Probe) LineOfSight(a, b collide.Vec) bool {
	// One order for both, so that rounding cannot let a see b and not b see a.
	if b.Y < a.Y || b.Y == a.Y && b.X < a.X {
		a, b = b, a
	}
	return !p.blocksLine([2]collide.Vec{a, b})
}

// GroundBelow returns the first solid pixel in column x, from row y down.
func (p *Probe) GroundBelow(x, y int) (pixel image.Point, ok bool) {
	if x < 0 || x >= p.Width {
		return image.Point{}, false
	}
	r, ok := p.find(image.Rectangle{image.Pt(x, max(y, 0)), image.Pt(x+1, p.Height)}, func(run) bool { return true })
	return image.Pt(r.from, r.y), ok
}
