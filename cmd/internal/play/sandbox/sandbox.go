// Package sandbox is the scene in which the player knocks things down, pours sand
// and water over them, and rewinds time.
package sandbox

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/levels"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	pause play.Action = iota
	rewind
	back
	forward
	reset
	nextScene
	outlines
	resize
	firstTool // and one more for each of the others
)

// wideLevel is the width in pixels from which a level is seen so small that the tools start large.
const wideLevel = 1200

// Scene returns the sandbox.
func Scene() play.Scene {
	return play.Scene{
		Name: "sandbox", Title: "Sandbox", Summary: "Topple a castle, burst a dam, and rewind it all.",
		Poster: 100, Start: start,
	}
}

type game struct {
	setup    play.Setup
	saved    *savedGame // what to start from in place of the setup's level, or nil
	level    *rules.Level
	world    *rules.World
	computer *rules.Computer // nil but in a demo

	view       *ebitenview.SpaceView
	sky, walls *ebiten.Image // walls may be nil
	effects    play.Effects
	meter      meter

	layout
	camera  ebitenview.Camera
	steered *viewpoint // nil until the player moves the camera

	tool     rules.Tool
	size     rules.Size
	hand     rules.Hand // its tool is None while it is off the map's view
	tried    [rules.Drag + 1]bool
	outlines bool
}

func start(setup play.Setup) (play.Game, error) {
	g := &game{setup: setup, tool: rules.Blast}
	if setup.Level != nil && setup.Level.Bounds().Dx() > wideLevel {
		g.size = rules.Large
	}
	return g, g.load()
}

// load starts on the saved game, or else on the level that the setup gives.
func (g *game) load() (err error) {
	if g.saved != nil {
		g.level, g.world = g.saved.resume(g.setup.Seed)
	} else if g.level, g.world, err = begin(g.setup); err != nil {
		return err
	}
	g.view, g.sky, g.walls = ebitenview.NewSpaceView(g.world.Space, nil), play.Texture(g.level.Sky), nil
	if g.level.Walls != nil {
		g.walls = play.Texture(g.level.Walls)
	}
	return nil
}

func begin(setup play.Setup) (level *rules.Level, world *rules.World, err error) {
	if setup.Level != nil {
		level, err = levels.FromMap(setup.Level, setup.Seed)
	} else {
		level, err = levels.Generate(setup.Seed)
	}
	if err == nil {
		world, err = rules.New(level)
	}
	return level, world, err
}

func (g *game) Controls() []play.Control {
	position, length := g.world.Timeline()
	pauseLabel, value := "Pause", 1.0
	if g.world.Stopped() {
		pauseLabel = "Play"
	}
	if length > 0 {
		value = float64(position) / float64(length)
	}
	controls := []play.Control{
		play.Bind(pause, pauseLabel, ebiten.KeySpace, ebiten.KeyP).LitIf(g.world.Stopped()),
		play.Slider(rewind, g.screen.Say("Rewind: drag, or ← →", "Rewind"), value),
		play.Bind(back, "", ebiten.KeyLeft), play.Bind(forward, "", ebiten.KeyRight),
		play.Bind(reset, "Reset", ebiten.KeyR),
		play.Bind(outlines, "Outlines", ebiten.KeyO).LitIf(g.outlines),
		play.Bind(resize, "", ebiten.KeyS),
	}
	if g.setup.Level == nil {
		controls = append(controls, play.Bind(nextScene, "Next scene", ebiten.KeyN))
	}
	for i := range tools {
		controls = append(controls, play.Bind(firstTool+play.Action(i), "", ebiten.KeyDigit1+ebiten.Key(i)))
	}
	return controls
}

func (g *game) Update(in *play.Input) error {
	g.effects.Update(nil)
	if in.Demo {
		return g.demonstrate()
	}
	g.computer = nil
	g.choose(in)
	g.outlines = g.outlines != in.Pressed.Has(outlines)
	g.hand = g.handOf(in.Pointer)
	g.look(in.Pointer)

	position, length := g.world.Timeline()
	switch {
	case in.Pressed.Has(nextScene):
		next := &game{setup: g.setup, tool: g.tool, size: g.size, tried: g.tried, outlines: g.outlines}
		next.setup.Seed++
		if err := next.load(); err != nil {
			return err
		}
		g.setup.Replace(next)
		return nil
	case in.Pressed.Has(reset):
		return g.world.Reset()
	case in.Pressed.Has(pause):
		g.world.TogglePause()
	case in.Held.Has(rewind):
		return g.world.Seek(int(math.Round(in.Slider * float64(length))))
	case in.Held.Axis(back, forward) != 0:
		return g.world.Seek(position + 2*in.Held.Axis(back, forward))
	}
	return g.tick()
}

// demonstrate lets the computer play, and goes on to the next scene when it is done.
func (g *game) demonstrate() error {
	if g.computer == nil {
		g.computer, g.world.Paused = rules.NewComputer(g.level), false
	}
	hand, done, err := g.computer.Next(g.world)
	if err != nil {
		return err
	}
	if done {
		g.setup.Seed++
		g.computer = nil
		if err := g.load(); err != nil {
			return err
		}
		g.frame()
	}
	if g.hand = hand; hand.Tool != rules.None {
		g.tool, g.size = hand.Tool, hand.Size
	}
	return g.tick()
}

// handOf returns the pointer in the map. A drag counts only if it began on the map's view.
func (g *game) handOf(p play.Pointer) rules.Hand {
	dragging := p.Held || p.Released || p.Clicked()
	if dragging && !g.window.Contains(p.From) || !dragging && (p.Touch || !g.window.Contains(p.At)) {
		return rules.Hand{}
	}
	h := rules.Hand{
		Tool: g.tool, Size: g.size, At: g.camera.ToMap(p.At), From: g.hand.From,
		Pressed: p.Pressed, Held: p.Held, Released: p.Released, Clicked: p.Clicked(),
	}
	if p.Pressed || g.hand.Tool == rules.None {
		h.From = g.camera.ToMap(p.From) // kept in the map, as the camera may move in mid-drag
	}
	return h
}

// tick runs the world for a tick, and shows what happened.
func (g *game) tick() error {
	stroke, err := g.world.Tick(g.hand)
	if stroke.Tool != rules.None && g.computer == nil {
		g.tried[g.tool] = true
	}
	switch stroke.Tool {
	case rules.Blast:
		g.effects.Explosion(stroke.To, float64(stroke.Tool.Reach(stroke.Size)))
	case rules.Slice:
		const bursts = 12
		for i := range bursts + 1 {
			g.effects.Sparks(stroke.From.Add(stroke.To.Sub(stroke.From).Scale(float64(i)/bursts)), 3, 1.5, play.White)
		}
	}
	if !g.world.Stopped() {
		g.meter.add(g.world.Cost)
		g.raiseDust()
	}
	return err
}

// raiseDust puffs where something heavy has just landed hard.
func (g *game) raiseDust() {
	const leastSpeed, leastImpulse = 2.5, 600
	for c := range g.world.Space.Contacts() {
		if c.Began && c.Speed > leastSpeed && c.Impulse > leastImpulse && !g.wet(c.Point) {
			g.effects.Smoke(c.Point, min(2*c.Speed, 11), play.Fade(art.RGB(0xd8ccb4), 0.4))
		}
	}
}

func (g *game) wet(at collide.Vec) bool {
	p := at.Pixel()
	return g.level.Map.Material(p.X, p.Y-2) == rules.Water
}
