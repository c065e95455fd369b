package rules

import (
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater/collide"
)

// Shake is the unsteadiness that makes the computer a fair opponent.
const Shake = 0.08

const (
	triesPerTurn  = 270
	shotWeapons   = 3   // from Shell on
	effortPerTick = 900 // ticks of imagined flight
	contactEffort = 12  // a contact costs about as much as this many
	stepEffort    = 15  // a step of a whole match, while only a shot moves
	tumbleEffort  = 60  // and once that has burst
	areaPerEffort = 10  // pixels of a body that is cut, as a drill does at every step
	longestSequel = 240 // ticks after a burst that a rehearsal plays
	longestFlight = 420
	turnRate      = 0.05 // of the aim, in about radians a tick
	chargeRate    = 1.0 / 50
)

// A Computer plays either team through the commands that a person has. It
// imagines shots from where it stands and from a walk either way, a few in each
// tick. Then it rehearses the best of each weapon on a fork of the match, to see who
// is thrown, crushed or drowned, and plays the winner with an unsteady hand.
type Computer struct {
	shake  float64
	random *rand.Rand

	turn, shots int // of the match, when the plan was begun
	stances     []stance
	tries       int
	trial       trial
	finalists   [shotWeapons]plan
	rehearsed   int    // of the finalists
	rehearsal   *Match // or nil
	best        plan
	aimed       bool // the shake is in the plan
}

// A stance is the unit after a walk, which is negative to the left.
type stance struct {
	unit Unit
	walk int
}

type plan struct {
	stance
	weapon   Weapon
	velocity collide.Vec

	// In about points of health: what its stance and its aim are worth, and that plus the harm done.
	merit, score float64
}

// A trial is a plan that is being imagined.
type trial struct {
	plan
	units [2 * TeamSize]Unit
	shot  Shot
	ticks int
}

// NewComputer returns a player whose shots stray by up to a share of their speed.
func NewComputer(seed uint64, shake float64) *Computer {
	return &Computer{shake: shake, random: rand.New(rand.NewPCG(seed, 1))}
}

// Forget drops the plan. Call it when someone else has played or rewound.
func (c *Computer) Forget() { c.stances = c.stances[:0] }

// Command returns what the active unit should do in this tick.
func (c *Computer) Command(m *Match) Command {
	if m.Roped() {
		return Command{Jump: true}
	}
	if m.Phase != Aiming || !m.Unit().Still() {
		return Command{}
	}
	if len(c.stances) == 0 || c.turn != m.Turn || c.shots != m.Shots {
		c.begin(m)
		return Command{}
	}
	if c.tries < triesPerTurn {
		c.think(m)
		return Command{}
	}
	if c.rehearsed < shotWeapons {
		c.rehearse(m)
		return Command{}
	}
	return c.act(m)
}

func (c *Computer) begin(m *Match) {
	c.turn, c.shots, c.tries, c.trial.ticks = m.Turn, m.Shots, 0, 0
	c.best, c.rehearsed, c.rehearsal, c.aimed = plan{score: math.Inf(-1)}, 0, nil, false
	for i := range c.finalists {
		c.finalists[i] = c.best
	}
	c.stances = append(c.stances[:0], stance{unit: *m.Unit()})
	world := m.Space.World()
	for _, way := range [...]int{-1, 1} {
		u := *m.Unit()
		for ticks := 1; ticks <= min(m.Legs, 150); ticks++ {
			if stride := u.Step(&world, float64(way*walkSpeed)); stride.Blocked || !u.Grounded || u.Body.Max.Y > m.Water {
				break
			}
			if ticks%30 == 0 {
				c.stances = append(c.stances, stance{u, way * ticks})
			}
		}
	}
}

// think imagines shots until the tick's effort is spent, which may be in mid-flight.
func (c *Computer) think(m *Match) {
	t := &c.trial
	for effort := 0; effort < effortPerTick && c.tries < triesPerTurn; effort += 1 + contactEffort*len(m.hits) {
		if t.ticks == 0 {
			c.propose(m)
		}
		t.ticks++
		t.shot.Shooter.Walker = t.unit.ID // or it could hit the unit where that stands before its walk
		if result := m.flyAhead(&t.shot); result == bursts || result == sinks || t.ticks == longestFlight {
			t.rate(m, result)
			if finalist := &c.finalists[t.weapon-Shell]; t.score > finalist.score {
				*finalist = t.plan
			}
			t.ticks = 0
			c.tries++
		}
	}
}

// propose starts a trial: of a new idea at first, and later of a finalist, slightly changed.
func (c *Computer) propose(m *Match) {
	p := c.finalists[c.tries%shotWeapons]
	if c.tries < triesPerTurn*2/3 {
		p = c.invent(m, Shell+Weapon(c.tries%shotWeapons))
	} else {
		p.velocity = c.stray(p.velocity, 0.05)
	}
	c.trial = trial{plan: p, units: m.Units}
	c.trial.units[m.Active] = p.unit
	c.trial.shot = m.launch(p.weapon, &p.unit, p.velocity.Unit(), p.power())
}

