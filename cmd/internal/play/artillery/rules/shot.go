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
	Rope                      // is thrown to swing and climb on, and does not end the turn
)

func (w Weapon) String() string {
	return [...]string{"", "Shell", "Grenade", "Drill", "Girder", "Rope"}[w]
}

// Charged reports whether the weapon is a shot, which has a power and ends the turn.
func (w Weapon) Charged() bool { return w < Girder }

// Radius returns that of the crater of a weapon that is Charged.
func (w Weapon) Radius() int { return w.charge().radius }

const (
	slowest, fastest = 1.5, 14.0 // at power 0 and 1
	shotRadius       = 3
	fuseTicks        = 180
	boreTicks        = 56
	boreSpeed        = 2.5

	// A unit's box needs a tunnel as wide as its diagonal, 29 pixels, to pass at every
	// slope. The rest is for the steps in the floor and the roof.
	boreRadius = 17
)

// A charge is the strength of an explosion.
type charge struct {
	radius int     // of the crater
	damage float64 // to a unit in the crater
	push   float64 // the speed that it gives to a unit or a crate there
}

var lastGasp = charge{22, 15, 2}

func (w Weapon) charge() charge {
	return [...]charge{Shell: {38, 50, 4.5}, Grenade: {44, 45, 4.5}, Drill: {26, 35, 3}}[w]
}

// harm returns the health that a charge takes from a unit with some exposure to it.
// Squaring that makes a near miss much milder than a hit.
func (c charge) harm(exposure float64) int { return int(c.damage * exposure * exposure) }

// A Shot is a shell, a grenade or a drill on its way.
type Shot struct {
	move.Ball
	Weapon Weapon
	Fuse   int  // ticks until a grenade or a boring drill bursts
	Boring bool // a drill has met the ground

	// The shot passes through the unit that fired it, and any that overlapped that one, until it is clear of them.
	passes [2 * TeamSize]bool
}

// An outcome is how a tick of a shot ends.
type outcome int

const (
	goesOn outcome = iota
	bounces
	bursts
	sinks
)

// launch returns the active one of some units' shot.
func (m *Match) launch(w Weapon, units []Unit, aim collide.Vec, power float64) Shot {
	shooter, velocity := &units[m.Active], aim.Scale(slowest+float64(power*(fastest-slowest)))
	s := Shot{Weapon: w, Ball: move.Ball{Position: shooter.Center(), Velocity: velocity, Radius: shotRadius, StopOnHit: true}}
	for i := range units {
		s.passes[i] = units[i].Body.Overlaps(shooter.Body)
	}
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

// Preview appends where the next shot would be in its first ticks, at a power. It
// reports whether the shot would burst at the last of those points.
func (m *Match) Preview(dst []collide.Vec, power float64, ticks int) (path []collide.Vec, burst bool) {
	shot, result := m.launch(m.Team().Weapon, m.Units[:], m.Unit().Aim, power), goesOn
	for ; ticks > 0 && result != bursts && result != sinks; ticks-- {
		result = m.fly(&shot, m.Units[:])
		dst = append(dst, shot.Position)
	}
	return dst, result == bursts
}

func (m *Match) fire() {
	u, weapon := m.Unit(), m.Team().Weapon
	if weapon == Girder {
		m.build()
		return
	}
	m.remember()
	m.Rope.Release()
	m.Shot = m.launch(weapon, m.Units[:], u.Aim, m.Power)
	m.Phase, m.Shots = Flying, m.Shots+1
	m.report(Event{Kind: Fired, At: u.Center(), Unit: m.Active})
}

// fly moves a shot through one tick among some units. It changes nothing else, so
// the preview and the computer go by the very same rules.
func (m *Match) fly(s *Shot, units []Unit) outcome {
	world := move.World{Map: m.Map, Filter: m.rock}
	if !s.Boring {
		world = m.world
		world.Wind = m.wind(s.Weapon)
	}
	inShooter := s.Circle().OverlapsBox(units[m.Active].Box())
	m.obstacles = m.obstacles[:0]
	for i := range units {
		s.passes[i] = s.passes[i] && (inShooter || s.Circle().OverlapsBox(units[i].Box()))
		if !units[i].Gone && !s.passes[i] {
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
	case s.Boring && m.Map.OverlapsCircle(collide.Circle{Center: s.Position, Radius: boreRadius - 2}, m.rock):
		return bursts // Rock would narrow the tunnel from here on.
	case len(m.contacts) == 0:
		return goesOn
	}
	switch hit := m.contacts[0]; {
	case s.Weapon == Grenade && hit.Speed > 1:
		return bounces
	case s.Weapon == Grenade:
		return goesOn
	case s.Weapon == Drill && hit.Obstacle < 0 && !m.Map.Sees(m.rock, hit.Material):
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
		m.Phase, m.waited = Settling, 0
	case bursts:
		m.explode(s.Position, s.Weapon.charge())
		m.Phase = Settling
	}
}

func (m *Match) explode(at collide.Vec, c charge) {
	blast := terrain.Blast{Center: at.Pixel(), Radius: c.radius, Area: true, Debris: true}
	m.report(Event{Kind: Exploded, At: at, Size: c.radius, Piece: m.blast(blast, c.push)})
	m.waited = 0
	for i := range m.Units {
		u := &m.Units[i]
		if exposure := m.Space.Exposure(blast, u.Center()); exposure > 0 && !u.Gone {
			m.hurt(i, c.harm(exposure))
			u.Throw(u.Center().Sub(at).Unit().Scale(c.push * exposure))
			u.leaping = false
		}
	}
}
