package rules

import (
	"image"
	"math"

	"github.com/crater2d/crater"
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
	jumpSpeed   = 3.6
	leapSpeed   = 1.4
	jumpCost    = 30  // ticks of walking
	safeFall    = 5.5 // the speed of a drop of about 100 pixels
	worstFall   = 30  // in health
	crushDamage = 20
	unitLayer   = 2
)

// A Unit is a member of a team.
type Unit struct {
	move.Walker // a copy of the space's, which outlasts it
	ID          crater.WalkerID

	Team   int
	Health int
	Aim    collide.Vec // of length 1
	Gone   bool        // it has drowned or burst

	leaping bool // it is in the air of its own accord
	crushed bool // in this turn, and so it has been hurt for that
}

func (m *Match) addUnit(body image.Rectangle, team int) (u Unit, err error) {
	u = Unit{
		Walker: move.Walker{
			Body: body, StepUp: 5, StepDown: 6, Bounce: 0.3, Skid: 0.6, Grounded: true,
			Layers: unitLayer, Ignore: unitLayer, // or one could shove another into the sea
		},
		Team: team, Health: FullHealth,
		Aim: collide.Vec{X: float64(1 - 2*team), Y: -startingLift}.Unit(),
	}
	u.ID, err = m.Space.AddWalker(u.Walker)
	return u, err
}

func (m *Match) place(unit int, body image.Rectangle) {
	u := &m.Units[unit]
	u.Body = body
	m.fail(m.Space.SetWalker(u.ID, u.Walker))
}

func (m *Match) remove(u *Unit) {
	m.Space.RemoveWalker(u.ID)
	u.Gone = true
}

func (m *Match) meetsUnit(shape collide.Shape, except crater.WalkerID) bool {
	return len(m.Space.AppendOverlappingWalkers(nil, shape, crater.Filter{SkipWalker: except})) > 0
}

// Center returns the middle of the unit, where its shots start.
func (u *Unit) Center() collide.Vec { return u.Box().Center() }

// Facing returns −1 for left or 1 for right.
func (u *Unit) Facing() float64 { return math.Copysign(1, u.Aim.X) }

// Still reports whether the unit stands where it is.
func (u *Unit) Still() bool { return u.Grounded && u.Velocity == collide.Vec{} }

// steer gives the active unit its pace, and its control in the air, which would slow it if it were thrown.
func (m *Match) steer(pace float64) {
	u := m.Unit()
	w, ok := m.Space.Walker(u.ID)
	if !ok {
		return
	}
	switch w.AirControl = 0; {
	case u.leaping: // Pressing on all through a jump gets it onto a ledge that it stood against.
		pace, w.AirControl = leapSpeed*u.Facing(), 2*leapSpeed
	case m.Roped():
		w.AirControl = swingControl
	}
	m.fail(m.Space.SetWalker(u.ID, w))
	m.fail(m.Space.Walk(u.ID, pace))
}

// followUnits applies the rules to what a step did to the units, and reports whether any is still moving.
func (m *Match) followUnits() (moving bool) {
	for i := range m.Units {
		u := &m.Units[i]
		if u.Gone {
			continue
		}
		u.Walker, _ = m.Space.Walker(u.ID)
		stride := m.Space.Stride(u.ID)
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
			m.remove(u)
		}
		moving = moving || !u.Gone && !u.Still()
	}
	return moving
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
