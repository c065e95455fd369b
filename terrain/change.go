package terrain

import (
	"image"

	"github.com/crater2d/crater/bitmap"
)

// A Change reports what an edit did. The zero value is no change.
type Change struct {
	// Bounds is the smallest rectangle round the pixels removed or added. The
	// picture may change a little beyond it: to redraw, use [Map.AppendChanges].
	Bounds image.Rectangle

	// Removed and Added count pixels. A replaced pixel is in both.
	Removed, Added int

	// HitRock says that the edit's shape (a blast's inner disc) covered a pixel
	// that the edit could not destroy.
	HitRock bool

	// Debris is the removed pixels as they were, and Crumbs those of them that
	// lay outside the edit's shape. Both are nil unless the edit asked for Debris
	// and removed something.
	Debris *Piece
	Crumbs *bitmap.Mask

	removed [256]uint32
	latest  Material // the last to be counted
}

// RemovedOf returns how many of the removed pixels were of a material.
func (c Change) RemovedOf(material Material) int {
	if material == c.latest && c.removed[material] == 0 {
		return c.Removed // nothing, or all 2^32 pixels of the largest map
	}
	return int(c.removed[material])
}

func (c *Change) countRemoved(material Material, n int) {
	if n > 0 {
		c.Removed += n
		c.removed[material] += uint32(n)
		c.latest = material
	}
}
