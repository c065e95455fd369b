// Package artillery is the turn-based game of shells, wind and toppling ground.
package artillery

import (
	"image"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/isles"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// demoRest is how many ticks the demo shows a finished match.
const demoRest = 300

// Scene returns the game.
func Scene() play.Scene {
	return play.Scene{
		Name: "artillery", Title: "Artillery", Summary: "Shell, drill and sink the other side. Rewind a miss.",
		Poster: 244, Start: start,
	}
}

type game struct {
	level      *terrain.Snapshot // the player's own, or nil
	seed       uint64
	twoPlayers bool
	screen     play.Screen
	hud        hud
	replace    func(play.Game)
	bout
}

// A bout is what starts afresh with each match.
type bout struct {
	match    *rules.Match
	computer *rules.Computer
	hand     hand
	director director

	view    *ebitenview.SpaceView
	effects play.Effects
	figures [2 * rules.TeamSize]figure
	trails  [2][]collide.Vec // each team's latest shot
	water   float64          // glides after the match's

	ticks, turnTicks, overTicks int
	rewound                     int // ticks for which a rewind still shows
	refusal                     rules.Refusal
	refusalTicks                int // for which it still shows
	demo                        bool
}

func start(setup play.Setup) (play.Game, error) {
	g := &game{seed: setup.Seed, screen: play.Desktop(), replace: setup.Replace}
	if setup.Level != nil {
		g.level = setup.Level.Snapshot()
	}
	return g, g.newMatch()
}

func (g *game) newMatch() (err error) {
	var level *terrain.Map
	var backdrop image.Image
	if g.level != nil {
		level = g.level.Map()
	} else if level, backdrop, err = isles.Generate(g.seed); err != nil {
		return err
	}
	m, err := rules.New(level, g.seed)
	if err != nil {
		return err
	}
	if g.view != nil {
		g.view.Deallocate()
	}
	g.bout = bout{
		match: m, computer: rules.NewComputer(g.seed, rules.Shake), water: float64(m.Water),
		view: ebitenview.NewSpaceView(m.Space, nil),
	}
	g.resetFigures()
	g.Layout(g.screen)
	g.director.start(m)
	return m.Map.SetStyle(terrain.Style{ScorchWidth: 6, Backdrop: backdrop})
}

func (g *game) Layout(s play.Screen) { g.screen, g.director.screen, g.hud = s, s, newHUD(s) }

func (g *game) Seed() uint64 { return g.seed }

// computersTurn reports whether the active team is not a person's.
func (g *game) computersTurn() bool { return g.demo || !g.twoPlayers && g.match.Unit().Team == 1 }

// listening reports whether a person may aim now.
func (g *game) listening() bool { return g.match.Phase == rules.Aiming && !g.computersTurn() }

func (g *game) Update(in *play.Input) error {
	g.demo = in.Demo
	g.twoPlayers = g.twoPlayers != in.Pressed.Has(players)
	if in.Pressed.Has(restart) {
		next := *g
		next.seed, next.bout = g.seed+1, bout{}
		if err := next.newMatch(); err != nil {
			return err
		}
		g.replace(&next)
		return nil
	}
	if g.demo && g.overTicks > demoRest {
		g.seed++
		return g.newMatch()
	}
	if in.Pressed.Has(rewind) {
		if err := g.rewind(); err != nil {
			return err
		}
	}
	command := g.command(in)
	if g.computersTurn() {
		command = g.computer.Command(g.match)
	} else {
		g.computer.Forget()
	}
	if err := g.match.Step(command); err != nil {
		return err
	}
	g.animate()
	g.director.update(in, g.match, g.hand.grip)
	return nil
}

// rewind undoes a person's latest shot or walk, and with it any reply of the computer's.
func (g *game) rewind() error {
	m := g.match
	if !m.CanRewind() {
		return nil
	}
	seen := m.Map.Revision()
	for first := true; first || g.computersTurn() && m.CanRewind(); first = false {
		if err := m.Rewind(); err != nil {
			return err
		}
	}
	g.effects, g.hand, g.rewound, g.overTicks = play.Effects{}, hand{}, rewindTicks, 0
	for _, changed := range m.Map.AppendChanges(nil, seen) {
		g.effects.Sparks(collide.BoxFromRect(changed).Center(), 10, 3, play.Blue)
	}
	g.resetFigures()
	g.director.manual = false
	return nil
}
