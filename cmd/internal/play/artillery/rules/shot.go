package rules

import (
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A Weapon is something to use in a turn.
type Weapon int

// The weapons.
const (
	Shell   Weapon = iota + 1 // bursts on what it hits
	Grenade                   // bounces until its fuse ends, and ignores the wind
	Drill                     // bores on through ground, and then bursts
	Girder                    // is built, and does not end the turn
)

func (w Weapon) String() string { return [...]string{"", "Shell", "Grenade", "Drill", "Girder"}[w] }

const (
	slowest, fastest = 1.5, 14.0 // at power 0 and 1
	shotRadius       = 3
	fuseTicks        = 180
	boreTicks        = 56
	boreSpeed        = 2.5
	boreRadius       = 13 // wide enough to walk through
)

// A charge is the strength of an explosion.
type charge struct {
	radius int     // of the crater
	damage float64 // at its centre
}

var lastGasp = charge{22, 15}

func (w Weapon) charge() charge {
	return [...]charge{Shell: {38, 50}, Grenade: {44, 45}, Drill: {26, 35}}[w]
}

// reach is how far from its centre a charge hurts and pushes.
func (c charge) reach() float64 { return float64(2*c.radius) + UnitWidth/2 }

// harm returns the health that a charge at a point takes from a unit.
func (c charge) harm(at collide.Vec, u *Unit) int {
	return int(c.damage * min(max((c.reach()-u.Center().Sub(at).Len())/(c.reach()-UnitHeight/2-2*shotRadius), 0), 1))
}

// A Shot is a shell, a grenade or a drill on its way.
type Shot struct {
	move.Ball
	Weapon Weapon
	Fuse   int  // ticks until a grenade or a boring drill bursts
	Boring bool // a drill has met the ground

	clear bool // of the unit that fired it
}

// An outcome is how a tick of a shot ends.
type outcome int

const (
	goesOn outcome = iota
	bounces
	bursts
	sinks
)

func launch(w Weapon, from, aim collide.Vec, power float64) Shot {
	velocity := aim.Scale(slowest + float64(power*(fastest-slowest)))
	s := Shot{Weapon: w, Ball: move.Ball{Position: from, Velocity: velocity, Radius: shotRadius, StopOnHit: true}}
	if w == Grenade {
		s.StopOnHit, s.Bounce, s.Friction, s.Fuse = false, 0.5, 0.3, fuseTicks
	}
	return s
}

// wind returns the push that a weapon's shot gets each tick.
func (s *State) wind(w Weapon) collide.Vec {
	if w == Grenade {
		return collide.Vec{}
	}
	return collide.Vec{X: s.Wind}
}

// Preview appends where the next shot would be in its first ticks, at a power.
func (m *Match) Preview(dst []collide.Vec, power float64, ticks int) []collide.Vec {
	world, weapon := m.world(), m.Team().Weapon
	world.Wind = m.wind(weapon)
	return launch(weapon, m.Unit().Center(), m.Unit().Aim, power).Predict(dst, &world, ticks)
}

func (m *Match) fire() {
	u, weapon := m.Unit(), m.Team().Weapon
	if weapon == Girder {
		m.build()
		return
	}
	m.remember()
	m.Shot = launch(weapon, u.Center(), u.Aim, m.Power)
	m.Phase = Flying
	m.report(Event{Kind: Fired, At: u.Center(), Unit: m.Active})
}

// fly moves a shot through one tick among some units. It changes nothing else, so
// the computer tries its shots by the very same rules.
func (m *Match) fly(s *Shot, units []Unit) outcome {
	world := move.World{Map: m.Map, Filter: m.rock}
	if !s.Boring {
		world = m.world()
		world.Wind = m.wind(s.Weapon)
	}
	s.clear = s.clear || !s.Circle().OverlapsBox(units[m.Active].Box())
	m.obstacles = m.obstacles[:0]
	for i := range units {
		if !units[i].Gone && (s.clear || i != m.Active) {
			m.obstacles = append(m.obstacles, move.Obstacle{Box: units[i].Box()})
		}
	}
	world.Obstacles = m.obstacles
	m.contacts = s.Step(m.contacts[:0], &world)
	s.Fuse--
	switch {
	case s.Position.Y > float64(m.Water):
		return sinks
	case s.Fuse == 0:
		return bursts
	case len(m.contacts) == 0:
		return goesOn
	}
	switch hit := m.contacts[0]; {
	case s.Weapon == Grenade && hit.Speed > 1:
		return bounces
	case s.Weapon == Grenade:
		return goesOn
	case s.Weapon == Drill && hit.Obstacle < 0 && !m.rock.Sees(hit.Material):
		s.Boring, s.Fuse, s.Velocity = true, boreTicks, hit.Velocity.Unit().Scale(boreSpeed)
		return goesOn
	}
	return bursts
}

func (m *Match) stepShot() {
	s := &m.Shot
	from, boring := s.Position, s.Boring
	result := m.fly(s, m.Units[:])
	if boring {
		m.carve(bitmap.Capsule(from.Pixel(), s.Position.Pixel(), boreRadius), s.Position)
	}
	switch result {
	case bounces:
		m.report(Event{Kind: Bounced, At: s.Position})
	case sinks:
		m.splash(s.Position.X, 4*shotRadius)
		m.Phase = Settling
	case bursts:
		m.explode(s.Position, s.Weapon.charge())
		m.Phase = Settling
	}
}

func (m *Match) explode(at collide.Vec, c charge) {
	change := m.edited(m.Map.Blast(terrain.Blast{Center: at.Pixel(), Radius: c.radius, Area: true, Debris: true}))
	m.report(Event{Kind: Exploded, At: at, Size: c.radius, Piece: change.Debris})
	m.loosen()
	for i := range m.Units {
		if u := &m.Units[i]; !u.Gone {
			m.hurt(i, c.harm(at, u))
			push := move.Knockback(at, u.Center(), c.reach(), c.damage/12)
			push.Y -= float64(0.6 * push.Len()) // or the ground would absorb most of it
			u.Velocity, u.leaping = u.Velocity.Add(push), false
		}
	}
}
