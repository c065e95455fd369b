package joint

import (
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A slider locks the angle and the way across its axis, and leaves the travel along that free.
func (j *Sim) addSlider(s *solver.Solver, added *solver.Joint) {
	added.Stiff = true
	j.addFreedom(s)
	j.addLock(s, lockAcross)
	j.addLock(s, lockAngle)
	if sum := s.Bodies[added.A].InvMass + s.Bodies[added.B].InvMass; sum > 0 {
		j.mass = 1 / sum // as neither turns
	}
}

func (j *Sim) prepareSlider(a, b *solver.Body, rows []solver.Row) {
	p, axis := j.anchors(a, b), a.Turned(j.Axis)
	along, across, angle := p.along(axis), p.along(geom.Perpendicular(axis)), j.angle(a, b)
	for i := range rows {
		switch j.roles[i] {
		case lockAcross:
			across.drive(&rows[i], 0)
		case lockAngle:
			angle.drive(&rows[i], 0)
		default:
			j.prepareFreedom(a, b, &rows[i], j.roles[i], &along, 0)
		}
	}
}
