// Package raster draws integer shapes into grids, exactly.
//
// A *bitmap.Shape converts to a *Shape, which is how Crater's packages draw a
// shape a window at a time. Package bitmap documents each shape's pixels, and
// tests them against their definitions.
package raster

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// MaxCorners is the most that a polygon may have, which bounds the time to draw one.
	MaxCorners = 1 << 14

	// maxNumber bounds coordinates and radii, so that no product overflows.
	maxNumber = 1 << 24
)

// A Kind is one of the four sorts of shape.
type Kind uint8

// The kinds of shape.
const (
	IsRect Kind = iota
	IsCapsule
	IsPolygon
	IsStencil
)

// A Shape is a rule for a set of pixels. The zero value is empty.
type Shape struct {
	kind    Kind
	a, b    image.Point // the corners of a rectangle or of a polygon's bounds, a capsule's ends, or a stencil's offset
	radius  int
	corners []image.Point
	stencil *grid.Grid
}

// Rect returns the pixels of r.
func Rect(r image.Rectangle) Shape { return Shape{kind: IsRect, a: r.Min, b: r.Max} }

// Capsule returns the pixels within radius of a segment.
func Capsule(a, b image.Point, radius int) Shape {
	return Shape{kind: IsCapsule, a: a, b: b, radius: radius}
}

// Polygon returns the pixels inside a polygon, and copies its corners.
func Polygon(corners []image.Point) Shape {
	s := Shape{kind: IsPolygon, corners: slices.Clone(corners)}
	if len(corners) > 0 {
		s.a, s.b = corners[0], corners[0]
	}
	for _, p := range corners {
		s.a = image.Pt(min(s.a.X, p.X), min(s.a.Y, p.Y))
		s.b = image.Pt(max(s.b.X, p.X), max(s.b.Y, p.Y))
	}
	return s
}

// Stencil returns the set pixels of g moved by offset.
func Stencil(g *grid.Grid, offset image.Point) Shape {
	return Shape{kind: IsStencil, a: offset, stencil: g}
}

// Parts returns what s was made from.
func (s *Shape) Parts() (kind Kind, points []image.Point, radius int, stencil *grid.Grid) {
	switch s.kind {
	case IsPolygon:
		points = s.corners
	case IsStencil:
		points = []image.Point{s.a}
	default:
		points = []image.Point{s.a, s.b}
	}
	return s.kind, points, s.radius, s.stencil
}

// Check says why s is invalid. For a valid shape it takes constant time.
func (s *Shape) Check() error {
	if s.radius < 0 || s.radius > maxNumber {
		return fmt.Errorf("bitmap: shape radius %d is outside 0 to 2^24", s.radius)
	}
	if len(s.corners) > MaxCorners {
		return fmt.Errorf("bitmap: a polygon has %d corners, and the limit is %d", len(s.corners), MaxCorners)
	}
	points := [4]image.Point{s.a, s.b}
	if s.kind == IsStencil {
		if s.stencil == nil {
			return errors.New("bitmap: stencil has a nil mask")
		}
		points[2], points[3] = s.stencil.Rect().Min, s.stencil.Rect().Max
	}
	for _, p := range points {
		if outOfRange(p) {
			if i := slices.IndexFunc(s.corners, outOfRange); i >= 0 {
				p = s.corners[i]
			}
			return fmt.Errorf("bitmap: shape point %v is beyond ±2^24", p)
		}
	}
	return nil
}

func outOfRange(p image.Point) bool { return min(p.X, p.Y) < -maxNumber || max(p.X, p.Y) > maxNumber }

// Bounds returns a rectangle that holds all of s, or the zero rectangle if s is invalid.
func (s *Shape) Bounds() image.Rectangle {
	r := image.Rectangle{s.a, s.b}
	switch {
	case s.Check() != nil:
		return image.Rectangle{}
	case s.kind == IsCapsule:
		r = r.Canon().Inset(-s.radius)
		r.Max = r.Max.Add(image.Pt(1, 1))
	case s.kind == IsStencil:
		r = s.stencil.Rect().Add(s.a)
	}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}

// Columns returns the columns, from left up to right, that hold the pixels of s
// in the rows from top up to bottom. They fit a slanting capsule or polygon
// closely, and are equal if there are no such rows.
func (s *Shape) Columns(top, bottom int) (left, right int) {
	r := s.Bounds()
	top, bottom = max(top, r.Min.Y), min(bottom, r.Max.Y)
	switch {
	case top >= bottom:
		return 0, 0
	case s.kind == IsCapsule:
		left, right = segmentColumns(s.a, s.b, top-s.radius, bottom-1+s.radius)
		return left - s.radius, right + s.radius + 1
	case s.kind == IsPolygon:
		left, right = math.MaxInt, math.MinInt
		a := s.corners[len(s.corners)-1]
		for _, b := range s.corners {
			if max(a.Y, b.Y) > top && min(a.Y, b.Y) < bottom {
				from, to := segmentColumns(a, b, top, bottom)
				left, right = min(left, from), max(right, to)
			}
			a = b
		}
		return left, right
	}
	return r.Min.X, r.Max.X
}

// segmentColumns returns the least and greatest x, rounded outwards, of the
// part of a segment with top ≤ y ≤ bottom. There must be such a part.
func segmentColumns(a, b image.Point, top, bottom int) (least, greatest int) {
	if a.Y > b.Y {
		a, b = b, a
	}
	if a.Y >= top && b.Y <= bottom {
		return min(a.X, b.X), max(a.X, b.X)
	}
	// Both are the distance along x from a, times dy.
	dx, dy := int64(b.X-a.X), int64(b.Y-a.Y)
	enter, leave := dx*int64(max(top, a.Y)-a.Y), dx*int64(min(bottom, b.Y)-a.Y)
	return a.X + int(floorDiv(min(enter, leave), dy)), a.X - int(floorDiv(-max(enter, leave), dy))
}

// Draw sets the pixels of s in g, which must be clear. It allocates nothing.
// An invalid shape draws nothing.
func (s *Shape) Draw(g *grid.Grid) {
	clip := s.Bounds().Intersect(g.Rect())
	if clip.Empty() {
		return
	}
	switch s.kind {
	case IsRect:
		for y := clip.Min.Y; y < clip.Max.Y; y++ {
			g.SetRun(y, clip.Min.X, clip.Max.X)
		}
	case IsCapsule:
		drawCapsule(g, clip, s.a, s.b, s.radius)
	case IsPolygon:
		drawPolygon(g, s.corners)
	case IsStencil:
		g.Or(s.stencil, s.a)
	}
}

// Fill is Draw for a grid that may have set pixels, which stay. It allocates
// only for a polygon that is over 64 pixels wide within g.
func (s *Shape) Fill(g *grid.Grid) {
	if s.kind != IsPolygon {
		s.Draw(g)
		return
	}
	const height = 64
	var words [height + 2]uint64
	band, clip := grid.Over(words[:], image.Rectangle{}), s.Bounds().Intersect(g.Rect())
	for y := clip.Min.Y; y < clip.Max.Y; y += height {
		left, right := s.Columns(y, y+height)
		band.Reset(image.Rect(left, y, right, y+height).Intersect(clip))
		s.Draw(&band)
		g.Or(&band, image.Point{})
	}
}
