package terrain

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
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

	// RemovedCounts is what [Change.RemovedOf] reads. It is a field so that it
	// survives encoding/json and encoding/gob.
	RemovedCounts Counts `json:",omitzero"`
}

// RemovedOf returns how many of the removed pixels were of a material.
func (c Change) RemovedOf(material Material) int { return c.counts().Of(store.Material(material)) }

func (c *Change) counts() *store.Counts { return store.CountsOf(&c.RemovedCounts) }

func (c *Change) summarize(s store.Summary) {
	c.Bounds, c.Removed, c.Added = s.Bounds, s.Removed, s.Added
}
