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

func (w *World) slowIfHanging(sim int32, pull, from collide.Vec) {
	if s := &w.sims[sim]; !s.isDynamic() || s.body.acceleration != (collide.Vec{}) { // what is being pulled has no rest to come to
		return
	}
	b, gravity := &w.solver.Bodies[sim], w.gravityOn(w.sims[sim].body)
	if speed := geom.Length(b.Velocity); speed > 0 && pull.Dot(gravity) < 0 && from.Sub(b.Position).Dot(gravity) < 0 {
		b.Velocity = b.Velocity.Scale(1 - min(danglingDrag, heaviestDrag*geom.Length(gravity)/speed))
	}
}
