package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/terrain"
)

const (
	// margin is the gap within which two things always have contacts, and lookAhead
	// how much further a fast pair has them. Further off, a contact might be for an
	// edge that the body will never reach.
	margin    = 0.6
	lookAhead = 5

	// A pair's contacts are used again while it is slower than reuseSpeed, and has
	// moved less than reuseTravel since they were found.
	reuseSpeed  = 0.2
	reuseTravel = 0.15
)

// findContacts replaces the manifolds with those of this step, and lists the movers.
//
// It works in waves: the bodies that are awake, then the islands that those touch
// and so wake, and so on.
func (w *World) findContacts() {
	w.movers = append(w.movers[:0], mover{pose: contact.Pose{Axis: collide.Vec{X: 1}}})
	if missing := int(w.bodies.slots()) - len(w.moverOf); missing > 0 {
		w.moverOf = append(w.moverOf, make([]int32, missing)...)
	}
	w.found.clear()
	w.tidyAwake()
	w.listNeighbours()
	for done := 0; done < len(w.awake); {
		wave := w.awake[done:]
		done = len(w.awake)
		slices.Sort(wave)
		w.contacts.sort()
		for _, slot := range wave {
			w.moverFor(slot)
		}
		hint := 0
		w.touched = w.touched[:0]
		for _, slot := range wave {
			w.findContactsOf(slot, &hint)
		}
		for _, slot := range w.touched {
			w.wake(slot)
		}
	}
	w.found.sort()
	w.contacts, w.found = w.found, w.contacts
}

func (w *World) findContactsOf(slot int32, hint *int) {
	self := w.moverOf[slot]
	body := w.movers[self].body
	if !body.Kinematic {
		w.collide(self, theMap, hint)
	}
	w.movers[self].paired = true
	w.findUnpaired(slot)
	for _, slot := range w.near {
		if !body.meets(w.bodies.at(slot)) {
			continue
		}
		a, b := self, w.moverFor(slot)
		other := w.movers[b].body
		if w.movers[b].isSmaller(&w.movers[a]) {
			a, b = b, a
		}
		if w.collide(a, b, hint) && other.Asleep() && !other.Kinematic {
			w.touched = append(w.touched, slot)
		}
	}
}

// isSmaller picks the body of a pair that is A, whose cells are visited first.
func (m *mover) isSmaller(o *mover) bool {
	if m.radius != o.radius {
		return m.radius < o.radius
	}
	return m.body.ID < o.body.ID
}

// collide adds the manifold of two movers, and reports whether it has contacts.
func (w *World) collide(moverA, moverB int32, hint *int) bool {
	a, b := &w.movers[moverA], &w.movers[moverB]
	w.found.list = append(w.found.list, manifold{})
	m, p := &w.found.list[len(w.found.list)-1], &w.pair
	m.A, m.shapes, m.moverA, m.moverB, m.first = a.body.ID, a.digest, moverA, moverB, int32(len(w.found.points))
	if b.body == nil {
		p.Pose, p.Velocity, p.Spin = a.pose, a.body.Velocity, a.body.Spin
	} else {
		m.B, m.shapes = b.body.ID, mix.In(m.shapes, b.digest)
		p.Pose, p.Spin = a.pose.In(&b.pose), a.body.Spin-b.body.Spin
		p.Velocity = b.pose.Unrotate(a.body.Velocity.Sub(b.body.VelocityAt(a.pose.Origin)))
	}
	speed := contact.Length(p.Velocity)
	if speed+float64(math.Abs(p.Spin)*a.radius) < reuseSpeed {
		m.reusable = 1
		if b.body == nil {
			m.reusable = w.ground.outline.Digest(a.bounds) | 1
		}
	}
	var previous []contact.Point
	if old := w.contacts.find(m.key(), hint); old != nil && old.A == m.A && old.shapes == m.shapes {
		previous, m.Impulse = w.contacts.pointsOf(old), old.Impulse
		if m.reusable != 0 && m.reusable == old.reusable && travel(a.radius, &old.pose, &p.Pose) < reuseTravel {
			m.pose, m.count = old.pose, old.count
			w.found.points = append(w.found.points, previous...)
			return m.count > 0
		}
	}
	if b.body != nil && contact.Length(p.Pose.Origin) > a.radius+b.radius+margin+w.fall+speed {
		m.reusable = 0 // their circles are too far apart, which is as quick to see again
		return false
	}

	p.A, p.B, p.Previous = a.figure, w.ground.outline, previous
	p.Margin, p.LookAhead, p.Up = margin+w.fall, lookAhead, b.pose.Unrotate(w.up)
	if b.body != nil {
		p.B = b.figure
		if a.body.Kinematic || b.body.Kinematic {
			p.LookAhead = 2 * solver.MaxSpeed // nothing stops it short, so its contacts must see all the way
		}
	}
	w.found.points = w.finder.AppendPoints(w.found.points, p)
	m.pose, m.count = p.Pose, int32(len(w.found.points))-m.first
	w.setSurfaces(w.found.pointsOf(m), &p.Pose, a.body, b.body)
	return m.count > 0
}

// setSurfaces gives each contact the friction and bounce of the two materials there.
func (w *World) setSurfaces(points []contact.Point, pose *contact.Pose, a, b *Body) {
	for i := range points {
		p := &points[i]
		if w.sameSurface {
			p.Friction, p.Bounce = w.matter[terrain.Ground].Friction, w.matter[terrain.Ground].Bounce
			continue
		}
		ofA := &w.matter[a.Shape.materialAt(p.OnA, pose.Unrotate(p.Normal))]
		var ofB *Matter
		if b != nil {
			ofB = &w.matter[b.Shape.materialAt(p.OnB, p.Normal.Neg())]
		} else {
			ofB = &w.matter[materialNear(p.OnB, p.Normal.Neg(), w.ground.materialMet)]
		}
		p.Friction, p.Bounce = math.Sqrt(ofA.Friction*ofB.Friction), max(ofA.Bounce, ofB.Bounce)
	}
}
