package terrain

import (
	"image"

	"github.com/crater2d/crater/collide"
)

// Raycast returns where a point that moves by delta first enters a pixel that f
// sees. It is [Map.SweepBox] for a box of no size.
//
// A ray along a surface misses, but not one along the seam between two solid
// pixels. Under 8-connectivity it also stops just short of a point where two meet
// at a corner, even if it ends there.
//
// To hit rigid bodies too, use crater.Space.Raycast.
func (m *Map) Raycast(from, delta collide.Vec, f Filter) (Hit, bool) {
	return m.SweepBox(collide.Box{Min: from, Max: from}, delta, f)
}

// LineOfSight reports whether a ray gets from a to b without a hit. Either end
// may lie on a surface, but not under one.
func (m *Map) LineOfSight(a, b collide.Vec, f Filter) bool { return m.probe(&f).LineOfSight(a, b) }

// GroundBelow returns the first pixel that f sees in column x, from row y down.
// Its Y is the height of the surface, or y itself if that pixel is solid.
func (m *Map) GroundBelow(x, y int, f Filter) (pixel image.Point, ok bool) {
	return m.probe(&f).GroundBelow(x, y)
}
