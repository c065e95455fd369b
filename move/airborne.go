package move

import (
	"image"
)

// fly is a step that starts in the air, or leaves the ground.
func (s *stepper) fly() {
	if s.Submerged > 0 {
		s.swim()
	} else if s.AirControl > 0 {
		s.Velocity.X = approach(limit(s.Velocity.X), s.pace+limit(s.Carried.X), nonNegative(s.AirControl))
	}
	delta := fall(&s.Velocity, &s.Remainder, s.gravity)
	delta = image.Pt(beyond(delta.X, s.pushed.X), beyond(delta.Y, s.pushed.Y))
	moved, stopped := s.travel(s.Body, delta, func(from, step image.Point) bool {
		return s.stops(s.Body.Add(from), step)
	})
	s.Body = s.Body.Add(moved)

	bounce := nonNegative(s.Bounce)
	if stopped.X != 0 {
		s.bump(image.Pt(stopped.X, 0))
		s.stride.Blocked, s.Remainder.X, s.Carried.X = true, 0, 0
		// Rising along a wall it keeps pressing on, or it could not jump onto a step that it stands against.
		if bounce > 0 || s.Velocity.Y >= 0 {
			s.Velocity.X = 0 - float64(s.Velocity.X*bounce)
		}
	}
	if stopped.Y < 0 {
		s.bump(up)
		s.Velocity.Y, s.Remainder.Y = max(s.Velocity.Y, -s.Velocity.Y*bounce), 0
	}
	if stopped.Y > 0 {
		s.noteStruck(down)
	}
	s.Grounded = s.Velocity.Y >= 0 && !s.isAfloat() && s.supports(s.Body)
	switch {
	case s.Grounded && s.downhill() != 0:
		s.Grounded = false
	case s.Grounded || stopped.Y > 0 && !(s.MaxSlope > 0):
		s.land()
	}
}

// beyond returns what is left of a move after a push in the same direction has
// already made part of it.
func beyond(move, push int) int {
	if sign(move) != sign(push) {
		return move
	}
	return sign(move) * max((move-push)*sign(move), 0)
}

// slide is a step that starts on a slope too steep to stand on. The walker falls as
// in the air, and the slope turns it aside.
func (s *stepper) slide() {
	s.Grounded = false
	s.Velocity.X, s.Remainder.X, s.Carried.X = 0, 0, 0
	for left := fall(&s.Velocity, &s.Remainder, s.gravity).Y; left > 0; {
		if !s.supports(s.Body) {
			s.Body = s.Body.Add(down)
			left--
			continue
		}
		aside := s.Body.Add(image.Pt(s.downhill(), 0))
		if aside == s.Body || s.blocked(aside) {
			s.Grounded = true
			s.land()
			return
		}
		s.Body = aside
	}
}

func (s *stepper) land() {
	s.touchDown(true)
	s.skid()
}
