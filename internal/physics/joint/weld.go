package joint

import "github.com/crater2d/crater/internal/physics/solver"

// A weld is a hinge whose angle is locked, unless it has a spring. Sequential
// impulses would let a row of welds droop, so it is solved directly.
func (j *Sim) addWeld(s *solver.Solver, added *solver.Joint) {
	if j.addHinge(s, added); j.Period == 0 {
		added.Stiff = true
		j.addLock(s, lockAngle)
	}
}
