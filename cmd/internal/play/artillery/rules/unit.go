package rules

import (
	"image"
	"math"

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
	walkSpeed = 1
	leapSpeed = 1.4
	jumpCost  = 30  // ticks of walking
	safeFall  = 5.5 // the speed of a drop of about 100 pixels
	worstFall = 30  // in health
)

// A Unit is a member of a team.
type Unit struct {
	move.Walker
	Team   int
	Health int
	Aim    collide.Vec // of length 1
	Gone   bool        // it has drowned or burst

	leaping bool // it is in the air of its own accord
}

func newUnit(body image.Rectangle, team int) Unit {
	return Unit{
		Walker: move.Walker{Body: body, StepUp: 5, StepDown: 6, Bounce: 0.3, Skid: 0.6, Grounded: true},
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
func (m *Match) stepUnits(walk int) (moving bool) {
	world := m.world()
	for i := range m.Units {
		u := &m.Units[i]
		if u.Gone {
			continue
		}
		pace := 0.0
		if i == m.Active {
			pace = float64(walk * walkSpeed)
		}
		// Pressing on all through a jump gets it onto a ledge that it stood against.
		if u.leaping {
			u.Velocity.X = leapSpeed * u.Facing()
		}
		stride := u.Step(&world, pace)
		u.leaping = u.leaping && !u.Grounded
		if pace != 0 && !stride.Blocked {
			m.Legs--
		}
		if stride.Landed && stride.Speed > safeFall {
			m.hurt(i, min(int(6*(stride.Speed-safeFall))+1, worstFall))
		}
		if stride.Stuck {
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

func (m *Match) hurt(unit, damage int) {
	u := &m.Units[unit]
	if damage = min(damage, u.Health); damage > 0 {
		u.Health -= damage
		m.report(Event{Kind: Hurt, At: u.Center(), Size: damage, Unit: unit})
	}
}

func (m *Match) splash(x float64, width int) {
	m.report(Event{Kind: Splashed, At: collide.Vec{X: x, Y: float64(m.Water)}, Size: width})
}
