package rules

import (
	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// RopeReach is how far the rope can be thrown, and paid out.
const RopeReach = 280

const (
	shortestRope = UnitHeight
	reelSpeed    = 1.5
	swingSpeed   = 4    // up to which a unit can pump its swing
	swingControl = 0.05 // pixels a tick, each tick
)

func (s *State) load() crater.Thing { return crater.Thing{Walker: s.Unit().ID} }

// Rope returns the active unit's.
func (m *Match) Rope() move.Rope { return m.Space.Rope(m.load()) }

// Roped reports whether the active unit is on the rope.
func (m *Match) Roped() bool {
	rope := m.Rope()
	return rope.Attached()
}

// RopeAnchor returns where the rope would catch, or else the end of its reach.
func (m *Match) RopeAnchor() (at collide.Vec, ok bool) {
	from, throw := m.Unit().Center(), m.Unit().Aim.Scale(RopeReach)
	if hit, ok := m.Space.Raycast(from, throw, crater.Filter{Ignore: unitLayer}); ok {
		return hit.Point, true
	}
	return from.Add(throw), false
}

// throwRope ties the active unit to the ground or the body that it aims at, in place of any earlier anchor.
func (m *Match) throwRope() {
	u := m.Unit()
	switch anchor, ok := m.RopeAnchor(); {
	case m.Legs == 0:
		m.refuse(TooTired)
	case !ok:
		m.refuse(NoAnchor)
	default:
		m.beginMove()
		_, err := m.Space.ShootRope(m.load(), u.Aim.Scale(RopeReach), terrain.Filter{})
		m.fail(err)
		m.Legs, u.leaping = max(m.Legs-jumpCost, 0), false
		m.report(Event{Kind: Hooked, At: anchor})
	}
}

// swing carries out a command on the rope, and returns the pace to pump or walk at.
func (m *Match) swing(c Command) (pace float64) {
	if c.Jump {
		m.Space.ReleaseRope(m.load())
		return 0
	}
	switch length := m.Rope().Length; {
	case c.Climb > 0 && length > shortestRope:
		m.fail(m.Space.ReelRope(m.load(), length-reelSpeed))
	case c.Climb < 0 && length < RopeReach:
		m.fail(m.Space.ReelRope(m.load(), length+reelSpeed))
	}
	switch u := m.Unit(); {
	case c.Walk == 0 || u.Grounded && m.Legs == 0:
		return 0
	case u.Grounded:
		return walkSpeed * u.Facing()
	default:
		return swingSpeed * u.Facing()
	}
}
