package sim

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// This file passes what the solver did to a walker's mover on to the walker. Speeds are in pixels a step.

const (
	// A blow knocks a walker off its feet if it adds throwChange to its speed, and leaves it faster than throwSpeed.
	throwChange, throwSpeed = 1, 2

	// Ground that has been rising faster than launchSpeed, and slows by launchChange, lets a walker fly on.
	launchSpeed, launchChange = 1, 0.5

	// slowestHit is the closing speed under which a contact is a load and no event.
	slowestHit = 0.25

	slowestShove = 1.0 / 64

	// underfoot is how far a normal points up for the contact to be ground.
	underfoot = 0.5
)

// A WalkerHit is a blow between a walker and a body or another walker.
type WalkerHit struct {
	Walker         WalkerID
	Body           ID
	Other          WalkerID
	Point, Normal  collide.Vec
	Impulse, Speed float64
	Material       terrain.Material
}

// A blow is the sum of what pushed one walker in a step.
type blow struct {
	begun   bool // its move has, or that of one that must move before it
	touched bool
	braced  bool // it was near enough to something to have a stance

	// The impulses: of what is underfoot, of all else, and of those the part along x from other walkers.
	below, other collide.Vec
	ofWalkers    float64

	ahead ID // the mover of a walker that it pushes on
}

// takeInBlows sums up the contacts of the movers, and reports the hits.
func (s *Space) takeInBlows() {
	for rest := s.bodies.MoverContacts(); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].A == rest[0].A && rest[n].B == rest[0].B {
			n++
		}
		s.takeInBlow(rest[:n], rest[0].A, rest[0].B, 1)
		s.takeInBlow(rest[:n], rest[0].B, rest[0].A, -1)
		rest = rest[n:]
	}
}

// takeInBlow takes the contacts of one pair for one of the two. sign turns their normals towards it.
func (s *Space) takeInBlow(contacts []rigid.Contact, own, other ID, sign float64) {
	mover := s.bodies.Mover(own)
	if mover == nil {
		return
	}
	hit := WalkerHit{Walker: WalkerID(mover.Tag), Body: other}
	if m := s.bodies.Mover(other); m != nil {
		hit.Body, hit.Other = 0, WalkerID(m.Tag)
	}
	sum, hardest, material := &s.walkers.blows[walkerSlot(hit.Walker)], 0.0, store.Air
	for i := range contacts {
		c := &contacts[i]
		impulse := c.Normal.Scale(float64(sign * c.Impulse))
		hit.Point, hit.Normal = hit.Point.Add(c.Point.Scale(c.Impulse)), hit.Normal.Add(impulse)
		if hit.Impulse, hit.Speed = hit.Impulse+c.Impulse, max(hit.Speed, c.Speed); c.Impulse > hardest && hit.Other == 0 {
			if hardest, material = c.Impulse, c.MaterialB; sign < 0 {
				material = c.MaterialA
			}
		}
		if sum.touched = true; c.Normal.Y*sign < -underfoot {
			sum.below = sum.below.Add(impulse)
			continue
		}
		if sum.other = sum.other.Add(impulse); hit.Other != 0 {
			if sum.ofWalkers += impulse.X; impulse.X*mover.Velocity.X < 0 {
				sum.ahead = other
			}
		}
	}
	if hit.Speed >= slowestHit {
		hit.Point, hit.Normal, hit.Material = hit.Point.Scale(1/hit.Impulse), hit.Normal.Unit(), terrain.Material(material)
		s.report.WalkerHits = append(s.report.WalkerHits, hit)
	}
}

// shove returns how many pixels other walkers push a walker along the ground, and whether that takes the
// place of its own walk. A body needs no such help, as the controller gets out of its way.
func (b *blow) shove(w *Walker, mover *rigid.Body, ground collide.Vec) (pixels float64, shoved bool) {
	slip, ahead := mover.Velocity.X-ground.X, math.Round(mover.Pose.Origin.X-w.Box().Center().X-ground.X)
	if !w.Grounded || b.ofWalkers*slip <= 0 || (slip-w.Pace)*slip <= 0 || math.Abs(slip) < slowestShove {
		return 0, false
	}
	if ahead*slip < 0 {
		return 0, true
	}
	return ahead, true
}

