package collide3

import "math"

// This file and rotation.go hold what depends on the number of axes.

const dims = 3

// A Vec is a point, a move or a size.
type Vec struct{ X, Y, Z float64 }

// Add, Sub and Valid inline, and a caller may hand them a product. The float64 conversions
// round it first, so that no processor fuses it with the sum. They generate no code.

// Add returns v + w.
func (v Vec) Add(w Vec) Vec {
	return Vec{float64(v.X) + float64(w.X), float64(v.Y) + float64(w.Y), float64(v.Z) + float64(w.Z)}
}

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec {
	return Vec{float64(v.X) - float64(w.X), float64(v.Y) - float64(w.Y), float64(v.Z) - float64(w.Z)}
}

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product of v and w: that of x and y is z.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Valid reports whether v is free of NaN and infinity.
func (v Vec) Valid() bool {
	return (float64(v.X)-float64(v.X))+(float64(v.Y)-float64(v.Y))+(float64(v.Z)-float64(v.Z)) == 0
}

func (v Vec) times(w Vec) Vec    { return Vec{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)} }
func (v Vec) over(s float64) Vec { return Vec{float64(v.X / s), float64(v.Y / s), float64(v.Z / s)} }
func (v Vec) abs() Vec           { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }
func (v Vec) lower(w Vec) Vec    { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }
func (v Vec) upper(w Vec) Vec    { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }
func (v Vec) below(w Vec) bool   { return v.X < w.X && v.Y < w.Y && v.Z < w.Z }
func (v Vec) atMost(w Vec) bool  { return v.X <= w.X && v.Y <= w.Y && v.Z <= w.Z }
func (v Vec) sum() float64       { return v.X + v.Y + v.Z }
func splat(s float64) Vec        { return Vec{s, s, s} }

func crossSquared(v, w Vec) float64 {
	cross := v.Cross(w)
	return cross.Dot(cross)
}

// at returns the coordinate of v on an axis.
func (v Vec) at(axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

// with returns v with one coordinate replaced.
func (v Vec) with(axis int, s float64) Vec {
	switch axis {
	case 0:
		return Vec{s, v.Y, v.Z}
	case 1:
		return Vec{v.X, s, v.Z}
	}
	return Vec{v.X, v.Y, s}
}

// pick and put are at and with, for an axis that is hard to predict.
func (v Vec) pick(axis int) float64 { return either(axis == 0, v.X, either(axis == 1, v.Y, v.Z)) }
func (v Vec) put(axis int, s float64) Vec {
	return Vec{either(axis == 0, s, v.X), either(axis == 1, s, v.Y), either(axis == 2, s, v.Z)}
}

// A geometry is what never changes of a group. Every placed copy shares it.
type geometry struct {
	bounds Box
	boxes  []Box
}

// Corners returns the corners of r. Bits 0, 1 and 2 of a corner's number say whether
// it is on the positive side of the box's own x, y and z.
func (r RotatedBox) Corners() (corners [8]Vec) {
	for i := range corners {
		corners[i] = r.Center.Add(r.corner(i))
	}
	return corners
}

// maxAxes is how many directions can separate two rotated boxes.
const maxAxes = 15

// separatingAxes returns those directions, as unit vectors, and their number. Edges
// that are parallel to within rounding give none: the faces' axes decide for them.
func separatingAxes(a, b *[dims]Vec) (axes [maxAxes]Vec, n int) {
	for _, u := range a {
		for _, v := range b {
			cross := u.Cross(v)
			if square := cross.Dot(cross); square > relativeTolerance*relativeTolerance {
				axes[n] = cross.over(math.Sqrt(square))
				n++
			}
		}
	}
	// The faces come last, since later axes win ties.
	n += copy(axes[n:], a[:])
	n += copy(axes[n:], b[:])
	return axes, n
}

// across returns four directions round the unit vector d. If d lies in a plane of frame's
// axes, none of them does.
func across(d Vec, frame Rotation) [4]Vec {
	axes := frame.Axes()
	normal := axes[0]
	for _, axis := range axes[1:] {
		if math.Abs(d.Dot(axis)) < math.Abs(d.Dot(normal)) {
			normal = axis
		}
	}
	a := d.Cross(normal).Unit()
	b := d.Cross(a)
	return [4]Vec{a.Add(b), a.Add(b).Neg(), a.Sub(b), b.Sub(a)}
}
