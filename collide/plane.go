package collide

import (
	"image"
	"math"
)

// This file and rotation.go hold what depends on the number of axes. The rest also
// serves collide3: after changing it, run go generate there. A line marked "and Z" is
// repeated for the third axis.

const dims = 2

// A Vec is a point, a move or a size.
type Vec struct{ X, Y float64 }

// VecFromPoint returns the top left corner of pixel p.
func VecFromPoint(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

// Pixel returns the pixel that holds v, cut to what an int32 holds. It is (0, 0)
// if v is not valid.
func (v Vec) Pixel() image.Point { return Box{v, v}.Rect().Min }

// Add, Sub and Valid inline, and a caller may hand them a product. The float64 conversions
// round it first, so that no processor fuses it with the sum. They generate no code.

// Add returns v + w.
func (v Vec) Add(w Vec) Vec {
	return Vec{float64(v.X) + float64(w.X), float64(v.Y) + float64(w.Y)}
}

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec {
	return Vec{float64(v.X) - float64(w.X), float64(v.Y) - float64(w.Y)}
}

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the cross product of v and w. It is positive when w points
// clockwise of v on a screen.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Valid reports whether v is free of NaN and infinity.
func (v Vec) Valid() bool {
	return (float64(v.X)-float64(v.X))+(float64(v.Y)-float64(v.Y)) == 0
}

func (v Vec) times(w Vec) Vec       { return Vec{float64(v.X * w.X), float64(v.Y * w.Y)} }
func (v Vec) over(s float64) Vec    { return Vec{float64(v.X / s), float64(v.Y / s)} }
func (v Vec) abs() Vec              { return Vec{math.Abs(v.X), math.Abs(v.Y)} }
func (v Vec) lower(w Vec) Vec       { return Vec{min(v.X, w.X), min(v.Y, w.Y)} }
func (v Vec) upper(w Vec) Vec       { return Vec{max(v.X, w.X), max(v.Y, w.Y)} }
func (v Vec) below(w Vec) bool      { return v.X < w.X && v.Y < w.Y }
func (v Vec) atMost(w Vec) bool     { return v.X <= w.X && v.Y <= w.Y }
func (v Vec) sum() float64          { return v.X + v.Y }
func (v Vec) greatest() float64     { return max(v.X, v.Y) }
func splat(s float64) Vec           { return Vec{s, s} }
func crossSquared(v, w Vec) float64 { return float64(v.Cross(w) * v.Cross(w)) }

// at returns the coordinate of v on an axis.
func (v Vec) at(axis int) float64 {
	if axis == 0 {
		return v.X
	}
	return v.Y
}

// with returns v with one coordinate replaced.
func (v Vec) with(axis int, s float64) Vec {
	if axis == 0 {
		return Vec{s, v.Y}
	}
	return Vec{v.X, s}
}

// pick and put are at and with, for an axis that is hard to predict.
func (v Vec) pick(axis int) float64 { return either(axis == 0, v.X, v.Y) }
func (v Vec) put(axis int, s float64) Vec {
	return Vec{either(axis == 0, s, v.X), either(axis == 1, s, v.Y)}
}

// BoxFromRect returns the box that covers the pixels of r.
func BoxFromRect(r image.Rectangle) Box { return Box{VecFromPoint(r.Min), VecFromPoint(r.Max)} }

// Rect returns the smallest rectangle of pixels that covers b, cut to what an
// int32 holds. It is the zero rectangle if b is not valid.
func (b Box) Rect() image.Rectangle {
	if !b.Valid() {
		return image.Rectangle{}
	}
	whole := func(s float64) int { return int(min(max(s, math.MinInt32), math.MaxInt32)) }
	return image.Rect(
		whole(math.Floor(b.Min.X)), whole(math.Floor(b.Min.Y)),
		whole(math.Ceil(b.Max.X)), whole(math.Ceil(b.Max.Y)))
}

// Corners returns the corners of r, clockwise on a screen, from the one that
// is top left before it is rotated.
func (r RotatedBox) Corners() [4]Vec {
	axes := r.Rotation.Axes()
	x, y := axes[0].Scale(r.Half.X), axes[1].Scale(r.Half.Y)
	left, right := r.Center.Sub(x), r.Center.Add(x)
	return [4]Vec{left.Sub(y), right.Sub(y), right.Add(y), left.Add(y)}
}

// maxAxes is how many directions can separate two rotated boxes.
const maxAxes = 4

// separatingAxes returns those directions, as unit vectors, and their number.
func separatingAxes(a, b *[dims]Vec) ([maxAxes]Vec, int) {
	return [maxAxes]Vec{a[0], a[1], b[0], b[1]}, maxAxes
}

// across returns a direction on each side of the unit vector d.
func across(d Vec, _ Rotation) [2]Vec { return [2]Vec{{-d.Y, d.X}, {d.Y, -d.X}} }
