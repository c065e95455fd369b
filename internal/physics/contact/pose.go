package contact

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

// Turning returns the velocity of a point at arm from the centre of a spin.
func Turning(spin float64, arm collide.Vec) collide.Vec {
	return collide.Vec{X: -float64(spin * arm.Y), Y: float64(spin * arm.X)}
}

// Length is Vec.Len for a vector whose square cannot overflow.
func Length(v collide.Vec) float64 { return math.Sqrt(v.Dot(v)) }

func distanceSquared(a, b collide.Vec) float64 { return a.Sub(b).Dot(a.Sub(b)) }

// Stretch returns the box that b covers as it moves by delta.
func Stretch(b collide.Box, delta collide.Vec) collide.Box {
	if delta.X < 0 {
		b.Min.X += delta.X
	} else {
		b.Max.X += delta.X
	}
	if delta.Y < 0 {
		b.Min.Y += delta.Y
	} else {
		b.Max.Y += delta.Y
	}
	return b
}
