package rigid

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A sweep is two bodySims that might pass through each other in this step.
type sweep struct {
	a, b     int32
	depth    float64 // how far into each other they may go
	touching bool    // they have already gone some way in
	sunk     bool    // and further than their contacts allow
	hits     int
	verified int // the round in which their moves were last found clear
}

// safeTravel is the most that a pair may move without being swept.
const safeTravel = margin + contact.SweepDepth - reuseTravel

// Sweep is continuous collision detection. It shortens the moves that
// the contacts did not foresee, to end where the two touch. Their velocities
// stay, and the next step's contacts deal with the impact.
//
// A body that is stopped may be run into from behind, so it repeats until every
// move is clear.
func (w *World) Sweep() {
	const mostRounds = 12 // after which a move that is not clear is cancelled
	if w.listSweeps(); len(w.sweeps) > 0 && len(w.jointSims) > 0 {
		w.linkAssemblies()
	}
	coming := w.clearSweepsThatMiss()
	for round, again := 1, true; again; round++ {
		again = false
		for i := range w.sweeps {
			s := &w.sweeps[i]
			if len(coming) > 2 && int(coming[0]) == i {
				next, later := &w.sweeps[coming[1]], &w.sweeps[coming[2]]
				w.prefetch(next.a, later.a)
				w.prefetch(next.b, later.b)
				coming = coming[1:]
			}
			if s.verified > max(w.sims[s.a].shortened, w.sims[s.b].shortened) {
				continue
			}
			time := w.timeOfImpact(s)
			if time == 1 {
				s.verified = round
				continue
			}
			if round > mostRounds {
				time = 0
			}
			if s.hits == 0 && s.touching && time < jammed {
				w.holdIfWhirling(s.a)
				w.holdIfWhirling(s.b)
			}
			if again = w.shorten(s, time, round) || again; s.sunk && s.hits == 1 && time < jammed {
				w.brake(s.a, s.b)
				w.brake(s.b, s.a)
			}
		}
	}
}

// clearSweepsThatMiss verifies for the first round the pairs whose outlines need not be read, and returns the places of the rest.
func (w *World) clearSweepsThatMiss() []int32 {
	rest := w.near[:0]
	for i := range w.sweeps {
		if s := &w.sweeps[i]; w.mayHit(s) {
			rest = append(rest, int32(i))
		} else {
			s.verified = 1
		}
	}
	w.near = rest
	return rest
}

// jammed is the fraction of a move below which a pair that has sunk in is making no headway.
const jammed = 0.1

// brake halves the speeds of a body that is jammed, and of all that is joined to it. The solver's path is a curve,
// and a sweep follows its chord. At a high spin that leads into the wall, a little further at every step.
func (w *World) brake(first, obstacle int32) {
	if w.isFarLighter(obstacle, first) {
		return
	}
	for i := first; w.solver.Bodies[i].InvMass > 0; {
		b := &w.solver.Bodies[i]
		b.Velocity, b.Spin = b.Velocity.Scale(0.5), float64(b.Spin*0.5)
		if i = w.sims[i].next; i == first {
			break
		}
	}
}

// holdIfWhirling keeps a jammed body from turning in its next step. What meets its tip would spin it up
// at each step, along a path that a sweep cannot follow, and the two would hang in the air.
func (w *World) holdIfWhirling(sim int32) {
	const whirling = 0.2 // radians a step
	if b := &w.solver.Bodies[sim]; math.Abs(b.Turn) > whirling && b.InvInertia > 0 && b.Radius == 0 {
		b.Spin, w.sims[sim].body.held = 0, true
	}
}

// isFarLighter tells a pebble from a cliff, which it should not check.
func (w *World) isFarLighter(pebble, cliff int32) bool {
	const times = 8
	return w.solver.Bodies[pebble].InvMass > times*w.solver.Bodies[cliff].InvMass
}

// listSweeps lists the pairs of the manifolds, and those of the bodies that the
// solver has sent beyond their bounds in the broad phase.
func (w *World) listSweeps() {
	w.sweeps = w.sweeps[:0]
	w.touched = w.touched[:0]
	anyFast := false
	for i := 1; i < len(w.sims); i++ {
		m, moved := &w.sims[i], &w.solver.Bodies[i]
		if slack := safeTravel/2 - float64(math.Abs(moved.Turn)*m.radius); slack > 0 && moved.Delta.Dot(moved.Delta) <= float64(slack*slack) {
			continue
		}
		m.fast, anyFast = true, true
		if swept := geom.Stretch(m.body.boundsTurning(moved.Turn), moved.Delta); !m.bounds.ContainsBox(geom.Grow(swept, -contact.SweepDepth)) {
			m.bounds = m.bounds.Union(swept)
			w.broad.set(SlotOf(m.body.ID), m.bounds)
			w.touched = append(w.touched, int32(i))
		}
	}
	if !anyFast {
		return
	}
	room.Reserve(&w.sweeps, len(w.manifolds.list))
	for i := range w.manifolds.list {
		m := &w.manifolds.list[i]
		if !w.sims[m.simA].fast && !w.sims[m.simB].fast || m.depenetration.Buried {
			continue
		}
		w.sweeps = append(w.sweeps, sweep{})
		s := &w.sweeps[len(w.sweeps)-1]
		s.a, s.b, s.depth = m.simA, m.simB, contact.SweepDepth
		for k, points := 0, w.manifolds.pointsOf(m); k < len(points); k++ {
			p := &points[k]
			s.depth, s.sunk = floats.Max(s.depth, contact.Creep-p.Separation), s.sunk || p.Separation+p.Allowance < -contact.SweepDepth/2
			s.touching = s.touching || p.Separation < -contact.SweepDepth/2
		}
	}
	for _, i := range w.touched {
		w.listNewNeighbours(i)
	}
}

