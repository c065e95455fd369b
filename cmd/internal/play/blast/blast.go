// Package blast is the lab that sets a plain disc beside the two-radius blast.
package blast

import (
	"image"
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/blast/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

const (
	smaller play.Action = iota
	larger
	narrower
	wider
	switchMode
	volley
	step
	debug
	reset
	left
	right
	up
	down
	zoomOut
	zoomIn
)

const (
	levelWidth, levelHeight = 468, 416 // a pane of the default window
	ringTicks               = 90       // for which the rings show a change of radius

	volleyShots, shotTicks = 10, 9
	demoShots, stepTicks   = 20, 110
	demoTeachesAt          = (demoShots + 14) * shotTicks
)

// Scene returns the lab.
func Scene() play.Scene {
	return play.Scene{
		Name: "blast", Title: "Blast lab", Summary: "A plain disc leaves crumbs. Two radii leave none.",
		Poster: demoTeachesAt - 1, Start: start,
	}
}

type game struct {
	lab     *rules.Lab
	replace func(play.Game)
	builtIn bool // the level is not the player's own
	panes   [2]pane
	sky     *ebiten.Image

	screen  play.Screen
	pane    collide.Box // either one, in its own coordinates
	caption collide.Box

	// Both panes share a camera, which glides to one of the views.
	camera         ebitenview.Camera
	level, closeUp view
	someGround     image.Point // where a large level's view starts

	pointer   *collide.Vec // in a pane's coordinates, if it is over one
	topic     topic
	ringsLeft int // ticks
	tints     []tint
	debug     bool

	ticks, demoTicks int
	shotsLeft        int // of a volley
}

type pane struct {
	heading, box collide.Box
	side         *rules.Side
	view         *ebitenview.View
	effects      play.Effects
}

func start(setup play.Setup) (play.Game, error) {
	level, noise := setup.Level, art.Noise(setup.Seed+27)
	if level == nil {
		picture, mask := art.Landscape(noise, levelWidth, levelHeight)
		var err error
		if level, err = terrain.FromImage(picture, &terrain.Options{Mask: mask}); err != nil {
			return nil, err
		}
	}
	level, err := rules.Enlarge(level)
	if err != nil {
		return nil, err
	}
	if err := level.SetStyle(terrain.Style{ScorchWidth: 4}); err != nil {
		return nil, err
	}
	lab, err := rules.New(level, setup.Seed)
	if err != nil {
		return nil, err
	}
	sky := art.Sky(noise, levelHeight).Image(image.Rect(0, 0, levelWidth, levelHeight))
	g := &game{replace: setup.Replace, builtIn: setup.Level == nil, sky: play.Texture(sky), someGround: lab.Aim(level.Bounds())}
	g.show(lab)
	return g, nil
}

func (g *game) show(lab *rules.Lab) {
	g.lab, g.tints = lab, nil
	for i, side := range [...]*rules.Side{&lab.Disc, &lab.TwoRadii} {
		g.panes[i] = pane{heading: g.panes[i].heading, box: g.panes[i].box, side: side, view: ebitenview.New(side.Map, nil)}
	}
}

// reset mends the level. A player's shots are left in this game, to be resumed.
func (g *game) reset(demo bool) error {
	g.shotsLeft, g.topic = 0, shotTopic
	if demo || g.lab.Shots == 0 {
		return g.lab.Reset()
	}
	lab, err := g.lab.Fresh()
	if err != nil {
		return err
	}
	next := *g
	next.show(lab)
	g.replace(&next)
	return nil
}

// Picture returns the result of the two-radius blasts.
func (g *game) Picture() image.Image {
	result := g.lab.Result()
	return result.Image(result.Bounds())
}

func (g *game) Save(w io.Writer) error { return g.lab.Result().Save(w, nil) }

func (g *game) Controls() []play.Control {
	return []play.Control{
		play.Hint("Click", "Blast"),
		play.Bind(smaller, "R −", ebiten.KeyQ), play.Bind(larger, "R +", ebiten.KeyW),
		play.Bind(narrower, "R2 −", ebiten.KeyA), play.Bind(wider, "R2 +", ebiten.KeyS),
		play.Bind(switchMode, "Area mode", ebiten.KeyM).LitIf(g.lab.Area),
		play.Bind(volley, "Volley", ebiten.KeyV),
		play.Bind(step, "Steps", ebiten.KeySpace).LitIf(g.lab.Step != rules.Live),
		play.Bind(debug, "Overlay", ebiten.KeyO).LitIf(g.debug),
		play.Bind(reset, "Reset", ebiten.KeyR),
		play.Bind(left, "", ebiten.KeyLeft), play.Bind(right, "", ebiten.KeyRight),
		play.Bind(up, "", ebiten.KeyUp), play.Bind(down, "", ebiten.KeyDown),
		play.Bind(zoomOut, "", ebiten.KeyMinus), play.Bind(zoomIn, "", ebiten.KeyEqual),
	}
}

func (g *game) Update(in *play.Input) error {
	g.ticks++
	for i := range g.panes {
		g.panes[i].effects.Update(g.panes[i].side.Map)
	}
	if err := g.adjust(in); err != nil {
		return err
	}
	g.look(in)
	if in.Demo {
		g.demonstrate(in)
	}
	switch {
	case in.Pressed.Has(reset):
		return g.reset(in.Demo)
	case in.Pressed.Has(step), in.Pointer.Clicked() && g.lab.Step != rules.Live:
		return g.next()
	case in.Pressed.Has(volley):
		g.shotsLeft += volleyShots
	case in.Pointer.Clicked() && g.pointer != nil:
		at := g.camera.ToMap(*g.pointer)
		return g.fire(at.Pixel())
	case g.shotsLeft > 0 && g.ticks%shotTicks == 0:
		g.shotsLeft--
		return g.fire(g.lab.Aim(g.visible(0)))
	}
	return nil
}

// adjust changes the settings. While the steps show, they change to match.
func (g *game) adjust(in *play.Input) error {
	g.ringsLeft = max(g.ringsLeft-1, 0)
	if in.Pressed.Has(debug) {
		g.debug, g.topic = !g.debug, overlayTopic
	}
	radius, outer := in.Repeated.Axis(smaller, larger), in.Repeated.Axis(narrower, wider)
	switch {
	case in.Pressed.Has(switchMode):
		g.lab.Area, g.topic = !g.lab.Area, modeTopic
	case radius != 0 || outer != 0:
		g.lab.Adjust(2*radius, 2*outer)
		g.topic, g.ringsLeft = radiiTopic, ringTicks
	default:
		return nil
	}
	err := g.lab.Revise()
	g.tints = tintsOf(g.lab, g.panes[1].view)
	return err
}

// demonstrate presses the keys for a round: random shots, the steps of one more, and a reset.
func (g *game) demonstrate(in *play.Input) {
	g.demoTicks++
	switch since := g.demoTicks - demoTeachesAt; {
	case g.demoTicks == 2:
		g.shotsLeft = demoShots
	case g.demoTicks == 1:
		in.Pressed = in.Pressed.With(reset)
	case since == 0:
		at := g.camera.ToScreen(collide.VecFromPoint(g.lab.AimToTeach(g.visible(60))))
		g.pointer, in.Pointer.Pressed = &at, true
	case since == (int(rules.Removed)+2)*stepTicks:
		g.demoTicks = 0
	case since > 0 && since%stepTicks == 0:
		in.Pressed = in.Pressed.With(step)
	}
}

func (g *game) fire(at image.Point) error {
	if err := g.lab.Fire(at); err != nil {
		return err
	}
	g.topic, g.ringsLeft = shotTopic, 0
	center := middle(at)
	for i := range g.panes {
		p := &g.panes[i]
		p.effects.Debris(p.side.Change.Debris, center)
		p.effects.Explosion(center, float64(g.lab.Radius))
	}
	return nil
}

// next shows the next step, of a shot of its own if there has been none.
func (g *game) next() error {
	g.shotsLeft, g.topic = 0, shotTopic
	if g.lab.Shots == 0 {
		if err := g.lab.Fire(g.lab.AimToTeach(g.visible(0))); err != nil {
			return err
		}
	}
	err := g.lab.Next()
	g.tints = tintsOf(g.lab, g.panes[1].view)
	return err
}
