package solver

import (
	"math"
	"slices"
)

// Bodies that are jammed, as when ground is built round them, press on each other with thousands of times their
// weight. The spring that this stands for holds no real energy. But if the jam gives way or leaves the direct
// solve, what is left of the warm start can shoot a body off.

// leastSurge is the rise in a step of a body's squared speed from which it has to be accounted for. A heap
// that is struck gains less from its ballast, and settles sooner if left alone.
const leastSurge = 9

// takeBackSurges slows the bodies that have sped up with energy that none of those round them has lost.
func (s *Solver) takeBackSurges() {
	if len(s.direct.clusters)+len(s.overload.wereDirect) == 0 {
		return
	}
	opened := false
	for i := range s.Bodies {
		b := &s.Bodies[i]
		before := Body{Velocity: b.startVelocity, Spin: b.startSpin, InvMass: b.InvMass, InvInertia: b.InvInertia}
		square := b.squareSpeed()
		surge := square - before.squareSpeed()
		if surge < leastSurge || b.InvMass == 0 || s.isTied(int32(i)) { // slowing that alone would tear its joints
			continue
		}
		if !opened {
			s.openAccounts()
			opened = true
		}
		group := s.accountOf(int32(i))
		if taken := min(surge, float64(-2*group.lost*b.InvMass)); taken > 0 {
			kept := math.Sqrt(1 - taken/square)
			b.Velocity, b.Spin, b.Delta, b.Turn = b.Velocity.Scale(kept), float64(b.Spin*kept), b.Delta.Scale(kept), float64(b.Turn*kept)
			group.lost += taken / (2 * b.InvMass)
		}
	}
}

// isTied reports whether a body has a firm joint that is more than a wall.
func (s *Solver) isTied(body int32) bool {
	if s.overload.joined[body] == 0 {
		return false
	}
	s.overload.listLinks(s)
	return slices.ContainsFunc(s.overload.linksOf(body), func(link int32) bool {
		return s.isFirmJoint(link) && !s.Joints[int(link)-len(s.Pairs)].Wall
	})
}
