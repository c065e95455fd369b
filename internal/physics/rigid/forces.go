package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A Load is what a fluid does to a body in a step.
type Load struct {
	Force  collide.Vec
	Torque float64

	// AddedMass moves with the body, and has no weight.
	AddedMass float64
}

func (w *World) gravityOn(b *Body) collide.Vec { return w.rules.Gravity.Scale(b.GravityScale) }

// ApplyForces gives the solver its bodies. loadOn may be nil.
func (w *World) ApplyForces(loadOn func(*Body) Load) {
	s := &w.solver
	s.Reset()
	room.Resize(&s.Bodies, len(w.sims))
	clear(s.Bodies)
	s.Bodies[theMap].Frame.Axis, w.anyDisc = collide.Vec{X: 1}, false
	for i, sims, bodies := theMap+1, w.sims, s.Bodies; i < len(sims); i++ {
		b, own := sims[i].body, &bodies[i]
		own.Position, own.Velocity, own.Spin = b.Pose.Origin, b.Velocity, b.Spin
		own.Frame.Axis, own.Frame.Center = b.Pose.Axis, sims[i].center
		if own.Radius, own.Kinematic = sims[i].figure.DiscRadius, b.Kinematic; own.Radius > 0 {
			w.anyDisc = true
		}
		if !sims[i].isDynamic() {
			continue
		}
		own.InvMass, own.InvInertia = b.InvMass()
		own.Acceleration, own.AngularAcceleration = w.gravityOn(b).Add(b.acceleration), b.angularAcceleration
		if b.Damping > 0 || b.SpinDamping > 0 {
			own.Velocity, own.Spin = own.Velocity.Scale(1/(1+b.Damping)), own.Spin/(1+b.SpinDamping)
		}
		if loadOn != nil && !b.IsMover() {
			addLoad(own, loadOn(b))
		}
		if b.held {
			own.InvInertia, own.AngularAcceleration, b.held = 0, 0, false
		}
		if b.FixedRotation {
			own.AngularAcceleration = 0
		}
	}
	w.slowDanglers()
}

func addLoad(b *solver.Body, l Load) {
	share := 1 / (1 + float64(l.AddedMass*b.InvMass)) // of the whole mass that is the body's own
	b.InvMass, b.InvInertia = float64(b.InvMass*share), float64(b.InvInertia*share)
	b.Acceleration = b.Acceleration.Scale(share).Add(l.Force.Scale(b.InvMass))
	b.AngularAcceleration = float64(b.AngularAcceleration*share) + float64(l.Torque*b.InvInertia)
}
