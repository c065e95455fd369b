package cut

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// A Carve is a terrain.Carve that has been checked. The inner shape is Shape, and
// the outer one its dilation by a disc of radius Margin, which may be 0.
type Carve struct {
	Shape     bitmap.Shape
	Margin    int
	Power     int
	Thickness int
}

func (v *Carve) trim() trim {
	return trim{v.Thickness, v.Margin, v.Shape.Bounds().Inset(-v.Margin), v.Power}
}

// Footprint returns the largest rectangle that a cutter's grids will cover.
func (v *Carve) Footprint(s *store.State, window image.Rectangle) image.Rectangle {
	return v.trim().footprint(s, v.Drawn(window).Union(window))
}

// Window returns the rectangle that v reads, for [Cutter.Carve].
func (v *Carve) Window(s *store.State) image.Rectangle {
	return clipWindow(s, v.Shape.Bounds().Inset(-v.Margin-1))
}

// Drawn returns the part of the shape's bounds that must be drawn, as the shape's
// pixels outside the window grow into it too.
func (v *Carve) Drawn(window image.Rectangle) image.Rectangle {
	return v.Shape.Bounds().Intersect(window.Inset(-v.Margin))
}

// Carve works out what v removes.
func (c *Cutter) Carve(s *store.State, v *Carve, window image.Rectangle) {
	c.drawn, c.innerBounds = discs{}, v.Shape.Bounds()
	shape := &c.held // not yet in use
	shape.Reset(v.Drawn(window))
	raster.Of(&v.Shape).Fill(shape)
	c.inner.Reset(window)
	c.inner.Or(shape, image.Point{})
	c.outer.Reset(window)
	c.outer.Grow(shape, v.Margin)
	c.load(s, window, v.Power)
	c.cutArea(s.Diagonal)
	c.trim(s, v.trim())
}
