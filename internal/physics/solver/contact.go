package solver

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/physics/contact"
)

const (
	// slowestImpact is the least closing speed that bounces, so that things come to rest.
	slowestImpact = 0.5

	// An impact is over in one substep, so its contacts must agree within that one.
	// Otherwise a crate that is dropped flat spins off to one side.
	impactIterations = 4
)

// A Contact keeps two bodies apart at one point. Its tangent is its normal turned from x towards y.
//
// SIMD reads the fields up to Speed, four at a time, in this order.
type Contact struct {
	Normal collide.Vec // from B to A

	// The lever arms of the normal and the tangent on each body.
	normalA, normalB, tangentA, tangentB float64
	normalMass, tangentMass              float64

	offset   float64 // its separation, less what the bodies' moves add
	gap      float64 // its separation now
	Friction float64

	// SurfaceSpeed is the velocity of A along the tangent at which the two do not slip.
	SurfaceSpeed float64

	// The impulses of one substep. Give those of the last step, to warm start.
	NormalImpulse, TangentImpulse float64

	// Total is the normal impulse of the whole step, and Speed the closing speed at the impact.
	Total, Speed float64
	Bounce       float64

	start  float64 // its separation at the start of the step
	recoil float64 // what has been taken back of Total, as a negative impulse

	// These are as in [contact.Point].
	allowance float64
	edgeOfA   bool
}

// A Pair is two bodies and their contacts, which are solved together.
type Pair struct {
	Link
	first, end int32

	// Peak is the force that its bodies' ballast goes by. Give what the last step left.
	Peak float64

	// iterations are over its normals, in each pass.
	iterations int32

	place int32 // of its first contact among the schedule's rows

	overlaps bool // by more than mostGiving
	followed bool // its contacts' geometry has been noted

	// Wedged says, after the step, that it overlapped at contacts that oppose each other.
	Wedged bool
}

// A Frame is how the coordinates of a body's contact points lie at the start of the step.
type Frame struct {
	Axis   collide.Vec // where their x axis points in the map
	Center collide.Vec // the centre of mass, in them
}

// AddPair adds the contacts of two bodies, of which there must be at least one. The pointer is good until the next call.
func (s *Solver) AddPair(l Link, ofA, ofB Frame, points []contact.Point) *Pair {
	first := len(s.Contacts)
	s.Contacts = slices.Grow(s.Contacts, len(points))[:first+len(points)]
	a, b, contacts := &s.Bodies[l.A], &s.Bodies[l.B], s.Contacts[first:][:len(points)]
	impact, overlaps := false, false
	for i := range points {
		// A lever is the same in any frame, so only the normal is turned.
		p, c := &points[i], &contacts[i]
		c.Normal = rotated(p.Normal, ofB.Axis)
		inA, armA, armB := rotated(c.Normal, collide.Vec{X: ofA.Axis.X, Y: -ofA.Axis.Y}), p.OnA.Sub(ofA.Center), p.OnB.Sub(ofB.Center)
		c.normalA, c.tangentA, c.normalB, c.tangentB = armA.Cross(inA), armA.Dot(inA), armB.Cross(p.Normal), armB.Dot(p.Normal)
		c.weigh(a, b)
		gap := a.Position.Sub(b.Position).Dot(c.Normal) + (c.tangentA - c.tangentB) + p.Allowance
		c.offset, c.gap, c.start, c.allowance, c.edgeOfA = gap, gap, gap, p.Allowance, p.EdgeOfA
		c.Friction, c.SurfaceSpeed, c.Bounce = p.Friction, p.Speed, p.Bounce
		c.NormalImpulse, c.TangentImpulse, c.Total, c.recoil = p.NormalImpulse, p.TangentImpulse, 0, 0
		overlaps = overlaps || gap < -mostGiving
		if c.Speed = -c.normalVelocity(a, b); c.Speed > slowestImpact {
			// It gains speed as it falls through the gap.
			gain := b.Acceleration.Sub(a.Acceleration).Dot(c.Normal)
			c.Speed = math.Sqrt(floats.Max(float64(c.Speed*c.Speed)+float64(2*gain*floats.Max(gap, 0)), 0))
			s.anyImpact, impact = true, impact || i > 0
		}
	}
	s.Pairs = append(s.Pairs, Pair{})
	p := &s.Pairs[len(s.Pairs)-1]
	p.A, p.B, p.Force, p.Direct, p.overlaps = l.A, l.B, l.Force, l.Direct, overlaps
	p.first, p.end, p.iterations = int32(first), int32(first+len(points)), 1
	if impact {
		p.iterations = impactIterations
	}
	return p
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
