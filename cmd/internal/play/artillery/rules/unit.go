package rules

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// The size and the starting health of a unit.
const (
	UnitWidth  = 16
	UnitHeight = 24
	FullHealth = 100
)

const (
	walkSpeed   = 1
	leapSpeed   = 1.4
	jumpCost    = 30  // ticks of walking
	safeFall    = 5.5 // the speed of a drop of about 100 pixels
	worstFall   = 30  // in health
	crushDamage = 20
)

// A Unit is a member of a team.
type Unit struct {
	move.Walker
	Team   int
	Health int
	Aim    collide.Vec // of length 1
	Gone   bool        // it has drowned or burst

	leaping bool // it is in the air of its own accord
	crushed bool // in this turn, and so it has been hurt for that
}

func newUnit(body image.Rectangle, team int) Unit {
	return Unit{
		Walker: move.Walker{Body: body, StepUp: 5, StepDown: 6, Bounce: 0.3, Skid: 0.6, Grounded: true, Mass: UnitWidth * UnitHeight},
		Team:   team, Health: FullHealth,
		Aim: collide.Vec{X: float64(1 - 2*team), Y: -startingLift}.Unit(),
	}
}

// Center returns the middle of the unit, where its shots start.
func (u *Unit) Center() collide.Vec { return u.Box().Center() }

// Facing returns −1 for left or 1 for right.
func (u *Unit) Facing() float64 { return math.Copysign(1, u.Aim.X) }

// Still reports whether the unit stands where it is.
func (u *Unit) Still() bool { return u.Grounded && u.Velocity == collide.Vec{} }

func (u *Unit) jump() { u.leaping = u.Jump(collide.Vec{Y: -3.6}) }

// stepUnits moves every unit, and reports whether any is still moving.
func (m *Match) stepUnits(pace float64) (moving bool) {
	for i := range m.Units {
		u := &m.Units[i]
		if u.Gone {
			continue
		}
		// Pressing on all through a jump gets it onto a ledge that it stood against.
		if u.leaping {
			u.Velocity.X = leapSpeed * u.Facing()
		}
		var stride move.Stride
		if i == m.Active {
			stride = m.stepActive(pace)
		} else {
			stride = u.Step(&m.world, 0)
		}
		u.leaping = u.leaping && !u.Grounded
		if stride.Landed && stride.Speed > safeFall {
			m.hurt(i, min(int(6*(stride.Speed-safeFall))+1, worstFall))
		}
		if stride.Crushed && !u.crushed {
			u.crushed = true
			m.hurt(i, crushDamage)
		}
		if stride.Crushed || stride.Stuck {
			m.digOut(u)
		}
		if u.Center().Y > float64(m.Water) {
			m.splash(u.Center().X, 2*UnitWidth)
			m.hurt(i, u.Health)
			u.Gone = true
		}
		moving = moving || !u.Gone && !u.Still()
	}
	return moving
}

// stepActive moves the unit whose turn it is, which may be on the rope.
func (m *Match) stepActive(pace float64) move.Stride {
	u := m.Unit()
	walking := u.Grounded && pace != 0
	if m.Rope.Attached() {
		u.AirControl = swingControl
	}
	stride := m.Rope.StepWalker(&m.world, &u.Walker, pace)
	u.AirControl = 0 // or it would slow a unit that is thrown
	if walking && !stride.Blocked {
		m.Legs--
	}
	return stride
}

// digOut makes room round a unit that a body or sand has buried, and leaves the floor under it.
func (m *Match) digOut(u *Unit) {
	const room = 4
	r := u.Body.Inset(-room)
	arch := bitmap.Polygon(
		image.Pt(r.Min.X, u.Body.Max.Y), image.Pt(r.Min.X, u.Body.Min.Y), image.Pt(u.Body.Min.X, r.Min.Y),
		image.Pt(u.Body.Max.X, r.Min.Y), image.Pt(r.Max.X, u.Body.Min.Y), image.Pt(r.Max.X, u.Body.Max.Y))
	m.carve(arch, u.Center())
}

func (m *Match) hurt(unit, damage int) {
	u := &m.Units[unit]
	if damage = min(damage, u.Health); damage > 0 {
		u.Health -= damage
		m.report(Event{Kind: Hurt, At: u.Center(), Size: damage, Unit: unit})
	}
}
