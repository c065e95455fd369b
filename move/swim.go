package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

const (
	// liquidDrag is the fraction of its speed that a swimmer who is wholly under loses in a step.
	liquidDrag = 0.1

	// bobbingDrag is what it also loses of a slow rise or fall at the surface.
	bobbingDrag = 0.2

	// wellDrag takes its place between walls. The swimmer is a piston there, and the level
	// that it drives up follows it late, which would keep it leaping.
	wellDrag = 0.6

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
	if s.Submerged > 0 && s.isDucked() {
		return collide.Vec{}
	}
	return s.world.Gravity.Scale(1 - float64(nonNegative(s.Buoyancy)*s.Submerged))
}

func (s *stepper) isDucked() bool { return s.guide() != nil && s.guide().Ducked }

// isAfloat reports whether a swimmer has risen by part of a pixel. If it stood on the ground there, it would sink back and bob for ever.
func (s *stepper) isAfloat() bool { return s.Submerged > 0 && s.Remainder.Y < 0 }

// isInWell reports whether a swimmer that displaces liquid has a wall within its own width on each side, at its middle.
func (s *stepper) isInWell() bool {
	row, width := s.Body, image.Pt(s.Body.Dx(), 0)
	row.Min.Y += row.Dy() / 2
	row.Max.Y = row.Min.Y + 1
	return s.guide() != nil && s.inTerrain(row.Sub(width), &s.solid) && s.inTerrain(row.Add(width), &s.solid)
}

// swim brings a swimmer's velocity towards its pace, and to rest where it floats.
func (s *stepper) swim() {
	const level, nudge, stroke = 1.0 / 1024, 0.25, 1
	drag := float64(liquidDrag * math.Sqrt(s.Submerged))
	s.Velocity.X = s.pace + float64((s.Velocity.X-s.pace)*(1-drag))
	s.Carried = collide.Vec{}
	if s.pace == 0 && math.Abs(s.Velocity.X) < solids.SlowestSwim {
		s.Velocity.X = 0
	}
	rise, kept := float64(s.Velocity.Y*(1-drag)), 1-drag
	switch {
	case s.Submerged < 1 && rise != 0 && math.Abs(rise) < stroke && s.isInWell():
		rise, kept = float64(rise*(1-wellDrag)), float64(kept*(1-wellDrag))
	case (s.Submerged < 1 || s.isDucked()) && math.Abs(rise) < nudge: // or the waves of its own bobbing would keep that up
		rise, kept = float64(rise*(1-bobbingDrag)), float64(kept*(1-bobbingDrag))
	}
	if g := s.guide(); g != nil {
		if g.Drag = 1 - kept; g.Ducked {
			return
		}
	}
	if s.Velocity.Y = rise; math.Abs(s.Velocity.Y) < solids.SlowestSwim && math.Abs(s.gravity.Y) < level {
		s.Velocity.Y, s.gravity.Y = 0, 0
	}
	if s.gravity.Y < 0 && s.Velocity.Y <= 0 && s.Velocity.Y > -nudge && s.blocked(s.Body.Add(up)) { // it rests under a ceiling
		s.Velocity.Y, s.Remainder.Y, s.gravity.Y = 0, 0, 0
	}
}
