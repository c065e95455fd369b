// Package geom is the plane geometry that the engine's layers share: poses, and the
// few operations on vectors and boxes that package collide does not export.
package geom

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// A Pose places one frame in another.
type Pose struct {
	Origin collide.Vec
	Axis   collide.Vec // where the x axis points: the angle's cosine and sine
}

// Rotate returns a direction of the inner frame in the outer one.
func (p *Pose) Rotate(v collide.Vec) collide.Vec {
	return collide.Vec{X: float64(p.Axis.X*v.X) - float64(p.Axis.Y*v.Y), Y: float64(p.Axis.Y*v.X) + float64(p.Axis.X*v.Y)}
}

// Unrotate undoes Rotate.
func (p *Pose) Unrotate(v collide.Vec) collide.Vec {
	return collide.Vec{X: float64(p.Axis.X*v.X) + float64(p.Axis.Y*v.Y), Y: float64(p.Axis.X*v.Y) - float64(p.Axis.Y*v.X)}
}

// Apply returns a point of the inner frame in the outer one.
func (p *Pose) Apply(v collide.Vec) collide.Vec {
	return collide.Vec{
		X: float64(p.Axis.X*v.X) - float64(p.Axis.Y*v.Y) + p.Origin.X,
		Y: float64(p.Axis.Y*v.X) + float64(p.Axis.X*v.Y) + p.Origin.Y,
	}
}

// Inverse returns the pose of the outer frame in the inner one.
func (p *Pose) Inverse() (inverse Pose) {
	inverse.Invert(p)
	return inverse
}

// Invert sets p to the inverse of another pose. In a hot loop it saves a copy.
func (p *Pose) Invert(of *Pose) {
	p.Origin, p.Axis = of.Unrotate(of.Origin).Neg(), collide.Vec{X: of.Axis.X, Y: -of.Axis.Y}
}

// In returns p as seen from another frame, which is placed in the same outer one.
func (p *Pose) In(frame *Pose) Pose {
	return Pose{frame.Unrotate(p.Origin.Sub(frame.Origin)), frame.Unrotate(p.Axis)}
}

// Bounds returns the box, in the outer frame, round a box of the inner one.
func (p *Pose) Bounds(b collide.Box) collide.Box {
	center, half := p.Apply(b.Min.Add(b.Max).Scale(0.5)), b.Size().Scale(0.5)
	cos, sin := math.Abs(p.Axis.X), math.Abs(p.Axis.Y)
	half = collide.Vec{X: half.Dot(collide.Vec{X: cos, Y: sin}), Y: half.Dot(collide.Vec{X: sin, Y: cos})}
	return collide.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// ToLocal undoes Apply.
func (p *Pose) ToLocal(v collide.Vec) collide.Vec { return p.Unrotate(v.Sub(p.Origin)) }

// Shifted returns the pose of a frame whose origin is at a point of the inner one.
func (p *Pose) Shifted(origin collide.Vec) Pose { return Pose{p.Apply(origin), p.Axis} }

// Rotation returns the pose's rotation.
func (p *Pose) Rotation() collide.Rotation { return collide.RotationToward(p.Axis) }

// Travel bounds how far any point within a radius of the origin is from where it was in another pose.
func Travel(radius float64, from, to *Pose) float64 {
	return Length(to.Origin.Sub(from.Origin)) + float64(Length(to.Axis.Sub(from.Axis))*radius)
}

// Axis returns the cosine and sine of one step's turn, by their Taylor series. Up to
// 1.5 radians it is good to a millionth, and several times quicker than the general way.
func Axis(turn float64) collide.Vec {
	const slight = 0.02 // for which two terms are enough
	square := float64(turn * turn)
	if square < slight*slight {
		return collide.Vec{X: 1 - float64(square*0.5), Y: float64(turn * (1 - float64(square*(1.0/6))))}
	}
	// Estrin's scheme, whose terms do not wait for each other.
	fourth := float64(square * square)
	series := func(a, b, c, d, e float64) float64 {
		high := (b - float64(square*c)) + float64(fourth*(d-float64(square*e)))
		return (1 - float64(square*a)) + float64(fourth*high)
	}
	cos, sin := series(1.0/2, 1.0/24, 1.0/720, 1.0/40320, 1.0/3628800), series(1.0/6, 1.0/120, 1.0/5040, 1.0/362880, 1.0/39916800)
	return collide.Vec{X: cos, Y: float64(sin * turn)}
}
