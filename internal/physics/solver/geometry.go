package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// A Geometry says where a contact is at the start of the step: a vertex of one
// body against an edge of the other, or two vertices of which one has a radius.
type Geometry struct {
	ArmA, ArmB collide.Vec // from each centre of mass to the point on that body's surface
	Normal     collide.Vec // from B to A
	EdgeOfA    bool        // otherwise B has the edge; the other has the vertex
	Allowance  float64     // overlap that is left alone
}

// linearTurn is how far a pair may turn, in radians, before its contacts must follow.
const linearTurn = 0.02

// prepare makes c act along a normal, at an arm from each centre of mass. Its
// separation is then linear in the bodies' further moves.
func (c *Contact) prepare(a, b *Body, normal, armA, armB collide.Vec, separation float64) {
	c.Normal = normal
	c.normalA, c.normalB = armA.Cross(normal), armB.Cross(normal)
	c.tangentA, c.tangentB = armA.Dot(normal), armB.Dot(normal)
	c.offset = separation
	c.weigh(a, b)
}

func (c *Contact) weigh(a, b *Body) {
	mass := a.InvMass + b.InvMass
	c.normalMass = 1 / (mass + float64(a.InvInertia*c.normalA*c.normalA) + float64(b.InvInertia*c.normalB*c.normalB))
	c.tangentMass = 1 / (mass + float64(a.InvInertia*c.tangentA*c.tangentA) + float64(b.InvInertia*c.tangentB*c.tangentB))
}

// followTurns prepares the contacts again where their bodies have turned far. Without
// it a vertex would cut into the edge that it slides along, and energy would grow.
func (s *Solver) followTurns(turning bool) {
	if !turning {
		return
	}
	for i := range s.Pairs {
		p := &s.Pairs[i]
		if a, b, contacts := s.unpack(p); a.isTurning() || b.isTurning() {
			for j := range contacts {
				contacts[j].follow(a, b, &s.geometry[int(p.first)+j])
				if s.batched && !p.direct {
					r, lane := s.schedule.place(int(p.first) + j)
					r.prepare(lane, &contacts[j])
				}
			}
		}
	}
}

func (b *Body) isTurning() bool { return math.Abs(b.Turn) > linearTurn }

func (c *Contact) follow(a, b *Body, g *Geometry) {
	// A disc's surface does not turn with it: only its centre does.
	armA, armB := a.Turned(g.ArmA.Add(g.Normal.Scale(a.Radius))), b.Turned(g.ArmB.Sub(g.Normal.Scale(b.Radius)))
	gap := a.Position.Sub(b.Position).Add(a.Delta.Sub(b.Delta)).Add(armA.Sub(armB))
	edge := b
	if g.EdgeOfA {
		edge = a
	}
	normal := edge.Turned(g.Normal)
	if edge.Radius > 0 {
		if normal = gap.Unit(); normal == (collide.Vec{}) {
			return
		}
	}
	height := gap.Dot(normal)
	if slid := gap.Sub(normal.Scale(height)); g.EdgeOfA {
		armA = armA.Sub(slid)
	} else {
		armB = armB.Add(slid)
	}
	c.prepare(a, b, normal, armA.Sub(normal.Scale(a.Radius)), armB.Add(normal.Scale(b.Radius)), 0)
	c.offset = height - a.Radius - b.Radius + g.Allowance - c.separation(a, b)
}
