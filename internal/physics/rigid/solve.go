package rigid

import (
	"cmp"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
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
	for i := range w.manifolds.list {
		m := &w.manifolds.list[i]
		if m.count > 0 {
			w.addContacts(m)
		}
		m.joint = noJoint
		if m.depenetration.Active {
			w.addDepenetration(m)
		} else if m.impulse > 0 && m.count > 0 && s.Bodies[m.simA].Radius+s.Bodies[m.simB].Radius > 0 {
			w.addRollingResistance(m)
		}
	}
	s.Step()

	w.recordJoints()
	w.contacts = w.contacts[:0]
	pairs, solved := s.Pairs, s.Contacts
	for i := range w.manifolds.list {
		m := &w.manifolds.list[i]
		if m.count == 0 {
			m.impulse, m.load, m.peak = 0, solver.Load{}, 0
		} else {
			w.recordContacts(m, &pairs[0], solved[:m.count])
			pairs, solved = pairs[1:], solved[m.count:]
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
}

func (w *World) addContacts(m *manifold) {
	a, b := &w.sims[m.simA], &w.sims[m.simB]
	w.solver.AddPair(solver.Link{A: m.simA, B: m.simB, Load: m.load}).Peak = m.peak
	points := w.manifolds.pointsOf(m)
	for j := range points {
		p := &points[j]
		c := w.solver.AddContact(&solver.Geometry{
			ArmA: a.pose.Rotate(p.OnA.Sub(a.center)), ArmB: b.pose.Rotate(p.OnB.Sub(b.center)),
			Normal: b.pose.Rotate(p.Normal), EdgeOfA: p.EdgeOfA, Allowance: p.Allowance,
		})
		c.Friction, c.Bounce, c.SurfaceSpeed, c.NormalImpulse, c.TangentImpulse = p.Friction, p.Bounce, p.Speed, p.NormalImpulse, p.TangentImpulse
	}
}

// recordContacts keeps a manifold's impulses for the next step, and reports those that pushed.
func (w *World) recordContacts(m *manifold, pair *solver.Pair, solved []solver.Contact) {
	const (
		rounding = 1e-12

		// What is this far in, and is not on its way out, has no room.
		crushingDepth, leastOpening = 1, 0.02
	)
	a, b, points, began := &w.sims[m.simA], &w.sims[m.simB], w.manifolds.pointsOf(m), m.impulse == 0
	m.impulse, m.load, m.peak = 0, pair.Load, pair.Peak
	for i := range solved {
		c, p := &solved[i], &points[i]
		p.NormalImpulse, p.TangentImpulse = c.NormalImpulse, c.TangentImpulse
		if c.Total <= rounding {
			continue
		}
		m.impulse += c.Total
		a.supported, b.supported = true, true

		// The vertex is where they touch. The point on the edge is only under it, until the gap has closed.
		at := a.frame.Apply(p.OnA).Add(w.solver.Bodies[m.simA].Delta)
		if p.EdgeOfA {
			at = b.frame.Apply(p.OnB).Add(w.solver.Bodies[m.simB].Delta)
		}
		// It is filled in place, as the copy of a struct that has just been written stalls.
		w.contacts = append(w.contacts, Contact{})
		touch := &w.contacts[len(w.contacts)-1]
		touch.A, touch.B, touch.Point, touch.Normal, touch.Began = m.A, m.B, at, c.Normal, began
		touch.Impulse, touch.Speed, touch.MaterialA, touch.MaterialB = c.Total, max(c.Speed, 0), p.MaterialA, p.MaterialB
		if w.hasMover(m) {
			w.contacts = w.contacts[:len(w.contacts)-1]
			w.recordMoverContact(m, *touch)
		}
		crushed := p.Separation+p.Allowance < -crushingDepth
		if !crushed && !pair.Wedged || w.solver.Opening(pair, c) >= leastOpening {
			continue
		}
		if crushed {
			w.markCrushed(m)
		} else { // an overlap that cannot be undone should strain nothing
			p.Allowance = min(max(-p.Separation, 0), 1)
		}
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
