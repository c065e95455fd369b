package move

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

// The bodies have made their move when the load makes its own, so for one step the rope treats
// them as unyielding. It notes the speed that this takes from the load, and then shares that
// between the load and the bodies by their masses, as an inelastic collision along the rope.
// The bodies get their part as a force over their next step, and the load gets its own back
// then. On a body that is held up, the force so grows to the load's whole weight.

const (
	// ropeGive is how far, in pixels, a rope stretches between a body and a load that is held
	// fast. The stretch pulls the body in. Beyond it the load is dragged, or the rope slips.
	ropeGive = 2

	// wedgedStrength is the force that a load which cannot move holds a body with, for each unit of its mass.
	wedgedStrength = 8 * strength

	// fastestReel is the most speed, in pixels a step, that reeling in gives to a body.
	fastestReel = 4
)

// ropeTension is what a rope remembers of its pull on bodies.
type ropeTension struct {
	owed  float64     // the load's speed away from the pivot, beyond what its Velocity shows
	woken collide.Vec // the pull on the load when the bodies were last woken
}

// A ropeLoad is what a step knows of the load, and of how the bodies move the rope under it.
type ropeLoad struct {
	mass, area float64
	layers     solids.Layers

	// The nodes are already where the step ends, which is back from now. The pivot is getting
	// there at a velocity of drift, and the rope before it is growing at a speed of feed.
	back  float64
	drift collide.Vec
	feed  float64

	yields bool    // the load can move a body that the rope is on
	give   float64 // how far the rope may stretch in this step
	wedged bool    // the load could not be hauled in

	tug    float64 // the speed away from the pivot that the rope has taken
	reeled float64 // how far the load was hauled in at the start
}

// measure notes how the bodies move the rope, with a time to go in the step.
func (t *tether) measure(back float64) {
	if t.back = back; !t.hasBodies {
		return
	}
	t.drift, t.feed, t.yields = collide.Vec{}, 0, false
	for i := range t.count + 1 {
		var move collide.Vec
		n := &t.nodes[i]
		if body, ok := t.host(n); ok {
			place := n.place(&body).vec()
			move, t.yields = body.ToWorld(place).Sub(body.At(0).ToWorld(place)), t.yields || t.mass > 0 && body.InvMass > 0
		}
		if i > 0 && n.body != t.nodes[i-1].body {
			t.feed += move.Sub(t.drift).Dot(n.at.sub(t.point(i - 1)).vec().Unit())
		}
		t.drift = move
	}
}

// repay returns the load's velocity with what the last step left owing to it.
func (t *tether) repay(b bob) collide.Vec {
	if owed := t.tension.owed; owed > 0 {
		t.tension.owed = 0
		return b.velocity.Add(t.outward(b.position).Scale(owed))
	}
	return b.velocity
}

// eachPull visits each stretch of the rope that lies on a body, with the force and the torque of a tension of 1.
func (t *tether) eachPull(load collide.Vec, visit func(body solids.Solid, force collide.Vec, torque float64)) {
	for last := 0; last <= t.count; last++ {
		first := last
		body, ok := t.host(&t.nodes[first])
		if !ok {
			continue
		}
		for last < t.count && t.nodes[last+1].body == body.ID {
			last++
		}
		next := load
		if last < t.count {
			next = t.point(last + 1).vec()
		}
		onwards, backwards := next.Sub(t.point(last).vec()).Unit(), t.point(max(first-1, 0)).sub(t.point(first)).vec().Unit()
		visit(body, onwards.Add(backwards), t.point(last).vec().Sub(body.Position).Cross(onwards)+t.point(first).vec().Sub(body.Position).Cross(backwards))
	}
}

// pull ends a step. A load that stands on the ground is held fast by it, and tries to walk at a pace.
func (t *tether) pull(b bob, stands bool, pace float64) {
	if !t.attached {
		return
	}
	if t.measure(0); !t.yields {
		t.tension = ropeTension{}
		return
	}
	// The speed at which the bodies will let the rope out, and how much an impulse of 1 adds to that.
	var speed, yield float64
	t.eachPull(b.position, func(body solids.Solid, force collide.Vec, torque float64) {
		speed += force.Dot(body.Velocity) + float64(torque*body.Spin)
		yield += float64(force.Dot(force)*body.InvMass) + float64(float64(torque*torque)*body.InvInertia)
	})
	outward, stretch, owed := t.outward(b.position), t.span(b.position)-t.Length, t.tension.owed
	var impulse float64
	switch t.tension.owed = 0; {
	case stands || t.wedged:
		most := float64(t.mass * strength)
		if t.wedged {
			most = float64(t.mass * wedgedStrength)
		}
		if change := float64(pace*outward.X) + stretch - speed; change > 0 && yield > 0 {
			impulse = min(change/yield, most)
		}
	case t.tug > 0 || t.reeled > 0:
		taken := t.tug + owed
		impulse = max(b.velocity.Dot(outward)+taken+min(t.reeled, fastestReel)-speed, 0) / (1/t.mass + yield)
		t.tension.owed = limit(taken - impulse/t.mass)
	}
	t.applyTension(b.position, impulse)
}

// applyTension lets the bodies sleep under a pull that stays the same.
func (t *tether) applyTension(load collide.Vec, tension float64) {
	const noticed, faintest = 1.0 / 64, 0x1p-12
	source, pull := t.world.Bodies.set().Source(), t.outward(load).Scale(tension)
	wakes := pull.Sub(t.tension.woken).Len() > float64(t.tension.woken.Len()*noticed)+float64(t.mass*faintest)
	if wakes {
		t.tension.woken = pull
	}
	t.eachPull(load, func(body solids.Solid, force collide.Vec, torque float64) {
		if wakes && body.InvMass > 0 {
			source.ApplyImpulse(body.ID, collide.Vec{}, collide.Vec{})
		}
		if square := force.Dot(force); tension > 0 && square > 0 { // at the arm that gives the torque
			source.ApplyWeight(body.ID, perpendicular(force).Scale(-torque/square), force.Scale(tension))
		}
	})
}

// ropeMass returns the mass that a load pulls with.
func ropeMass(mass float64) float64 { return min(nonNegative(mass), 0x1p100) }
