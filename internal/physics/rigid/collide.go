package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/base/room"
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

// pairing is the scratch of [World.Collide]. Its numbers are places among the manifolds.
type pairing struct {
	next     int // the likeliest to be met next
	met      int // how many have been
	renewals []renewal
	sleepers []int32 // those of which one body sleeps
}

func (p *pairing) renew(at int, reusable, outlines uint64) {
	room.Reserve(&p.renewals, 1)
	p.renewals = append(p.renewals, renewal{at, reusable, outlines})
}

// Collide begins a step. It brings the manifolds up to date, and lists the bodySims.
//
// It works in waves: the bodies that are awake, then the sleep groups that those touch
// and so wake, and so on.
func (w *World) Collide() {
	identity := geom.Pose{Axis: collide.Vec{X: 1}}
	w.sims = append(w.sims[:0], bodySim{pose: identity, frame: identity})
	if missing := int(w.bodies.Slots()) - len(w.simOf); missing > 0 {
		w.simOf = append(w.simOf, make([]int32, missing)...)
	}
	w.pairing.met = 0
	w.tidyAwake()
	w.broad.prepare(len(w.awake))
	room.Reserve(&w.manifolds.list, w.broad.countPairs()-len(w.manifolds.list))
	for done := 0; done < len(w.awake); {
		wave := w.awake[done:]
		done = len(w.awake)
		w.collideWave(wave)
	}
	if w.pairing.met < len(w.manifolds.list) {
		w.manifolds.keep(func(m *manifold) bool { return m.met })
	}
	w.manifolds.sort(&w.spareManifolds)
}

func (w *World) collideWave(wave []int32) {
	slices.Sort(wave)
	w.manifolds.sort(&w.spareManifolds)
	room.Reserve(&w.sims, len(wave))
	for _, slot := range wave {
		w.simFor(slot)
	}
	p := &w.pairing
	p.next, p.renewals, p.sleepers, w.touched = 0, p.renewals[:0], p.sleepers[:0], w.touched[:0]
	for _, slot := range wave {
		w.findPairsOf(slot)
	}
	w.renewPoints()
	for _, i := range p.sleepers {
		if m := &w.manifolds.list[i]; m.binds() {
			w.touched = append(w.touched, SlotOf(m.A), SlotOf(m.B))
		}
	}
	for _, slot := range w.touched {
		if !w.bodies.At(slot).Kinematic {
			w.Wake(slot)
		}
	}
}

func (w *World) findPairsOf(slot int32) {
	self := w.simOf[slot]
	own := &w.sims[self]
	body, plain := own.body, own.plain
	if own.paired = true; !own.kinematic && !own.isMover {
		w.pairWithMap(self)
	}
	if !plain {
		w.findJointsOf(self)
	}
	for _, slot := range w.broad.neighbours(slot) {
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
			b, sleeps = w.simFor(slot), other.Asleep()
		}
		if w.sims[b].isSmaller(&w.sims[a]) {
			a, b = b, a
		}
		if at := w.pairBodies(a, b); sleeps {
			w.pairing.sleepers = append(w.pairing.sleepers, int32(at))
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

// pairWithMap gives a bodySim a manifold with the map, if any ground is near.
func (w *World) pairWithMap(sim int32) {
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
	at := w.findOrAdd(a.id, 0)
	m := &w.manifolds.list[at]
	if a.placed {
		m.reset(a.id, 0)
	}
	m.simA, m.simB, m.met = sim, theMap, true
	if w.pairing.met++; reusable == 0 || reusable != m.reusable || !(geom.Travel(a.radius, &m.pose, &a.pose) < reuseTravel) {
		w.pairing.renew(at, reusable, outlines)
	}
}

// pairBodies gives two bodySims a manifold, and returns its place.
func (w *World) pairBodies(simA, simB int32) (at int) {
	a, b, p, list := &w.sims[simA], &w.sims[simB], &w.pairing, w.manifolds.list[:w.manifolds.sorted]
	if at = p.next; at < len(list) && list[at].A == a.id && list[at].B == b.id {
		p.next++
	} else {
		at = w.findOrAdd(a.id, b.id)
	}
	m, outlines := &w.manifolds.list[at], mix.In(a.digest, b.digest)|1
	p.met++

	// Two whose circles will not meet in this step need no points.
	apart, closing := a.pose.Origin.Sub(b.pose.Origin), a.velocity.Sub(b.velocity)
	reach := a.radius + b.radius + margin + w.fall + math.Abs(closing.X) + math.Abs(closing.Y)
	if apart.Dot(apart) > float64(reach*reach) {
		m.reset(a.id, b.id)
		m.simA, m.simB, m.met, m.vetted = simA, simB, true, outlines
		return at
	}

	if a.placed || b.placed {
		m.reset(a.id, b.id)
	}
	m.simA, m.simB, m.met = simA, simB, true
	reusable := uint64(0)
	if isSlow(a.velocity.Sub(b.velocity.Add(geom.Turning(b.spin, apart))), a.spin-b.spin, a.radius) {
		// This is geom.Travel from m.pose to a.pose.In(&b.pose), spelt out, as it runs for every pair.
		shift, turn := b.pose.Unrotate(apart).Sub(m.pose.Origin), b.pose.Unrotate(a.pose.Axis).Sub(m.pose.Axis)
		if reusable = outlines; reusable == m.reusable && geom.Length(shift)+float64(geom.Length(turn)*a.radius) < reuseTravel {
			return at
		}
	}
	p.renew(at, reusable, outlines)
	return at
}

func isSlow(velocity collide.Vec, spin, radius float64) bool {
	slack := reuseSpeed - float64(math.Abs(spin)*radius)
	return slack > 0 && velocity.Dot(velocity) < float64(slack*slack)
}

// findOrAdd returns the place of a pair's manifold as the last step left it, or of a new one.
func (w *World) findOrAdd(a, b ID) int {
	ms := &w.manifolds
	at, found := ms.find(keyOf(a, b), &w.pairing.next)
	if !found {
		room.Reserve(&ms.list, 1)
		at, ms.list = len(ms.list), append(ms.list, manifold{})
	}
	if m := &ms.list[at]; m.A != a {
		m.reset(a, b)
	}
	return at
}
