package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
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

// Collide begins a step. It replaces the manifolds with new ones, and lists the bodySims.
//
// It works in waves: the bodies that are awake, then the sleep groups that those touch
// and so wake, and so on.
func (w *World) Collide() {
	identity := geom.Pose{Axis: collide.Vec{X: 1}}
	w.sims = append(w.sims[:0], bodySim{pose: identity, frame: identity})
	if missing := int(w.bodies.Slots()) - len(w.simOf); missing > 0 {
		w.simOf = append(w.simOf, make([]int32, missing)...)
	}
	w.found.clear()
	w.tidyAwake()
	w.listNeighbours()
	for done := 0; done < len(w.awake); {
		wave := w.awake[done:]
		done = len(w.awake)
		slices.Sort(wave)
		w.manifolds.sort()
		for _, slot := range wave {
			w.simFor(slot)
		}
		hint := 0
		w.touched = w.touched[:0]
		for _, slot := range wave {
			w.findContactsOf(slot, &hint)
		}
		for _, slot := range w.touched {
			w.Wake(slot)
		}
	}
	w.found.sort()
	w.manifolds, w.found = w.found, w.manifolds
}

func (w *World) findContactsOf(slot int32, hint *int) {
	self := w.simOf[slot]
	body := w.sims[self].body
	if !body.Kinematic && !body.IsMover() {
		w.collide(self, theMap, hint)
	}
	w.sims[self].paired = true
	w.findJointsOf(self)
	w.findUnpaired(slot)
	for _, slot := range w.near {
		if !w.meets(body, w.bodies.At(slot)) {
			continue
		}
		a, b := self, w.simFor(slot)
		other := w.sims[b].body
		if w.sims[b].isSmaller(&w.sims[a]) {
			a, b = b, a
		}
		if w.collide(a, b, hint) && other.Asleep() && !other.Kinematic {
			w.touched = append(w.touched, slot)
		}
	}
}

// isSmaller picks the body of a pair that is A, whose cells are visited first.
func (s *bodySim) isSmaller(o *bodySim) bool {
	if s.radius != o.radius {
		return s.radius < o.radius
	}
	return s.body.ID < o.body.ID
}

// collide adds the manifold of two bodySims, and reports whether it binds them.
func (w *World) collide(simA, simB int32, hint *int) bool {
	a, b, p := &w.sims[simA], &w.sims[simB], &w.pair
	pose, outlines, powder, idB, placed := a.pose, a.digest, uint64(0), ID(0), a.body.placed
	if b.body == nil {
		near := geom.Grow(a.bounds, w.fall)
		firm := w.ground.Firm.Digest(near)
		if w.ground.Powder != nil {
			powder = w.ground.Powder.Digest(near)
		}
		if firm == 0 && powder == 0 {
			return false
		}
		p.Velocity, p.Spin, outlines = a.body.Velocity, a.body.Spin, mix.In(outlines, firm)|1
	} else {
		outlines, idB, placed = mix.In(outlines, b.digest)|1, b.body.ID, placed || b.body.placed
		if w.areFarApart(a, b) { // which is as quick to see again
			m := w.found.next(a.body.ID, idB)
			*m = manifold{}
			m.A, m.B, m.first, m.simA, m.simB, m.vetted = a.body.ID, idB, int32(len(w.found.points)), simA, simB, outlines
			return false
		}
		pose = a.pose.In(&b.pose)
		p.Velocity, p.Spin = b.pose.Unrotate(a.body.Velocity.Sub(b.body.VelocityAt(a.pose.Origin))), a.body.Spin-b.body.Spin
	}
	var reusable uint64
	if slack := reuseSpeed - float64(math.Abs(p.Spin)*a.radius); slack > 0 && p.Velocity.Dot(p.Velocity) < float64(slack*slack) {
		if reusable = outlines; powder != 0 {
			reusable = mix.In(outlines, powder) | 1
		}
	}
	var previous []contact.Point
	m := w.found.next(a.body.ID, idB)
	if old := w.manifolds.find(keyOf(a.body.ID, idB), hint); old != nil && old.A == a.body.ID && !placed {
		*m, previous = *old, w.manifolds.pointsOf(old)
	} else {
		*m = manifold{A: a.body.ID, B: idB}
	}
	m.simA, m.simB, m.first = simA, simB, int32(len(w.found.points))
	if reusable != 0 && reusable == m.reusable && geom.Travel(a.radius, &m.pose, &pose) < reuseTravel {
		w.found.points = append(w.found.points, previous...)
		return m.binds()
	}
	if m.vetted != outlines && m.vetted != 0 || reusable == 0 && b.body != nil {
		m.retry()
	}
	m.pose, m.reusable = pose, reusable
	pose.Origin = pose.Origin.Add(b.center)
	p.A, p.Pose, p.Previous, p.Depenetration, p.Unvetted = a.figure, pose.Shifted(a.center.Neg()), previous, m.depenetration, m.vetted != outlines
	w.findPoints(m, a, b)
	m.vetted = outlines
	return m.binds()
}

