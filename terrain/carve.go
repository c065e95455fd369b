package terrain

import (
	"cmp"
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
)

const maxMargin = 256

// A Carve removes all the ground in a shape, and cleans up as a blast in area
// mode does: the shape is the inner disc, and the shape grown by a margin is the
// outer one.
type Carve struct {
	Shape bitmap.Shape

	// Margin is how far from the shape a loose scrap may reach and still be
	// removed: 1 to 256 pixels. 0 means 20.
	Margin int

	// KeepCrumbs removes just the shape, whatever the margin. A digging game, whose
	// small things such as stairs must not vanish at a touch, sets this or a small Margin.
	KeepCrumbs bool

	// Power and Debris are as in [Blast].
	Power  int
	Debris bool
}

// Carve applies v. An invalid shape, margin or power is an error and changes
// nothing. The cost follows the part of the shape's bounds that is in the map.
func (m *Map) Carve(v Carve) (change Change, err error) {
	if v.Margin < 0 || v.Margin > maxMargin {
		return change, fmt.Errorf("terrain: margin %d is outside 0 to %d", v.Margin, maxMargin)
	}
	if err := checkPower(v.Power); err != nil {
		return change, err
	}
	if err := checkShape(v.Shape); err != nil {
		return change, err
	}
	bounds, margin := v.Shape.Bounds(), cmp.Or(v.Margin, defaultMargin)
	if v.KeepCrumbs {
		margin = 0
	}
	window := m.clipWindow(bounds.Inset(-margin - 1))
	// The shape's pixels outside the window grow into it too.
	drawn := bounds.Intersect(window.Inset(-margin))
	c := m.cutterFor(drawn.Union(window))
	if err := c.drawShape(v.Shape, margin, drawn, window); err != nil {
		return change, err
	}
	c.load(m, window, v.Power)
	c.cutArea(m.diagonal())
	c.apply(m, bounds, v.Debris, &change)
	return change, nil
}

func checkShape(s bitmap.Shape) error { return new(bitmap.Mask).Fill(s) }

// drawShape draws inner and outer from the part of s in drawn, with held as scratch.
func (c *cutter) drawShape(s bitmap.Shape, margin int, drawn, window image.Rectangle) error {
	c.drawn = discs{}
	c.held.Reset(drawn)
	if err := (*bitmap.Mask)(&c.held).Fill(s); err != nil {
		return err
	}
	c.inner.Reset(window)
	c.inner.Or(&c.held, image.Point{})
	c.outer.Reset(window)
	c.outer.Grow(&c.held, margin)
	return nil
}
