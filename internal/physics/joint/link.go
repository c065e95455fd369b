package joint

import (
	"cmp"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// shortestLink is the length below which a rod or a rope is a hinge, as its direction would be only noise.
const shortestLink = 0.05

// A link acts only on the distance between the anchors. A rod locks that, a rope
// limits it, and a spring leaves it free. A rope with a spring is one that can only pull.
func (j *Sim) addLink(s *solver.Solver, added *solver.Joint) {
	switch {
	case j.Period > 0:
		j.addFreedom(s)
		return
	case j.Length < shortestLink:
		j.addHinge(s, added)
		return
	case j.Rope:
		j.addRow(s, lockAcross, solver.Row{Law: solver.Limit, Max: unlimited})
	default:
		j.addLock(s, lockAcross)
	}
	// Its ends rub as a hinge does, or a rope bridge would take minutes to stop swaying.
	j.addRow(s, motor, solver.Row{Law: solver.Motor, Max: float64(bearingFriction * added.Force)})
}

func (j *Sim) prepareLink(a, b *solver.Body, rows []solver.Row) {
	p := j.anchors(a, b)
	distance := p.along(cmp.Or(p.gap.Unit(), collide.Vec{Y: 1}))
	for i := range rows {
		switch r := &rows[i]; {
		case j.roles[i] == motor:
			angle := j.angle(a, b)
			angle.drive(r, 0)
		case j.roles[i] == lockAcross && j.Rope:
			distance.limitAbove(r, j.Length)
		case j.roles[i] == spring && j.Rope && distance.value < j.Length:
			distance.drive(r, j.Length)
			r.Stiffness, r.Damping = 0, 0
		default:
			j.prepareFreedom(a, b, r, j.roles[i], &distance, j.Length)
		}
	}
}
