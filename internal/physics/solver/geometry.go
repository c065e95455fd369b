package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/physics/contact"
)

// A geometry says where a contact is at the start of the step: a vertex of one
// body against an edge of the other, or two vertices of which one has a radius.
type geometry struct {
	armA, armB collide.Vec // from each centre of mass to the point on that body's surface
	normal     collide.Vec // from B to A
}

// linearTurn is how far a pair may turn, in radians, before its contacts must follow.
const linearTurn = 0.02

// note works the arms back from a contact's levers, which must not have followed yet.
func (g *geometry) note(c *Contact) {
	arm := func(normal, tangent float64) collide.Vec {
		return rotated(collide.Vec{X: tangent, Y: -normal}, c.Normal)
	}
	g.armA, g.armB, g.normal = arm(c.normalA, c.tangentA), arm(c.normalB, c.tangentB), c.Normal
}

func (c *Contact) weigh(a, b *Body) {
	mass := a.InvMass + b.InvMass
	c.normalMass = 1 / (mass + float64(a.InvInertia*c.normalA*c.normalA) + float64(b.InvInertia*c.normalB*c.normalB))
	c.tangentMass = 1 / (mass + float64(a.InvInertia*c.tangentA*c.tangentA) + float64(b.InvInertia*c.tangentB*c.tangentB))
}

// followTurns prepares the contacts again where their bodies have turned far. Without
// it a vertex would cut into the edge that it slides along, and energy would grow.
func (s *Solver) followTurns() {
	room.Resize(&s.geometry, len(s.Contacts))
	room.Resize(&s.following, len(s.Pairs))
	edges, turning, following, count := s.colouring.edges, s.turning, s.following, 0
	for i := range edges {
		following[count] = int32(i)
		count += int(turning[edges[i].a] | turning[edges[i].b])
	}
	for _, pair := range following[:count] {
		s.followPair(pair)
	}
}

func (s *Solver) followPair(pair int32) {
	p := &s.Pairs[pair]
	a, b, contacts := s.unpack(p)
	geometries, points := s.geometry[p.first:][:len(contacts)], s.pointsOf(p)[:len(contacts)]
	for j := range contacts {
		c, g := &contacts[j], &geometries[j]
		if !p.followed {
			g.note(c)
		}
		if c.follow(a, b, g, &points[j]); s.batched && !p.direct {
			s.schedule.update(pair, j, c)
		}
	}
	p.followed = true
}

func (b *Body) isTurning() bool { return math.Abs(b.Turn) > linearTurn }

// follow makes the contact's separation linear in the bodies' moves from where they are now.
func (c *Contact) follow(a, b *Body, g *geometry, point *contact.Point) {
	// A disc's surface does not turn with it: only its centre does.
	armA, armB := a.Turned(g.armA.Add(g.normal.Scale(a.Radius))), b.Turned(g.armB.Sub(g.normal.Scale(b.Radius)))
	gap := a.Position.Sub(b.Position).Add(a.Delta.Sub(b.Delta)).Add(armA.Sub(armB))
	side := 0 // which has the edge is hard to predict, and this compiles to no branch
	if point.EdgeOfA {
		side = 1
	}
	edge, ofA := [2]*Body{b, a}[side], float64(side)
	normal := edge.Turned(g.normal)
	if edge.Radius > 0 {
		if normal = gap.Unit(); normal == (collide.Vec{}) {
			return
		}
	}
	height := gap.Dot(normal)
	slid := gap.Sub(normal.Scale(height))
	armA, armB = armA.Sub(slid.Scale(ofA)), armB.Add(slid.Scale(1-ofA))
	c.Normal, c.offset = normal, 0
	c.normalA, c.tangentA, c.normalB, c.tangentB = armA.Cross(normal), armA.Dot(normal)-a.Radius, armB.Cross(normal), armB.Dot(normal)+b.Radius
	c.weigh(a, b)
	c.offset = height - a.Radius - b.Radius + point.Allowance - c.separation(a, b)
}
