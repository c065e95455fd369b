package joint

import (
	"cmp"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A link acts only on the distance between the anchors. A rod locks that, a rope
// limits it, and a spring leaves it free. A rope with a spring is one that can only pull.
func (j *Sim) addLink(s *solver.Solver) {
	switch {
	case j.Period > 0:
		j.addFreedom(s)
	case j.Rope:
		j.addRow(s, lockAcross, solver.Row{Law: solver.Limit, Max: unlimited})
	default:
		j.addLock(s, lockAcross)
	}
}

func (j *Sim) prepareLink(a, b *solver.Body, rows []solver.Row) {
	p := j.anchors(a, b)
	distance := p.along(cmp.Or(p.gap.Unit(), collide.Vec{Y: 1}))
	for i := range rows {
		switch r := &rows[i]; {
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
