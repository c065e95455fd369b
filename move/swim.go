package move

import (
	"math"

	"github.com/crater2d/crater/collide"
)

const (
	// liquidDrag is the fraction of its speed that a swimmer who is wholly under loses in a step.
	liquidDrag = 0.1

	// bobbingDrag is what it also loses of a slow rise or fall at the surface.
	bobbingDrag = 0.2

	// treading is how much of a swimmer must be under for it to jump from the liquid.
	treading = 0.25
)

// sound measures how deep a swimmer is, and returns the gravity that is left after buoyancy.
func (s *stepper) sound() collide.Vec {
	if s.Submerged = 0; !(s.Buoyancy > 0) || !s.hasLoose {
		return s.world.Gravity
	}
	// With its remainder, or it would bob between two whole pixels for ever.
	s.Submerged, _ = s.world.Submerged(s.Box().Translate(collide.Vec{Y: limit(s.Remainder.Y)}))
	return s.world.Gravity.Scale(1 - float64(nonNegative(s.Buoyancy)*s.Submerged))
}

// isAfloat reports whether a swimmer has risen by part of a pixel. If it stood on the ground there, it would sink back and bob for ever.
func (s *stepper) isAfloat() bool { return s.Submerged > 0 && s.Remainder.Y < 0 }

// swim brings a swimmer's velocity towards its pace, and to rest where it floats.
func (s *stepper) swim() {
	const still, level, nudge = 1.0 / 128, 1.0 / 1024, 0.25
	goal := collide.Vec{X: s.pace}
	s.Velocity = goal.Add(s.Velocity.Sub(goal).Scale(1 - float64(liquidDrag*math.Sqrt(s.Submerged))))
	s.Carried = collide.Vec{}
	if s.Submerged < 1 && math.Abs(s.Velocity.Y) < nudge { // or the waves of its own bobbing would keep that up
		s.Velocity.Y = float64(s.Velocity.Y * (1 - bobbingDrag))
	}
	if s.pace == 0 && math.Abs(s.Velocity.X) < still {
		s.Velocity.X = 0
	}
	if math.Abs(s.Velocity.Y) < still && math.Abs(s.gravity.Y) < level {
		s.Velocity.Y, s.gravity.Y = 0, 0
	}
	if s.gravity.Y < 0 && s.Velocity.Y <= 0 && s.Velocity.Y > -nudge && s.blocked(s.Body.Add(up)) { // it rests under a ceiling
		s.Velocity.Y, s.Remainder.Y, s.gravity.Y = 0, 0, 0
	}
}
