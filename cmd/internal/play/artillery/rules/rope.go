package rules

import (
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

// RopeAnchor returns where the rope would catch, or else the end of its reach.
func (m *Match) RopeAnchor() (at collide.Vec, ok bool) {
	from, throw := m.Unit().Center(), m.Unit().Aim.Scale(RopeReach)
	if hit, ok := m.Map.Raycast(from, throw, terrain.Filter{}); ok {
		return hit.Point, true
	}
	return from.Add(throw), false
}

// throwRope ties the active unit to the ground that it aims at, in place of any earlier anchor.
func (m *Match) throwRope() {
	u := m.Unit()
	var rope move.Rope
	switch {
	case m.Legs == 0:
		m.refuse(TooTired)
	case !rope.Attach(m.Map, u.Center(), u.Aim.Scale(RopeReach), terrain.Filter{}):
		m.refuse(NoAnchor)
	default:
		m.beginMove()
		m.Rope, m.Legs, u.leaping = rope, max(m.Legs-jumpCost, 0), false
		anchor, _ := m.RopeAnchor()
		m.report(Event{Kind: Hooked, At: anchor})
	}
}

// swing carries out a command on the rope, and returns the pace to pump or walk at.
func (m *Match) swing(c Command) (pace float64) {
	if c.Jump {
		m.Rope.Release()
		return 0
	}
	switch length := m.Rope.Length; {
	case c.Climb > 0 && length > shortestRope:
		m.Rope.Length -= reelSpeed
	case c.Climb < 0 && length < RopeReach:
		m.Rope.Length += reelSpeed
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
