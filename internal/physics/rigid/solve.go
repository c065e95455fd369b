package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// solve runs the solver on the step's manifolds.
func (w *World) solve() {
	s := &w.solver
	s.Reset()
	w.braceForImpacts()
	for i := range w.movers {
		s.Bodies = append(s.Bodies, w.solverBody(w.movers[i].body))
	}
	for i := range w.contacts.list {
		m := &w.contacts.list[i]
		if m.count == 0 {
			continue
		}
		a, b := &w.movers[m.moverA].pose, &w.movers[m.moverB].pose
		s.AddPair(m.moverA, m.moverB)
		points := w.contacts.pointsOf(m)
		for j := range points {
			p := &points[j]
			c := s.AddContact(&solver.Geometry{ArmA: a.Rotate(p.OnA), ArmB: b.Rotate(p.OnB), Normal: b.Rotate(p.Normal), EdgeOfA: p.EdgeOfA, Allowance: p.Allowance})
			c.Friction, c.Bounce, c.NormalImpulse, c.TangentImpulse = p.Friction, p.Bounce, p.NormalImpulse, p.TangentImpulse
		}
	}
	s.Step()

	solved := s.Contacts
	for i := range w.contacts.list {
		if m := &w.contacts.list[i]; m.count == 0 {
			m.Impulse = 0
		} else {
			w.record(m, solved[:m.count])
			solved = solved[m.count:]
		}
	}
	for i := range w.movers {
		if m := &w.movers[i]; m.body != nil && !m.body.Kinematic && !m.body.Asleep() {
			m.bearLoad(&s.Bodies[i])
			m.resistRolling(&s.Bodies[i])
		}
	}
}

func (w *World) solverBody(b *Body) solver.Body {
	if b == nil {
		return solver.Body{}
	}
	body := solver.Body{Position: b.Position, Velocity: b.Velocity, Spin: b.Spin, Radius: b.Shape.Figure.DiscRadius}
	if !b.Kinematic && !b.Asleep() {
		body.Acceleration, body.AngularAcceleration = w.gravity.Add(b.pressed), b.pressedSpin
		body.InvMass = 1 / (b.Shape.Mass + b.extraMass)
		body.InvInertia = float64(body.InvMass*b.Shape.Mass) / b.Shape.Inertia
		if w.ground.medium != nil {
			w.float(b, &body)
		}
	}
	return body
}

// record keeps a manifold's impulses for the next step, and sums them up as a Touch.
func (w *World) record(m *manifold, solved []solver.Contact) {
	var at, impulse collide.Vec
	var total, speed float64
	points := w.contacts.pointsOf(m)
	for i := range solved {
		c, p := &solved[i], &points[i]
		p.NormalImpulse, p.TangentImpulse = c.NormalImpulse, c.TangentImpulse
		if c.Total > 0 {
			total += c.Total
			if c.Speed > speed {
				speed = c.Speed
			}
			at, impulse = at.Add(p.OnB.Scale(c.Total)), impulse.Add(c.Normal.Scale(c.Total))
		}
	}
	if total <= tiniestImpulse {
		m.Impulse = 0
		return
	}
	a, b := &w.movers[m.moverA], &w.movers[m.moverB]
	m.Point, m.Normal, m.Began = b.pose.Apply(at.Scale(1/total)), impulse.Unit(), m.Impulse == 0
	m.Impulse, m.Speed = total, speed
	a.takeLoad(total, impulse, b.body)
	b.takeLoad(total, impulse.Neg(), a.body)
}

// tiniestImpulse is rounding, not a touch.
const tiniestImpulse = 1e-12

// resistRolling slows a disc a little for the load on it, or it would never stop.
func (m *mover) resistRolling(b *solver.Body) {
	const resistance = 0.006 // the lever of the load, as a fraction of the radius
	if radius := m.body.Shape.Figure.DiscRadius; radius > 0 {
		slowing := float64(resistance * radius * m.load * b.InvInertia)
		b.Spin = math.Copysign(max(math.Abs(b.Spin)-slowing, 0), b.Spin)
	}
}
