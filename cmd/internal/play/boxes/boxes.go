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
	modes       = swarm + 1
	fieldWidth  = 700 // the rest of the stage is the panel
	swarmCount  = 10_000
	ticksInMode = 330 // of the demo
)

var field = play.B(0, 0, fieldWidth, 540)

// Scene returns the lab.
func Scene() play.Scene {
	return play.Scene{
		Name: "boxes", Title: "Boxes lab", Summary: "One box, many boxes or the very pixels: what hits?",
		Poster: 2*ticksInMode + 112, Start: start,
	}
}

type game struct {
	mode    play.Action
	pointer collide.Vec
	angle   float64

	fixed, moving sprite
	pair          rules.Pair

	swarm    *rules.Swarm
	probeHit bool
	stepTime time.Duration // of the swarm, smoothed

	ticks, demoTicks int
}

func start(setup play.Setup) (_ play.Game, err error) {
	g := &game{pointer: play.V(580, 170), angle: 0.6, moving: rocket(), swarm: rules.NewSwarm(swarmCount, field, setup.Seed)}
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
	return g, nil
}

func whole(v collide.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

func (g *game) Layout(play.Screen) {}

func (g *game) Controls() []play.Control {
	var controls []play.Control
	for mode := range modes {
		controls = append(controls, play.Bind(mode, about(mode).name, ebiten.Key1+ebiten.Key(mode)).LitIf(mode == g.mode))
	}
	if g.mode != swarm {
		controls = append(controls, play.Bind(turnLeft, "Turn left", ebiten.KeyQ), play.Bind(turnRight, "Turn right", ebiten.KeyE))
	}
	if rules.Method(g.mode) == rules.ManyBoxes {
		controls = append(controls, play.Bind(fewer, "Fewer", ebiten.KeyMinus), play.Bind(more, "More", ebiten.KeyEqual))
	}
	return append(controls,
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
	if in.Pointer.Moved || in.Pointer.Pressed {
		g.pointer = in.Pointer.At
	}
	g.pointer = g.pointer.Add(play.V(float64(in.Held.Axis(left, right)), float64(in.Held.Axis(up, down))).Scale(3))
	g.pointer = play.V(min(max(g.pointer.X, 0), fieldWidth), min(max(g.pointer.Y, 0), 540))
	g.pair.Moving.At = whole(g.pointer)
	g.pair.Boxes = min(max(g.pair.Boxes+in.Repeated.Axis(fewer, more), 1), rules.MaxBoxes)
	if turn := 0.04*float64(in.Held.Axis(turnLeft, turnRight)) - 0.15*in.Pointer.Wheel; turn != 0 {
		g.angle += turn
		g.pair.Moving.Turn(g.angle)
	}
	if g.mode == swarm {
		start := time.Now()
		g.probeHit = g.swarm.Step(g.probe())
		g.stepTime += (time.Since(start) - g.stepTime) / 16
	}
	return nil
}

// demonstrate goes through the modes, and in each flies in from afar until it hits.
func (g *game) demonstrate() {
	g.demoTicks++
	g.mode = play.Action(g.demoTicks / ticksInMode % int(modes))
	phase := 2 * math.Pi * float64(g.demoTicks) / ticksInMode
	g.pointer = play.V(450+150*math.Cos(phase), 215+16*math.Sin(phase))
}

func (g *game) probe() collide.Box { return collide.BoxFromCenter(g.pointer, play.V(60, 40)) }
