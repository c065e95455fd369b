package collide

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// A Rotation rotates about the origin. Making one pays for its trigonometry;
// using one only multiplies and adds. The zero value rotates nothing.
type Rotation struct {
	x Vec // where the x axis goes; zero if it stays
}

// NewRotation returns a rotation by an angle in radians, from x towards y: clockwise
// on a screen. Quarter turns are exact. An angle that is not finite makes any
// shape that it rotates not valid.
func NewRotation(radians float64) Rotation {
	sin, cos := floats.SinCos(radians)
	return rotationOf(Vec{cos, sin})
}

// RotationToward returns the rotation that points the x axis along direction, which
// may have any length. The zero direction rotates nothing. The first of a rotation's
// [Rotation.Axes] gives that rotation back, bit for bit.
func RotationToward(direction Vec) Rotation {
	const rounding = 0x1p-48
	if math.Abs(direction.Dot(direction)-1) <= rounding {
		return rotationOf(direction)
	}
	return rotationOf(direction.Unit())
}

func rotationOf(x Vec) Rotation {
	if x == (Vec{1, 0}) {
		return Rotation{}
	}
	return Rotation{x}
}

func (r Rotation) xAxis() Vec {
	if r.x == (Vec{}) {
		return Vec{1, 0}
	}
	return r.x
}

// Axes returns the x and y axes, rotated. The first is the angle's (cos, sin).
func (r Rotation) Axes() [2]Vec {
	x := r.xAxis()
	return [2]Vec{x, {0 - x.Y, x.X}}
}

// Apply returns v rotated by r.
func (r Rotation) Apply(v Vec) Vec {
	x := r.xAxis()
	return Vec{float64(x.X*v.X) - float64(x.Y*v.Y), float64(x.Y*v.X) + float64(x.X*v.Y)}
}

// Inverse returns the rotation that undoes r.
func (r Rotation) Inverse() Rotation { return Rotation{Vec{r.x.X, 0 - float64(r.x.Y)}} }

// Then returns the rotation r followed by next. Any number may be chained without
// the result starting to stretch what it rotates.
func (r Rotation) Then(next Rotation) Rotation {
	switch {
	case r == Rotation{}:
		return next
	case next == Rotation{}:
		return r
	}
	return rotationOf(next.Apply(r.x).Unit())
}

func (r Rotation) valid() bool { return r.x.Valid() }

// mirrored returns r as seen with x reversed.
func (r Rotation) mirrored() Rotation { return r.Inverse() }

func (r *Rotation) vecs() []*Vec { return []*Vec{&r.x} }
