package joint

import (
	"cmp"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A wheel is a slider whose angle is free too. Its motor acts on that angle, and its spring and
// limits on the travel. The spring carries the heavier body, which is the vehicle.
func (j *Sim) addWheel(s *solver.Solver, added *solver.Joint) {
	a, b := s.Bodies[added.A].InvMass, s.Bodies[added.B].InvMass
	if heavier := min(cmp.Or(a, b), cmp.Or(b, a)); heavier > 0 {
		j.mass = 1 / heavier
	}
	if j.addFreedom(s); j.MotorMax == 0 { // or one that is off the ground would spin for ever
		j.addRow(s, motor, solver.Row{Law: solver.Motor, Max: float64(bearingFriction * added.Force)})
	}
	j.addLock(s, lockAcross)
}

func (j *Sim) prepareWheel(a, b *solver.Body, rows []solver.Row) {
	p, axis := j.anchors(a, b), a.Turned(j.Axis)
	along, across, angle := p.along(axis), p.along(geom.Perpendicular(axis)), j.angle(a, b)
	for i := range rows {
		switch j.roles[i] {
		case lockAcross:
			across.drive(&rows[i], 0)
		case motor:
			angle.drive(&rows[i], 0)
		default:
			j.prepareFreedom(a, b, &rows[i], j.roles[i], &along, 0)
		}
	}
}
