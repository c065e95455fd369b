// Package breaker is the brick-breaker whose bricks are a picture.
package breaker

import (
	"image"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/levels"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	left play.Action = iota
	right
	serve
	pause
	restart
	skip
)

const (
	// A held key speeds the paddle up, so that a tap can place it finely.
	keyStart, keyGain, keyTop = 3, 0.9, 13

	// A result stays for at least resultTicks, so that a stray click does not dismiss it.
	resultTicks, demoResultTicks = 40, 180

	trailTicks = 12
)

// Scene returns the game.
func Scene() play.Scene {
	best := new(int) // outlasts every game, level and demo
	return play.Scene{
		Name: "breaker", Title: "Breaker", Summary: "A brick-breaker whose bricks are a picture.", Poster: 1900,
		Start: func(setup play.Setup) (play.Game, error) { return start(setup, best) },
	}
}

type game struct {
	seed     uint64
	replace  func(play.Game)
	screen   play.Screen
	layout   layout
	levels   []levels.Level
	level    int
	rules    *rules.Game
	computer rules.Computer

	paddleX  float64 // where the player wants it
	keySpeed float64
	paused   bool
	overFor  int  // ticks since the level was won or lost
	steering bool // the pointer that is down came down in play, so lifting it dismisses no result
	best     *int // a person's
	assisted bool // the computer has played some of this game, so it sets no record

	view     *ebitenview.SpaceView
	backdrop *ebiten.Image
	swatches *ebiten.Image
	effects  play.Effects
	trails   [][]collide.Vec // of each ball, oldest first
	aim      []collide.Vec
	recoil   float64 // how far the paddle is knocked down
}

func start(setup play.Setup, best *int) (play.Game, error) {
	g := &game{seed: setup.Seed, replace: setup.Replace, levels: levels.All(setup.Seed), swatches: swatches(), paddleX: rules.Width / 2, best: best}
	g.Layout(play.Desktop())
	if setup.Level != nil {
		own, err := levels.Fit(setup.Level)
		if err != nil {
			return nil, err
		}
		g.levels = []levels.Level{own}
	}
	return g, g.open(0, false)
}

// open starts a level, afresh or carrying on from the one just won.
func (g *game) open(level int, carry bool) error {
	m, err := g.levels[level].Map()
	if err != nil {
		return err
	}
	if carry {
		g.rules = g.rules.Next(m)
	} else {
		g.rules, g.assisted = rules.New(m, g.seed), false
		g.seed++
	}
	if g.backdrop == nil || level != g.level {
		g.backdrop = play.Texture(g.levels[level].Backdrop.Image(levels.Field()))
	}
	g.level, g.view, g.effects = level, ebitenview.NewSpaceView(g.rules.Space, nil), play.Effects{}
	g.paused, g.overFor, g.trails, g.aim = false, 0, nil, nil
	return nil
}

// startOver opens a level in a new game, and leaves this one to be resumed.
func (g *game) startOver(level int) error {
	next := *g
	if err := next.open(level, false); err != nil {
		return err
	}
	g.replace(&next)
	return nil
}

// nextLevel carries the score and lives on from a level that is won. Skipping one that is not starts a new game.
func (g *game) nextLevel() error {
	for g.rules.Phase == rules.Finale {
		if err := g.step(rules.Command{PaddleX: g.paddleX}); err != nil {
			return err
		}
	}
	next := (g.level + 1) % len(g.levels)
	if g.rules.Phase == rules.Won {
		return g.open(next, !g.lastLevel())
	}
	return g.startOver(next)
}

func (g *game) step(c rules.Command) error {
	err := g.rules.Step(c)
	if !g.assisted {
		*g.best = max(*g.best, g.rules.Score)
	}
	return err
}

func (g *game) Layout(s play.Screen) { g.screen, g.layout = s, newLayout(s) }

// Picture returns what is left of the level.
func (g *game) Picture() image.Image {
	m := g.rules.Space.Map()
	return m.Image(m.Bounds())
}

func (g *game) Save(w io.Writer) error { return g.rules.Space.Map().Save(w, nil) }

func (g *game) over() bool { return g.rules.Phase == rules.Won || g.rules.Phase == rules.Lost }

func (g *game) lastLevel() bool { return g.level == len(g.levels)-1 }

func (g *game) Controls() []play.Control {
	label := "Serve"
	if g.over() || g.paused {
		label = "Go on"
	}
	controls := []play.Control{
		play.Hint("Point or drag", "Move the paddle"),
		play.Bind(left, g.screen.Say("Left", ""), ebiten.KeyLeft, ebiten.KeyA), play.Bind(right, g.screen.Say("Right", ""), ebiten.KeyRight, ebiten.KeyD),
		play.Bind(serve, g.screen.Say(label, ""), ebiten.KeySpace, ebiten.KeyEnter, ebiten.KeyUp),
		play.Bind(pause, "Pause", ebiten.KeyP).LitIf(g.paused),
		play.Bind(restart, "Restart", ebiten.KeyR),
	}
	if len(g.levels) > 1 {
		controls = append(controls, play.Bind(skip, "Next level", ebiten.KeyN))
	}
	return controls
}

