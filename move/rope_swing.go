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

// relative returns b as it is seen from the pivot's frame, in which the pivot stays where the step ends.
func (t *tether) relative(b bob) bob {
	return bob{b.position.Add(t.drift.Scale(t.back)), b.velocity.Sub(t.drift)}
}

// toPivot returns the way from a position to where the pivot is now.
func (t *tether) toPivot(position collide.Vec) collide.Vec {
	return t.pivot().vec().Sub(t.drift.Scale(t.back)).Sub(position)
}

// outward returns the direction in which a load at a position pulls on the rope.
func (t *tether) outward(position collide.Vec) collide.Vec { return t.toPivot(position).Unit().Neg() }

// span returns how much rope it takes to reach a load at a position.
func (t *tether) span(position collide.Vec) float64 {
	return t.toPivot(position).Len() + t.wrapped() - float64(t.feed*t.back)
}

// excess returns how far a load at a position is beyond the rope's reach.
func (t *tether) excess(position collide.Vec) float64 { return t.span(position) - t.Length - t.give }

// restrain returns b's velocity without the part that would take it beyond the rope's
// length within a time, and reports whether the rope is taut.
func (t *tether) restrain(b bob, duration float64) (velocity collide.Vec, taut bool) {
	slack, outward := max(-t.excess(b.position), 0), t.outward(b.position)
	excess := max(b.velocity.Sub(t.drift).Dot(outward)+t.feed-slack/duration, 0)
	t.tug += excess
	return b.velocity.Sub(outward.Scale(excess)), slack <= tautSlack
}

// A shifter moves a load, and the end of its rope, as far along a move as it can. It
// returns where the load is, and the normal of what stopped it, or zero.
type shifter func(move collide.Vec) (position, normal collide.Vec)

// haul pulls a load along the rope until it is within the rope's length, sliding it along
// what it meets. It returns the load's position, and reports whether it got there.
func (t *tether) haul(position collide.Vec, shift shifter) (collide.Vec, bool) {
	var wall collide.Vec
	for tries := 8 + t.count; ; tries-- {
		excess := t.excess(position)
		if excess <= haulTolerance || tries == 0 {
			return position, excess <= tautSlack
		}
		// The move ends at the pivot, or at the nearest point to it along the wall.
		toPivot := t.toPivot(position)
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
	start, end bob // the start is relative to the pivot
	force      collide.Vec
	smooth     bool // the rope was taut, and the load met nothing
	driven     bool // something else moved the load, and may have given it energy
}

// finish hauls the load back after a swing, and returns its velocity. It reports false if
// the load cannot be brought back, or lacks the energy for it, and so must not have left.
func (t *tether) finish(s swing, shift shifter) (velocity collide.Vec, ok bool) {
	if t.excess(s.end.position) <= haulTolerance {
		return s.end.velocity, true
	}
	position, arrived := t.haul(s.end.position, shift)
	end, hauled, outward := t.relative(s.end), t.relative(bob{position: position}).position, t.outward(position)
	taken := max(end.velocity.Dot(outward)+t.feed, 0)
	t.tug += taken
	kinetic, driven := end.kineticAt(hauled, s.force), s.driven || t.drift != collide.Vec{} || t.feed != 0
	if !driven && (!arrived || max(kinetic, s.start.kineticAt(hauled, s.force)) < 0) {
		return velocity, false
	}
	if !arrived {
		t.letOut(position)
	}
	velocity = end.velocity.Sub(outward.Scale(taken))
	speed, most := velocity.Len(), math.Sqrt(2*max(kinetic, 0))
	switch {
	case math.Abs(t.feed) > stillness: // the rope does work
	case min(speed, most) < 16*stillness || outward == collide.Vec{}:
		velocity = collide.Vec{}
	case speed > most || s.smooth:
		velocity = velocity.Scale(most / speed)
	}
	return velocity.Add(t.drift), true
}

// reel brings a load within the rope's length at the start of a step, or as near as it can.
func (t *tether) reel(position collide.Vec, shift shifter) {
	excess := t.excess(position)
	if excess <= haulTolerance {
		return
	}
	if excess > tautSlack {
		t.reeled = excess
	}
	if position, arrived := t.haul(position, shift); !arrived {
		t.letOut(position)
	}
}

// letOut lets the rope slip, for a load that cannot come nearer than a position.
func (t *tether) letOut(position collide.Vec) {
	span := t.span(position)
	if !t.yields {
		t.Length = span
		return
	}
	t.Length = max(t.Length, span-ropeGive)
	t.give, t.wedged = span-t.Length, true
}
