package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// This file lets obstacles carry, push and crush a walker.
//
// Their step is cut into substeps in which none that is near moves more than a pixel.
// In each, all obstacles move along x together, and then along y. Those behind the
// walker set the least that it must move, and those ahead the most that it may, so
// the order of the obstacles does not matter. Within that range it follows the one
// that it stands on. If the range is empty or the terrain is in the way, it is
// squeezed.

// ride takes obstacles and bodies to the end of their moves. It returns false if
// they crush the walker.
func (s *stepper) ride() bool {
	if s.Grounded {
		s.noteDeck()
	}
	if s.settled || !s.crowded(s.Body.Inset(-1)) {
		s.finishMoves()
		return true
	}
	s.regainPlatform()
	from, carry := s.Body, s.bodyCarry()
	s.runSubsteps(carry)
	if s.stride.Crushed && s.liftInPlace(from) {
		s.stride.Crushed = false
		s.runSubsteps(carry)
	}
	s.finishMoves()
	if floats := s.Submerged > 0 && !s.Grounded; s.stoodOn != 0 && !s.stride.Crushed && !floats {
		s.Body, _ = s.stepDown(s.Body, 2) // for rounding, and for a body that turns
	}
	s.pushed = s.Body.Min.Sub(from.Min)
	return !s.stride.Crushed
}

// liftInPlace starts the step again for a walker that another has carried into a
// squeeze, and reports whether it could. It goes straight up onto the other, which
// made sure that there is room for that.
func (s *stepper) liftInPlace(from image.Rectangle) bool {
	s.obstacleTime, s.bodyTime, s.uncarried = collide.Vec{}, 0, true
	rise, carried := 0, false
	s.eachObstacle(from, func(_ int, o *Obstacle) {
		if s.isWalker(o) && restsOn(from, covering(o.Box)) {
			carried = true
			if place := s.place(o); place.Min.X < from.Max.X && from.Min.X < place.Max.X {
				rise = max(rise, from.Max.Y-place.Min.Y)
			}
		}
	})
	lifted := from.Add(image.Pt(0, -rise))
	headroom := image.Rectangle{Min: lifted.Min, Max: image.Pt(from.Max.X, from.Min.Y)}
	if !carried || rise > 0 && s.inTerrain(headroom, &s.solid) || s.blocked(lifted) {
		return false
	}
	s.Body = lifted
	return true
}

// runSubsteps moves everything from time 0 to 1. carry is how far a body takes the walker.
func (s *stepper) runSubsteps(carry image.Point) {
	substeps := s.substeps()
	for i := 1; i <= substeps && !s.stride.Crushed; i++ {
		time := float64(i) / float64(substeps)
		part := image.Pt(carry.X*i/substeps-carry.X*(i-1)/substeps, carry.Y*i/substeps-carry.Y*(i-1)/substeps)
		s.skipBody = s.stoodOn // or the body would block the move that it makes itself
		fits := s.sweep(image.Pt(1, 0), time, part.X) && s.sweep(down, time, part.Y)
		s.skipBody, s.sweepAxis = 0, image.Point{}
		s.stride.Crushed = !fits || !s.yieldToBodies(time)
	}
}

// substeps returns the speed of the fastest thing that may touch the walker, rounded up.
func (s *stepper) substeps() int {
	speed := s.fastestBody()
	s.eachObstacle(s.Body, func(_ int, o *Obstacle) {
		if s.moves(o) {
			speed = max(speed, math.Abs(o.Delta.X), math.Abs(o.Delta.Y))
		}
	})
	return int(math.Ceil(limit(speed)))
}

// noteDeck records the one-way terrain that a walker on the ground depends on.
func (s *stepper) noteDeck() {
	s.deck = noDeck
	if s.hasOneWay && s.Grounded && s.inTerrain(beside(s.Body, down), &s.oneWay) &&
		!s.solidUnder(s.Body) && s.obstacleBeside(s.Body, down) < 0 {
		s.deck = s.Body.Max.Y
	}
}

// regainPlatform keeps a walker on a one-way obstacle whose top has moved a hair
// above its feet between steps, as when a game works out its place from the time.
func (s *stepper) regainPlatform() {
	const hair = 1.0 / 1024
	sunk := false
	s.eachObstacle(s.Body, func(_ int, o *Obstacle) {
		sunk = sunk || o.OneWay && restsOn(s.Body.Add(up), s.place(o)) && float64(s.Body.Max.Y)-o.Box.Min.Y < hair
	})
	if sunk && s.Grounded && !s.blocked(s.Body.Add(up)) {
		s.Body = s.Body.Add(up)
	}
}

// sweep moves the obstacles along an axis up to a time, and the walker with them. It
// returns false if the walker is crushed. carry is how far a body carries it.
func (s *stepper) sweep(axis image.Point, time float64, carry int) bool {
	end := s.obstacleTime
	if axis.X != 0 {
		end.X = time
	} else {
		end.Y = time
	}
	s.sweepAxis = image.Point{}
	if i := s.obstacleBeside(s.Body, down); i >= 0 && !(s.Velocity.Y < 0) {
		carry = s.carryOf(&s.world.Obstacles[i], axis, end)
	}
	next, fits := s.follow(s.Body, axis, end, carry)
	if !fits {
		next, fits = s.slip(axis, end, next)
	}
	if !fits && s.hasOneWay && axis.X != 0 { // a one-way slope gives way rather than crush it
		s.dropping = true
		next, fits = s.follow(s.Body, axis, end, carry)
		s.dropping = false
	}
	s.Body, s.obstacleTime = next, end
	return fits
}

