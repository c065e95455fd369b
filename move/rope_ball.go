package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

const (
	// swingStride is the most, in pixels, that a ball moves along a tangent before it is
	// hauled back to its arc, up to maxSwings times a step.
	swingStride = 4
	maxSwings   = 256

	fewCorners = 2
)

// StepBall is [Ball.Step] for a ball on the rope. Without wind, something that moves, a
// bounce above 1 or reeling in, the ball gains no energy; swinging freely, it loses next
// to none. A rope that would wrap more than 128 corners snags, and stops the ball.
//
// A rope that is not attached leaves the ball free.
func (r *Rope) StepBall(dst []Contact, w *World, b *Ball) []Contact {
	if !r.attached {
		return b.Step(dst, w)
	}
	f := flight{ball: b, world: w}
	if !f.begin() {
		return dst
	}
	t := newTether(r, w, ropeLoad{mass: ropeMass(b.Mass), area: math.Pi * float64(b.Radius*b.Radius), layers: solids.Layers{In: b.Layers, Ignore: b.Ignore}})
	if t.survey(b.Velocity.Add(f.force)); !t.tie(b.Position) {
		return b.Step(dst, w)
	}
	known := len(dst)
	shift := func(move collide.Vec) (position, normal collide.Vec) { return f.shift(&t, move) }
	t.measure(1)
	t.reel(b.Position, shift)
	b.Velocity = t.repay(bob{b.Position, b.Velocity})

	count := math.Ceil(min((b.Velocity.Len()+f.force.Len()+1)/swingStride, maxSwings))
	if w.Bodies != (Bodies{}) {
		count = max(count, f.substepCount())
	}
	for i := 1.0; i <= count && f.time < 1; i++ {
		f.until = i / count
		if t.count <= fewCorners { // clearing room for them all would be a twentieth of the step
			dst = f.swing(dst, &t, make([]ropeNode, fewCorners+2), shift)
		} else {
			dst = f.swing(dst, &t, make([]ropeNode, maxRopeCorners+2), shift)
		}
	}
	dst = f.end(dst, known)
	if r.attached && !t.followRound(b.Position) {
		r.Release()
	}
	t.pull(bob{b.Position, b.Velocity}, false, 0)
	return dst
}

// swing makes the legs of one substep, and hauls the ball back after them. It keeps the path in before, to undo it.
func (f *flight) swing(dst []Contact, t *tether, before []ropeNode, shift shifter) []Contact {
	b := f.ball
	f.takeOff()
	if !t.attached {
		return f.advance(dst, f.until)
	}
	before = before[:copy(before, t.nodes[:t.count+2])]
	t.measure(1 - f.time)
	start, first, wasDisplaced := bob{b.Position, b.Velocity}, f.contacts, f.displaced
	s := swing{start: t.relative(start), force: f.force}
	b.Velocity, s.smooth = t.restrain(start, f.until-f.time)

	follows := true
	for f.displaced = false; follows && f.goesOn(first); {
		dst = f.leg(dst)
		follows = t.followRound(b.Position)
	}
	f.giveBack()
	s.end, s.smooth, s.driven = bob{b.Position, b.Velocity}, s.smooth && f.contacts == first, f.displaced
	f.displaced = f.displaced || wasDisplaced
	if b.StopOnHit && f.contacts > 0 {
		return dst
	}
	if t.back = 1 - f.until; follows {
		b.Velocity, follows = t.finish(s, shift)
	}
	switch {
	case follows:
	case s.driven: // it cannot go back, as something has taken its place
		t.Release()
	default:
		clear(t.nodes[:t.count+2])
		t.count = copy(t.nodes[:], before) - 2
		b.Position, b.Velocity = start.position, collide.Vec{}
	}
	f.time = max(f.time, f.until)
	return dst
}

// shift is the shifter of a ball.
func (f *flight) shift(t *tether, move collide.Vec) (position, normal collide.Vec) {
	b := f.ball
	f.takeOff()
	move, normal = f.clip(move)
	if t.follow(b.Position.Add(move)) {
		b.Position = b.Position.Add(move)
	}
	return b.Position, normal
}
