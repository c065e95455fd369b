package solver

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
)

// Where a direct solve would cost too much, a light body that is squeezed gets ballast for the step: inertia
// without weight, which stiffens its contacts. The forces on it stay the same, so what is at rest bears its true load.
// It gets no more than it needs for what resists it, so a wrecking ball goes through a wall of crates.

const (
	// Ballast brings a body to at most this share of the mass that bears on it.
	mostBallast = 0.5

	// It is enough for a contact to give way by mostGiving under a load, and by about this many pixels under a blow.
	blowGiving = 1.5
)

// ballast is the scratch for giving it.
type ballast struct {
	wanted   []float64 // by body: its mass with ballast, or 0
	squeezes []squeeze // by body
	carriers []carrier
}

// A squeeze sums the forces on a body, as sizes and as vectors. The difference is what cancels.
type squeeze struct {
	sum  float64
	net  collide.Vec
	hard bool // the sum is enough to need ballast
}

// A carrier is a body that has ballast, and what that has changed.
type carrier struct {
	body                int32
	invMass, invInertia float64
	acceleration        collide.Vec
	angularAcceleration float64
}

// add gives ballast to the overloaded bodies that the direct solve has left out.
func (w *ballast) add(s *Solver) {
	o := &s.overload
	if w.carriers = w.carriers[:0]; !o.leftOut {
		return
	}
	if len(o.driving) > 0 {
		o.listLinks(s)
	}
	w.wanted = zeroed(w.wanted, len(s.Bodies))
	w.bearLoads(s)
	for _, pair := range o.driving {
		if p := &s.Pairs[pair]; o.islands.of(s, p.A).leftOut {
			w.bearBlow(s, o.blow.follow(s, p, 0))
		}
	}
	o.soft = o.soft[:0]
	for i, mass := range w.wanted {
		if mass == 0 {
			continue
		}
		b := &s.Bodies[i]
		if ratio := float64(mass * b.InvMass); ratio > 1 && o.needsBallast(s, int32(i)) {
			w.carriers = append(w.carriers, carrier{int32(i), b.InvMass, b.InvInertia, b.Acceleration, b.AngularAcceleration})
			b.InvMass, b.InvInertia, b.ownInvInertia = b.InvMass/ratio, b.InvInertia/ratio, b.InvInertia/ratio
			b.Acceleration, b.AngularAcceleration = b.Acceleration.Scale(1/ratio), b.AngularAcceleration/ratio
		} else {
			w.wanted[i] = 0
		}
	}
	for i, pairs, wanted := 0, s.Pairs, w.wanted; len(w.carriers) > 0 && i < len(pairs); i++ {
		if p := &pairs[i]; wanted[p.A]+wanted[p.B] > 0 {
			a, b, contacts := s.unpack(p)
			for k := range contacts {
				contacts[k].weigh(a, b)
			}
		}
	}
}

// remove leaves the bodies as they were given, but for their motion.
func (w *ballast) remove(s *Solver) {
	for _, c := range w.carriers {
		b := &s.Bodies[c.body]
		b.InvMass, b.InvInertia, b.Acceleration, b.AngularAcceleration = c.invMass, c.invInertia, c.acceleration, c.angularAcceleration
	}
}

// holdPeak follows a force up at once, and down only when it is well below, and slowly. Ballast that came and
// went with each ripple, or each swing of a slab that rocks on the heap, would pump it, and the heap would never rest.
func (p *Pair) holdPeak(force float64) {
	const band, decay, negligible = 3, 0.98, 1e-9
	if p.Peak < negligible {
		p.Peak = 0
	}
	p.Peak = floats.Max(force, floats.Min(p.Peak, floats.Max(float64(band*force), float64(p.Peak*decay))))
}

// bearLoads goes by the forces of the last step. A body that moves fast gets little, as ballast would bring energy with it.
func (w *ballast) bearLoads(s *Solver) {
	w.squeezes = zeroed(w.squeezes, len(s.Bodies))
	pairs, bodies, squeezes, anyHard := s.Pairs, s.Bodies, w.squeezes, false
	for i := range pairs {
		p := &pairs[i]
		squeezes[p.A].sum += p.Peak
		squeezes[p.B].sum += p.Peak
	}
	massPerForce := 1 / float64(2*mostGiving*s.stiffness) // each force counts from both sides
	for i := range squeezes {
		q := &squeezes[i]
		q.hard = float64(q.sum*massPerForce*bodies[i].InvMass) > 1
		anyHard = anyHard || q.hard
	}
	if !anyHard {
		return
	}
	for i := range pairs {
		p := &pairs[i]
		a, b := &squeezes[p.A], &squeezes[p.B]
		if !a.hard && !b.hard || p.Peak == 0 {
			continue
		}
		var onA collide.Vec
		for k := p.first; k < p.end; k++ {
			c := &s.Contacts[k]
			onA = onA.Add(c.Normal.Scale(c.NormalImpulse)).Add(geom.Perpendicular(c.Normal).Scale(c.TangentImpulse))
		}
		if size := geom.Length(onA); size > 0 {
			onA = onA.Scale(p.Peak / size)
		} else {
			onA = s.Contacts[p.first].Normal.Scale(p.Peak)
		}
		a.net, b.net = a.net.Add(onA), b.net.Sub(onA)
	}
	for i := range squeezes {
		if q := &squeezes[i]; q.hard {
			mass := floats.Min(float64((q.sum-geom.Length(q.net))*massPerForce), float64(mostBallast*s.overload.islands.of(s, int32(i)).heaviest))
			w.wanted[i] = mass / (1 + bodies[i].squareSpeed())
		}
	}
}

// squareSpeed is twice its kinetic energy, for each unit of mass.
func (b *Body) squareSpeed() float64 {
	square := b.Velocity.Dot(b.Velocity)
	if b.InvInertia > 0 {
		square += float64(b.Spin*b.Spin*b.InvMass) / b.InvInertia
	}
	return square
}

// bearBlow looks ahead, as the force of a blow would come too late. Sequential impulses
// stop a mass M on a mass m in about √(M/m) substeps.
func (w *ballast) bearBlow(s *Solver, hit *blow) {
	share := float64(hit.speed*s.substep) / blowGiving
	share = floats.Min(float64(share*share), mostBallast)
	for _, struck := range hit.struck {
		ownEnergy := s.Bodies[struck.body].squareSpeed() / float64(hit.speed*hit.speed)
		w.wanted[struck.body] = floats.Max(w.wanted[struck.body], float64(share*floats.Min(hit.mass, struck.resisting))/(1+ownEnergy))
	}
}
