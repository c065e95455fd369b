package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// This file moves a walker along the ground, a pixel at a time.

// walk is a step that starts on the ground.
func (s *stepper) walk() {
	if !s.Grounded {
		s.touchDown(limit(s.Velocity.Y) != 0)
		if s.Carried.X != 0 { // its ground carries it in this step
			s.skid()
		}
	}
	s.Velocity.Y, s.Remainder.Y, s.Grounded = 0, 0, true

	speed := s.pace + limit(s.Velocity.X)
	if s.Grip > 0 {
		speed = approach(limit(s.Velocity.X), s.pace, float64(nonNegative(s.Grip)*s.friction()))
		s.Velocity.X = speed
	}
	under := s.beltUnder()
	if g := s.guide(); g != nil {
		if g.Belt = under.across; g.Shoved {
			under = belt{}
		}
	}
	if s.EvenSpeed {
		s.walkAlong(limit(speed + under.along))
	} else {
		s.walkAcross(wholePixels(&s.Remainder.X, speed+under.across))
	}
	pushing := s.hasBodies && s.Grounded && s.pushWall(speed+under.across)
	if s.stride.Blocked && !pushing && speed*(speed+under.across) >= 0 { // not if it is walking away from the wall
		s.Velocity.X = 0
	}
	if s.stride.Blocked {
		s.Remainder.X = 0
	}
	if s.Grounded {
		if reached := s.noteCarried(); s.Grip > 0 && reached.along != under.along { // only its grip changes its speed
			s.Velocity.X += under.along - reached.along
		}
		s.skid()
		return
	}
	if s.AirControl > 0 {
		s.Velocity.X = speed
	}
	s.takeOff()
}

// touchDown makes the velocity relative to the ground that the walker has come to.
func (s *stepper) touchDown(landed bool) {
	s.noteCarried()
	if landed {
		s.stride.Landed, s.stride.Speed = true, max(s.Velocity.Y-s.Carried.Y, 0)
	}
	s.Velocity = collide.Vec{X: s.Velocity.X - s.Carried.X}
	s.Remainder.Y = 0
}

func (s *stepper) skid() {
	const slowest = 1.0 / 16
	if s.Grip > 0 {
		return
	}
	s.Velocity.X = limit(s.Velocity.X * min(nonNegative(s.Skid), 1))
	if math.Abs(s.Velocity.X) < slowest {
		s.Velocity.X = 0
	}
}

// friction returns the FrictionScale of the ground.
func (s *stepper) friction() float64 {
	if len(s.world.Surfaces) > 0 {
		if surface, ok := s.world.Surfaces[s.touching(s.Body, down, false).Material]; ok {
			return nonNegative(surface.FrictionScale.factor())
		}
	}
	return 1
}

// walkAcross follows the ground for a horizontal distance.
func (s *stepper) walkAcross(distance int) {
	direction := sign(distance)
	for distance != 0 && s.walkPixel(direction) {
		distance -= direction
	}
}

// walkAlong follows the ground for a distance measured along it. Remainder.X stays
// a horizontal distance.
func (s *stepper) walkAlong(distance float64) {
	direction := math.Copysign(1, distance)
	for left := math.Abs(distance); left > 0; {
		length := s.groundLength(int(direction))
		progress := min(max(limit(s.Remainder.X*direction), -1), 1)
		needed := float64((1 - progress) * length)
		if left < needed {
			s.Remainder.X = (progress + left/length) * direction
			return
		}
		left -= needed
		s.Remainder.X = 0
		if !s.walkPixel(int(direction)) {
			return
		}
	}
}

// groundLength returns the length of the ground for each pixel across. It takes the
// mean slope of the next few, as a staircase of pixels is longer than its line.
func (s *stepper) groundLength(direction int) float64 {
	const window = 4
	r, run := s.Body, 0
	for run < window {
		next, result := s.advance(r, direction, s.StepDown)
		if result != onGround {
			break
		}
		r = next
		run++
	}
	slope := float64(r.Min.Y-s.Body.Min.Y) / float64(max(run, 1))
	return math.Sqrt(1 + float64(slope*slope))
}

// walkPixel walks one pixel, and reports whether the walker can go on.
func (s *stepper) walkPixel(direction int) bool {
	next, result := s.tryPixel(direction)
	if result == atWall {
		s.stride.Blocked = true
		return false
	}
	s.Body, s.Grounded = next, result == onGround
	s.noteDeck()
	return s.Grounded
}

// A footing is how a move of one pixel along the ground ends.
type footing int

const (
	onGround footing = iota
	atWall
	overLedge
)

