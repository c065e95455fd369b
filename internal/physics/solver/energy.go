package solver

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
)

// An account holds the energy that a group of bodies that acted on each other has lost in the
// step. A bounce may give back no more: with friction, or several impacts at once, Newton's
// rule alone could. Each body has one, in a union-find forest, and a root's is the group's.
type account struct {
	parent int32
	lost   float64 // infinite if something drives the group
}

// lostEnergy returns the work that the body's acceleration has done, less what it has gained.
func (b *Body) lostEnergy() (lost float64) {
	if b.InvMass > 0 {
		lost = (b.Acceleration.Dot(b.Delta) - float64((b.Velocity.Dot(b.Velocity)-b.startVelocity.Dot(b.startVelocity))*0.5)) / b.InvMass
	}
	if b.InvInertia > 0 {
		lost += (float64(b.AngularAcceleration*b.Turn) - float64((float64(b.Spin*b.Spin)-float64(b.startSpin*b.startSpin))*0.5)) / b.InvInertia
	}
	return lost
}

func (s *Solver) accountOf(body int32) *account {
	for s.accounts[body].parent != body {
		s.accounts[body].parent = s.accounts[s.accounts[body].parent].parent
		body = s.accounts[body].parent
	}
	return &s.accounts[body]
}

func (s *Solver) openAccounts() {
	s.accounts = s.accounts[:0]
	for i := range s.Bodies {
		s.accounts = append(s.accounts, account{int32(i), s.Bodies[i].lostEnergy()})
	}
	for i := range s.Pairs {
		pushed, driven := false, false
		for _, c := range s.Contacts[s.Pairs[i].first:s.Pairs[i].end] {
			pushed, driven = pushed || c.Total > 0, driven || c.SurfaceSpeed != 0
		}
		if pushed {
			s.mergeAccounts(&s.Pairs[i].Link, driven)
		}
	}
	for i := range s.Joints {
		j := &s.Joints[i]
		s.mergeAccounts(&j.Link, slices.ContainsFunc(s.RowsOf(j), func(r Row) bool { return r.Law == Spring || r.Speed != 0 }))
	}
}

func (s *Solver) mergeAccounts(l *Link, driven bool) {
	light, heavy := s.byMass(l)
	group, b := s.accountOf(light), &s.Bodies[heavy]
	if other := s.accountOf(heavy); b.InvMass > 0 && other != group {
		group.lost, other.parent = group.lost+other.lost, group.parent
	}
	if driven || b.Kinematic && (b.Velocity != collide.Vec{} || b.Spin != 0) {
		group.lost = math.Inf(1)
	}
}
