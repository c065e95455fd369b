package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/joint"
)

// A pin's friction has too short a lever to stop a long pendulum within an hour. So the air takes danglingDrag
// of the speed of what hangs, in each step, but with no more than heaviestDrag of its weight, which a fast swing hardly feels.
const danglingDrag, heaviestDrag = 0.003, 0.006

// slowDanglers applies that drag to the solver's bodies, going by the joints' forces in the last step.
func (w *World) slowDanglers() {
	for i := range w.jointSims {
		s := &w.jointSims[i]
		if j := w.joints.At(s.slot); (j.Kind == joint.Hinge || j.Kind == joint.Link) && j.MotorMax == 0 {
			w.slowIfHanging(s.simB, j.Force, w.sims[s.simA].frame.Apply(j.Anchors[0].Point))
			w.slowIfHanging(s.simA, j.Force.Neg(), w.sims[s.simB].frame.Apply(j.Anchors[1].Point))
		}
	}
}

// slowHooks does as much for a body that hangs by a contact. Only a hook is pushed away from its own centre.
func (w *World) slowHooks(m *manifold, c *Contact) {
	if lever := c.Point.Sub(w.solver.Bodies[m.simA].Position).Dot(c.Normal); lever > 0 {
		w.slowHook(m.simA, c.Normal, c.Point, float64(lever*m.impulse))
	} else if lever := w.solver.Bodies[m.simB].Position.Sub(c.Point).Dot(c.Normal); lever > 0 && m.simB != theMap {
		w.slowHook(m.simB, c.Normal.Neg(), c.Point, float64(lever*m.impulse))
	}
}

// slowHook takes the torque with which the contact resists each radian of a turn. The solver keeps a contact's levers
// through a slow step, so that torque comes half a step late, which would keep a swing going. This gives it early by as much.
func (w *World) slowHook(sim int32, pull, from collide.Vec, stiffness float64) {
	if w.slowIfHanging(sim, pull, from) {
		b := &w.solver.Bodies[sim]
		b.Spin -= min(max(float64(stiffness*b.InvInertia*b.Turn), min(b.Spin, 0)), max(b.Spin, 0))
	}
}

// slowIfHanging reports whether a body hangs from a point that pulls it.
func (w *World) slowIfHanging(sim int32, pull, from collide.Vec) bool {
	if s := &w.sims[sim]; !s.isDynamic() || s.body.acceleration != (collide.Vec{}) { // what is being pulled has no rest to come to
		return false
	}
	b, gravity := &w.solver.Bodies[sim], w.gravityOn(w.sims[sim].body)
	hangs := pull.Dot(gravity) < 0 && from.Sub(b.Position).Dot(gravity) < 0
	if speed := geom.Length(b.Velocity); hangs && speed > 0 {
		b.Velocity = b.Velocity.Scale(1 - min(danglingDrag, heaviestDrag*geom.Length(gravity)/speed))
	}
	return hangs
}
