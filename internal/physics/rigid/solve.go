package rigid

import (
	"cmp"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/room"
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
	w.addManifolds()
	s.Step()
	w.recordJoints()
	w.recordManifolds()
	w.recordStances()
	w.manifolds.compactPoints(len(s.Contacts), &w.sparePoints)
}

func (w *World) addManifolds() {
	s, list := &w.solver, w.manifolds.list
	s.Points = w.manifolds.points
	room.Reserve(&s.Pairs, len(list))
	for i := range list {
		m := &list[i]
		m.joint, m.met = noJoint, false
		if m.count > 0 {
			pair := s.AddPair(m.simA, m.simB, m.first, m.count)
			pair.Load, pair.Peak = m.load, m.peak
		}
		if m.depenetration.Active {
			w.addDepenetration(m)
		} else if w.anyMover && m.impulse > 0 && m.count > 0 && w.sims[m.simA].isMover != w.sims[m.simB].isMover {
			w.addSoftTouch(m)
		} else if w.anyDisc && m.impulse > 0 && m.count > 0 && s.Bodies[m.simA].Radius+s.Bodies[m.simB].Radius > 0 {
			w.addRollingResistance(m)
		}
	}
}

// recordManifolds keeps the impulses for the next step, and reports the contacts that pushed.
func (w *World) recordManifolds() {
	s, list, next := &w.solver, w.manifolds.list, 0
	w.contacts = w.contacts[:0]
	room.Reserve(&w.contacts, len(s.Contacts))
	for i := range list {
		m := &list[i]
		if m.count == 0 {
			m.impulse, m.load, m.peak = 0, solver.Load{}, 0
		} else {
			w.recordContacts(m, &s.Pairs[next])
			next++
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
}

// leastPush is the impulse up to which a contact has not pushed, but for rounding.
const leastPush = 1e-12

// recordContacts is recordManifolds for one that has some. w.contacts must have room for them.
func (w *World) recordContacts(m *manifold, pair *solver.Pair) {
	solved, first := w.solver.ContactsOf(pair), len(w.contacts)
	points, touches, pushed := w.manifolds.points[m.first:][:len(solved)], w.contacts[:cap(w.contacts)], first
	impulse, strained := 0.0, pair.Wedged
	for i := range solved {
		c, p := &solved[i], &points[i]
		p.NormalImpulse, p.TangentImpulse = c.NormalImpulse, c.TangentImpulse
		if c.Total <= leastPush {
			continue
		}

		// It is filled in place, as the copy of a struct that has just been written stalls.
		touch := &touches[pushed]
		touch.A, touch.B, touch.Normal, touch.Began = m.A, m.B, c.Normal, m.impulse == 0
		touch.Impulse, touch.Speed, touch.MaterialA, touch.MaterialB = c.Total, positivePart(c.Speed), p.MaterialA, p.MaterialB

		// The vertex is where they touch. The point on the edge is only under it, until the gap has closed.
		sim, vertex := m.simA, &p.OnA
		if p.EdgeOfA {
			sim, vertex = m.simB, &p.OnB
		}
		touch.Point = w.sims[sim].frame.Apply(*vertex).Add(w.solver.Bodies[sim].Delta)
		if pushed, impulse = pushed+1, impulse+c.Total; p.Separation+p.Allowance < -crushingDepth {
			strained = true
		}
	}
	m.impulse, m.load, m.peak = impulse, pair.Load, pair.Peak
	if pushed == first {
		return
	}
	w.sims[m.simA].supported, w.sims[m.simB].supported = true, true
	if w.hasMover(m) {
		for _, touch := range touches[first:pushed] {
			w.recordMoverContact(m, touch)
		}
	} else {
		w.contacts = w.contacts[:pushed]
		w.slowHooks(m, &touches[first])
	}
	if m.simB == theMap && len(solved) > 1 && !m.depenetration.Active {
		w.holdIfBoring(m, pair)
	}
	for i := 0; strained && i < len(solved); i++ {
		if solved[i].Total > leastPush {
			w.judgeOverlap(m, pair, &solved[i], &points[i])
		}
	}
	if pair.Jammed {
		w.yieldToJam(m)
	}
}

// positivePart is max(x, 0), with no branch.
func positivePart(x float64) float64 {
	bits := math.Float64bits(x)
	return math.Float64frombits(bits &^ uint64(int64(bits)>>63))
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
