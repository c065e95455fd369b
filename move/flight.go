package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A ball's step is continuous collision detection in a loop. The step is cut into
// legs. Each leg is a straight move over all the time that is left, which is swept
// against every collider and ends at the earliest time of impact:
//
//	t = 0  o                            o  t = 1
//	        \  leg 1           leg 2  .'
//	         \                     .'
//	          \                 .'
//	           o  - - - - ->  o      the response sets the velocity, and
//	  #########|##############       the state in which the next leg is made
//	       contact
//
// In free flight a leg is the chord of the ball's parabola, so a step without a
// contact ends on the parabola exactly. This file makes the legs, ball_sweep.go
// finds their contacts, and bounce.go responds to them.

const (
	// maxContacts bounds the work of a step. A ball that has used them all waits
	// where it is for the rest of the step. One that is being struck cannot wait, and
	// may have a few times as many, which are not reported.
	maxContacts = 32

	// stillness is the move, in pixels, that counts as none.
	stillness = 0x1p-16

	// rattleGap is the move, in pixels, under which a ball between two surfaces is rattling.
	rattleGap = 1.0 / 64

	// clearance is the angle at which a slide leaves its surface, and the gap kept
	// from a moving one, so that rounding cannot turn the slide into a hit.
	clearance = 0x1p-30
)

// A flight is one step of a ball. Times are fractions of the step.
type flight struct {
	ball  *Ball
	world *World
	ahead *lookahead  // nil, unless the step is only predicted
	force collide.Vec // gravity and wind

	firstHit *terrain.Hit // of the first leg, if Ball.Step has already swept it

	from     collide.Vec // where the ball started
	wasStill bool

	time  float64 // that has gone
	until float64 // when the current substep ends: 1, unless a rotating body is near

	contacts  int
	displaced bool // by something that moves, or out of something

	response
}

// A lookahead is a step that Predict takes.
type lookahead struct {
	steps   float64 // that the obstacles have already made
	fastest float64 // the speed of the fastest obstacle, if there is an index
}

func (f *flight) step(dst []Contact) []Contact {
	if !f.begin() {
		return dst
	}
	known := len(dst)
	if f.world.Bodies != (Bodies{}) {
		return f.end(f.substeps(dst), known)
	}
	return f.end(f.advance(dst, 1), known)
}

// begin starts the step, and reports whether the ball can move at all.
func (f *flight) begin() bool {
	b := f.ball
	f.force = f.world.Gravity.Add(f.world.Wind)
	f.from, f.wasStill = b.Position, b.Velocity == collide.Vec{}
	return b.Circle().Valid() && b.Velocity.Add(f.force).Valid() && (!b.Resting || !f.staysBuried())
}

// end ends the step, whose contacts follow the known ones in dst, and notes whether the ball rests.
func (f *flight) end(dst []Contact, known int) []Contact {
	b := f.ball
	if f.pushed && !b.StopOnHit {
		f.time = 1
		f.clearPusher()
	}
	moved := b.Position.Sub(f.from)
	resting := f.wasStill && b.Velocity == collide.Vec{} && moved.Dot(moved) < stillness*stillness
	const rounding = 1e-9 // in the frame of a body, which can make it seem just inside at every step
	if resting && (!f.displaced || b.Resting && moved.Len() < rounding) && !b.StopOnHit {
		b.Position = f.from // or rounding would make it tremble
	}
	if resting && b.Resting && !b.StopOnHit {
		dst = dst[:known]
	}
	b.Resting = resting
	return dst
}

// staysBuried reports whether a resting ball is in the terrain with no way out. That
// spares it a sweep, which is at its dearest there.
func (f *flight) staysBuried() bool {
	b, w := f.ball, f.world
	if w.Map == nil || b.StopOnHit || b.Velocity != (collide.Vec{}) {
		return false
	}
	if center := b.Position.Pixel(); !w.Map.Solid(center.X, center.Y) {
		return false
	}
	if solid, _ := w.filters(); !f.world.bed().OverlapsCircle(w.Map, b.Circle(), &solid) {
		return false
	}
	_, free := f.unbury(b.reach())
	return !free
}

// advance makes legs until a time.
func (f *flight) advance(dst []Contact, until float64) []Contact {
	f.until = until
	for first := f.contacts; f.goesOn(first); {
		dst = f.leg(dst)
	}
	return dst
}