// tryPixel is advance for the walker itself, which takes a steep slope for a wall.
func (s *stepper) tryPixel(direction int) (image.Rectangle, footing) {
	next, result := s.advance(s.Body, direction, s.StepDown)
	if s.MaxSlope > 0 && next.Min.Y < s.Body.Min.Y && s.tooSteepToClimb(direction) {
		return s.Body, atWall
	}
	return next, result
}

// advance returns where r ends after one pixel sideways: up a step, or down by at
// most depth.
func (s *stepper) advance(r image.Rectangle, direction, depth int) (image.Rectangle, footing) {
	next, ok := s.climb(r, direction)
	if !ok {
		return r, atWall
	}
	from := next.Sub(image.Pt(direction, 0))
	if rise := s.slopeAhead(from, direction); rise > 0 {
		lift := up.Mul(rise)
		if top := next.Add(lift); r.Min.Y-top.Min.Y <= s.highestStep() && !s.blocked(swept(from, lift)) && !s.blocked(top) {
			return top, onGround
		}
		if !s.solidUnder(r) { // from solid ground it may walk on, under the slope
			return r, atWall
		}
	}
	if s.footInPlatform(next) && !s.footInPlatform(r) {
		// A one-way platform is stepped onto if it is low enough, and entered if not.
		for top := next.Add(up); r.Min.Y-top.Min.Y <= s.highestStep(); top = top.Add(up) {
			if s.blocked(top) || s.blocked(top.Sub(image.Pt(direction, 0))) {
				break
			}
			if !s.footInPlatform(top) {
				return top, onGround
			}
		}
	}
	if next.Min.Y < r.Min.Y {
		return next, onGround
	}
	if next, ok = s.stepDown(next, depth); !ok {
		return next, overLedge
	}
	return next, onGround
}

// climb returns the lowest free place one pixel to the side of r, within StepUp.
func (s *stepper) climb(r image.Rectangle, direction int) (image.Rectangle, bool) {
	rise := 0
	for s.blocked(r.Add(image.Pt(direction, -rise))) {
		rise++
		if rise > s.highestStep() || s.blocked(r.Add(image.Pt(0, -rise))) {
			return r, false
		}
	}
	return r.Add(image.Pt(direction, -rise)), true
}

// highestStep is StepUp, cut to more than any map's height so that a climb ends.
func (k *Walker) highestStep() int { return min(max(k.StepUp, 0), 1<<21) }

// stepDown returns r on the ground, if that is within depth.
func (s *stepper) stepDown(r image.Rectangle, depth int) (image.Rectangle, bool) {
	deepest := maxSpeed
	if s.world.Map != nil {
		deepest = s.world.Map.Bounds().Dy()
	}
	for drop := range min(max(depth, 0), deepest) + 1 {
		if lower := r.Add(image.Pt(0, drop)); s.supports(lower) {
			return lower, true
		}
	}
	return r, false
}

// Slopes are judged by the excess: how far the ground has risen above a line that
// starts at the walker's feet and rises at MaxSlope. After a step the excess falls
// back to 0, and on a slope that is too steep it grows beyond StepUp.

// slopeWindow is how many pixels ahead the excess is followed.
const slopeWindow = 48

func (s *stepper) tooSteepToClimb(direction int) bool {
	return s.exceeds(direction, up, 0, float64(s.highestStep()))
}

// downhill returns the direction in which the walker slides, or 0 if it can stand.
// The ground must be too steep on both sides, so the edge of a cliff is safe.
func (s *stepper) downhill() int {
	if !(s.MaxSlope > 0) {
		return 0
	}
	// A pixel of tolerance allows for where on the staircase of pixels it stands.
	for _, direction := range [...]int{-1, 1} {
		if s.exceeds(direction, down, -1, 1) && s.exceeds(-direction, up, -1, float64(s.highestStep())) {
			return direction
		}
	}
	return 0
}

// exceeds follows the ground sideways, and reports whether its excess up or down
// passes high before it falls to low.
func (s *stepper) exceeds(direction int, way image.Point, low, high float64) bool {
	slope := nonNegative(s.MaxSlope)
	r, excess := s.Body, 0.0
	for range slopeWindow {
		next, result := s.advance(r, direction, int(slope)+2)
		switch result {
		case atWall: // a toehold at the foot of a wall counts as part of the wall
			return way == up && (low < 0 || excess > 1)
		case overLedge:
			return way == down
		}
		excess += float64((next.Min.Y-r.Min.Y)*way.Y) - slope
		if excess <= low || excess > high {
			return excess > high
		}
		r = next
	}
	return false
}

// approach returns speed moved towards a target by at most change.
func approach(speed, target, change float64) float64 {
	return min(max(target, speed-change), speed+change)
}
