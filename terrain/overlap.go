package terrain

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/query"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// probe must stay small enough to inline, which keeps the probe on the caller's stack.
func (m *Map) probe(f *Filter) *query.Probe {
	p := m.newProbe(f)
	return &p
}

//go:noinline
func (m *Map) newProbe(f *Filter) query.Probe {
	return query.Probe{State: m.state(), Filter: m.resolve(f)}
}

// OverlapsBox reports whether b shares any space with the pixels that f sees.
// Touching is not overlapping. A point or a line on the seam between two solid
// pixels overlaps, as it does where two meet at a corner under 8-connectivity.
// In every query, a shape that is not valid meets nothing. [Map.Overlaps] takes any
// shape.
func (m *Map) OverlapsBox(b collide.Box, f Filter) bool { return m.probe(&f).OverlapsBox(b) }

// Overlaps is [Map.OverlapsBox] for any shape, with the allowance for rounding that
// collide.Shape describes.
func (m *Map) Overlaps(s collide.Shape, f Filter) bool { return m.probe(&f).Overlaps(s) }

// OverlapsCircle is [Map.OverlapsBox] for a circle. [Map.Overlaps] takes any shape.
func (m *Map) OverlapsCircle(c collide.Circle, f Filter) bool { return m.probe(&f).OverlapsCircle(c) }

// OverlapsRotatedBox is [Map.OverlapsBox] for a rotated box, with the allowance
// for rounding that collide.RotatedBox describes. [Map.Overlaps] takes any shape.
func (m *Map) OverlapsRotatedBox(r collide.RotatedBox, f Filter) bool {
	return m.probe(&f).OverlapsRotatedBox(r)
}

// OverlapsGroup is [Map.OverlapsBox] for the parts of a group. [Map.Overlaps] takes
// any shape.
func (m *Map) OverlapsGroup(g collide.Group, f Filter) bool { return m.probe(&f).OverlapsGroup(&g) }

// OverlapsMask reports whether f sees a pixel that is set in mask moved by
// offset. A nil mask is empty.
func (m *Map) OverlapsMask(mask *bitmap.Mask, offset image.Point, f Filter) bool {
	p := query.Probe{State: m.state(), Filter: m.resolve(&f)} // a call to probe would add a tenth
	return mask != nil && p.OverlapMask(grid.Of(mask), offset, true) != 0
}

// OverlapsShape reports whether f sees a pixel of s, so that a digger can look
// before it carves. An invalid shape overlaps nothing. For a collide.Shape, use
// [Map.Overlaps].
func (m *Map) OverlapsShape(s bitmap.Shape, f Filter) bool { return m.probe(&f).OverlapsShape(s) }

// OverlapArea counts the pixels that f sees and that are set in mask moved by
// offset. A nil mask is empty.
func (m *Map) OverlapArea(mask *bitmap.Mask, offset image.Point, f Filter) int {
	p := query.Probe{State: m.state(), Filter: m.resolve(&f)}
	return p.OverlapMask(gridOf(mask), offset, false)
}
