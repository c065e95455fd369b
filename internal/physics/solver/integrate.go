package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// The limits of a body's motion in a step.
const (
	MaxSpeed = 256
	MaxSpin  = 1.5
)

func (s *Solver) integrateVelocities() {
	if s.simd {
		s.schedule.integrateVelocities(s.Bodies)
		return
	}
	h := s.substep
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.lastVelocity, b.lastSpin = b.Velocity, b.Spin
		b.Velocity = b.Velocity.Add(b.Acceleration.Scale(h))
		b.Spin += float64(b.AngularAcceleration * h)
	}
}

// repeatChanges stands for both the acceleration and the warm start, and visits no contact. While only
// contacts act, and their levers stay the same, those two add up to the last substep's change of velocity.
func (s *Solver) repeatChanges() {
	if s.simd {
		s.schedule.repeatChanges(s.Bodies)
		return
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.Velocity, b.lastVelocity = b.Velocity.Add(b.Velocity.Sub(b.lastVelocity)), b.Velocity
		b.Spin, b.lastSpin = b.Spin+(b.Spin-b.lastSpin), b.Spin
	}
}

// integratePositions reports whether any body has turned so far that its contacts must follow, and whether any was too fast.
func (s *Solver) integratePositions() (turning, clamped bool) {
	h, done := s.substep, 0
	if s.simd {
		done, turning = s.schedule.integratePositions(s.Bodies)
	}
	for i := done; i < len(s.Bodies); i++ {
		b := &s.Bodies[i]
		if b.Velocity.Dot(b.Velocity) > MaxSpeed*MaxSpeed || math.Abs(b.Spin) > MaxSpin {
			b.Velocity, b.Spin = Clamp(b.Velocity, b.Spin)
			clamped = true
		}
		b.Delta = b.Delta.Add(b.Velocity.Scale(h))
		b.Turn += float64(b.Spin * h)
		turning = turning || b.isTurning()
	}
	return turning, clamped
}

// findAxes sets the bodies' axes, and s.turning.
func (s *Solver) findAxes() {
	s.turning = zeroed(s.turning, len(s.Bodies))
	for i, bodies := 0, s.Bodies; i < len(bodies); i++ {
		if b := &bodies[i]; b.isTurning() {
			b.axis, s.turning[i] = geom.Axis(b.Turn), 1
		} else {
			b.axis = collide.Vec{X: 1 - float64(float64(b.Turn*b.Turn)*0.5), Y: b.Turn}
		}
	}
}

// Clamp limits a velocity to MaxSpeed, and a spin to MaxSpin.
func Clamp(velocity collide.Vec, spin float64) (collide.Vec, float64) {
	if velocity.Dot(velocity) > MaxSpeed*MaxSpeed {
		velocity = velocity.Unit().Scale(MaxSpeed)
	}
	if math.Abs(spin) > MaxSpin {
		spin = math.Copysign(MaxSpin, spin)
	}
	return velocity, spin
}
