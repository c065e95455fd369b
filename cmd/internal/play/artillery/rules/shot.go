package rules

import (
	"github.com/crater2d/crater"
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
	crater.Ball // a copy of the space's, which outlasts it
	Weapon      Weapon
	Boring      bool // a drill has met the ground

	id crater.BallID // stale once it has left the map
}

// An outcome is how a tick of a shot ends.
type outcome int

const (
	goesOn outcome = iota
	bounces
	bursts
	sinks
)

// launch returns the shot that a unit would fire.
func (m *Match) launch(w Weapon, u *Unit, aim collide.Vec, power float64) Shot {
	velocity := aim.Scale(slowest + float64(power*(fastest-slowest)))
	s := Shot{Weapon: w, Ball: crater.Ball{
		Ball: move.Ball{Position: u.Center(), Velocity: velocity, Radius: shotRadius, StopOnHit: true},
		Wind: m.wind(w), Shooter: crater.Thing{Walker: u.ID},
	}}
	if m.meetsUnit(u.Box().Shape(), u.ID) {
		s.Ignore = unitLayer // until it is clear of the huddle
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
	shot, result := m.launch(m.Team().Weapon, m.Unit(), m.Unit().Aim, power), goesOn
	for ; ticks > 0 && result != bursts && result != sinks; ticks-- {
		result = m.flyAhead(&shot)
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
	m.release(m.launch(weapon, u, u.Aim, m.Power))
	m.report(Event{Kind: Fired, At: u.Center(), Unit: m.Active})
}

// release puts the active unit's shot in the space.
func (m *Match) release(s Shot) {
	var err error
	s.id, err = m.Space.AddBall(s.Ball)
	m.fail(err)
	m.Space.ReleaseRope(m.load())
	m.Shot, m.Phase, m.Shots = s, Flying, m.Shots+1
}

// flyAhead moves a shot through one tick, and leaves the space as it is.
func (m *Match) flyAhead(s *Shot) outcome {
	var next crater.Ball
	next, m.hits = m.Space.PredictStep(m.hits[:0], s.Ball)
	return m.judge(s, next, m.hits)
}

// judge gives a shot its ball after one more tick, and says how that ends. So the
// preview and the computer go by the very same rules as the match.
func (m *Match) judge(s *Shot, next crater.Ball, hits []crater.BallHit) outcome {
	burnt := s.Fuse == 1
	if s.Ball = next; s.Ignore != 0 && !m.meetsUnit(s.Circle().Shape(), 0) {
		s.Ignore = 0
	}
	switch {
	case s.Position.Y > float64(m.Water):
		return sinks
	case burnt:
		return bursts
	case s.Boring && m.Map.OverlapsCircle(collide.Circle{Center: s.Position, Radius: boreRadius - 2}, m.rock):
		return bursts // Rock would narrow the tunnel from here on.
	case len(hits) == 0:
		return goesOn
	}
	switch hit := hits[0]; {
	case s.Weapon == Grenade && hit.Speed > 1:
		return bounces
	case s.Weapon == Grenade:
		return goesOn
	case s.Weapon == Drill && hit.Walker == 0 && !m.Map.Sees(m.rock, hit.Material):
		s.Boring, s.Fuse, s.Velocity = true, boreTicks, hit.Velocity.Unit().Scale(boreSpeed)
		s.Filter, s.Wind, s.Resting = m.rock, collide.Vec{Y: -gravity}, false
		return goesOn
	}
	return bursts
}

// followShot applies the rules to what a step did to the shot.
func (m *Match) followShot() {
	s, step := &m.Shot, m.Space.LastStep()
	from, boring := s.Position, s.Boring
	var result outcome
	switch ball, ok := m.Space.Ball(s.id); {
	case ok:
		result = m.judge(s, ball, step.BallHits)
		m.fail(m.Space.SetBall(s.id, s.Ball))
	case len(step.Spent) > 0:
		result = m.judge(s, step.Spent[0].Ball, step.BallHits)
	default: // The sea goes on beyond the map, and the camera sees some of it.
		result = m.flyAhead(s)
	}
	if result == sinks || result == bursts {
		m.Space.RemoveBall(s.id)
	}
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
			u.leaping = false
		}
	}
}