// rehearse plays the finalists by the real rules, each on its own fork, until the tick's effort is spent.
func (c *Computer) rehearse(m *Match) {
	p := c.finalists[c.rehearsed]
	if c.rehearsal == nil {
		c.rehearsal = m.now().fork()
		c.rehearsal.place(m.Active, p.unit.Body)
		c.rehearsal.release(m.launch(p.weapon, &p.unit, p.velocity.Unit(), p.power()))
	}
	fork := c.rehearsal
	for effort := 0; effort < effortPerTick; effort += stepEffort + fork.cutArea/areaPerEffort {
		if fork.Phase == Settling || fork.Shot.Boring {
			effort += tumbleEffort
		}
		// An edit that fails here will fail in the real match too, which reports it.
		if err := fork.Step(Command{}); err != nil || fork.Phase == Settling && (fork.still > 0 || fork.waited > longestSequel) {
			p.score = p.merit
			for i := range m.Units {
				p.score += worthOfHarm(&m.Units[i], m.Units[i].Health-fork.Units[i].Health, p.unit.Team)
			}
			if p.score > c.best.score {
				c.best = p
			}
			c.rehearsed, c.rehearsal = c.rehearsed+1, nil
			return
		}
	}
}

// rate scores a finished trial, as if nothing shielded anyone. Failing a hit, it
// favours digging towards the enemy. It would rather not walk, and keeps off the
// shore and out of crowds.
func (t *trial) rate(m *Match, result outcome) {
	at := t.shot.Position
	score := -m.NearestEnemy(at).Sub(at).Len()/50 - math.Abs(float64(t.walk))/60
	score -= float64(max(t.unit.Body.Max.Y-(m.Water-3*leastFlood), 0)) / 3
	for i := range t.units {
		if u := &t.units[i]; i != m.Active && !u.Gone && u.Center().Sub(t.unit.Center()).Len() < 2*elbowRoom {
			score -= 12
		}
	}
	t.merit, t.score = score, score
	if result != bursts {
		return
	}
	t.merit, t.score = score+5, score+5
	charge := t.weapon.charge()
	for i := range t.units {
		// This is Space.Exposure in the open, which cannot be asked until the crater is made.
		radii := t.units[i].Center().Sub(at).Len() / float64(charge.radius)
		t.score += worthOfHarm(&t.units[i], charge.harm(min(max((3-radii)/2, 0), 1)), t.unit.Team)
	}
}

// invent returns a shot that would reach an enemy if nothing were in the way, or now and then a wild one.
func (c *Computer) invent(m *Match, w Weapon) plan {
	p := plan{weapon: w, stance: c.stances[max(c.random.IntN(len(c.stances)+2)-2, 0)]}
	target := m.Units[(1-p.unit.Team)*TeamSize+c.random.IntN(TeamSize)].Center()
	way := m.NearestEnemy(target).Sub(p.unit.Center())
	ticks := way.Len()/fastest + 4 + float64(c.random.IntN(100))
	force := m.wind(p.weapon).Add(collide.Vec{Y: gravity})
	p.velocity = way.Scale(1 / ticks).Sub(force.Scale(ticks / 2))
	if c.random.IntN(4) == 0 {
		p.velocity = c.stray(p.velocity, 0.8)
	}
	return p
}

// worthOfHarm returns what it is worth to a team that a unit loses health.
func worthOfHarm(u *Unit, harm, team int) float64 {
	if harm = min(harm, u.Health); harm > 0 && harm == u.Health {
		harm += 25
	}
	if u.Team == team {
		harm *= -2
	}
	return float64(harm)
}

// stray changes a velocity by up to a share of its speed on each axis, and mostly by less.
func (c *Computer) stray(v collide.Vec, share float64) collide.Vec {
	off := func() float64 { return float64(c.random.IntN(1001)-c.random.IntN(1001)) / 1000 }
	return v.Add(collide.Vec{X: off(), Y: off()}.Scale(share * v.Len()))
}

func (p plan) power() float64 { return min(max((p.velocity.Len()-slowest)/(fastest-slowest), 0), 1) }

// act walks, turns, charges and fires, at a pace that a person can follow.
func (c *Computer) act(m *Match) Command {
	p := &c.best
	if p.walk != 0 {
		way := min(max(p.walk, -1), 1)
		p.walk -= way
		return Command{Walk: way}
	}
	if !c.aimed {
		p.velocity, c.aimed = c.stray(p.velocity, c.shake), true
	}
	command := Command{Weapon: p.weapon, Aim: p.velocity}
	aim := m.Unit().Aim
	aim.X = math.Copysign(aim.X, p.velocity.X)
	if off := p.velocity.Unit().Sub(aim); off.Len() > turnRate && p.velocity != (collide.Vec{}) {
		// The nudge forwards gets it away from straight up or down.
		command.Aim = aim.Add(off.Unit().Scale(turnRate)).Add(collide.Vec{X: math.Copysign(turnRate/8, aim.X)})
		return command
	}
	command.Power = min(m.Power+chargeRate, p.power())
	command.Fire = command.Power == p.power()
	return command
}