// carryOf returns how far the obstacle under the walker takes it along an axis.
func (s *stepper) carryOf(o *Obstacle, axis image.Point, end collide.Vec) int {
	from, to := s.place(o), s.placeAt(o, end)
	if axis.Y != 0 {
		return to.Min.Y - from.Min.Y
	}
	// At a fractional place it covers a pixel more or less, which must not drop a walker on its edge.
	return min(to.Min.X-from.Min.X, to.Max.X-1-s.Body.Min.X)
}

// follow returns where r ends when the obstacles move along an axis: as near to a move
// of carry as they and all else allow. If r does not fit, it is where r is squeezed.
func (s *stepper) follow(r image.Rectangle, axis image.Point, end collide.Vec, carry int) (_ image.Rectangle, fits bool) {
	s.sweepAxis = axis
	least, most, move := s.room(r, 0, end, carry)
	if move != 0 { // there may be more obstacles on the way
		least, most, move = s.room(r, move, end, carry)
	}
	step := axis.Mul(sign(move))
	moved := sign(move) * s.clearRun(r, step, move*sign(move), max(least, 0))
	s.sweepAxis = image.Point{}
	return r.Add(axis.Mul(moved)), least <= moved && moved <= most
}

// clearRun returns how many steps of one pixel r can make, up to count. The first
// forced ones pass down through one-way platforms. A long run is bisected.
func (s *stepper) clearRun(r image.Rectangle, step image.Point, count, forced int) int {
	switch {
	case count == 0:
		return 0
	case count == 1:
		if sinks := forced > 0 && step == down; sinks && s.blocked(r.Add(step)) || !sinks && s.stops(r, step) {
			return 0
		}
		return 1
	case s.vacant(swept(r, step.Mul(count))):
		return count
	}
	half := count / 2
	if run := s.clearRun(r, step, half, forced); run < half {
		return run
	}
	return half + s.clearRun(r.Add(step.Mul(half)), step, count-half, forced-half)
}

// vacant reports whether r overlaps nothing that stands still on sweepAxis, one-way or not.
func (s *stepper) vacant(r image.Rectangle) bool {
	found := s.inTerrain(r, &s.world.Filter) || s.inBody(r, soleSkin)
	s.eachObstacle(r, func(_ int, o *Obstacle) { found = found || !s.sweeping(o) && s.place(o).Overlaps(r) })
	return !found
}

// room returns the least and the most that r can move along sweepAxis to stay clear of
// the moving obstacles within reach of it, and the best move in that range.
func (s *stepper) room(r image.Rectangle, reach int, end collide.Vec, carry int) (least, most, move int) {
	least, most, move = math.MinInt, math.MaxInt, carry
	axis := s.sweepAxis
	along := func(p image.Point) int { return p.X*axis.X + p.Y*axis.Y }
	across := func(p image.Point) int { return p.X*axis.Y + p.Y*axis.X }
	s.eachObstacle(swept(r, axis.Mul(reach)), func(_ int, o *Obstacle) {
		from, to := s.place(o), s.placeAt(o, end)
		if !s.sweeping(o) || across(from.Max) <= across(r.Min) || across(r.Max) <= across(from.Min) {
			return
		}
		ahead := along(from.Min) >= along(r.Max)
		switch {
		case o.OneWay: // it lifts the walker, but gives way rather than crush it
			if ahead && axis == down {
				move = min(move, to.Min.Y-r.Max.Y)
			}
		case ahead:
			most = min(most, along(to.Min)-along(r.Max))
		default:
			least = max(least, along(to.Max)-along(r.Min))
		}
	})
	if least > most { // stop between the two, wherever that is nearest
		return least, most, min(max(0, most), least)
	}
	return least, most, min(max(move, least), most)
}

// slip tries to get a squeezed walker past what is in its way: up a step or a slope,
// or aside by one pixel. If that fails it returns squeezed.
func (s *stepper) slip(axis image.Point, end collide.Vec, squeezed image.Rectangle) (_ image.Rectangle, fits bool) {
	across := image.Pt(axis.Y, axis.X)
	for _, step := range [...]image.Point{across.Mul(-1), across} {
		reach := 1
		if step == up {
			reach = max(min(s.StepUp, maxReach), 1)
		}
		r := s.Body
		for ; reach > 0 && !s.blocked(r.Add(step)); reach-- {
			r = r.Add(step)
			if next, fits := s.follow(r, axis, end, 0); fits {
				return next, true
			}
		}
	}
	return squeezed, false
}

// groundVelocity returns the velocity of what the walker stands on.
func (s *stepper) groundVelocity() (v collide.Vec) {
	if !s.crowded(beside(s.Body, down)) {
		return v
	}
	if i := s.obstacleBeside(s.Body, down); i >= 0 {
		o := &s.world.Obstacles[i]
		v = o.Delta
		if s.isWalker(o) { // its jumps up steps are no velocity
			v.Y = 0
		}
	} else if c, ok := s.groundBody(); ok {
		v = c.velocity()
	}
	return collide.Vec{X: limit(v.X), Y: limit(v.Y)}
}
