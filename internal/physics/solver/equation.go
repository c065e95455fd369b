package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
)

// freedoms is how many numbers a body's motion has: x, y and spin.
const freedoms = 3

const (
	// directGain makes a cluster's constraints this many times as heavy as all its bodies together.
	directGain = 100

	// A kinematic body or a joint can bring a cluster to its own speed at once, and accelerate it by
	// crushing besides, in pixels a step squared. The other contacts are stiff enough to bear
	// wallMargin times that, so what is caught stays on its side of a wall.
	crushing   = 64
	wallMargin = 12
)

// A state says whether an equation's impulse is at one of its bounds.
type state uint8

const (
	atLow state = iota
	free
	atHigh
)

// An equation is one number that a cluster constrains. If a solve adds u to its velocity,
// its impulse is still − gain × u, held between low and high.
type equation struct {
	a, b      int32 // where each body's freedoms start among the cluster's, or −1 if nothing moves it
	onA, onB  [freedoms]float64
	still     float64
	gain      float64
	low, high float64

	applied *float64 // the impulse that the velocities have in them
	state   state

	// friction, unless it is 0, bounds the impulse by that multiple of the equation's before it.
	friction float64

	// tolerance is an impulse too small to matter.
	tolerance float64

	u, rate float64 // in a solve: u so far, and how it changes along the search direction
}

func (e *equation) unbounded() float64 { return e.still - float64(e.gain*e.u) }

func (e *equation) impulse() float64 { return floats.Min(floats.Max(e.unbounded(), e.low), e.high) }

// assumed returns the impulse if the state is right.
func (e *equation) assumed() float64 {
	switch e.state {
	case atLow:
		return e.low
	case atHigh:
		return e.high
	}
	return e.unbounded()
}

// classify corrects the state, and reports whether it was wrong.
func (e *equation) classify() (changed bool) {
	if math.Abs(e.assumed()-e.impulse()) <= e.tolerance {
		return false
	}
	e.state = e.stateOf(e.unbounded())
	return true
}

func (e *equation) stateOf(impulse float64) state {
	switch {
	case impulse <= e.low:
		return atLow
	case impulse >= e.high:
		return atHigh
	}
	return free
}

// velocityOf returns what a motion of the cluster's bodies adds to the equation's velocity.
func (e *equation) velocityOf(motion []float64) (u float64) {
	if e.a >= 0 {
		m := motion[e.a:][:freedoms]
		u = float64(e.onA[0]*m[0]) + float64(e.onA[1]*m[1]) + float64(e.onA[2]*m[2])
	}
	if e.b >= 0 {
		m := motion[e.b:][:freedoms]
		u += float64(e.onB[0]*m[0]) + float64(e.onB[1]*m[1]) + float64(e.onB[2]*m[2])
	}
	return u
}

// addImpulse adds to the momenta of the cluster's bodies.
func (e *equation) addImpulse(momenta []float64, impulse float64) {
	if e.a >= 0 {
		m := momenta[e.a:][:freedoms]
		m[0], m[1], m[2] = m[0]+float64(e.onA[0]*impulse), m[1]+float64(e.onA[1]*impulse), m[2]+float64(e.onA[2]*impulse)
	}
	if e.b >= 0 {
		m := momenta[e.b:][:freedoms]
		m[0], m[1], m[2] = m[0]+float64(e.onB[0]*impulse), m[1]+float64(e.onB[1]*impulse), m[2]+float64(e.onB[2]*impulse)
	}
}

// addVelocity adds what an impulse does to the motion of the cluster's bodies.
func (e *equation) addVelocity(motion, masses []float64, impulse float64) {
	for k := range int32(freedoms) {
		if e.a >= 0 {
			motion[e.a+k] += float64(e.onA[k]*impulse) / masses[e.a+k]
		}
		if e.b >= 0 {
			motion[e.b+k] += float64(e.onB[k]*impulse) / masses[e.b+k]
		}
	}
}

