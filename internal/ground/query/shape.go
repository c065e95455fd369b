package query

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// A collide.Shape meets the terrain part by part. A part that is an aligned box or a circle
// has its own, faster code. Any other is tested by package collide against the box of each
// run near it. That leaves only what runs cannot show: a part with no thickness can lie in
// the seam between two of them, or pass where two meet at a corner, and rays find that.

// isBox reports whether a shape with these bounds is an aligned box.
func isBox(s collide.Shape, bounds collide.Box) bool { return s == bounds.Shape() }

// asCircle returns the circle that a convex shape is, if it is one.
func asCircle(s collide.Shape) (c collide.Circle, ok bool) {
	c.Radius = s.Radius()
	for c.Center = range s.Corners() {
		break
	}
	return c, s == c.Shape()
}

// isFlat reports whether b is a horizontal or vertical line, or a point.
func isFlat(b collide.Box) bool { return b.Min.X == b.Max.X || b.Min.Y == b.Max.Y }

// Overlaps reports whether s shares any space with the terrain.
func (p *Probe) Overlaps(s collide.Shape) bool {
	_, ok := p.firstOverlap(s)
	return ok
}

// firstOverlap returns the first part of s that overlaps the terrain.
func (p *Probe) firstOverlap(s collide.Shape) (part int, ok bool) {
	for i := range s.Len() {
		if p.overlapsPart(s.Part(i)) {
			return i, true
		}
	}
	return 0, false
}

func (p *Probe) overlapsPart(s collide.Shape) bool {
	bounds := s.Bounds()
	if isBox(s, bounds) {
		return p.OverlapsBox(bounds)
	}
	area := p.near(bounds)
	if !s.Valid() || !p.occupied(area) {
		return false
	}
	if c, ok := asCircle(s); ok {
		return p.overlapsCircle(c)
	}
	if isFlat(bounds) {
		return p.OverlapsBox(bounds)
	}
	ends := endsOf(s, bounds)
	along := [...]band{{normal: normalOf(ends[1].Sub(ends[0]))}}
	fit(along[:], s, bounds)
	if along[0].thin() && p.blocksLine(trimmed(ends)) {
		return true
	}
	_, ok := p.find(area, func(r run) bool { return !along[0].misses(r, 0) && s.Overlaps(r.strictBox().Shape()) })
	return ok
}

// strictBox returns the box of r, a trace larger. The tolerance of package collide grows
// with a box's coordinates, and this keeps it within that of each of r's pixels.
func (r run) strictBox() collide.Box {
	return grown(r.box(), float64(float64(16*(r.to-r.from-1)+r.to+r.y)*(roundingError/16)))
}

func grown(b collide.Box, margin float64) collide.Box {
	each := collide.Vec{X: margin, Y: margin}
	return collide.Box{Min: b.Min.Sub(each), Max: b.Max.Add(each)}
}

// Free is [Probe.FreeCircle] for any shape, and [Probe.FreeBox] for a box.
func (p *Probe) Free(s collide.Shape, reach float64) (push collide.Vec, ok bool) {
	bounds := s.Bounds()
	if isBox(s, bounds) {
		return p.FreeBox(bounds, reach)
	}
	blocked := func(push collide.Vec) bool { return p.Overlaps(s.Translate(push)) }
	push, ok = p.nearestTouching(p.boundsInReach(s, reach), reach, blocked)
	// That may be at the very limit of the tolerance, where a slide along the surface would catch.
	further := push.Add(push.Unit().Scale(float64(min(magnitude(bounds), store.MaxSide) * 8 * roundingError)))
	if further != push && further.Len() <= reach && !blocked(further) {
		push = further
	}
	return push, ok
}
