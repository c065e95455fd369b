package sprite

import (
	"image"

	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Smoothed is a sprite's pixels with their notches and holes filled, as an outline is fitted to them.
type Smoothed struct {
	bounds      image.Rectangle
	mask, spare grid.Grid
}

// CanSmooth reports whether the sprite is small enough for [Smoothed.Set], whose cost follows its bounds.
func (s *Sprite) CanSmooth() bool { return isSmall(s.bounds) }

// Set makes m the morphological closing of a sprite by a square of 7 pixels. That has the same bounds.
func (m *Smoothed) Set(s *Sprite) {
	const reach = 3
	m.bounds = s.bounds
	m.mask.Reset(s.bounds.Inset(-2 * reach))
	m.mask.Or(s.Mask(), image.Point{})
	// The square grows from a corner, by steps that add up to its side less one, and shrinks back.
	steps := [...]image.Point{{1, 0}, {2, 0}, {3, 0}, {0, 1}, {0, 2}, {0, 3}}
	for _, step := range steps {
		m.spare.Copy(&m.mask)
		m.mask.Or(&m.spare, step)
	}
	for _, step := range steps {
		m.spare.Copy(&m.mask)
		m.mask.And(&m.spare, step.Mul(-1))
	}
}

// Bounds implements [contour.Sprite].
func (m *Smoothed) Bounds() image.Rectangle { return m.bounds }

// Area implements [contour.Sprite].
func (m *Smoothed) Area() int { return m.mask.Count() }

// Mask implements [contour.Sprite].
func (m *Smoothed) Mask() *grid.Grid { return m.mask.Crop(m.bounds) }

// ReadWindow implements [contour.Sprite].
func (m *Smoothed) ReadWindow(w *contour.Window, corner image.Point) {
	m.mask.Read(w[:], corner.X, corner.Y)
}
