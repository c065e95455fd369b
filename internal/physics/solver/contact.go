package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/room"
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

	// The impulses of one substep. They start as its point's, to warm start.
	NormalImpulse, TangentImpulse float64

	// Total is the normal impulse of the whole step, and Speed the closing speed at the impact.
	Total, Speed float64

	start  float64 // its separation at the start of the step
	recoil float64 // what has been taken back of Total, as a negative impulse
}

// A Pair is two bodies and their contacts, which are solved together.
type Pair struct {
	Link
	first, end int32 // its contacts
	firstPoint int32

	// iterations are over its normals, in each pass.
	iterations int32

	// Peak is the force that its bodies' ballast goes by. Give what the last step left.
	Peak float64

	latest, total float64 // the sums of its contacts' NormalImpulse and Total

	overlaps bool // by more than mostGiving
	fast     bool // some contact closes faster than slowestImpact
	followed bool // its contacts' geometry has been noted

	// Wedged says, after the step, that it overlapped at contacts that oppose each other.
	Wedged bool

	// Jammed says, after the step, that its overlap made it press far harder than any load could. See jam.go.
	Jammed bool
}

// AddPair adds two bodies and their contacts: at least one of s.Points, from first on. The pointer is good until the next call.
func (s *Solver) AddPair(a, b, first, count int32) *Pair {
	s.Pairs = append(s.Pairs, Pair{})
	p := &s.Pairs[len(s.Pairs)-1]
	p.A, p.B, p.firstPoint, p.first, p.end, p.iterations = a, b, first, s.contacts, s.contacts+count, 1
	s.contacts += count
	return p
}

func (s *Solver) pointsOf(p *Pair) []contact.Point { return s.Points[p.firstPoint:][:p.end-p.first] }

// prepareContacts makes the pairs' points into contacts.
func (s *Solver) prepareContacts() {
	room.Resize(&s.Contacts, int(s.contacts))
	s.anyImpact = false
	if s.simd && len(s.Pairs) > 0 {
		s.anyImpact = preparePairs(s)
	} else {
		for i := range s.Pairs {
			s.preparePair(&s.Pairs[i])
		}
	}
	for i := 0; s.anyImpact && i < len(s.Pairs); i++ {
		if p := &s.Pairs[i]; p.fast {
			s.prepareImpact(p)
		}
	}
}

func (s *Solver) preparePair(p *Pair) {
	a, b, contacts := s.unpack(p)
	points := s.pointsOf(p)[:len(contacts)]
	for i := range contacts {
		// A lever is the same in any frame, so only the normal is turned.
		point, c := &points[i], &contacts[i]
		c.Normal = rotated(point.Normal, b.Frame.Axis)
		inA, armA, armB := rotated(c.Normal, collide.Vec{X: a.Frame.Axis.X, Y: -a.Frame.Axis.Y}), point.OnA.Sub(a.Frame.Center), point.OnB.Sub(b.Frame.Center)
		c.normalA, c.tangentA, c.normalB, c.tangentB = armA.Cross(inA), armA.Dot(inA), armB.Cross(point.Normal), armB.Dot(point.Normal)
		c.weigh(a, b)
		gap := a.Position.Sub(b.Position).Dot(c.Normal) + (c.tangentA - c.tangentB) + point.Allowance
		c.offset, c.gap, c.start, c.Speed = gap, gap, gap, -c.normalVelocity(a, b)
		c.Friction, c.SurfaceSpeed = point.Friction, point.Speed
		c.NormalImpulse, c.TangentImpulse, c.Total, c.recoil = point.NormalImpulse, point.TangentImpulse, 0, 0
		if gap < -mostGiving {
			p.overlaps = true
		}
		if c.Speed > slowestImpact {
			p.fast, s.anyImpact = true, true
		}
	}
}

// prepareImpact adds to the closing speeds what they gain in falling through their gaps.
func (s *Solver) prepareImpact(p *Pair) {
	a, b, contacts := s.unpack(p)
	for i := range contacts {
		if c := &contacts[i]; c.Speed > slowestImpact {
			gain := b.Acceleration.Sub(a.Acceleration).Dot(c.Normal)
			if c.Speed = math.Sqrt(floats.Max(float64(c.Speed*c.Speed)+float64(2*gain*floats.Max(c.gap, 0)), 0)); i > 0 {
				p.iterations = impactIterations
			}
		}
	}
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

// ContactsOf returns a pair's contacts, after the step.
func (s *Solver) ContactsOf(p *Pair) []Contact { return s.Contacts[p.first:p.end] }

// sumImpulses sets each pair's latest and total.
func (s *Solver) sumImpulses() {
	pairs, contacts := s.Pairs, s.Contacts
	for i := range pairs {
		p, latest, total := &pairs[i], 0.0, 0.0
		for j := p.first; j < p.end; j++ {
			c := &contacts[j]
			c.NormalImpulse, c.TangentImpulse = c.NormalImpulse+0, c.TangentImpulse+0 // see dropSignsOfZeros
			latest, total = latest+c.NormalImpulse, total+c.Total
		}
		p.latest, p.total = latest, total
	}
}

// Opening returns how far a contact of a pair has opened in the step.
func (s *Solver) Opening(p *Pair, c *Contact) float64 {
	return c.separation(&s.Bodies[p.A], &s.Bodies[p.B]) - c.start
}
