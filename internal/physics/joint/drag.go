package joint

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A drag is a spring on each axis that pulls B's anchor to A's, each with a limited force.
func (j *Sim) addDrag(s *solver.Solver, added *solver.Joint) {
	added.Weak = true
	if inverse := s.Bodies[added.B].InvMass; inverse > 0 {
		j.mass = 1 / inverse
	}
	j.addRow(s, spring, solver.Row{Law: solver.Spring, Max: j.MotorMax})
	j.addRow(s, lockAcross, solver.Row{Law: solver.Spring, Max: j.MotorMax})
}

func (j *Sim) prepareDrag(a, b *solver.Body, rows []solver.Row) {
	p := j.anchors(a, b)
	for i, axis := range [...]collide.Vec{{X: 1}, {Y: 1}} {
		along := p.along(axis)
		along.drive(&rows[i], 0)
		j.tune(&rows[i], j.mass)
	}
}