func (g *game) Update(in *play.Input) error {
	if in.Pointer.Pressed {
		g.steering = !g.over()
	}
	// A finger drags the paddle into place first, and serves as it lifts.
	proceed := in.Pressed.Has(serve) || in.Pointer.Clicked() && (!g.over() || !g.steering)
	switch {
	case in.Pressed.Has(restart):
		return g.startOver(g.level)
	case in.Pressed.Has(skip):
		return g.nextLevel()
	case g.overFor > resultTicks && proceed, g.overFor > demoResultTicks && in.Demo:
		if g.rules.Phase == rules.Lost {
			return g.open(g.level, false)
		}
		return g.nextLevel()
	case g.paused:
		g.paused = !proceed && !in.Pressed.Has(pause) && !in.Demo
		return nil
	case in.Pressed.Has(pause) && !g.over(), in.Interrupted && g.rules.Phase == rules.Playing:
		g.paused = true
		return nil
	}
	command := rules.Command{PaddleX: g.steer(in), Serve: proceed}
	if in.Demo {
		command = g.computer.Command(g.rules)
		g.paddleX, g.assisted = command.PaddleX, true
	}
	if err := g.step(command); err != nil {
		return err
	}
	g.animate()
	return nil
}

// steer returns where the keys or the pointer, whichever moved last, want the paddle.
func (g *game) steer(in *play.Input) float64 {
	way := float64(in.Held.Axis(left, right))
	if way*g.keySpeed <= 0 {
		g.keySpeed = way * keyStart
	} else {
		g.keySpeed = way * min(way*g.keySpeed+keyGain, keyTop)
	}
	switch {
	case way != 0:
		g.paddleX = g.rules.Paddle.Center().X + g.keySpeed
	case in.Pointer.Moved || in.Pointer.Pressed:
		g.paddleX = g.layout.camera.ToMap(in.Pointer.At).X
	}
	return g.paddleX
}

// animate moves everything that is only for show on by a tick.
func (g *game) animate() {
	r := g.rules
	g.effects.Update(nil)
	g.recoil *= 0.8
	for _, e := range r.Events {
		g.celebrate(e)
	}
	g.aim = r.AppendAim(g.aim[:0], 30)
	if len(g.trails) != len(r.Balls) {
		g.trails = make([][]collide.Vec, len(r.Balls))
	}
	for i, b := range r.Balls {
		trail := g.trails[i]
		if n := len(trail); r.Phase != rules.Playing || n > 0 && trail[n-1].Sub(b.Position).Len() > 30 {
			trail = trail[:0] // It is not flying, or this was another ball's.
		}
		g.trails[i] = append(slices.Delete(trail, 0, max(len(trail)-trailTicks, 0)), b.Position)
	}
	if g.over() {
		g.overFor++
	}
	if r.Phase == rules.Won && g.overFor%18 == 1 {
		shot := g.overFor / 18
		at, col := play.V(float64(70+shot*227%580), float64(50+shot*53%120)), powers[shot%len(powers)].color
		g.effects.Sparks(at, 60, 6, col)
		g.effects.Wave(at, 50, col)
	}
}

func (g *game) celebrate(e rules.Event) {
	fx := &g.effects
	points := func(col color.NRGBA) { fx.Popup("+"+play.Number(e.Points), inView(e.At), col) }
	switch e.Kind {
	case rules.Bit:
		fx.Debris(e.Piece, e.At)
		fx.Wave(e.At, 1.4*e.Radius, play.White)
		fx.Shake(1.2)
		if g.rules.Combo >= 3 {
			points(play.White)
		}
	case rules.Chipped:
		fx.Debris(e.Piece, e.At)
		fx.Sparks(e.At, 12, 4, play.Amber)
	case rules.Clanged:
		fx.Sparks(e.At, 7, 3.5, play.Blue)
	case rules.Burnt:
		fx.Debris(e.Piece, e.At)
		fx.Sparks(e.At, 2, 3, powers[rules.Fire].color)
	case rules.Exploded:
		fx.Debris(e.Piece, e.At)
		fx.Explosion(e.At, 0.8*e.Radius)
	case rules.Fell:
		if e.Piece.Area > 200 {
			points(play.Green)
			fx.Shake(float64(e.Piece.Area) / 1500)
		}
	case rules.Shattered:
		fx.Debris(e.Piece, e.At)
		fx.Smoke(e.At, math.Sqrt(float64(e.Piece.Area))/2, play.Fade(play.White, 0.4))
	case rules.Returned:
		g.recoil = 5
		fx.Wave(e.At, 18, play.Blue)
	case rules.Caught:
		fx.Sparks(e.At, 18, 4, powers[e.Power].color)
		fx.Popup(powers[e.Power].caught, inView(e.At.Sub(play.V(0, 20))), powers[e.Power].color)
	case rules.Missed:
		fx.Sparks(e.At, 40, 7, play.Red)
		fx.Shake(7)
	}
}

// inView moves a point far enough into the field for a popup to rise from it.
func inView(p collide.Vec) collide.Vec {
	return play.V(min(max(p.X, 80), rules.Width-80), max(p.Y, 36))
}
