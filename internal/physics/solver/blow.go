package solver

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

// A blow passes on through contacts that are within 45° of it, and is followed through this many links.
const (
	alongBlow   = 0.7
	longestBlow = 64
)

// A blow is a heavy body's move into the light ones of a heap.
type blow struct {
	direction   collide.Vec
	mass, speed float64
	struck      []struckBody // each after those behind it

	visited   []int32 // bodies
	linksLeft int
}

// A struckBody is one that a blow drives into others. The mass that resists is infinite if any is fixed or kinematic.
type struckBody struct {
	body      int32
	resisting float64
}

// isBlocked reports whether the blow meets something that it cannot move.
func (hit *blow) isBlocked() bool {
	return len(hit.struck) > 0 && math.IsInf(hit.struck[len(hit.struck)-1].resisting, 1)
}

// follow makes hit the blow of a pair's heavy body, if that went some pixels further than it is about to.
func (hit *blow) follow(s *Solver, p *Pair, further float64) *blow {
	light, heavy := s.byMass(&p.Link)
	*hit = blow{mass: drivingMass(&s.Bodies[heavy]), struck: hit.struck[:0], visited: append(hit.visited[:0], heavy), linksLeft: longestBlow}
	travel := 0.0
	for k := p.first; k < p.end; k++ {
		c := &s.Contacts[k]
		direction, speed := c.pushOf(&s.Bodies[heavy], heavy == p.A)
		if left := speed + further - floats.Max(c.gap, 0); left > travel {
			hit.direction, hit.speed, travel = direction, speed, left
		}
	}
	if travel > 0 {
		hit.drive(s, light, travel)
	}
	return hit
}

// pushOf returns the direction in which one of its bodies pushes the other, and that body's own speed along it.
func (c *Contact) pushOf(b *Body, isA bool) (direction collide.Vec, speed float64) {
	if isA {
		return c.Normal.Neg(), -(b.Velocity.Dot(c.Normal) + float64(b.Spin*c.normalA))
	}
	return c.Normal, b.Velocity.Dot(c.Normal) + float64(b.Spin*c.normalB)
}

// drive moves a body on into what is behind it, depth first. It returns the mass of all that, and of the body.
func (hit *blow) drive(s *Solver, body int32, travel float64) float64 {
	hit.visited = append(hit.visited, body)
	resisting := 0.0
	for _, link := range s.overload.linksOf(body) {
		if hit.linksLeft--; hit.linksLeft < 0 || int(link) >= len(s.Pairs) {
			break
		}
		p := &s.Pairs[link]
		other := p.A + p.B - body
		gap, yielding, behind := math.Inf(1), 0.0, &s.Bodies[other]
		for k := p.first; k < p.end; k++ {
			c := &s.Contacts[k]
			if back, speed := c.pushOf(behind, other == p.A); -back.Dot(hit.direction) > alongBlow && c.gap < gap {
				gap, yielding = floats.Max(c.gap, 0), -speed
			}
		}
		switch left := travel - gap; {
		case left <= yielding || slices.Contains(hit.visited, other):
		case outweighs(hit.mass, behind, heavierLoad):
			resisting += hit.drive(s, other, left)
		default:
			resisting += 1 / behind.InvMass
		}
	}
	if resisting > 0 {
		hit.struck = append(hit.struck, struckBody{body, resisting})
	}
	return resisting + 1/s.Bodies[body].InvMass
}
