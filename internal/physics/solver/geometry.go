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

// aim makes c act along a normal, at an arm from each centre of mass. Its
// separation is then linear in the bodies' further moves.
func (c *Contact) aim(a, b *Body, normal, armA, armB collide.Vec, separation float64) {
	c.Normal = normal
	c.normalA, c.normalB = armA.Cross(normal), armB.Cross(normal)
	c.tangentA, c.tangentB = armA.Dot(normal), armB.Dot(normal)
	mass := a.InvMass + b.InvMass
	c.normalMass = 1 / (mass + float64(a.InvInertia*c.normalA*c.normalA) + float64(b.InvInertia*c.normalB*c.normalB))
	c.tangentMass = 1 / (mass + float64(a.InvInertia*c.tangentA*c.tangentA) + float64(b.InvInertia*c.tangentB*c.tangentB))
	c.offset = separation
}

// followTurns aims the contacts again where their bodies have turned far. Without
// it a vertex would cut into the edge that it slides along, and energy would grow.
func (s *Solver) followTurns() {
	turning := false
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.axis = collide.Vec{X: 1, Y: b.Turn}
		if math.Abs(b.Turn) > linearTurn {
			b.axis = Axis(b.Turn)
			turning = true
		}
	}
	if !turning {
		return
	}
	for i := range s.pairs {
		p := &s.pairs[i]
		if a, b, contacts := s.unpack(p); math.Abs(a.Turn) > linearTurn || math.Abs(b.Turn) > linearTurn {
			for j := range contacts {
				contacts[j].follow(a, b, &s.geometry[int(p.first)+j])
				if s.batched {
					r, lane := s.schedule.place(int(p.first) + j)
					r.aim(lane, &contacts[j])
				}
			}
		}
	}
}

// Axis returns the cosine and sine of one step's turn, by their Taylor series. Up
// to MaxSpin it is good to a millionth, and several times quicker than the general way.
func Axis(turn float64) collide.Vec {
	square := float64(turn * turn)
	cos, sin := 1.0, 1.0
	for _, factors := range [...][2]float64{{1.0 / 90, 1.0 / 110}, {1.0 / 56, 1.0 / 72}, {1.0 / 30, 1.0 / 42}, {1.0 / 12, 1.0 / 20}, {1.0 / 2, 1.0 / 6}} {
		cos, sin = 1-float64(cos*float64(square*factors[0])), 1-float64(sin*float64(square*factors[1]))
	}
	return collide.Vec{X: cos, Y: float64(sin * turn)}
}

// turned returns an arm of the body as it is now.
func (b *Body) turned(arm collide.Vec) collide.Vec {
	return collide.Vec{X: float64(b.axis.X*arm.X) - float64(b.axis.Y*arm.Y), Y: float64(b.axis.Y*arm.X) + float64(b.axis.X*arm.Y)}
}

func (c *Contact) follow(a, b *Body, g *Geometry) {
	// A disc's surface does not turn with it: only its centre does.
	armA, armB := a.turned(g.ArmA.Add(g.Normal.Scale(a.Radius))), b.turned(g.ArmB.Sub(g.Normal.Scale(b.Radius)))
	gap := a.Position.Sub(b.Position).Add(a.Delta.Sub(b.Delta)).Add(armA.Sub(armB))
	edge := b
	if g.EdgeOfA {
		edge = a
	}
	normal := edge.turned(g.Normal)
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
	c.aim(a, b, normal, armA.Sub(normal.Scale(a.Radius)), armB.Add(normal.Scale(b.Radius)), 0)
	c.offset = height - a.Radius - b.Radius + g.Allowance - c.separation(a, b)
}
