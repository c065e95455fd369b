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

// takeBackRecoil lessens the impulses of the shocked contacts that are parting, until they are not or have none left.
// It reports whether there were any.
func (s *Solver) takeBackRecoil() bool {
	const fewest = 5 // SIMD visits every pair, so it pays only if one in this many is shocked
	if s.listShocks(); len(s.shocks) == 0 {
		return false
	}
	if s.batched && fewest*len(s.shocks) >= len(s.iterative) {
		s.findRecoilInBatches()
	} else {
		for sweep := 0; sweep < mostRecoilSweeps && s.sweepRecoil(); sweep++ {
		}
	}
	for _, i := range s.shocks {
		_, _, contacts := s.unpack(&s.Pairs[i])
		for k := range contacts {
			contacts[k].Total += contacts[k].recoil
		}
	}
	return true
}

// sweepRecoil is a pass like those of contact_passes.go. It reports whether it took back more than a little.
func (s *Solver) sweepRecoil() (again bool) {
	for _, i := range s.shocks {
		a, b, contacts := s.unpack(&s.Pairs[i])
		vx, vy, spinA, spinB := a.Velocity.X-b.Velocity.X, a.Velocity.Y-b.Velocity.Y, a.Spin, b.Spin
		var x, y float64
		for k := range contacts {
			c := &contacts[k]
			if c.Total == 0 {
				continue
			}
			velocity := float64(vx*c.Normal.X) + float64(vy*c.Normal.Y) + (float64(spinA*c.normalA) - float64(spinB*c.normalB))
			total := floats.Max(floats.Min(c.recoil-float64(c.normalMass*velocity), 0), -c.Total)
			impulse := total - c.recoil
			c.recoil, again = total, again || -impulse > float64(slightRecoil*c.normalMass)
			ix, iy, invMass := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y), a.InvMass+b.InvMass
			x, y, vx, vy = x+ix, y+iy, vx+float64(ix*invMass), vy+float64(iy*invMass)
			spinA += float64(impulse * float64(c.normalA*a.InvInertia))
			spinB -= float64(impulse * float64(c.normalB*b.InvInertia))
		}
		a.Velocity.X, a.Velocity.Y, a.Spin = a.Velocity.X+float64(x*a.InvMass), a.Velocity.Y+float64(y*a.InvMass), spinA
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X-float64(x*b.InvMass), b.Velocity.Y-float64(y*b.InvMass), spinB
	}
	return again
}

func (s *Solver) findRecoilInBatches() {
	pairs, contacts, shocked := s.Pairs, s.Contacts, s.shocked
	for i := range pairs {
		if p := &pairs[i]; !p.direct {
			share := float64(shocked[p.A] | shocked[p.B])
			for k := p.first; k < p.end; k++ {
				s.schedule.setRecoil(int32(i), int(k-p.first), contacts[k].Total*share)
			}
		}
	}
	for sweep := 0; sweep < mostRecoilSweeps && s.schedule.sweepRecoil(); sweep++ {
	}
	for _, i := range s.shocks {
		p := &pairs[i]
		for k := p.first; k < p.end; k++ {
			contacts[k].recoil = s.schedule.recoil(i, int(k-p.first))
		}
	}
}

// listShocks lists the iterative pairs that have a shocked body.
func (s *Solver) listShocks() {
	s.shocks, s.shocked = s.shocks[:0], zeroed(s.shocked, len(s.Bodies))
	pairs, bodies, shocked, anyShocked := s.Pairs, s.Bodies, s.shocked, false
	for i := range pairs {
		p := &pairs[i]
		if p.direct {
			continue
		}
		change := math.Abs(p.total - p.Force)
		if float64(change*bodies[p.A].InvMass) >= leastShock {
			shocked[p.A], anyShocked = 1, true
		}
		if float64(change*bodies[p.B].InvMass) >= leastShock {
			shocked[p.B], anyShocked = 1, true
		}
	}
	if !anyShocked {
		return
	}
	for _, i := range s.iterative {
		if p := &pairs[i]; shocked[p.A]|shocked[p.B] != 0 {
			s.shocks = append(s.shocks, i)
		}
	}
}
