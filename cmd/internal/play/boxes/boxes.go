// Package boxes is the lab in which a shape follows the pointer, and turns red
// with whatever it overlaps.
package boxes

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/boxes/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// The first actions choose a mode, and the first modes are the rules' methods.
const (
	solids = play.Action(rules.Methods) + iota
	swarm
	turnLeft
	turnRight
	fewer
	more
	left
	right
	up
	down
)

const (
	modes                   = swarm + 1
	panelWidth, panelHeight = 260, 256
	lowPanel, widePanel     = 300, 340 // a low one has two columns
	maxZoom                 = 6
	swarmCount              = 10_000
	restTicks               = 15
	ticksInMode             = 330 // of the demo
)

// subject is the part of the world that every screen shows at first.
var subject = play.B(70, 0, 560, 540)

// Scene returns the lab.
func Scene() play.Scene {
	return play.Scene{
		Name: "boxes", Title: "Boxes lab", Summary: "One box, many boxes or every pixel: which ones hit?",
		Poster: 2*ticksInMode + 112, Start: start,
	}
}

type game struct {
	screen       play.Screen
	field, panel collide.Box // on the stage
	camera       ebitenview.Camera
	room         collide.Box // what the field shows of the world, zoomed out

	mode    play.Action
	pointer collide.Vec // in the world
	rested  collide.Vec // where it last stayed for a while
	still   int         // ticks since the mouse moved it
	angle   float64

	fixed, moving sprite
	pair          rules.Pair

	seed     uint64
	swarm    *rules.Swarm
	probeHit bool
	stepTime time.Duration // of the swarm, smoothed

	ticks, demoTicks int
}

func start(setup play.Setup) (_ play.Game, err error) {
	g := &game{still: restTicks, pointer: play.V(550, 170), angle: 0.6, moving: rocket(), seed: setup.Seed}
	if setup.Level == nil {
		g.fixed = moon()
	} else if g.fixed, err = fromLevel(setup.Level); err != nil {
		return nil, err
	}
	g.pair = rules.Pair{
		Fixed:  rules.NewBody(g.fixed.mask, image.Pt(310, 280)),
		Moving: rules.NewBody(g.moving.mask, whole(g.pointer)),
		Boxes:  8,
	}
	g.pair.Moving.Turn(g.angle)
	g.rested = g.pointer
	return g, nil
}

func whole(v collide.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

func (g *game) Layout(s play.Screen) {
	g.screen = s
	g.field, g.panel = s.Split(panelWidth, panelHeight)
	if !s.Portrait() && s.Height < lowPanel && s.Width-widePanel >= s.Height {
		g.field, g.panel = play.CutLeft(s.Box(), s.Width-widePanel)
	}
	g.camera = play.Fit(subject, g.field)
	room := collide.Box{Min: g.camera.ToMap(g.field.Min), Max: g.camera.ToMap(g.field.Max)}.Union(subject)
	if room != g.room {
		g.room, g.swarm = room, nil
	}
	g.hatch()
}

// hatch makes the swarm once it is to be shown, as that takes too long for every turn of a phone.
func (g *game) hatch() {
	if g.mode == swarm && g.swarm == nil {
		g.swarm = rules.NewSwarm(swarmCount, g.room, g.seed)
	}
}

func (g *game) Controls() []play.Control {
	var controls []play.Control
	for mode := range modes {
		controls = append(controls, play.Bind(mode, about(mode).name, ebiten.Key1+ebiten.Key(mode)).LitIf(mode == g.mode))
	}
	return append(controls,
		play.Bind(turnLeft, "Turn left", ebiten.KeyQ), play.Bind(turnRight, "Turn right", ebiten.KeyE),
		play.Bind(fewer, "Boxes −", ebiten.KeyMinus), play.Bind(more, "Boxes +", ebiten.KeyEqual),
		play.Bind(left, "", ebiten.KeyLeft), play.Bind(right, "", ebiten.KeyRight),
		play.Bind(up, "", ebiten.KeyUp), play.Bind(down, "", ebiten.KeyDown))
}

func (g *game) Update(in *play.Input) error {
	g.ticks++
	if in.Demo {
		g.demonstrate()
	}
	for mode := range modes {
		if in.Pressed.Has(mode) {
			g.mode = mode
		}
	}
	p := in.Pointer
	g.follow(p)
	if p.Wheel = 0; p.Steers() { // The wheel turns the shape instead.
		g.camera = p.Steer(g.camera, play.Fit(subject, g.field).Zoom, maxZoom).Clamp(g.room.Rect(), g.field.Rect())
	}
	g.pointer = g.pointer.Add(play.V(float64(in.Held.Axis(left, right)), float64(in.Held.Axis(up, down))).Scale(3))
	g.pointer = play.V(min(max(g.pointer.X, g.room.Min.X), g.room.Max.X), min(max(g.pointer.Y, g.room.Min.Y), g.room.Max.Y))
	g.pair.Moving.At = whole(g.pointer)
	if change := in.Repeated.Axis(fewer, more); change != 0 {
		g.mode, g.pair.Boxes = play.Action(rules.ManyBoxes), min(max(g.pair.Boxes+change, 1), rules.MaxBoxes)
	}
	if turn := 0.04*float64(in.Held.Axis(turnLeft, turnRight)) - 0.15*in.Pointer.Wheel; turn != 0 {
		g.angle += turn
		g.pair.Moving.Turn(g.angle)
	}
	if g.hatch(); g.mode == swarm {
		start := time.Now()
		g.probeHit = g.swarm.Step(g.probe())
		g.stepTime += (time.Since(start) - g.stepTime) / 16
	}
	return nil
}

// follow moves the shape with the pointer. A mouse that leaves the field was on its way
// to a button, so the shape goes back to where it last rested.
func (g *game) follow(p play.Pointer) {
	moves := p.Moved || p.Pressed
	switch g.still++; {
	case p.Touch && moves && g.field.Contains(p.From), !p.Touch && moves && (p.Held && g.field.Contains(p.From) || g.field.Contains(p.At)):
		g.pointer, g.still = g.camera.ToMap(p.At), 0
	case !p.Touch && g.still < restTicks && (p.Away || !g.field.Contains(p.At)):
		g.pointer, g.still = g.rested, restTicks
	}
	if p.Held || g.still >= restTicks {
		g.rested = g.pointer
	}
}

// demonstrate goes through the modes, and in each flies in from afar until it hits.
func (g *game) demonstrate() {
	g.demoTicks++
	g.mode = play.Action(g.demoTicks / ticksInMode % int(modes))
	phase := 2 * math.Pi * float64(g.demoTicks) / ticksInMode
	g.pointer = play.V(450+150*math.Cos(phase), 215+16*math.Sin(phase))
}

func (g *game) probe() collide.Box { return collide.BoxFromCenter(g.pointer, play.V(60, 40)) }
