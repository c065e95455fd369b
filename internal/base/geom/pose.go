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
func (p *Pose) Inverse() Pose {
	return Pose{p.Unrotate(p.Origin).Neg(), collide.Vec{X: p.Axis.X, Y: -p.Axis.Y}}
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
	cos, sin := 1.0, 1.0
	for _, factors := range [...][2]float64{{1.0 / 90, 1.0 / 110}, {1.0 / 56, 1.0 / 72}, {1.0 / 30, 1.0 / 42}, {1.0 / 12, 1.0 / 20}, {1.0 / 2, 1.0 / 6}} {
		cos, sin = 1-float64(cos*float64(square*factors[0])), 1-float64(sin*float64(square*factors[1]))
	}
	return collide.Vec{X: cos, Y: float64(sin * turn)}
}
