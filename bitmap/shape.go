package bitmap

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// shapeLimit bounds a shape's numbers, so that its arithmetic is exact.
const shapeLimit = 1 << 24

// A Shape is a set of pixels given by a rule, the same on every platform. It
// holds no pixels, so a huge one is cheap. The zero value is empty.
//
// A shape with a negative radius, or a number beyond ±2^24, is invalid:
// whatever draws it returns an error.
type Shape struct {
	kind    shapeKind
	a, b    image.Point
	radius  int
	corners []image.Point
	mask    *Mask
}

type shapeKind uint8

const (
	rectShape shapeKind = iota
	capsuleShape
	polygonShape
	stencilShape
)

// Rect returns the pixels of r.
func Rect(r image.Rectangle) Shape { return Shape{kind: rectShape, a: r.Min, b: r.Max} }

// Disc returns the pixels with dx² + dy² ≤ radius², measured from the pixel
// center. Radius 0 is one pixel.
func Disc(center image.Point, radius int) Shape { return Capsule(center, center, radius) }

// Capsule returns the pixels within radius of the segment between the pixels a
// and b: the path of a drill or a beam. With radius 0 it holds only pixels
// exactly on the segment, so use at least 1 for an unbroken line.
func Capsule(a, b image.Point, radius int) Shape {
	return Shape{kind: capsuleShape, a: a, b: b, radius: radius}
}

// Polygon returns the pixels whose centres are inside a polygon, by the
// even-odd rule. Its corners are the top left corners of pixels, so a
// rectangle's corners give the same pixels as [Rect], and two polygons that
// share an edge share no pixel. With under three corners it is empty.
func Polygon(corners ...image.Point) Shape {
	return Shape{kind: polygonShape, corners: slices.Clone(corners)}
}

// Stencil returns the set pixels of m moved by offset. It refers to m and does
// not copy it. A nil mask is invalid.
func Stencil(m *Mask, offset image.Point) Shape {
	return Shape{kind: stencilShape, a: offset, mask: m}
}

func (s Shape) check() error {
	if s.radius < 0 || s.radius > shapeLimit {
		return fmt.Errorf("bitmap: shape radius %d is outside 0 to 2^24", s.radius)
	}
	points := [4]image.Point{s.a, s.b}
	if s.kind == stencilShape {
		if s.mask == nil {
			return errors.New("bitmap: stencil has a nil mask")
		}
		points[2], points[3] = s.mask.Bounds().Min, s.mask.Bounds().Max
	}
	for _, list := range [2][]image.Point{points[:], s.corners} {
		for _, p := range list {
			if min(p.X, p.Y) < -shapeLimit || max(p.X, p.Y) > shapeLimit {
				return fmt.Errorf("bitmap: shape point %v is beyond ±2^24", p)
			}
		}
	}
	return nil
}

// Bounds returns a rectangle that holds all of s, or the zero rectangle if s is invalid.
func (s Shape) Bounds() image.Rectangle {
	var r image.Rectangle
	switch {
	case s.check() != nil:
	case s.kind == rectShape:
		r = image.Rectangle{s.a, s.b}
	case s.kind == capsuleShape:
		r = image.Rect(s.a.X, s.a.Y, s.b.X, s.b.Y)
		r = image.Rect(r.Min.X-s.radius, r.Min.Y-s.radius, r.Max.X+s.radius+1, r.Max.Y+s.radius+1)
	case s.kind == stencilShape:
		r = s.mask.Bounds().Add(s.a)
	case len(s.corners) > 0:
		r = image.Rectangle{s.corners[0], s.corners[0]}
		for _, p := range s.corners {
			r = image.Rect(min(r.Min.X, p.X), min(r.Min.Y, p.Y), max(r.Max.X, p.X), max(r.Max.Y, p.Y))
		}
	}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}

// FromShape returns a new mask of s, with s's bounds. It fails if s is invalid
// or too large for a mask.
func FromShape(s Shape) (*Mask, error) {
	if err := errors.Join(s.check(), checkBounds(s.Bounds())); err != nil {
		return nil, err
	}
	m := New(s.Bounds())
	return m, m.Fill(s)
}

// Fill sets the pixels of s that lie within m's bounds. If s is invalid it
// returns an error and changes nothing.
func (m *Mask) Fill(s Shape) error {
	if err := s.check(); err != nil {
		return err
	}
	r := s.Bounds().Intersect(m.Bounds())
	if r.Empty() {
		return nil
	}
	switch s.kind {
	case rectShape:
		for y := r.Min.Y; y < r.Max.Y; y++ {
			m.grid().SetRun(y, r.Min.X, r.Max.X)
		}
	case capsuleShape:
		fillCapsule(m.grid(), r, s.a, s.b, s.radius)
	case polygonShape:
		fillPolygon(m.grid(), r, s.corners)
	case stencilShape:
		m.Or(s.mask, s.a)
	}
	return nil
}
