package move

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

// StepWalker is [Walker.Step] for a walker on the rope, which is tied to the centre of its
// Body. On the ground, the end of the rope stops it as a wall would. In the air, walk
// pumps its swing: AirControl speeds it up towards that pace, and does not slow it down.
// A rope that would wrap more than 128 corners snags, and stops the walker.
//
// A rope that is not attached leaves the walker free.
func (r *Rope) StepWalker(w *World, k *Walker, walk float64) Stride {
	if !k.canStep() {
		return Stride{}
	}
	t := newTether(r, w, ropeLoad{mass: ropeMass(k.Mass), area: float64(k.Body.Dx() * k.Body.Dy()), layers: solids.Layers{In: k.Layers, Ignore: k.Ignore}})
	if !t.tie(k.Box().Center()) {
		return k.Step(w, walk)
	}
	near := vicinity{world: w}
	near.beginFor(k)
	near.dropping = k.DropThrough
	shift := func(move collide.Vec) (position, normal collide.Vec) { return t.shiftWalker(k, &near, move) }
	k.Velocity, walk = collide.Vec{X: limit(k.Velocity.X), Y: limit(k.Velocity.Y)}, limit(walk)
	k.Remainder = collide.Vec{X: math.Mod(limit(k.Remainder.X), 1), Y: math.Mod(limit(k.Remainder.Y), 1)}
	if t.measure(1); k.Grounded && t.yields {
		t.give = ropeGive // and it is hauled in last, by what the bodies have not come
	} else {
		t.reel(k.exactCenter(), shift)
	}
	if !k.Grounded {
		k.Velocity = t.repay(bob{k.exactCenter(), k.Velocity})
	}

	pace, held := walk, k.Grounded && t.stopsWalk(k, walk)
	if held {
		walk, k.Velocity.X = 0, 0
	}
	airControl := k.AirControl
	if !k.Grounded {
		k.pump(walk)
		k.AirControl = 0
	}
	path, before, start := r.ropePath, *k, bob{k.exactCenter(), k.Velocity}
	s := swing{start: t.relative(start), force: w.Gravity}
	if !k.Grounded || t.drift == (collide.Vec{}) && t.feed == 0 { // on the ground its velocity leaves out what carries it
		k.Velocity, s.smooth = t.restrain(start, 1)
	}
	flight := bob{start.position.Add(k.Velocity).Add(s.force.Scale(0.5)), k.Velocity.Add(s.force)}

	stride := k.Step(w, walk)
	stride.Blocked = stride.Blocked || held
	s.end = bob{k.exactCenter(), k.Velocity}
	s.smooth = s.smooth && s.end.velocity == flight.velocity
	near.finishMoves()
	ousted := near.blocked(before.Body) // it cannot go back, as something has taken its place
	s.driven = ousted || before.Grounded || s.end.position.Sub(flight.position).Len() > tautSlack && near.crowded(before.Body.Union(k.Body))

	follows := t.followRound(k.Box().Center())
	if t.back = 0; follows {
		k.Velocity, follows = t.finish(s, shift)
	}
	switch {
	case follows:
	case ousted:
		r.Release()
	default:
		r.ropePath, *k = path, before
		k.Velocity, stride = collide.Vec{}, Stride{Blocked: true}
	}
	k.AirControl = airControl
	t.pull(bob{k.exactCenter(), k.Velocity}, k.Grounded, pace)
	return stride
}

// exactCenter returns the centre of the walker, with the part of a pixel that Body does not show.
func (k *Walker) exactCenter() collide.Vec { return k.Box().Center().Add(k.Remainder) }

// stopsWalk reports whether a step along the ground would take a walker beyond the rope's length.
func (t *tether) stopsWalk(k *Walker, walk float64) bool {
	move := walk + k.Velocity.X
	if k.Grip > 0 {
		move = approach(k.Velocity.X, walk, nonNegative(k.Grip))
	}
	from, back := k.exactCenter(), t.back
	t.back = 0
	stops := t.excess(from.Add(collide.Vec{X: move + k.Carried.X})) > max(t.excess(from.Add(collide.Vec{X: k.Carried.X})), 0)
	t.back = back
	return stops
}

// pump speeds a swinging walker up towards a pace.
func (k *Walker) pump(pace float64) {
	if (pace-k.Velocity.X)*pace > 0 {
		k.Velocity.X = approach(k.Velocity.X, pace, nonNegative(k.AirControl))
	}
}

// shiftWalker is the shifter of a walker.
func (t *tether) shiftWalker(k *Walker, near *vicinity, move collide.Vec) (position, normal collide.Vec) {
	before := *k
	delta := image.Pt(wholePixels(&k.Remainder.X, move.X), wholePixels(&k.Remainder.Y, move.Y))
	moved, _ := near.travel(k.Body, delta, func(from, step image.Point) bool { return near.stops(k.Body.Add(from), step) })
	k.Body = k.Body.Add(moved)

	// Even part of a pixel into a wall is refused, or it would count as rope hauled in.
	if side := cmp.Compare(move.X, 0); (moved.X != delta.X || k.Remainder.X*move.X > 0) && near.stops(k.Body, image.Pt(side, 0)) {
		k.Remainder.X, normal = 0, collide.Vec{X: float64(-side)}
	}
	if side := cmp.Compare(move.Y, 0); (moved.Y != delta.Y || k.Remainder.Y*move.Y > 0) && near.stops(k.Body, image.Pt(0, side)) {
		k.Remainder.Y, normal = 0, collide.Vec{Y: float64(-side)}
	}
	if !t.followRound(k.Box().Center()) {
		*k = before
	}
	k.Grounded = k.Grounded && (k.Body == before.Body || near.supports(k.Body))
	return k.exactCenter(), normal
}
