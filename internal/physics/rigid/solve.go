package rigid

import (
	"cmp"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A Contact is a place where two things pushed each other in the latest step.
type Contact struct {
	A, B                 ID
	Point, Normal        collide.Vec // the normal points from B to A
	Impulse, Speed       float64
	MaterialA, MaterialB store.Material
	Began                bool
}

// Contacts returns those of the latest step, pair by pair. They must not be written.
func (s *State) Contacts() []Contact { return s.contacts }

// Solve finds each body's move and its new velocity, and records the contacts.
func (w *World) Solve() {
	s := &w.solver
	w.addJoints()
	w.addStances()
	list := w.manifolds.list
	for i := range list {
		m := &list[i]
		m.joint, m.met = noJoint, false
		if m.count > 0 {
			a, b := &w.sims[m.simA], &w.sims[m.simB]
			ofA, ofB := solver.Frame{Axis: a.pose.Axis, Center: a.center}, solver.Frame{Axis: b.pose.Axis, Center: b.center}
			s.AddPair(solver.Link{A: m.simA, B: m.simB, Load: m.load}, ofA, ofB, w.manifolds.pointsOf(m)).Peak = m.peak
		}
		if m.depenetration.Active {
			w.addDepenetration(m)
		} else if m.impulse > 0 && m.count > 0 && s.Bodies[m.simA].Radius+s.Bodies[m.simB].Radius > 0 {
			w.addRollingResistance(m)
		}
	}
	s.Step()

	w.recordJoints()
	w.contacts = slices.Grow(w.contacts[:0], len(s.Contacts))
	pair, first := 0, int32(0)
	for i := range list {
		m := &list[i]
		if m.count == 0 {
			m.impulse, m.load, m.peak = 0, solver.Load{}, 0
		} else {
			w.recordContacts(m, &s.Pairs[pair], s.Contacts[first:first+m.count])
			pair, first = pair+1, first+m.count
		}
		if m.rowImpulses = [len(m.rowImpulses)]float64{}; m.joint != noJoint {
			for k, row := range s.RowsOf(&s.Joints[m.joint]) {
				m.rowImpulses[k] = row.Impulse
			}
		}
		if m.depenetration.Active {
			w.followDepenetration(m)
		}
	}
	w.recordStances()
	w.manifolds.compactPoints(len(s.Contacts), &w.sparePoints)
}

// recordContacts keeps a manifold's impulses for the next step, and reports those that pushed.
// w.contacts must have room for them.
func (w *World) recordContacts(m *manifold, pair *solver.Pair, solved []solver.Contact) {
	const rounding = 1e-12
	a, b, points := &w.sims[m.simA], &w.sims[m.simB], w.manifolds.pointsOf(m)[:len(solved)]
	movedA, movedB := &w.solver.Bodies[m.simA], &w.solver.Bodies[m.simB]
	room, pushed, impulse, strained := w.contacts[len(w.contacts):][:len(solved)], 0, 0.0, pair.Wedged
	for i := range solved {
		c, p := &solved[i], &points[i]
		p.NormalImpulse, p.TangentImpulse = c.NormalImpulse, c.TangentImpulse
		if c.Total <= rounding {
			continue
		}

		// It is filled in place, as the copy of a struct that has just been written stalls.
		touch := &room[pushed]
		touch.A, touch.B, touch.Normal, touch.Began = m.A, m.B, c.Normal, m.impulse == 0
		touch.Impulse, touch.Speed, touch.MaterialA, touch.MaterialB = c.Total, max(c.Speed, 0), p.MaterialA, p.MaterialB

		// The vertex is where they touch. The point on the edge is only under it, until the gap has closed.
		if p.EdgeOfA {
			touch.Point = b.frame.Apply(p.OnB).Add(movedB.Delta)
		} else {
			touch.Point = a.frame.Apply(p.OnA).Add(movedA.Delta)
		}
		pushed, impulse, strained = pushed+1, impulse+c.Total, strained || p.Separation+p.Allowance < -crushingDepth
	}
	m.impulse, m.load, m.peak = impulse, pair.Load, pair.Peak
	if pushed == 0 {
		return
	}
	a.supported, b.supported = true, true
	if w.hasMover(m) {
		for _, touch := range room[:pushed] {
			w.recordMoverContact(m, touch)
		}
	} else {
		w.contacts = w.contacts[:len(w.contacts)+pushed]
	}
	for i := 0; strained && i < len(solved); i++ {
		if solved[i].Total > rounding {
			w.judgeOverlap(m, pair, &solved[i], &points[i])
		}
	}
}

// What is crushingDepth in, and is not on its way out, has no room.
const crushingDepth, leastOpening = 1, 0.02

func (w *World) judgeOverlap(m *manifold, pair *solver.Pair, c *solver.Contact, p *contact.Point) {
	crushed := p.Separation+p.Allowance < -crushingDepth
	switch {
	case !crushed && !pair.Wedged || w.solver.Opening(pair, c) >= leastOpening:
	case crushed:
		w.markCrushed(m)
	default: // an overlap that cannot be undone should strain nothing
		p.Allowance = min(max(-p.Separation, 0), 1)
	}
}

// markCrushed blames the lighter of a pair.
func (w *World) markCrushed(m *manifold) {
	if w.solver.Bodies[m.simA].InvMass >= w.solver.Bodies[m.simB].InvMass {
		w.sims[m.simA].crushed = true
	} else {
		w.sims[m.simB].crushed = true
	}
}

// addRollingResistance opposes the turning of a disc on something, with a torque that follows the load.
func (w *World) addRollingResistance(m *manifold) {
	radius := cmp.Or(w.solver.Bodies[m.simA].Radius, w.solver.Bodies[m.simB].Radius) // of two discs, A is the smaller
	p := &w.manifolds.pointsOf(m)[0]
	if rolling := max(w.rules.Matter[p.MaterialA].Rolling, w.rules.Matter[p.MaterialB].Rolling); rolling > 0 {
		w.addRows(m, solver.Row{Law: solver.Motor, LeverA: 1, LeverB: 1, Max: float64(rolling * radius * m.impulse)})
	}
}

// addRows gives a manifold constraints other than its contacts.
func (w *World) addRows(m *manifold, rows ...solver.Row) {
	m.joint = int32(len(w.solver.Joints))
	w.solver.AddJoint(solver.Link{A: m.simA, B: m.simB}).Weak = true
	for i, row := range rows {
		row.Impulse = m.rowImpulses[i]
		w.solver.AddRow(row)
	}
}