// areFarApart reports whether the circles round two bodies will not meet in this step.
func (w *World) areFarApart(a, b *bodySim) bool {
	velocity := a.body.Velocity.Sub(b.body.Velocity)
	reach := a.radius + b.radius + margin + w.fall + math.Abs(velocity.X) + math.Abs(velocity.Y)
	return geom.DistanceSquared(a.pose.Origin, b.pose.Origin) > float64(reach*reach)
}

// findPoints runs the narrow phase on w.pair, which has A and its motion.
func (w *World) findPoints(m *manifold, a, b *bodySim) {
	p := &w.pair
	p.B, p.Powder, p.Margin, p.LookAhead, p.Up = w.ground.Firm, nil, margin+w.fall, lookAhead, b.pose.Unrotate(w.up)
	switch {
	case b.body == nil && w.ground.Powder != nil:
		p.Powder = w.ground.Powder
	case b.body == nil:
	case a.body.Kinematic || b.body.Kinematic:
		// Nothing stops it short, so its contacts must see all the way, and it may be in anything.
		p.B, p.LookAhead, p.Unvetted = b.figure, 2*solver.MaxSpeed, true
	default: // a mover may have been put anywhere
		p.B, p.Unvetted = b.figure, p.Unvetted || w.hasMover(m)
	}
	w.found.points = w.finder.AppendPoints(w.found.points, p)
	if p.Depenetration.Direction != m.depenetration.Direction || p.Depenetration.Active != m.depenetration.Active {
		m.stalls, m.rowImpulses = 0, [len(m.rowImpulses)]float64{}
	}
	m.count, m.depenetration = int32(len(w.found.points))-m.first, p.Depenetration
	points := w.found.pointsOf(m)
	for i := range points {
		point := &points[i]
		ofA := a.body.Shape.materialAt(point.OnA, p.Pose.Unrotate(point.Normal))
		if b.body != nil {
			point.Surface = w.rules.surface(ofA, b.body.Shape.materialAt(point.OnB, point.Normal.Neg()))
		} else {
			point.Surface = w.rules.surface(ofA, materialNear(w.ground.Pixels, point.OnB, point.Normal.Neg()))
		}
		if w.hasMover(m) {
			w.moverSurface(point, a, b)
		}
	}
}

// surface mixes two materials.
func (r *Rules) surface(a, b store.Material) contact.Surface {
	ofA, ofB := &r.Matter[a], &r.Matter[b]
	s := contact.Surface{MaterialA: a, MaterialB: b, Friction: ofA.Friction, Bounce: floats.Max(ofA.Bounce, ofB.Bounce), Speed: ofA.SurfaceSpeed + ofB.SurfaceSpeed}
	if ofA.Friction != ofB.Friction {
		s.Friction = math.Sqrt(ofA.Friction * ofB.Friction)
	}
	return s
}