// goesOn reports whether a substep has time and contacts left, given the number of its first.
func (f *flight) goesOn(first int) bool {
	return f.time < f.until && f.contacts-first < maxContacts*(1+min(f.blows, maxBlows))
}

// leg moves the ball to its next contact and responds, or to the end of the substep.
func (f *flight) leg(dst []Contact) []Contact {
	b, left := f.ball, f.until-f.time
	var change, delta collide.Vec // of the velocity and the position
	switch f.state {
	case ballFlying:
		change = f.force.Scale(left)
		delta = b.Velocity.Add(change.Scale(0.5)).Scale(left)
	case ballSliding:
		change, delta = f.slide(left)
	case ballWedged:
		delta = f.wedgeVelocity.Scale(left)
	}

	var c Contact
	met := f.sweep(&c, delta)
	if f.state != ballFlying {
		if f.squeezeOut(delta, met, c.Fraction) {
			return dst
		}
		f.weigh(change, met, c.Fraction)
	}
	if !met {
		b.Position, b.Velocity, f.time = b.Position.Add(delta), b.Velocity.Add(change), f.until
		return dst
	}

	moved, elapsed := delta.Scale(c.Fraction), float64(left*c.Fraction)
	b.Position, b.Velocity = b.Position.Add(moved), b.Velocity.Add(change.Scale(c.Fraction))
	if f.state == ballFlying && elapsed > 0 && !b.StopOnHit {
		b.Velocity = onChord(b.Velocity, f.force, elapsed, left)
	}
	f.time += elapsed
	c.Fraction, c.Velocity = f.time, b.Velocity
	f.respond(&c, moved, elapsed)
	f.contacts++
	if f.ahead == nil && f.contacts <= maxContacts {
		dst = append(dst, c)
	}
	return dst
}

// onChord corrects the velocity of a ball that stops partway along a chord. The
// chord lies below the parabola, so the ball has fallen further than the elapsed
// time accounts for. Without the speed of that fall, every bounce would lose energy.
func onChord(velocity, force collide.Vec, elapsed, duration float64) collide.Vec {
	square := force.Dot(force)
	if square < 0x1p-200 {
		return velocity
	}
	// In units of the force, v² grows by twice the sag, which is t(T − t)/2.
	speed := velocity.Dot(force) / square
	corrected := math.Copysign(math.Sqrt(float64(speed*speed)+float64(elapsed*(duration-elapsed))), speed)
	if math.IsInf(corrected, 0) {
		return velocity
	}
	return velocity.Add(force.Scale(corrected - speed))
}

// slide returns the change of velocity and the move along the latest contact's
// plane, over the time left, under Coulomb friction.
func (f *flight) slide(left float64) (change, delta collide.Vec) {
	plane := f.latest()
	along := perpendicular(plane.normal)
	speed := f.ball.Velocity.Sub(plane.velocity).Dot(along)
	pull, grip := f.force.Dot(along), float64(f.friction*max(-f.force.Dot(plane.normal), 0))
	direction := speed
	if speed == 0 {
		direction = pull
	}
	end := speed + float64((pull-math.Copysign(grip, direction))*left)
	lasts := left
	if end*direction <= 0 && grip > 0 { // friction stops it before it can turn back
		lasts = 0
		if speed != 0 {
			lasts = float64(left * (speed / (speed - end)))
		}
		end = 0
	}
	distance := float64(float64((speed+end)/2) * lasts)
	delta = along.Scale(distance).Add(plane.velocity.Scale(left))
	if plane.moves() || plane.body != 0 {
		delta = delta.Add(plane.normal.Scale(clearance))
	} else if plane.normal.X != 0 && plane.normal.Y != 0 {
		// The ball pays for the height that its clearance gives it.
		lift := plane.normal.Scale(math.Abs(distance) * clearance)
		delta = delta.Add(lift)
		if work := f.force.Dot(lift); work < 0 {
			end = math.Copysign(math.Sqrt(max(float64(end*end)+float64(2*work), 0)), end)
		}
	}
	return along.Scale(end).Add(plane.velocity).Sub(f.ball.Velocity), delta
}

// perpendicular returns v rotated by a quarter turn, clockwise on a screen.
func perpendicular(v collide.Vec) collide.Vec { return collide.Vec{X: -v.Y, Y: v.X} }