// inverseMass returns what an impulse of 1 adds to the equation's velocity.
func (e *equation) inverseMass(masses []float64) (sum float64) {
	for k := range int32(freedoms) {
		if e.a >= 0 {
			sum += float64(e.onA[k]*e.onA[k]) / masses[e.a+k]
		}
		if e.b >= 0 {
			sum += float64(e.onB[k]*e.onB[k]) / masses[e.b+k]
		}
	}
	return sum
}

// aim points the equation along a direction, with a lever arm on each body, and returns its velocity.
func (e *equation) aim(a, b *Body, direction collide.Vec, leverA, leverB float64) (velocity float64) {
	velocity = a.Velocity.Sub(b.Velocity).Dot(direction) + (float64(a.Spin*leverA) - float64(b.Spin*leverB))
	if a.InvInertia == 0 {
		leverA = 0
	}
	if b.InvInertia == 0 {
		leverB = 0
	}
	e.onA, e.onB = [freedoms]float64{direction.X, direction.Y, leverA}, [freedoms]float64{-direction.X, -direction.Y, -leverB}
	return velocity
}

// ask makes the equation cancel a velocity. A soft one is a spring. Any other corrects the
// impulse that it has, as in the augmented Lagrangian method, and so does not give way at all.
func (e *equation) ask(velocity float64, soft bool) {
	if e.still = -float64(e.gain * velocity); !soft {
		e.still += *e.applied
	}
}

// equationCount returns how many a link has.
func (s *Solver) equationCount(link int32) int32 {
	if int(link) < len(s.Pairs) {
		return 2 * (s.Pairs[link].end - s.Pairs[link].first)
	}
	j := &s.Joints[int(link)-len(s.Pairs)]
	if j.Pinned {
		return j.end - j.first + 2
	}
	return j.end - j.first
}

// listEquations adds those of a cluster's links, and guesses their states from the last step's impulses.
func (d *direct) listEquations(s *Solver, c *cluster) {
	const negligibleSpeed = 1e-4
	c.equations.first = int32(len(d.equations))
	crush := float64(c.mass * (float64(crushing*s.substep) + float64(2*d.fastestDriver(s, c))))
	c.gain = floats.Max(float64(directGain*c.mass), float64(wallMargin*crush))
	for _, i := range d.links[c.links.first:c.links.end] {
		l := s.link(i)
		light, _ := s.byMass(l)
		e := equation{a: max(freedoms*(d.places[l.A]-1), -1), b: max(freedoms*(d.places[l.B]-1), -1)}
		e.gain, e.tolerance = c.gain, negligibleSpeed/s.Bodies[light].InvMass
		add := func(applied *float64, low, high, friction float64) {
			e.applied, e.low, e.high, e.friction = applied, low, high, friction
			e.state = e.stateOf(*applied)
			d.equations = append(d.equations, e)
		}
		strongest := math.Inf(1)
		if s.Bodies[l.A].Kinematic || s.Bodies[l.B].Kinematic {
			strongest = crush
		}
		if int(i) < len(s.Pairs) {
			_, _, contacts := s.unpack(&s.Pairs[i])
			for k := range contacts {
				contact := &contacts[k]
				limit := float64(contact.Friction * contact.NormalImpulse)
				add(&contact.NormalImpulse, 0, strongest/float64(len(contacts)), 0)
				add(&contact.TangentImpulse, -limit, limit, contact.Friction)
			}
			continue
		}
		j := &s.Joints[int(i)-len(s.Pairs)]
		if j.Pinned {
			add(&j.Impulse.X, -crush, crush, 0)
			add(&j.Impulse.Y, -crush, crush, 0)
		}
		for k := j.first; k < j.end; k++ {
			low, high := s.Rows[k].bounds(&s.tuning)
			strongest := float64(crush * s.Rows[k].leverage(&s.Bodies[l.A], &s.Bodies[l.B]))
			add(&s.Rows[k].Impulse, floats.Max(low, -strongest), floats.Min(high, strongest), 0)
		}
	}
	c.equations.end = int32(len(d.equations))
}

