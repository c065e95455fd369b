// Package solver moves rigid bodies through one step, under their contacts.
//
// It is the "soft step" of Erin Catto's Solver2D (box2d.org, 2024): sequential
// impulses in substeps, with warm starting, soft contacts that push overlap out
// like a damped spring, and a relaxing pass that takes the spring's energy back.
// Contacts are speculative. Their separation is linear in the bodies' moves, except
// while those turn fast (geometry.go).
//
// Units are pixels and steps.
package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

const (
	// Substeps is how many a step has. A tall stack buckles on softer contacts than these,
	// and trembles on stiffer ones unless there are more substeps.
	Substeps  = 8
	substep   = 1.0 / Substeps
	frequency = 3 * math.Pi // of a contact's spring, in radians a step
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
	InvMass  float64 // SIMD reads it together with Spin

	// Delta and Turn are how far it has moved in this step.
	Delta collide.Vec
	Turn  float64

	InvInertia          float64
	Acceleration        collide.Vec
	AngularAcceleration float64

	Position collide.Vec // of its centre of mass, at the start of the step
	Radius   float64     // 0 unless it is a disc

	startEnergy float64
	axis        collide.Vec // the cosine and sine of Turn
}

// A Contact keeps two bodies apart at one point.
type Contact struct {
	Normal   collide.Vec // from B to A
	offset   float64     // its separation, less what the bodies' moves add
	gap      float64     // its separation now
	Friction float64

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
	geometry []Geometry // of each contact
	pairs    []pair
	budgets  []budget // of each body
	deep     bool     // some contact overlaps by deepOverlap

	schedule schedule
	batched  bool // the schedule holds the contacts
}

// Reset removes the bodies and the contacts.
func (s *Solver) Reset() {
	s.deep = false
	s.Bodies, s.Contacts, s.geometry, s.pairs = s.Bodies[:0], s.Contacts[:0], s.geometry[:0], s.pairs[:0]
}

// AddPair starts the contacts of two bodies, given by their places in Bodies. It must get at least one.
func (s *Solver) AddPair(a, b int32) {
	first := int32(len(s.Contacts))
	s.pairs = append(s.pairs, pair{a: a, b: b, first: first, end: first, iterations: 1})
}

// AddContact adds a contact to the latest pair, and returns it for the caller to set its
// friction, bounce and impulses. The pointer is good until the next call.
func (s *Solver) AddContact(g *Geometry) *Contact {
	p := &s.pairs[len(s.pairs)-1]
	a, b := &s.Bodies[p.a], &s.Bodies[p.b]
	s.Contacts, s.geometry = append(s.Contacts, Contact{}), append(s.geometry, *g)
	c := &s.Contacts[p.end]
	c.aim(a, b, g.Normal, g.ArmA, g.ArmB, a.Position.Sub(b.Position).Add(g.ArmA.Sub(g.ArmB)).Dot(g.Normal)+g.Allowance)
	c.gap, s.deep = c.offset, s.deep || c.offset <= -deepOverlap
	if c.Speed = -c.normalVelocity(a, b); c.Speed > slowestImpact {
		// It gains speed as it falls through the gap.
		gain := b.Acceleration.Sub(a.Acceleration).Dot(c.Normal)
		c.Speed = math.Sqrt(floats.Max(float64(c.Speed*c.Speed)+float64(2*gain*floats.Max(c.offset, 0)), 0))
		if p.end > p.first {
			p.iterations = impactIterations
		}
	}
	p.end++
	return c
}

// Step advances the bodies by one step.
func (s *Solver) Step() {
	s.batched = hasSIMD() && s.schedule.pack(s)
	s.step()
}

func (s *Solver) step() {
	for i := range s.Bodies {
		s.Bodies[i].startEnergy = s.Bodies[i].energy()
	}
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
			if b.Velocity.Dot(b.Velocity) > MaxSpeed*MaxSpeed || b.Spin > MaxSpin || b.Spin < -MaxSpin {
				b.Velocity, b.Spin = Clamp(b.Velocity, b.Spin)
			}
			b.Delta = b.Delta.Add(b.Velocity.Scale(substep))
			b.Turn += float64(b.Spin * substep)
		}
		s.followTurns()
		s.relax()
	}
	if s.batched {
		s.schedule.unpack(s.Contacts)
	}
	s.takeBackPushOut()
	s.finishImpacts()
	s.dropSignsOfZeros()
}

// dropSignsOfZeros removes the one difference between SIMD and the plain loops, which skip
// contacts that do nothing. Adding 0 turns −0 into 0, and changes no other number.
func (s *Solver) dropSignsOfZeros() {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X+0, b.Velocity.Y+0, b.Spin+0
	}
	for i := range s.Contacts {
		c := &s.Contacts[i]
		c.NormalImpulse, c.TangentImpulse = c.NormalImpulse+0, c.TangentImpulse+0
	}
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
