// Package rules is the artillery game without its drawing: two teams take turns
// to shell each other over rising water. Lengths are in map pixels, time is in
// ticks, and all chance comes from a seed.
package rules

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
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

// A State is everything in a match but its map.
type State struct {
	Phase  Phase
	Turn   int // from 0
	Active int // in Units
	Winner int // a team or Nobody, once the match is Over

	Units  [2 * TeamSize]Unit
	Teams  [2]Team
	Shot   Shot                // while Flying
	Pieces []move.FallingPiece // that are falling

	Wind  float64 // to the right
	Water int     // the y of its surface
	Legs  int     // ticks of walking left in this turn
	Power float64 // of the next shot, from 0 to 1

	still  int // ticks for which nothing has moved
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
	Map    *terrain.Map
	Events []Event // of the latest Step

	rock      terrain.Filter
	history   []moment
	obstacles []move.Obstacle
	contacts  []move.Contact
	err       error // from the edits of this step
}

// A moment is the match just before a shot.
type moment struct {
	state  State
	ground *terrain.Snapshot
}

// A Command is what the active unit does in one tick. The zero value waits.
type Command struct {
	Walk   int // −1 for left, 1 for right
	Jump   bool
	Weapon Weapon      // to take up; zero keeps the one in hand
	Aim    collide.Vec // a direction; zero keeps the aim
	Power  float64     // from 0 to 1, for as long as it is given
	Fire   bool
}

// An Event is something to show.
type Event struct {
	Kind  EventKind
	At    collide.Vec
	Size  int
	Unit  int
	Piece *terrain.Piece // may be nil
}

// An EventKind says what happened.
type EventKind int

// The kinds of event.
const (
	Fired     EventKind = iota
	Exploded            // with radius Size, throwing Piece
	Crumbled            // Piece was drilled out, or was too small to fall whole
	Bounced             // a grenade did
	Splashed            // something Size wide met the water
	Thudded             // a piece Size wide landed
	Hurt                // Unit lost Size health
	Built               // a girder was laid
	Refused             // a girder was not
	TurnBegan           // for Unit
)

// New starts a match on a level of any size, which it takes over. Map may be a
// wider copy of a small level, and has ledges added if there is nowhere to stand.
func New(level *terrain.Map, seed uint64) (*Match, error) {
	ground, arena, err := widen(level)
	if err != nil {
		return nil, err
	}
	m := &Match{Map: ground}
	m.random.Seed(seed, 0)
	m.Water = arena.Max.Y - min(arena.Dy()/10, 60)
	m.rock = ground.Destructible(0).Not()
	places, err := m.findPlaces(arena)
	if err != nil {
		return nil, err
	}
	for i, body := range places {
		team := i / TeamSize
		m.Units[i] = newUnit(body, team)
		m.Teams[team] = Team{Weapon: Shell, Girders: girdersEach, next: TeamSize / 2}
	}
	ground.Hash() // The first snapshot would otherwise visit the whole map in mid-game.
	m.beginTurn(0)
	return m, nil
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
	m.Events, m.err = m.Events[:0], nil
	walk := 0
	switch m.Phase {
	case Aiming:
		walk = m.obey(c)
	case Flying:
		m.stepShot()
	}
	m.stepPieces()
	moving := m.stepUnits(walk) || len(m.Pieces) > 0
	switch {
	case m.Phase == Aiming && (m.Health(0) == 0 || m.Health(1) == 0 || m.Unit().Health == 0):
		m.Phase = Settling
	case m.Phase != Settling || moving:
		m.still = 0
	default:
		m.settle()
	}
	return m.err
}

// obey carries out a command, and returns the way to walk.
func (m *Match) obey(c Command) (walk int) {
	u := m.Unit()
	if Shell <= c.Weapon && c.Weapon <= Girder {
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
	case !u.Grounded:
	case c.Fire:
		m.fire()
	case m.Legs == 0:
	case c.Jump:
		u.jump()
		m.Legs = max(m.Legs-jumpCost, 0)
	case c.Walk != 0:
		return int(u.Facing())
	}
	return 0
}

// settle counts a tick of stillness. The beaten burst one by one, and then the turn ends.
func (m *Match) settle() {
	m.still++
	beaten := slices.IndexFunc(m.Units[:], func(u Unit) bool { return u.Health == 0 && !u.Gone })
	switch {
	case beaten >= 0 && m.still > pauseTicks/2:
		m.Units[beaten].Gone, m.still = true, 0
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
	m.Phase, m.Legs, m.Power = Aiming, FullLegs, 0
	m.Wind = MaxWind * float64(int(m.random.Uint64()%11)-5) / 5
	m.report(Event{Kind: TurnBegan, At: m.Unit().Center(), Unit: m.Active})
}

func (m *Match) remember() {
	state := m.State
	state.Pieces, state.Power = slices.Clone(m.Pieces), 0
	m.history = append(m.history, moment{state, m.Map.Snapshot()})
}

// Shots returns how many shots there are to rewind. A girder counts as one.
func (m *Match) Shots() int { return len(m.history) }

// Rewind goes back to just before the latest shot, with the same aim and wind.
// Before the first shot it does nothing.
func (m *Match) Rewind() error {
	if len(m.history) == 0 {
		return nil
	}
	last := len(m.history) - 1
	if err := m.Map.Restore(m.history[last].ground); err != nil {
		return err
	}
	m.State, m.Events = m.history[last].state, m.Events[:0]
	m.history = slices.Delete(m.history, last, last+1)
	return nil
}

func (m *Match) report(e Event) { m.Events = append(m.Events, e) }

// edited keeps an edit's error for Step to return.
func (m *Match) edited(change terrain.Change, err error) terrain.Change {
	m.err = errors.Join(m.err, err)
	return change
}

func (m *Match) world() move.World {
	return move.World{Map: m.Map, Gravity: collide.Vec{Y: gravity}}
}