func (w *World) listNewNeighbours(self int32) {
	body := w.sims[self].body
	hint := 0
	hasManifold := func(other ID) bool {
		_, found := w.manifolds.find(keyOf(body.ID, other), &hint)
		return found
	}
	if !body.Kinematic && !body.IsMover() && !hasManifold(0) {
		w.sweeps = append(w.sweeps, sweep{a: self, b: theMap, depth: contact.SweepDepth})
	}
	for _, slot := range w.broad.overlapping(w.sims[self].bounds) {
		other := w.bodies.At(slot)
		if other.ID == body.ID || hasManifold(other.ID) || !w.meets(body, other) {
			continue
		}
		s := sweep{a: self, b: w.simFor(slot), depth: contact.SweepDepth}
		if len(w.solver.Bodies) < len(w.sims) {
			w.solver.Bodies = append(w.solver.Bodies, solver.Body{}) // it sleeps
		}
		if w.sims[s.b].isSmaller(&w.sims[s.a]) {
			s.a, s.b = s.b, s.a
		}
		w.sweeps = append(w.sweeps, s)
	}
}

// mayHit reports whether a pair moves far enough, and comes near enough, to be swept. It leaves it in w.sweep.
func (w *World) mayHit(s *sweep) bool {
	a, b, p := &w.sims[s.a], &w.sims[s.b], &w.sweep
	w.setMotion(&p.MotionA, s.a)
	w.setMotion(&p.MotionB, s.b)
	p.A, p.CenterB, p.Depth = a.figure, b.center, s.depth
	return (s.b == theMap || !p.Misses(b.radius)) && p.Travel() > safeTravel
}

func (w *World) setMotion(m *contact.Motion, sim int32) {
	const balanced = 0.01
	s, moved := &w.sims[sim], &w.solver.Bodies[sim]
	m.Start.Origin, m.Start.Axis, m.Delta, m.Turn = s.pose.Origin, s.pose.Axis, moved.Delta, moved.Turn
	if moved.Radius > 0 && s.radius-moved.Radius < balanced { // the turn of a wheel moves none of its outline
		m.Turn = 0
	}
}

func (w *World) timeOfImpact(s *sweep) float64 {
	if !w.mayHit(s) {
		return 1
	}
	if w.sweep.B = w.ground.Firm; s.b != theMap {
		w.sweep.B = w.sims[s.b].figure
	}
	time := w.finder.TimeOfImpact(&w.sweep)
	if s.b == theMap && w.ground.Powder != nil {
		w.sweep.B = w.ground.Powder
		time = min(time, w.finder.TimeOfImpact(&w.sweep))
	}
	return time
}

// shorten cuts a pair's moves short for an impact at a time, and reports whether that changed any.
func (w *World) shorten(s *sweep, time float64, round int) bool {
	const rounding = 1e-9
	s.hits++
	light, heavy := s.a, s.b
	if w.solver.Bodies[light].InvMass < w.solver.Bodies[heavy].InvMass {
		light, heavy = heavy, light
	}
	longer, shorter := light, heavy
	if w.sims[longer].fraction < w.sims[shorter].fraction {
		longer, shorter = shorter, longer
	}
	level := w.sims[shorter].fraction / w.sims[longer].fraction
	switch {
	case w.root(light) == w.root(heavy):
		return w.scaleMove(light, time, round)
	case time == 0 || w.solver.Bodies[heavy].InvMass == 0:
	case level < 1-rounding:
		// One was stopped by something else, and the other runs into it. Their paths
		// were in step before, so it need lose no more of its own than the first did.
		if s.hits == 1 {
			level = max(level, time)
		}
		return w.scaleMove(longer, level, round)
	case s.hits == 1 && w.isFarLighter(light, heavy):
		return w.scaleMove(light, time, round)
	}
	changed := w.scaleMove(light, time, round)
	return w.scaleMove(heavy, time, round) || changed
}

// scaleMove cuts short the move of a body and of all that is joined to it, or the joints would be torn open.
func (w *World) scaleMove(i int32, time float64, round int) (changed bool) {
	if w.solver.Bodies[i].InvMass == 0 || w.sims[i].fraction == 0 {
		return false
	}
	w.scaleOwnMove(i, time, round)
	for next := w.sims[i].next; next != i; next = w.sims[next].next {
		w.scaleOwnMove(next, time, round)
	}
	return true
}

func (w *World) scaleOwnMove(i int32, time float64, round int) {
	b, m := &w.solver.Bodies[i], &w.sims[i]
	// It keeps only the speed that gravity gave it on the way that it went, or a
	// bouncing body would gain height.
	if unearned := 2 * b.Acceleration.Dot(b.Delta) * (1 - time); unearned > 0 {
		if square := b.Velocity.Dot(b.Velocity); square > unearned {
			b.Velocity = b.Velocity.Scale(math.Sqrt(1 - unearned/square))
		}
	}
	b.Delta, b.Turn = b.Delta.Scale(time), float64(b.Turn*time)
	m.shortened, m.fraction = round, float64(m.fraction*time)
}
