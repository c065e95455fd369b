// Package rules is the artillery game without its drawing: two teams take turns
// to shell each other over rising water. Lengths are in map pixels, time is in
// ticks, and all chance comes from a seed.
package rules

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The numbers that a player can see.
const (
	TeamSize  = 3
	MaxWind   = 0.035 // pixels a tick, each tick
	FullLegs  = 300   // ticks of walking in a turn
	FloodTurn = 18    // the water rises after each turn from this one on
	Nobody    = -1    // the winner of a draw
)

const (
	gravity      = 0.15
	girdersEach  = 3
	pauseTicks   = 50 // of stillness between turns
	leastFlood   = 14
	startingLift = 0.6
)

// A Phase is a part of a turn.
type Phase int

// The phases.
const (
	Aiming   Phase = iota // the active unit takes commands
	Flying                // its shot is under way
	Settling              // things are coming to rest
	Over
)

// A State is everything in a match but its space.
type State struct {
	Phase  Phase
	Turn   int // from 0
	Shots  int // fired so far; a girder counts as one
	Active int // in Units
	Winner int // a team or Nobody, once the match is Over

	Units [2 * TeamSize]Unit
	Teams [2]Team
	Shot  Shot // while Flying

	Wind  float64 // to the right
	Water int     // the y of its surface
	Legs  int     // ticks of walking left in this turn
	Power float64 // of the next shot, from 0 to 1

	still  int  // ticks for which nothing has moved
	waited int  // ticks since the latest explosion
	moved  bool // the active unit has, since the turn began or it last built
	random rand.PCG
}

// A Team is what a side's units share.
type Team struct {
	Weapon  Weapon
	Girders int
	next    int // the member whose turn is next
}

// A Match is a game in progress. Read its fields, and change it with Step and Rewind.
type Match struct {
	State
	Space  *crater.Space
	Map    *terrain.Map // the space's
	Events []Event      // of the latest Step

	rock, firm terrain.Filter // what cannot be destroyed, and what does not flow
	liquid     terrain.Filter
	history    []moment
	hits       []crater.BallHit // of the latest tick that a shot was flown ahead
	dry        []crater.ID      // the bodies above the water, before a step
	cutArea    int              // pixels in the bodies that this step cut, each of which is rebuilt whole
	err        error            // from the edits of this step
}

// A Command is what the active unit does in one tick. The zero value waits.
type Command struct {
	Walk   int         // −1 for left, 1 for right
	Jump   bool        // or let go of the rope
	Climb  int         // 1 up the rope, −1 down it
	Weapon Weapon      // to take up; zero keeps the one in hand
	Aim    collide.Vec // a direction; zero keeps the aim
	Power  float64     // from 0 to 1, for as long as it is given
	Fire   bool
}

// New starts a match on a level of any size, which it takes over. Map may be a
// larger copy of a level with little room, and has ledges added if there is nowhere to stand.
func New(level *terrain.Map, seed uint64) (*Match, error) {
	m, spots, err := survey(level, 0, seed)
	if err == nil && len(spread(spots)) < len(m.Units) { // They will stand on top of it, as of an opaque picture.
		m, spots, err = survey(level, headroom, seed)
	}
	if err != nil {
		return nil, err
	}
	places, err := m.findPlaces(spots)
	if err != nil {
		return nil, err
	}
	if err := m.stackCrates(spots, places); err != nil {
		return nil, err
	}
	for i, body := range places {
		team := i / TeamSize
		if m.Units[i], err = m.addUnit(body, team); err != nil {
			return nil, err
		}
		m.Teams[team] = Team{Weapon: Shell, Girders: girdersEach, next: TeamSize / 2}
	}
	m.Space.Hash() // The first snapshot would otherwise visit the whole map in mid-game.
	m.beginTurn(0)
	return m, nil
}

func newMatch(space *crater.Space) *Match {
	ground := space.Map()
	loose := slices.DeleteFunc(ground.Materials(), func(m terrain.Material) bool { return ground.Substance(m).Phase == terrain.Static })
	liquids := slices.DeleteFunc(slices.Clone(loose), func(m terrain.Material) bool { return ground.Substance(m).Phase != terrain.Liquid })
	return &Match{Space: space, Map: ground, liquid: terrain.Only(liquids...), rock: ground.Destructible(0).Not(), firm: terrain.Except(loose...)}
}

// Unit returns the unit whose turn it is.
func (s *State) Unit() *Unit { return &s.Units[s.Active] }

// Team returns the team whose turn it is.
func (s *State) Team() *Team { return &s.Teams[s.Unit().Team] }

// Health returns the total of a team.
func (s *State) Health(team int) (total int) {
	for _, u := range s.Units[team*TeamSize:][:TeamSize] {
		total += u.Health
	}
	return total
}

