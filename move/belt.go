package move

import (
	"image"
	"math"
)

// This file lets a space's conveyor belts carry a walker. A belt adds its speed to the walk, so
// it takes the walker up steps and stops it at walls as its own legs would.

// A belt is the motion of a surface: its speed along the ground, and the horizontal part of that.
type belt struct{ along, across float64 }

// beltUnder returns the motion of the surface under the walker's feet.
func (s *stepper) beltUnder() belt {
	speeds := s.world.Bodies.set().Belts()
	if speeds == nil {
		return belt{}
	}
	ground := s.touching(s.Body, down, false)
	if !ground.Met || ground.Obstacle >= 0 || speeds[ground.Material] == 0 {
		return belt{}
	}
	speed := speeds[ground.Material]
	return belt{along: speed, across: float64(speed * math.Abs(s.touching(s.Body, down, true).Normal.Y))}
}

// noteCarried sets Carried for a walker on the ground, and returns the belt there.
func (s *stepper) noteCarried() belt {
	under := s.beltUnder()
	if s.Carried = s.groundVelocity(); under.across != 0 && !s.atMapWall(int(math.Copysign(1, under.across))) {
		s.Carried.X += under.across
	}
	return under
}

// atMapWall reports whether the terrain stops the walker from going on in a direction.
func (s *stepper) atMapWall(direction int) bool {
	_, result := s.tryPixel(direction)
	return result == atWall && !s.inOther(s.Body.Add(image.Pt(direction, 0)), s.start)
}
