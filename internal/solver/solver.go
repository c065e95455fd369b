// Package solver moves rigid bodies through one step, under their contacts.
//
// It is the "soft step" of Erin Catto's Solver2D (box2d.org, 2024): sequential
// impulses in substeps, with warm starting, soft contacts that push overlap out
// like a damped spring, and a relaxing pass that takes the spring's energy back.
// Contacts are speculative, and their separation is linear in the bodies' moves.
//
// Units are pixels and steps. The package knows nothing of shapes.
package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
)

const (
	// Substeps and the stiffness are the least with which a tall stack stands.
	Substeps  = 8
	substep   = 1.0 / Substeps
	frequency = 2 * math.Pi // of a contact's spring, in radians a step
	damping   = 10          // its damping ratio

	// The soft constraint's coefficients, for an implicit Euler step of that spring.
	springRate   = 2*damping + substep*frequency
	springGain   = substep * frequency * springRate
	biasRate     = frequency / springRate
	massScale    = springGain / (1 + springGain)
	impulseScale = 1 / (1 + springGain)

	// pushOutSpeed caps how fast overlap is undone.
	pushOutSpeed = 0.5

	// slowestImpact is the least closing speed that bounces, so that things come to rest.
	slowestImpact = 0.5

	// An impact is over in one substep, so its contacts must agree within that one.
	// Otherwise a crate that is dropped flat spins off to one side.
	impactIterations = 4
)

// The limits of a body's motion in a step.
const (
	MaxSpeed = 256
	MaxSpin  = 1.5
)

// A Body is what the solver knows of one. With no inverse mass, nothing moves it
// but its own velocity.
type Body struct {
	Velocity collide.Vec
	Spin     float64

	// Delta and Turn are how far it has moved in this step.
	Delta collide.Vec
	Turn  float64

	InvMass, InvInertia float64
	Acceleration        collide.Vec
	AngularAcceleration float64
}

// A Contact keeps two bodies apart at one point.
type Contact struct {
	Normal     collide.Vec // from B to A
	Separation float64
	Friction   float64

	// The impulses of one substep. Give those of the last step, to warm start.
	NormalImpulse, TangentImpulse float64

	// The lever arms of the normal and the tangent on each body.
	normalA, normalB, tangentA, tangentB float64
	normalMass, tangentMass              float64

	// Total is the normal impulse of the whole step, and Speed the closing speed at the impact.
	Total, Speed float64
	Bounce       float64
}

// A pair is two bodies and their contacts, which are solved together.
type pair struct {
	a, b       int32
	first, end int32

	// iterations are over its normals, in each pass.
	iterations int32
}

// A Solver is one step's bodies and contacts. The zero value is ready.
type Solver struct {
	Bodies   []Body
	Contacts []Contact
	pairs    []pair
}

// Reset removes the bodies and the contacts.
func (s *Solver) Reset() { s.Bodies, s.Contacts, s.pairs = s.Bodies[:0], s.Contacts[:0], s.pairs[:0] }

// AddPair starts the contacts of two bodies, given by their places in Bodies.
func (s *Solver) AddPair(a, b int32) {
	first := int32(len(s.Contacts))
	s.pairs = append(s.pairs, pair{a: a, b: b, first: first, end: first, iterations: 1})
}

// AddContact adds c to the latest pair. It acts at armA from A's centre of mass, and armB from B's.
func (s *Solver) AddContact(c Contact, armA, armB collide.Vec) {
	p := &s.pairs[len(s.pairs)-1]
	a, b := &s.Bodies[p.a], &s.Bodies[p.b]
	c.normalA, c.normalB = armA.Cross(c.Normal), armB.Cross(c.Normal)
	c.tangentA, c.tangentB = armA.Dot(c.Normal), armB.Dot(c.Normal)
	mass := func(leverA, leverB float64) float64 {
		return 1 / (a.InvMass + b.InvMass + float64(a.InvInertia*leverA*leverA) + float64(b.InvInertia*leverB*leverB))
	}
	c.normalMass, c.tangentMass = mass(c.normalA, c.normalB), mass(c.tangentA, c.tangentB)
	if c.Speed = -c.normalVelocity(a, b); c.Speed > slowestImpact {
		// It gains speed as it falls through the gap.
		gain := b.Acceleration.Sub(a.Acceleration).Dot(c.Normal)
		c.Speed = math.Sqrt(max(float64(c.Speed*c.Speed)+float64(2*gain*max(c.Separation, 0)), 0))
		if p.end > p.first {
			p.iterations = impactIterations
		}
	}
	s.Contacts = append(s.Contacts, c)
	p.end++
}

// Step advances the bodies by one step.
func (s *Solver) Step() {
	for range Substeps {
		for i := range s.Bodies {
			b := &s.Bodies[i]
			b.Velocity = b.Velocity.Add(b.Acceleration.Scale(substep))
			b.Spin += float64(b.AngularAcceleration * substep)
		}
		s.warmStart()
		s.push()
		for i := range s.Bodies {
			b := &s.Bodies[i]
			b.Velocity, b.Spin = Clamp(b.Velocity, b.Spin)
			b.Delta = b.Delta.Add(b.Velocity.Scale(substep))
			b.Turn += float64(b.Spin * substep)
		}
		s.relax()
	}
	s.finishImpacts()
}

// Clamp limits a velocity to MaxSpeed, and a spin to MaxSpin.
func Clamp(velocity collide.Vec, spin float64) (collide.Vec, float64) {
	if velocity.Dot(velocity) > MaxSpeed*MaxSpeed {
		velocity = velocity.Unit().Scale(MaxSpeed)
	}
	if math.Abs(spin) > MaxSpin {
		spin = math.Copysign(MaxSpin, spin)
	}
	return velocity, spin
}