// NearestEnemy returns the centre of the closest living unit that opposes the
// active one, or from itself if there is none.
func (s *State) NearestEnemy(from collide.Vec) collide.Vec {
	nearest, least := from, math.Inf(1)
	for i := range s.Units {
		u := &s.Units[i]
		if d := u.Center().Sub(from).Len(); u.Health > 0 && u.Team != s.Unit().Team && d < least {
			nearest, least = u.Center(), d
		}
	}
	return nearest
}

// Step runs one tick. The command counts only while Aiming.
func (m *Match) Step(c Command) error {
	m.Events, m.cutArea, m.err = m.Events[:0], 0, nil
	pace := 0.0
	if m.Phase == Aiming {
		pace = m.obey(c)
	}
	m.waited++
	m.steer(pace)
	walking := m.Unit().Grounded && pace != 0
	tumbling := m.stepSpace()
	if walking && !m.Space.Stride(m.Unit().ID).Blocked {
		m.Legs--
	}
	moving := m.followUnits() || tumbling
	if m.Phase == Flying {
		m.followShot()
		moving = true
	}
	switch {
	case m.Phase == Aiming && (m.Health(0) == 0 || m.Health(1) == 0 || m.Unit().Health == 0):
		m.Phase, m.waited = Settling, 0
		m.Space.ReleaseRope(m.load())
	case m.Phase != Settling || moving:
		m.still = 0
	default:
		m.settle()
	}
	return m.err
}

// obey carries out a command, and returns the pace to walk at.
func (m *Match) obey(c Command) (pace float64) {
	u := m.Unit()
	if Shell <= c.Weapon && c.Weapon <= Rope {
		m.Team().Weapon = c.Weapon
	}
	if aim := c.Aim.Unit(); aim.Valid() && aim != (collide.Vec{}) {
		u.Aim = aim
	}
	if m.Power = 0; c.Power > 0 {
		m.Power = min(c.Power, 1)
	}
	if c.Walk != 0 {
		u.Aim.X = math.Copysign(u.Aim.X, float64(c.Walk))
	}
	switch {
	case c.Fire && m.Team().Weapon == Rope:
		m.throwRope()
	case c.Fire && (u.Grounded || m.Roped()):
		m.fire()
	case c.Fire:
		m.refuse(InMidAir)
	case m.Roped():
		return m.swing(c)
	case !u.Grounded || m.Legs == 0:
	case c.Jump:
		m.beginMove()
		leaping, err := m.Space.Jump(u.ID, collide.Vec{Y: -jumpSpeed})
		m.fail(err)
		u.leaping, m.Legs = leaping, max(m.Legs-jumpCost, 0)
	case c.Walk != 0:
		m.beginMove()
		return walkSpeed * u.Facing()
	}
	return 0
}

// settle counts a tick of stillness. The beaten burst one by one, and then the turn ends.
func (m *Match) settle() {
	m.still++
	beaten := slices.IndexFunc(m.Units[:], func(u Unit) bool { return u.Health == 0 && !u.Gone })
	switch {
	case beaten >= 0 && m.still > pauseTicks/2:
		m.still = 0
		m.remove(&m.Units[beaten])
		m.explode(m.Units[beaten].Center(), lastGasp)
	case m.still == pauseTicks && m.Turn >= FloodTurn && m.Health(0) > 0 && m.Health(1) > 0:
		m.flood()
	case m.still > pauseTicks:
		m.endTurn()
	}
}

// flood raises the water, faster while it is far below everyone, so that every match ends.
func (m *Match) flood() {
	gap := math.MaxInt
	for _, u := range m.Units {
		if !u.Gone {
			gap = min(gap, m.Water-u.Body.Max.Y)
		}
	}
	m.Water -= max(leastFlood, gap/4)
}

func (m *Match) endTurn() {
	switch first, second := m.Health(0) > 0, m.Health(1) > 0; {
	case first && second:
		m.Turn++
		m.beginTurn(1 - m.Unit().Team)
	case first:
		m.Phase, m.Winner = Over, 0
	case second:
		m.Phase, m.Winner = Over, 1
	default:
		m.Phase, m.Winner = Over, Nobody
	}
}

func (m *Match) beginTurn(team int) {
	t := &m.Teams[team]
	for found := false; !found; t.next = (t.next + 1) % TeamSize {
		m.Active = team*TeamSize + t.next
		found = m.Unit().Health > 0
	}
	m.Phase, m.Legs, m.Power, m.moved = Aiming, FullLegs, 0, false
	for i := range m.Units {
		m.Units[i].crushed = false
	}
	m.Wind = MaxWind * float64(int(m.random.Uint64()%11)-5) / 5
	m.report(Event{Kind: TurnBegan, At: m.Unit().Center(), Unit: m.Active})
}