// fastestDriver returns the greatest speed at which a kinematic body or a joint meets a cluster.
func (d *direct) fastestDriver(s *Solver, c *cluster) (speed float64) {
	for _, i := range d.links[c.links.first:c.links.end] {
		light, heavy := s.byMass(s.link(i))
		if a, b := &s.Bodies[light], &s.Bodies[heavy]; b.Kinematic || int(i) >= len(s.Pairs) {
			speed = floats.Max(speed, geom.Length(a.Velocity))
			speed = floats.Max(speed, geom.Length(b.Velocity.Add(geom.Turning(b.Spin, a.Position.Sub(b.Position)))))
		}
	}
	return speed
}

// load sets what a cluster's equations ask for in a pass.
func (d *direct) load(s *Solver, c *cluster, p pass) {
	equations := d.equations[c.equations.first:c.equations.end]
	for _, i := range d.links[c.links.first:c.links.end] {
		if int(i) >= len(s.Pairs) {
			equations, c.factored = s.loadJoint(equations, &s.Joints[int(i)-len(s.Pairs)], c.gain, p), false
			continue
		}
		a, b, contacts := s.unpack(&s.Pairs[i])
		c.factored = c.factored && !a.isTurning() && !b.isTurning()
		for k := range contacts {
			s.loadContact(&equations[0], &equations[1], a, b, &contacts[k], p)
			equations = equations[2:]
		}
	}
}

func (s *Solver) loadContact(normal, tangent *equation, a, b *Body, c *Contact, p pass) {
	velocity := normal.aim(a, b, c.Normal, c.normalA, c.normalB)
	switch gap := c.separation(a, b); {
	case gap > 0:
		normal.ask(velocity+float64(gap*s.rate), false)
	case p == withBias:
		normal.ask(velocity+floats.Max(float64(gap*s.contact.biasRate), -pushOutSpeed), true)
	default:
		normal.ask(velocity, false)
	}
	tangent.ask(tangent.aim(a, b, geom.Perpendicular(c.Normal), c.tangentA, c.tangentB)-c.SurfaceSpeed, false)
}

// gently returns how much of its bias a direct joint uses. One that was stretched by sequential
// impulses must close slowly, or a taut bridge would snap straight and throw what stands on it.
func gently(gap float64) float64 {
	const tight, loose = 0.02, 0.75 // pixels: between these, a wider gap closes no faster
	if gap <= tight {
		return 1
	}
	return (tight + floats.Max(gap-loose, 0)) / gap
}

// loadJoint returns the equations after the joint's.
func (s *Solver) loadJoint(equations []equation, j *Joint, gain float64, p pass) []equation {
	a, b := &s.Bodies[j.A], &s.Bodies[j.B]
	if j.Pinned {
		var bias collide.Vec
		if p == withBias {
			bias = s.pinBias(j).Scale(gently(geom.Length(j.gap)))
		}
		for i, axis := range [...]collide.Vec{{X: 1}, {Y: 1}} {
			e := &equations[i]
			e.ask(e.aim(a, b, axis, j.armA.Cross(axis), j.armB.Cross(axis))+bias.Dot(axis), p == withBias)
		}
		equations = equations[2:]
	}
	rows := s.RowsOf(j)
	for i := range rows {
		r, e := &rows[i], &equations[i]
		velocity := e.aim(a, b, r.Direction, r.LeverA, r.LeverB)
		if r.Law == Spring {
			var pull float64
			pull, e.gain = r.spring(&s.tuning, p)
			e.still = -pull - float64(e.gain*velocity)
			continue
		}
		e.gain = float64(gain * r.leverage(a, b))
		bias, soft := r.bias(&s.tuning, p)
		if soft {
			bias = float64(bias * gently(math.Abs(r.Error)))
		}
		e.ask(velocity+bias, soft)
	}
	return equations[len(rows):]
}
