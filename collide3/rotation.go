package collide3

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// A Rotation rotates about the origin. Making one pays for its trigonometry;
// using one only multiplies and adds. The zero value rotates nothing. One made from a
// NaN or an infinity makes any shape that it rotates not valid.
type Rotation struct {
	axes [3]Vec // where the axes go; zero if they stay
}

// NewRotation returns a rotation by an angle in radians about an axis of any length:
// about z, from x towards y. Quarter turns about x, y and z are exact. The zero axis
// rotates nothing.
func NewRotation(axis Vec, radians float64) Rotation {
	sin, cos := floats.SinCos(radians)
	return turn(axis.Unit(), sin, cos)
}

// RotationToward returns the shortest rotation that points the x axis along direction,
// which may have any length; for −x, half a turn about z. The zero direction turns
// nothing.
func RotationToward(direction Vec) Rotation {
	direction = direction.Unit()
	axis := Vec{0, -direction.Z, direction.Y}
	if axis == (Vec{}) && direction.X < 0 {
		return turn(Vec{Z: 1}, 0, -1)
	}
	return turn(axis.Unit(), axis.Len(), direction.X)
}

// RotationFromQuaternion returns the rotation of the quaternion w + xi + yj + zk, which
// may have any length. The zero quaternion rotates nothing.
func RotationFromQuaternion(x, y, z, w float64) Rotation {
	axis := Vec{x, y, z}
	half := Vec{X: w, Y: axis.Len()}.Unit() // the cosine and sine of half the angle
	return turn(axis.Unit(), 2*float64(half.X*half.Y), float64((half.X-half.Y)*(half.X+half.Y)))
}

// turn takes a unit axis or zero.
func turn(axis Vec, sin, cos float64) Rotation {
	if axis == (Vec{}) && !math.IsNaN(cos) {
		return Rotation{}
	}
	axes := unrotated()
	for i, v := range axes {
		along := axis.Scale(v.Dot(axis))
		axes[i] = along.Add(v.Sub(along).Scale(cos)).Add(axis.Cross(v).Scale(sin))
	}
	return rotationOf(axes)
}

func unrotated() [3]Vec { return [3]Vec{{X: 1}, {Y: 1}, {Z: 1}} }

func rotationOf(axes [3]Vec) Rotation {
	if axes == unrotated() {
		return Rotation{}
	}
	return Rotation{axes}
}

// Axes returns the x, y and z axes, rotated: the columns of the rotation's matrix.
func (r Rotation) Axes() [3]Vec {
	if r.axes[0] == (Vec{}) {
		return unrotated()
	}
	return r.axes
}

// Apply returns v rotated by r.
func (r Rotation) Apply(v Vec) Vec {
	if r.axes[0] == (Vec{}) {
		return v
	}
	return r.axes[0].Scale(v.X).Add(r.axes[1].Scale(v.Y)).Add(r.axes[2].Scale(v.Z))
}

// Inverse returns the rotation that undoes r.
func (r Rotation) Inverse() Rotation {
	x, y, z := r.axes[0], r.axes[1], r.axes[2]
	return Rotation{[3]Vec{{x.X, y.X, z.X}, {x.Y, y.Y, z.Y}, {x.Z, y.Z, z.Z}}}
}

// Then returns the rotation r followed by next. Any number may be chained without
// the result starting to stretch what it rotates.
func (r Rotation) Then(next Rotation) Rotation {
	switch {
	case r == Rotation{}:
		return next
	case next == Rotation{}:
		return r
	}
	x := next.Apply(r.axes[0]).Unit()
	y := next.Apply(r.axes[1]).Slide(x).Unit()
	return rotationOf([3]Vec{x, y, x.Cross(y)})
}

func (r Rotation) valid() bool { return r.axes[0].Add(r.axes[1]).Add(r.axes[2]).Valid() }

// mirrored returns r as seen with x reversed.
func (r Rotation) mirrored() Rotation {
	flip := Vec{-1, 1, 1}
	return Rotation{[3]Vec{r.axes[0].times(flip.Neg()), r.axes[1].times(flip), r.axes[2].times(flip)}}
}

func (r *Rotation) vecs() []*Vec { return []*Vec{&r.axes[0], &r.axes[1], &r.axes[2]} }
