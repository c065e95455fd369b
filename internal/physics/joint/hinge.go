package joint

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// bearingFriction is that of a pin with a radius of half a pixel, and a coefficient of 0.06.
// With none, a limb that dangles would swing for ever.
const bearingFriction = 0.03

// A hinge pins the anchors together, and leaves the angle free.
func (j *Sim) addHinge(s *solver.Solver, added *solver.Joint) {
	j.pin(added)
	if j.Period > 0 {
		j.mass = j.inertiaAboutPin(&s.Bodies[added.A], &s.Bodies[added.B])
	} else if j.MotorMax == 0 {
		added.Friction = bearingFriction
	}
	j.addFreedom(s)
}

// inertiaAboutPin returns what a torque between the two has to turn.
func (j *Sim) inertiaAboutPin(a, b *solver.Body) float64 {
	inverse := func(body *solver.Body, arm collide.Vec) float64 {
		if body.InvInertia == 0 {
			return 0
		}
		return 1 / (1/body.InvInertia + arm.Dot(arm)/body.InvMass)
	}
	if sum := inverse(a, j.ArmA) + inverse(b, j.ArmB); sum > 0 {
		return 1 / sum
	}
	return 0
}

func (j *Sim) prepareHinge(a, b *solver.Body, rows []solver.Row) {
	angle := j.angle(a, b)
	for i := range rows {
		j.prepareFreedom(a, b, &rows[i], j.roles[i], &angle, 0)
	}
}
