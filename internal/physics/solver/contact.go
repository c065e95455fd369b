package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

const (
	// slowestImpact is the least closing speed that bounces, so that things come to rest.
	slowestImpact = 0.5

	// An impact is over in one substep, so its contacts must agree within that one.
	// Otherwise a crate that is dropped flat spins off to one side.
	impactIterations = 4
)

// A Contact keeps two bodies apart at one point. Its tangent is its normal turned from x towards y.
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

	// SurfaceSpeed is the velocity of A along the tangent at which the two do not slip.
	SurfaceSpeed float64

	start float64 // its separation at the start of the step
}

// A Pair is two bodies and their contacts, which are solved together.
type Pair struct {
	Link
	first, end int32

	// Peak is the force that its bodies' ballast goes by. Give what the last step left.
	Peak float64

	// iterations are over its normals, in each pass.
	iterations int32

	overlaps bool // by more than mostGiving

	// Wedged says, after the step, that it overlapped at contacts that oppose each other.
	Wedged bool
}

// AddPair starts the contacts of two bodies. It must get at least one. The pointer is good until the next call.
func (s *Solver) AddPair(l Link) *Pair {
	first := int32(len(s.Contacts))
	s.Pairs = append(s.Pairs, Pair{})
	p := &s.Pairs[len(s.Pairs)-1]
	p.A, p.B, p.Force, p.Direct, p.first, p.end, p.iterations = l.A, l.B, l.Force, l.Direct, first, first, 1
	return p
}

// AddContact adds a contact to the latest pair, and returns it for the caller to set its
// surface and impulses. The pointer is good until the next call.
func (s *Solver) AddContact(g *Geometry) *Contact {
	p := &s.Pairs[len(s.Pairs)-1]
	a, b := &s.Bodies[p.A], &s.Bodies[p.B]
	s.Contacts, s.geometry = append(s.Contacts, Contact{}), append(s.geometry, *g)
	c := &s.Contacts[p.end]
	c.prepare(a, b, g.Normal, g.ArmA, g.ArmB, a.Position.Sub(b.Position).Add(g.ArmA.Sub(g.ArmB)).Dot(g.Normal)+g.Allowance)
	c.gap, c.start, p.overlaps = c.offset, c.offset, p.overlaps || c.offset < -mostGiving
	if c.Speed = -c.normalVelocity(a, b); c.Speed > slowestImpact {
		// It gains speed as it falls through the gap.
		gain := b.Acceleration.Sub(a.Acceleration).Dot(c.Normal)
		c.Speed = math.Sqrt(floats.Max(float64(c.Speed*c.Speed)+float64(2*gain*floats.Max(c.offset, 0)), 0))
		if s.anyImpact = true; p.end > p.first {
			p.iterations = impactIterations
		}
	}
	p.end++
	return c
}

func (c *Contact) normalVelocity(a, b *Body) float64 {
	return float64((a.Velocity.X-b.Velocity.X)*c.Normal.X) + float64((a.Velocity.Y-b.Velocity.Y)*c.Normal.Y) +
		(float64(a.Spin*c.normalA) - float64(b.Spin*c.normalB))
}

func (c *Contact) separation(a, b *Body) float64 {
	return float64((a.Delta.X-b.Delta.X)*c.Normal.X) + float64((a.Delta.Y-b.Delta.Y)*c.Normal.Y) +
		(float64(a.Turn*c.normalA) - float64(b.Turn*c.normalB) + c.offset)
}

func (s *Solver) unpack(p *Pair) (a, b *Body, contacts []Contact) {
	return &s.Bodies[p.A], &s.Bodies[p.B], s.Contacts[p.first:p.end]
}

// Opening returns how far a contact of a pair has opened in the step.
func (s *Solver) Opening(p *Pair, c *Contact) float64 {
	return c.separation(&s.Bodies[p.A], &s.Bodies[p.B]) - c.start
}
