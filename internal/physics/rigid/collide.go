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
	w.broad.prepare(len(w.awake))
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
	body, plain := w.sims[self].body, w.sims[self].plain
	if !body.Kinematic && !body.IsMover() {
		w.collideWithMap(self, hint)
	}
	w.sims[self].paired = true
	if !plain {
		w.findJointsOf(self)
	}
	w.near = w.broad.appendNeighbours(w.near[:0], slot)
	for _, slot := range w.near {
		a, b := self, w.simOf[slot] // which is the map's, if it has none yet
		if w.sims[b].paired {
			continue
		}
		sleeps := false
		if !plain || !w.sims[b].plain {
			other := w.bodies.At(slot)
			if !w.meets(body, other) {
				continue
			}
			b, sleeps = w.simFor(slot), other.Asleep() && !other.Kinematic
		}
		if w.sims[b].isSmaller(&w.sims[a]) {
			a, b = b, a
		}
		if w.collideBodies(a, b, hint) && sleeps {
			w.touched = append(w.touched, slot)
		}
	}
}

// isSmaller picks the body of a pair that is A, whose cells are visited first.
func (s *bodySim) isSmaller(o *bodySim) bool {
	if s.radius != o.radius {
		return s.radius < o.radius
	}
	return s.id < o.id
}

// collideWithMap adds a bodySim's manifold with the map, if any ground is near.
func (w *World) collideWithMap(sim int32, hint *int) {
	a := &w.sims[sim]
	near := geom.Grow(a.bounds, w.fall)
	firm, powder := w.ground.Firm.Digest(near), uint64(0)
	if w.ground.Powder != nil {
		powder = w.ground.Powder.Digest(near)
	}
	if firm == 0 && powder == 0 {
		return
	}
	outlines, reusable := mix.In(a.digest, firm)|1, uint64(0)
	if isSlow(a.velocity, a.spin, a.radius) {
		if reusable = outlines; powder != 0 {
			reusable = mix.In(outlines, powder) | 1
		}
	}
	m, previous := w.inheritManifold(a.id, 0, a.placed, hint)
	if m.simA, m.simB = sim, theMap; !w.reusePoints(m, previous, reusable, a.radius, &a.pose) {
		w.pair.Velocity, w.pair.Spin = a.velocity, a.spin
		w.renewPoints(m, previous, reusable, outlines, &a.pose)
	}
}

// collideBodies adds the manifold of two bodySims, and reports whether it binds them.
func (w *World) collideBodies(simA, simB int32, hint *int) bool {
	a, b := &w.sims[simA], &w.sims[simB]
	outlines, reusable := mix.In(a.digest, b.digest)|1, uint64(0)
	if w.areFarApart(a, b) { // which is as quick to see again
		m := w.found.next(a.id, b.id)
		*m = manifold{}
		m.A, m.B, m.first, m.simA, m.simB, m.vetted = a.id, b.id, int32(len(w.found.points)), simA, simB, outlines
		return false
	}
	apart := a.pose.Origin.Sub(b.pose.Origin)
	velocity, spin := a.velocity.Sub(b.velocity.Add(geom.Turning(b.spin, apart))), a.spin-b.spin
	if isSlow(velocity, spin, a.radius) {
		reusable = outlines
	}
	pose := a.pose.In(&b.pose)
	m, previous := w.inheritManifold(a.id, b.id, a.placed || b.placed, hint)
	if m.simA, m.simB = simA, simB; !w.reusePoints(m, previous, reusable, a.radius, &pose) {
		w.pair.Velocity, w.pair.Spin = b.pose.Unrotate(velocity), spin
		w.renewPoints(m, previous, reusable, outlines, &pose)
	}
	return m.binds()
}

func isSlow(velocity collide.Vec, spin, radius float64) bool {
	slack := reuseSpeed - float64(math.Abs(spin)*radius)
	return slack > 0 && velocity.Dot(velocity) < float64(slack*slack)
}

// inheritManifold adds a pair's manifold as the last step left it, or a new one if either has
// been placed since. It returns the points that it had, and has yet to be given any.
func (w *World) inheritManifold(a, b ID, placed bool, hint *int) (m *manifold, previous []contact.Point) {
	m = w.found.next(a, b)
	if old := w.manifolds.find(w.found.last, hint); old != nil && old.A == a && !placed {
		*m, previous = *old, w.manifolds.pointsOf(old)
	} else {
		*m = manifold{}
		m.A, m.B = a, b
	}
	m.first = int32(len(w.found.points))
	return m, previous
}

// reusePoints gives a manifold its previous points, if they still hold.
func (w *World) reusePoints(m *manifold, previous []contact.Point, reusable uint64, radius float64, pose *geom.Pose) bool {
	if reusable == 0 || reusable != m.reusable || !(geom.Travel(radius, &m.pose, pose) < reuseTravel) {
		return false
	}
	w.found.points = append(w.found.points, previous...)
	return true
}

// renewPoints finds a manifold's points afresh. w.pair has A's motion.
func (w *World) renewPoints(m *manifold, previous []contact.Point, reusable, outlines uint64, pose *geom.Pose) {
	a, b, p := &w.sims[m.simA], &w.sims[m.simB], &w.pair
	if m.vetted != outlines && m.vetted != 0 || reusable == 0 && b.body != nil {
		m.retry()
	}
	m.pose.Origin, m.pose.Axis, m.reusable = pose.Origin, pose.Axis, reusable
	p.Pose.Origin, p.Pose.Axis = pose.Origin.Add(b.center).Sub(pose.Rotate(a.center)), pose.Axis
	p.A, p.Previous, p.Depenetration, p.Unvetted = a.figure, previous, m.depenetration, m.vetted != outlines
	w.findPoints(m, a, b)
	m.vetted = outlines
}

// areFarApart reports whether the circles round two bodies will not meet in this step.
func (w *World) areFarApart(a, b *bodySim) bool {
	velocity := a.velocity.Sub(b.velocity)
	reach := a.radius + b.radius + margin + w.fall + math.Abs(velocity.X) + math.Abs(velocity.Y)
	return geom.DistanceSquared(a.pose.Origin, b.pose.Origin) > float64(reach*reach)
}

// findPoints runs the narrow phase on w.pair, which has A and its motion.
func (w *World) findPoints(m *manifold, a, b *bodySim) {
	p := &w.pair
	p.B, p.Powder, p.Margin, p.LookAhead, p.Up = w.ground.Firm, nil, margin+w.fall, lookAhead, b.pose.Unrotate(w.up)
	if p.Bars = nil; b.body == nil {
		p.Bars = w.rockBars
	}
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
