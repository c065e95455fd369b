package solver

import "github.com/crater2d/crater/internal/base/geom"

// Tension turns a kinked link of a chain straight again, like a spring: its geometric stiffness. Under
// some hundreds of times the link's weight, that spring swings faster than a substep can follow, and the
// chain would fly apart. So for as long as that lasts, the link turns as if it had the inertia for which it
// does not. Its mass is unchanged, and so are the forces.

// steadyTautLinks sets the inertias of the bodies that direct joints hold, for a substep.
func (s *Solver) steadyTautLinks() {
	if len(s.Joints) == 0 || len(s.direct.members) == 0 {
		return
	}
	for i := range s.Joints {
		if j := &s.Joints[i]; j.direct && j.Pinned {
			pull := float64(s.substep * geom.Length(j.Impulse))
			s.Bodies[j.A].tautInertia += float64(pull * geom.Length(j.ArmA))
			s.Bodies[j.B].tautInertia += float64(pull * geom.Length(j.ArmB))
		}
	}
	changed := false
	for _, member := range s.direct.members {
		b := &s.Bodies[member]
		inverse := b.ownInvInertia
		if float64(b.tautInertia*inverse) > 1 {
			inverse = 1 / b.tautInertia
		}
		if inverse < b.InvInertia { // which must bring no energy with it
			b.Spin = float64(b.Spin * (inverse / b.InvInertia))
		}
		b.InvInertia, b.tautInertia, changed = inverse, 0, changed || inverse != b.InvInertia
	}
	if changed && s.batched {
		s.schedule.fillInertias()
	}
}
