// Package sandbox is the scene in which the player knocks things down, floods them,
// burns them, and rewinds time.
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
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

const (
	pause play.Action = iota
	rewind
	back
	forward
	reset
	nextScene
	nextSolid
	stress
	outlines
	resize
	driveLeft
	driveRight
	firstTool // and one more for each of the others
)

// wideLevel is in pixels. The tools start a size larger for each such width, as the level is seen so small.
const wideLevel = 1200

// solids are what a player's picture can be made of. Plain ground never breaks by itself.
var solids = [...]struct {
	label    string
	material terrain.Material
}{{"As ground", terrain.Ground}, {"As stone", stock.Stone}, {"As wood", stock.Wood}, {"As glass", stock.Glass}}

// Scene returns the sandbox.
func Scene() play.Scene {
	return play.Scene{
		Name: "sandbox", Title: "Sandbox", Summary: "Topple a castle, burst a dam, and rewind it all.",
		Poster: 112, Start: start,
	}
}

type game struct {
	setup    play.Setup
	saved    *savedGame // what to start from in place of the setup's level, or nil
	solid    int        // of the solids
	level    *rules.Level
	world    *rules.World
	computer *rules.Computer // nil but in a demo

	view       *ebitenview.SpaceView
	sky, walls *ebiten.Image // walls may be nil
	effects    play.Effects
	overlay    ebitenview.Overlay
	meter      meter

	layout
	camera  ebitenview.Camera
	steered *viewpoint // nil until the player moves the camera

	kit
	trayOpen         bool
	onButton         bool       // the press began on the tray or a pedal, which may since have gone
	hand             rules.Hand // its tool is None while it is off the map's view
	tried            [rules.Drag + 1]bool
	outlines, stress bool
}

func start(setup play.Setup) (play.Game, error) {
	g := &game{setup: setup}
	if setup.Level != nil {
		g.size = rules.Size(min(setup.Level.Bounds().Dx()/wideLevel, int(rules.Huge)))
	}
	return g, g.load()
}

// load starts on the saved game, or else on the level that the setup gives.
func (g *game) load() (err error) {
	if g.saved != nil {
		g.level, g.world = g.saved.resume(g.setup.Seed)
	} else if g.level, g.world, err = begin(g.setup, solids[g.solid].material); err != nil {
		return err
	}
	g.view, g.sky, g.walls = ebitenview.NewSpaceView(g.world.Space, nil), play.Texture(g.level.Sky), nil
	if g.level.Walls != nil {
		g.walls = play.Texture(g.level.Walls)
	}
	return nil
}

func begin(setup play.Setup, solid terrain.Material) (level *rules.Level, world *rules.World, err error) {
	if setup.Level != nil {
		level, err = levels.FromMap(setup.Level, solid, setup.Seed)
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
		play.Bind(stress, "Stress", ebiten.KeyT).LitIf(g.stress),
		play.Bind(outlines, "", ebiten.KeyO),
		play.Bind(driveLeft, "", ebiten.KeyA), play.Bind(driveRight, "", ebiten.KeyD),
		play.Bind(resize, "", ebiten.KeyS),
	}
	if g.setup.Level == nil {
		controls = append(controls, play.Bind(nextScene, "Next scene", ebiten.KeyN))
	} else if g.saved == nil {
		controls = append(controls, play.Bind(nextSolid, solids[g.solid].label, ebiten.KeyN))
	}
	for i := range shelves {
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
	g.outlines, g.stress = g.outlines != in.Pressed.Has(outlines), g.stress != in.Pressed.Has(stress)
	throttle, onPedal := g.throttle(in)
	if onTray := g.choose(in); onTray || onPedal || g.onButton {
		g.hand, g.onButton = rules.Hand{}, in.Pointer.Held
	} else {
		g.hand = g.handOf(in.Pointer)
	}
	g.look(in.Pointer)
	if g.hand.Throttle = throttle; throttle != 0 {
		g.follow()
	}

	position, length := g.world.Timeline()
	switch {
	case in.Pressed.Has(nextScene):
		return g.replace(g.setup.Seed+1, 0, nil)
	case in.Pressed.Has(nextSolid):
		return g.replace(g.setup.Seed, (g.solid+1)%len(solids), g.steered)
	case in.Pressed.Has(reset):
		return g.world.Reset()
	case in.Pressed.Has(pause):
		g.world.TogglePause()
	case in.Held.Has(rewind):
		return g.world.Skim(int(math.Round(in.Slider * float64(length))))
	case in.Held.Axis(back, forward) != 0:
		return g.world.Seek(position + 2*in.Held.Axis(back, forward))
	}
	return g.tick()
}

// Seed is that of the scene now shown, which the shell keeps in the page's address.
func (g *game) Seed() uint64 { return g.setup.Seed }

// replace starts again, with the same kit, on another seed or solid.
func (g *game) replace(seed uint64, solid int, view *viewpoint) error {
	next := &game{setup: g.setup, solid: solid, steered: view, kit: g.kit, tried: g.tried, outlines: g.outlines, stress: g.stress}
	next.setup.Seed = seed
	if err := next.load(); err != nil {
		return err
	}
	g.setup.Replace(next)
	return nil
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
		g.take(func(_ shelf, c choice) bool {
			return c.tool == hand.Tool && (c.tool != rules.Pour || c.material == hand.Material)
		})
		g.size = hand.Size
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
		Tool: g.choice().tool, Material: g.choice().material, Size: g.size, At: g.camera.ToMap(p.At), From: g.hand.From,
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
		g.tried[g.choice().tool] = true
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

// raiseDust puffs where something has just cracked, or landed hard.
func (g *game) raiseDust() {
	const leastSpeed, leastImpulse = 2.5, 600
	dust := play.Fade(art.RGB(0xd8ccb4), 0.4)
	for _, c := range g.world.Space.LastStep().Cracks {
		if !g.wet(c.At) {
			g.effects.Smoke(c.At, 8, dust)
		}
	}
	for c := range g.world.Space.Contacts() {
		if c.Began && c.Speed > leastSpeed && c.Impulse > leastImpulse && !g.wet(c.Point) {
			g.effects.Smoke(c.Point, min(2*c.Speed, 11), dust)
		}
	}
}

func (g *game) wet(at collide.Vec) bool {
	p := at.Pixel()
	return g.level.Map.Material(p.X, p.Y-2) == stock.Water
}
