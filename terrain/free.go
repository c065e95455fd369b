package terrain

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
)

// FreeBox returns the shortest move, of at most reach pixels, after which b
// overlaps no pixel that f sees. It is zero if b is free already. Of equal moves
// it takes the one that ends highest, and then leftmost.
//
// The move is a jump: it may cross a wall, or leave the map, outside which all is
// air. The time taken grows with the square of its length, or of reach if there
// is none. There is none for a box that is not valid. [Map.Free] takes any shape.
func (m *Map) FreeBox(b collide.Box, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.probe(&f).FreeBox(b, reach)
}

// FreeCircle is [Map.FreeBox] for a circle. It tries places a pixel apart and
// slides back from the best, so the move may be up to √2 longer than the
// shortest, and may pass over a hollow with less than a pixel to spare. [Map.Free]
// takes any shape.
func (m *Map) FreeCircle(c collide.Circle, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.probe(&f).FreeCircle(c, reach)
}

// FreeGroup is [Map.FreeCircle] for a group. For a rotated box, pass its Group.
// [Map.Free] takes any shape.
func (m *Map) FreeGroup(g collide.Group, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.probe(&f).FreeGroup(&g, reach)
}

// Free is [Map.FreeCircle] for any shape, and [Map.FreeBox] for a box.
//
// A point or a line on a seam may move up to a pixel further than it must.
func (m *Map) Free(s collide.Shape, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.probe(&f).Free(s, reach)
}

// FreeMask is [Map.FreeBox], in whole pixels, for a mask moved by offset.
func (m *Map) FreeMask(mask *bitmap.Mask, offset image.Point, reach float64, f Filter) (push image.Point, ok bool) {
	return m.probe(&f).FreeMask(gridOf(mask), offset, reach)
}