// ducks reports whether something has pushed a swimmer up or down, or holds it on the bottom.
func (b *blow) ducks(w *Walker, gravity float64) bool {
	const nearly = 0.9 // as one that has just touched the bottom is held with no more than its lift
	lift := float64(-w.gravityScale(w.Submerged) * gravity * w.mass())
	return w.Submerged > 0 && b.other.Y != 0 && (!w.Grounded || lift > 0 && b.other.Y > float64(nearly*lift))
}

// props reports whether a walker has come to a stop between things that bear its weight, as in a cleft between rocks.
func (b *blow) props(w *Walker, mover *rigid.Body, gravity float64) bool {
	const nearly, stopped = 0.9, 0.01
	weight := float64(w.gravityScale(w.Submerged) * gravity * w.mass())
	borne := w.ground != 0 || -b.below.Y-b.other.Y > float64(nearly*weight) // by its legs, or by its contacts
	return weight > 0 && borne && b.other != (collide.Vec{}) && mover.Velocity.Len() < stopped
}

// launch takes a walker off a body that has flung it up.
func launch(k *move.Walker, mover *rigid.Body, ground collide.Vec) {
	if rising := mover.Velocity.Y; k.Grounded && k.Carried.Y < -launchSpeed && rising < -launchSpeed && rising < ground.Y-launchChange {
		k.Grounded, k.Velocity = false, collide.Vec{X: k.Velocity.X + k.Carried.X, Y: rising}
	}
}

// knock throws a walker that is on the ground, if the blow was hard enough, and reports whether it was.
func (b *blow) knock(w *Walker, mover *rigid.Body) bool {
	slip := mover.Velocity.X - w.Carried.X
	if math.Abs(slip) <= throwSpeed || b.other.X*math.Copysign(1, slip) <= throwChange*w.mass() {
		return false
	}
	w.Velocity.X = 0
	w.Throw(collide.Vec{X: slip})
	return true
}

// deflect gives a walker in flight, which began its move at a velocity, that of its mover. It clears
// what f says was struck, but for the axes on which the mover is to go on by itself.
func (b *blow) deflect(w *Walker, v, start collide.Vec, f *solids.Footing) {
	const asAWall = 0.5 // a body that leaves a walker slower than this is a wall to it
	const nudge = 0.02
	switch pushed := b.other != (collide.Vec{}); {
	case f.StruckX && w.Velocity.X != 0 && math.Abs(v.X) < asAWall: // it bounces, or presses on to get over the top
	case f.StruckX || pushed && w.Stride.Blocked:
		w.Velocity.X, f.StruckX = v.X, false
	case pushed && w.Velocity.X == 0: // it has stopped by itself, so a push that stops it too must not turn it back
		w.Velocity.X = unmatched(v.X, start.X)
	case pushed:
		w.Velocity.X += v.X - start.X
	}
	switch {
	case f.StruckY || b.other.Y != 0 || b.below.Y != 0 && v.Y < -launchSpeed:
		w.Velocity.Y, f.StruckY = float64(v.Y*(1-f.Drag)), false
	case w.Submerged > 0 && math.Abs(v.Y-start.Y) < nudge: // it floats, and its mover must not gather speed
	case b.below.Y != 0: // the controller has yet to land on it
		f.StruckY = true
	}
}

// unmatched returns the part of a speed that another does not match: all of it if that goes the other way, and none if it is faster.
func unmatched(speed, other float64) float64 {
	return speed - min(max(other, min(speed, 0)), max(speed, 0))
}

// throwWalkers gives the walkers round a blast its knockback.
func (s *Space) throwWalkers(b *terrain.Blast, push float64, area collide.Box) {
	for _, slot := range s.walkersNear(area) {
		w := s.walkers.table.At(slot)
		if velocity := s.Knockback(b, push, w.Box().Center()); velocity != (collide.Vec{}) {
			k := w.Walker
			k.Throw(velocity)
			s.SetWalker(w.ID, k)
		}
	}
}
