package solver

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

// A Law is what a row does about its error.
type Law uint8

// The laws.
const (
	Lock   Law = iota // keeps the error at 0
	Limit             // keeps it from going below 0
	Spring            // pulls it towards 0, by Stiffness and Damping
	Motor             // ignores it, and keeps the velocity at Speed
)

// A Row is a constraint on one number. That changes at the row's velocity: A's velocity
// less B's along Direction, plus A's spin times LeverA, less B's times LeverB.
type Row struct {
	Law            Law
	Direction      collide.Vec
	LeverA, LeverB float64
	Error          float64

	Stiffness, Damping float64
	Speed              float64

	// Max is the most force that it exerts. Use math.Inf for no limit.
	Max float64

	// Impulse is that of one substep: give that of the last step, to warm start. Total is that of the whole step.
	Impulse, Total float64

	mass float64
}

// MassFor returns the mass that the row moves, or 0 if it can move neither body.
func (r *Row) MassFor(a, b *Body) float64 {
	inverse := float64((a.InvMass+b.InvMass)*r.Direction.Dot(r.Direction)) + float64(a.InvInertia*r.LeverA*r.LeverA) + float64(b.InvInertia*r.LeverB*r.LeverB)
	if inverse > 0 {
		return 1 / inverse
	}
	return 0
}

func (r *Row) velocity(a, b *Body) float64 {
	return a.Velocity.Sub(b.Velocity).Dot(r.Direction) + (float64(a.Spin*r.LeverA) - float64(b.Spin*r.LeverB))
}

func (r *Row) apply(a, b *Body, impulse float64) {
	x, y := float64(impulse*r.Direction.X), float64(impulse*r.Direction.Y)
	a.applyImpulse(x, y, float64(impulse*r.LeverA))
	b.applyImpulse(-x, -y, -float64(impulse*r.LeverB))
}

// bounds returns the least and the greatest impulse of a substep.
func (r *Row) bounds(t *tuning) (low, high float64) {
	high = float64(r.Max * t.substep)
	switch {
	case r.mass == 0: // neither body can move that way
		return 0, 0
	case r.Law == Limit:
		return 0, high
	}
	return -high, high
}

// bias returns what a row that is no spring adds to its velocity before it cancels that,
// and whether it is soft in this pass.
func (r *Row) bias(t *tuning, p pass) (bias float64, soft bool) {
	switch {
	case r.Law == Motor:
		return -r.Speed, false
	case r.Law == Limit && r.Error > 0:
		return float64(r.Error * t.rate), false // the gap may close in this substep, and no more
	case p == relaxing:
		return 0, false
	}
	return floats.Min(floats.Max(float64(r.Error*t.joint.biasRate), -closingSpeed), closingSpeed), true
}

// spring returns the terms of a spring's implicit Euler step: its impulse is −pull − gain × velocity.
func (r *Row) spring(t *tuning, p pass) (pull, gain float64) {
	pull, gain = float64(t.substep*r.Stiffness*r.Error), float64(t.substep*r.Damping)
	if p == withBias { // the error has yet to change in this substep
		gain += float64(t.substep * t.substep * r.Stiffness)
	}
	return pull, gain
}

func (r *Row) solve(a, b *Body, t *tuning, p pass) {
	velocity := r.velocity(a, b)
	var total float64
	if r.Law == Spring && r.mass > 0 {
		pull, gain := r.spring(t, p)
		total = r.Impulse - (r.Impulse+pull+float64(gain*velocity))/(1+gain/r.mass)
	} else if bias, soft := r.bias(t, p); soft {
		total = float64(r.Impulse*t.joint.impulseKept) - float64(r.mass*t.joint.massScale*(velocity+bias))
	} else {
		total = r.Impulse - float64(r.mass*(velocity+bias))
	}
	low, high := r.bounds(t)
	total = floats.Min(floats.Max(total, low), high)
	r.apply(a, b, total-r.Impulse)
	r.Impulse = total
}

// ErrorFor returns the error that a lock or a limit undoes at a speed.
func (s *Solver) ErrorFor(speed float64) float64 { return speed / s.joint.biasRate }

// leverage returns how many times as great as a force the row's own kind of force may have to be. A
// torque's is the square of the bodies' size, which is generous.
func (r *Row) leverage(a, b *Body) float64 {
	if r.Direction != (collide.Vec{}) {
		return 1
	}
	const reach = 16 // for all that the two may hold out at arm's length
	return float64(reach * floats.Max(float64(r.mass*(a.InvMass+b.InvMass)), 1))
}
