package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

// Two things can leave bodies with more energy than they had: the rules for a bounce,
// when there is friction or several impacts at once, and the push out of a wedge. So
// each group of bodies that touched has a budget, and their motion is scaled to fit it.

// A budget is one body's part in that. The root of a group holds the group's sums.
type budget struct {
	parent int32

	// The body's motion before it bounced.
	velocity collide.Vec
	spin     float64

	// A fraction f of the bounces adds f·linear + f²·quadratic to the energy.
	lost, linear, quadratic float64

	kinetic, work float64
	grounded      bool // it touched something that nothing moves
}

// product returns the inner product of two motions of b, whose half-square is kinetic energy.
func (b *Body) product(v collide.Vec, spinV float64, w collide.Vec, spinW float64) (sum float64) {
	if b.InvMass > 0 {
		sum = v.Dot(w) / b.InvMass
	}
	if b.InvInertia > 0 {
		sum += float64(spinV*spinW) / b.InvInertia
	}
	return sum
}

// energy returns b's kinetic energy, less the work that its acceleration has done in this step.
func (b *Body) energy() float64 {
	return b.kinetic() - b.work()
}

func (b *Body) kinetic() float64 {
	return float64(b.product(b.Velocity, b.Spin, b.Velocity, b.Spin) / 2)
}

func (b *Body) work() float64 {
	return b.product(b.Acceleration, b.AngularAcceleration, b.Delta, b.Turn)
}

func (s *Solver) group(i int32) *budget {
	for s.budgets[i].parent != i {
		s.budgets[i].parent = s.budgets[s.budgets[i].parent].parent
		i = s.budgets[i].parent
	}
	return &s.budgets[i]
}

func (s *Solver) openBudgets() {
	s.budgets = s.budgets[:0]
	for i := range s.Bodies {
		b := &s.Bodies[i]
		kinetic, work := b.kinetic(), b.work()
		s.budgets = append(s.budgets, budget{parent: int32(i), velocity: b.Velocity, spin: b.Spin, lost: b.startEnergy - (kinetic - work), kinetic: kinetic, work: work})
	}
	for i := range s.pairs {
		p := &s.pairs[i]
		a, b, contacts := s.unpack(p)
		total := 0.0
		for j := range contacts {
			total += contacts[j].Total
		}
		if total == 0 {
			continue
		}
		groupA, groupB := s.group(p.a), s.group(p.b)
		switch {
		case groupA == groupB:
		case a.InvMass > 0 && b.InvMass > 0:
			groupA.lost, groupA.kinetic, groupA.work = groupA.lost+groupB.lost, groupA.kinetic+groupB.kinetic, groupA.work+groupB.work
			groupA.grounded = groupA.grounded || groupB.grounded
			groupB.parent = groupA.parent
		case a.drives():
			groupB.lost = math.Inf(1)
		case b.drives():
			groupA.lost = math.Inf(1)
		default:
			groupA.grounded, groupB.grounded = true, true
		}
	}
}

// drives reports whether b is a kinematic body that moves, and so may give any energy.
func (b *Body) drives() bool { return b.InvMass == 0 && (b.Velocity != collide.Vec{} || b.Spin != 0) }

func (s *Solver) keepToBudgets() {
	for i := range s.Bodies {
		b, own, group := &s.Bodies[i], &s.budgets[i], s.group(int32(i))
		velocity, spin := b.Velocity.Sub(own.velocity), b.Spin-own.spin
		group.linear += b.product(own.velocity, own.spin, velocity, spin)
		group.quadratic += float64(b.product(velocity, spin, velocity, spin) / 2)
	}
	for i := range s.Bodies {
		b, own, group := &s.Bodies[i], &s.budgets[i], s.group(int32(i))
		lost := max(group.lost, 0)
		if group.quadratic == 0 || group.linear+group.quadratic <= lost {
			continue
		}
		fraction := (math.Sqrt(float64(group.linear*group.linear)+float64(4*group.quadratic*lost)) - group.linear) / (2 * group.quadratic)
		b.Velocity = own.velocity.Add(b.Velocity.Sub(own.velocity).Scale(fraction))
		b.Spin = own.spin + float64((b.Spin-own.spin)*fraction)
	}
}

// deepOverlap is the least that is worth checking for.
const deepOverlap = 0.1

// takeBackPushOut removes the speed that groups on the ground have gained from
// nothing. Where two contacts oppose each other, the relaxing pass is too slow to.
// What it took to lift them out stays spent.
func (s *Solver) takeBackPushOut() {
	if !s.deep {
		return
	}
	s.openBudgets()
	for i := range s.Bodies {
		b, group := &s.Bodies[i], s.group(int32(i))
		if gained := -group.lost + floats.Min(group.work, 0); group.grounded && gained > 0 && b.InvMass > 0 {
			scale := math.Sqrt(max(1-gained/group.kinetic, 0))
			b.Velocity, b.Spin = b.Velocity.Scale(scale), float64(b.Spin*scale)
		}
	}
}
