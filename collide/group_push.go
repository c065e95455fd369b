package collide

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// The tests of bounds that the search for a way out may make in one direction.
const (
	escapeTests        = 1 << 16
	escapeTestsPerPart = 16
)

// exit returns the direction and length of g's shortest way out of o along an axis.
func (g *Group) exit(o *Group) (normal Vec, depth float64) {
	mine, theirs := g.rotation.Axes(), o.rotation.Axes()
	axes, n := separatingAxes(&mine, &theirs)
	depth = math.Inf(1)
	for _, axis := range axes[:n] {
		for _, direction := range [...]Vec{axis, axis.Neg()} {
			if d := g.escape(o, direction, depth); d <= depth {
				normal, depth = direction, d
			}
		}
	}
	if !math.IsInf(depth, 1) {
		return normal, depth
	}
	normal, depth = g.Bounds().exit(o.Bounds())
	return normal, floats.Extend(depth, func(d float64) bool { return g.Translate(normal.Scale(d)).Bounds().Overlaps(o.Bounds()) })
}

// escape returns how far g must go in a direction to be free of o. It returns more than
// limit if that is not enough, and +Inf if it runs out of tests.
//
// Whenever two parts overlap, g moves on until they do not. It is free once a whole pass
// over the pairs finds none.
func (g *Group) escape(o *Group, direction Vec, limit float64) float64 {
	moved, distance := *g, 0.0
	// Most parts of the larger group are far from the smaller, and take only one test.
	large, small := &moved, o
	if o.count > g.count {
		large, small = o, &moved
	}
	tests := escapeTests + escapeTestsPerPart*(g.count+o.count)
	for start := -1.0; distance > start; tests -= large.count {
		start = distance
		bounds := small.Bounds()
		for k := range large.count {
			reach := large.around(large.given(k))
			if !reach.Overlaps(bounds) {
				continue
			}
			if tests -= small.count; tests < 0 {
				return math.Inf(1)
			}
			for l := range small.count {
				i, j := k, l
				if large == o {
					i, j = l, k
				}
				if !reach.Overlaps(small.around(small.given(l))) || !moved.partsOverlap(g.given(i), o, o.given(j)) {
					continue
				}
				if distance = g.leave(i, o, j, direction, distance); distance > limit || math.IsInf(distance, 1) {
					return distance
				}
				moved = g.Translate(direction.Scale(distance))
				reach, bounds = large.around(large.given(k)), small.Bounds()
			}
		}
	}
	return distance
}

// leave returns how far g must go in a direction for its part i to leave part j of o, which
// it overlaps after going as far as from.
func (g *Group) leave(i int, o *Group, j int, direction Vec, from float64) float64 {
	mine, theirs := g.Part(i), o.Part(j)
	s, offset, leave := mine.projections(theirs), mine.Center.Sub(theirs.Center), math.Inf(1)
	for k, axis := range s.axes[:s.n] {
		if speed := direction.Dot(axis); speed != 0 {
			leave = min(leave, (math.Copysign(s.reach[k], speed)-offset.Dot(axis))/speed)
		}
	}
	if !(leave > from) {
		leave = from
	}
	return floats.Extend(leave, func(d float64) bool {
		at := g.Translate(direction.Scale(d))
		return at.partsOverlap(g.given(i), o, o.given(j))
	})
}
