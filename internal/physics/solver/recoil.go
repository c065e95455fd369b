package solver

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// Warm starting goes on pushing for some substeps after an impact has been stopped, if that has to pass
// through other bodies. So a slab would spring back from a crate on the floor at a third of its speed.

const (
	// A body is shocked if the impulse of a pair has changed since the last step by enough to give it this speed.
	leastShock = 0.25

	mostRecoilSweeps = 32
	slightRecoil     = 0.004 // pixels a step
)

// A shock is a contact of a shocked body, and how much of its impulse has been taken back.
type shock struct {
	a, b    *Body
	contact *Contact
	taken   float64
}

// takeBackRecoil lessens the impulses of the shocked contacts that are parting, until they are not or have none left.
func (s *Solver) takeBackRecoil() {
	s.listShocks()
	for sweep, again := 0, true; again && sweep < mostRecoilSweeps; sweep++ {
		again = false
		for i := range s.shocks {
			k := &s.shocks[i]
			c := k.contact
			taken := floats.Min(floats.Max(k.taken+float64(c.normalMass*c.normalVelocity(k.a, k.b)), 0), c.Total)
			if impulse := k.taken - taken; impulse != 0 {
				c.push(k.a, k.b, impulse)
				k.taken, again = taken, again || -impulse > float64(slightRecoil*c.normalMass)
			}
		}
	}
	for _, k := range s.shocks {
		k.contact.Total -= k.taken
	}
}

// listShocks lists the contacts that have pushed a shocked body.
func (s *Solver) listShocks() {
	s.shocks, s.shocked = s.shocks[:0], zeroed(s.shocked, len(s.Bodies))
	anyShocked := false
	for _, i := range s.iterative {
		p := &s.Pairs[i]
		a, b, contacts := s.unpack(p)
		change := -p.Force
		for k := range contacts {
			change += contacts[k].Total
		}
		if float64(math.Abs(change)*a.InvMass) >= leastShock {
			s.shocked[p.A], anyShocked = 1, true
		}
		if float64(math.Abs(change)*b.InvMass) >= leastShock {
			s.shocked[p.B], anyShocked = 1, true
		}
	}
	if !anyShocked {
		return
	}
	for _, i := range s.iterative {
		p := &s.Pairs[i]
		if s.shocked[p.A]+s.shocked[p.B] == 0 {
			continue
		}
		a, b, contacts := s.unpack(p)
		for k := range contacts {
			if c := &contacts[k]; c.Total > 0 {
				s.shocks = append(s.shocks, shock{a: a, b: b, contact: c})
			}
		}
	}
}
