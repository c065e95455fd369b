package bitmap

import (
	"errors"
	"image"

	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// A Shape is a set of pixels given by a rule, the same on every platform. It
// holds no pixels, so a huge one is cheap. The zero value is empty.
//
// A shape with a negative radius, a number beyond ±2^24, or over 16,384 corners
// is invalid: whatever draws, encodes or decodes it returns an error.
type Shape struct{ shapeHandle }

type shapeHandle = raster.Handle

func shapeOf(inside raster.Shape) (s Shape) {
	*s.raster() = inside
	return s
}

func (s *Shape) raster() *raster.Shape { return raster.Of(&s.shapeHandle) }

// Rect returns the pixels of r.
func Rect(r image.Rectangle) Shape { return shapeOf(raster.Rect(r)) }

// Disc returns the pixels with dx² + dy² ≤ radius², measured from the pixel
// center. Radius 0 is one pixel.
func Disc(center image.Point, radius int) Shape { return Capsule(center, center, radius) }

// Capsule returns the pixels within radius of the segment between the pixels a
// and b: the path of a drill or a beam. With radius 0 it holds only pixels
// exactly on the segment, so use at least 1 for an unbroken line.
func Capsule(a, b image.Point, radius int) Shape { return shapeOf(raster.Capsule(a, b, radius)) }

// Polygon returns the pixels whose centres are inside a polygon, by the
// even-odd rule. Its corners are the top left corners of pixels, so a
// rectangle's corners give the same pixels as [Rect], and two polygons that
// share an edge share no pixel. With under three corners it is empty, and with
// over 16,384 it is invalid.
func Polygon(corners ...image.Point) Shape { return shapeOf(raster.Polygon(corners)) }

// Stencil returns the set pixels of m moved by offset. It refers to m and does
// not copy it. A nil mask is invalid.
func Stencil(m *Mask, offset image.Point) Shape {
	if m == nil {
		return shapeOf(raster.Stencil(nil, offset))
	}
	return shapeOf(raster.Stencil(grid.Of(m), offset))
}

// Bounds returns a rectangle that holds all of s, or the zero rectangle if s is invalid.
func (s Shape) Bounds() image.Rectangle { return s.raster().Bounds() }

// FromShape returns a new mask of s, with s's bounds. It fails if s is invalid
// or too large for a mask.
func FromShape(s Shape) (*Mask, error) {
	if err := errors.Join(s.raster().Check(), checkBounds(s.Bounds())); err != nil {
		return nil, err
	}
	m := New(s.Bounds())
	return m, m.Fill(s)
}

// Fill sets the pixels of s that lie within m's bounds. If s is invalid it
// returns an error and changes nothing.
func (m *Mask) Fill(s Shape) error {
	if err := s.raster().Check(); err != nil {
		return err
	}
	s.raster().Fill(m.grid())
	return nil
}
