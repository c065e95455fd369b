package move

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// A load on a rope moves as it would without one, and is then hauled back to within the
// rope's length, by a move that collides like any other. Its velocity is then turned
// along the arc. While it swings freely on a taut rope, its speed is the one that keeps
// its energy. After a jerk or a contact it keeps no more than is left along the arc.

const (
	// haulTolerance is the excess of length, in pixels, that a haul leaves alone.
	haulTolerance = 0x1p-24

	// tautSlack is the most slack, in pixels, that a taut rope has.
	tautSlack = 0x1p-10

	// haulLeverage is how far a haul slides a load along a surface for each pixel of rope.
	haulLeverage = 8
)

// A bob is the position and the velocity of a rope's load.
type bob struct{ position, velocity collide.Vec }

// kineticAt returns the kinetic energy, for a unit of mass, that b would have at a
// position if only a force did work on it.
func (b bob) kineticAt(position, force collide.Vec) float64 {
	return float64(b.velocity.Dot(b.velocity)/2) + force.Dot(position.Sub(b.position))
}

// outward returns the direction in which a load at a position pulls on the rope.
func (r *Rope) outward(position collide.Vec) collide.Vec {
	return position.Sub(r.pivot().vec()).Unit()
}

// restrain returns b's velocity without the part that would take it beyond the rope's
// length within a time, and reports whether the rope is taut.
func (r *Rope) restrain(b bob, duration float64) (velocity collide.Vec, taut bool) {
	slack, outward := max(r.Length-r.span(b.position), 0), r.outward(b.position)
	excess := max(b.velocity.Dot(outward)-slack/duration, 0)
	return b.velocity.Sub(outward.Scale(excess)), slack <= tautSlack
}

// A shifter moves a load, and the end of its rope, as far along a move as it can. It
// returns where the load is, and the normal of what stopped it, or zero.
type shifter func(move collide.Vec) (position, normal collide.Vec)

// haul pulls a load along the rope until it is within the rope's length, sliding it along
// what it meets. It returns the load's position, and reports whether it got there.
func (r *Rope) haul(position collide.Vec, shift shifter) (collide.Vec, bool) {
	var wall collide.Vec
	for tries := 8 + r.count; ; tries-- {
		excess := r.span(position) - r.Length
		if excess <= haulTolerance || tries == 0 {
			return position, excess <= tautSlack
		}
		// The move ends at the pivot, or at the nearest point to it along the wall.
		toPivot := r.pivot().vec().Sub(position)
		way, distance := toPivot.Unit(), excess
		if way.Dot(wall) < 0 {
			way = way.Slide(wall)
			if way.Len() < 1.0/haulLeverage {
				return position, excess <= tautSlack
			}
			distance /= way.Len()
			way = way.Unit().Add(wall.Scale(clearance))
		}
		position, wall = shift(way.Scale(min(distance, toPivot.Dot(way))))
	}
}

// A swing is a load's free move over part of a step.
type swing struct {
	start, end bob
	force      collide.Vec
	smooth     bool // the rope was taut, and the load met nothing
	driven     bool // something else moved the load, and may have given it energy
}

// finish hauls the load back after a swing, and returns its velocity. It reports false if
// the load cannot be brought back, or lacks the energy for it, and so must not have left.
func (r *Rope) finish(s swing, shift shifter) (velocity collide.Vec, ok bool) {
	if r.span(s.end.position)-r.Length <= haulTolerance {
		return s.end.velocity, true
	}
	position, arrived := r.haul(s.end.position, shift)
	kinetic := s.end.kineticAt(position, s.force)
	if !s.driven && (!arrived || max(kinetic, s.start.kineticAt(position, s.force)) < 0) {
		return velocity, false
	}
	if !arrived {
		r.Length = r.span(position) // the rope slips
	}
	outward := r.outward(position)
	velocity = s.end.velocity.Sub(outward.Scale(max(s.end.velocity.Dot(outward), 0)))
	speed, most := velocity.Len(), math.Sqrt(2*max(kinetic, 0))
	switch {
	case min(speed, most) < 16*stillness || outward == collide.Vec{}:
		return collide.Vec{}, true
	case speed > most || s.smooth:
		return velocity.Scale(most / speed), true
	}
	return velocity, true
}

// reel brings a load within the rope's length at the start of a step, or as near as it can.
func (r *Rope) reel(position collide.Vec, shift shifter) {
	if position, arrived := r.haul(position, shift); !arrived {
		r.Length = r.span(position)
	}
}
