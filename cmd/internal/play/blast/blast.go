// Package blast is the lab that sets a plain disc beside the two-radius blast.
package blast

import (
	"cmp"
	"image"
	"math"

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
	paneWidth, paneHeight, paneTop = 468, 416, 60
	maxZoom                        = 12

	volleyShots, shotTicks = 10, 9
	demoShots, stepTicks   = 20, 110
	demoTeachesAt          = (demoShots + 14) * shotTicks
)

// A pane, in its own coordinates.
var (
	paneScreen = image.Rect(0, 0, paneWidth, paneHeight)
	paneMiddle = play.V(paneWidth/2, paneHeight/2)
)

// Scene returns the lab.
func Scene() play.Scene {
	return play.Scene{
		Name: "blast", Title: "Blast lab", Summary: "A plain disc leaves crumbs. Two radii leave none.",
		Poster: demoTeachesAt - 1, Start: start,
	}
}

type game struct {
	lab   *rules.Lab
	panes [2]pane
	sky   *ebiten.Image

	// Both panes share a camera. It glides to the player's, or to the blast whose steps are shown.
	camera, wanted ebitenview.Camera
	pointer        *collide.Vec // in a pane's coordinates, if it hovers over one
	tints          []tint
	debug          bool

	ticks, demoTicks int
	shotsLeft        int // of a volley
}

type pane struct {
	box     collide.Box
	side    *rules.Side
	view    *ebitenview.View
	effects play.Effects
}

func start(setup play.Setup) (play.Game, error) {
	level, noise := setup.Level, art.Noise(setup.Seed+27)
	if level == nil {
		picture, mask := art.Landscape(noise, paneWidth, paneHeight)
		var err error
		if level, err = terrain.FromImage(picture, &terrain.Options{Mask: mask}); err != nil {
			return nil, err
		}
	}
	if err := level.SetStyle(terrain.Style{ScorchWidth: 4}); err != nil {
		return nil, err
	}
	lab, err := rules.New(level, setup.Seed)
	if err != nil {
		return nil, err
	}
	g := &game{lab: lab, sky: play.Texture(art.Sky(noise, paneHeight).Image(paneScreen))}
	for i, side := range [...]*rules.Side{&lab.Disc, &lab.TwoRadii} {
		box := play.B(8+float64(i)*(paneWidth+8), paneTop, paneWidth, paneHeight)
		g.panes[i] = pane{box: box, side: side, view: ebitenview.New(side.Map, nil)}
	}
	camera := ebitenview.Fit(level.Bounds(), paneScreen)
	if camera.Zoom < 0.5 { // A large level starts on some ground, close enough to see a crater.
		camera = ebitenview.Camera{Zoom: 0.5}.Place(collide.VecFromPoint(lab.Aim(level.Bounds())), paneMiddle)
	}
	g.want(camera)
	g.camera = g.wanted
	return g, nil
}

// want keeps a camera within the level. A low level stands on the pane's floor.
func (g *game) want(c ebitenview.Camera) {
	bounds := g.lab.Disc.Map.Bounds()
	g.wanted = c.Clamp(bounds, paneScreen)
	g.wanted.Position.Y = min(g.wanted.Position.Y, float64(bounds.Dy())-paneHeight/c.Zoom)
}

func (g *game) Layout(play.Screen) {}

func (g *game) Controls() []play.Control {
	return []play.Control{
		play.Hint("Click", "Blast"),
		play.Bind(smaller, "Less R", ebiten.KeyQ), play.Bind(larger, "More R", ebiten.KeyW),
		play.Bind(narrower, "Less R2", ebiten.KeyA), play.Bind(wider, "More R2", ebiten.KeyS),
		play.Bind(switchMode, "Area", ebiten.KeyM).LitIf(g.lab.Area),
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
	g.lab.Adjust(2*in.Repeated.Axis(smaller, larger), 2*in.Repeated.Axis(narrower, wider))
	g.lab.Area = g.lab.Area != in.Pressed.Has(switchMode)
	g.debug = g.debug != in.Pressed.Has(debug)
	g.look(in)
	if in.Demo {
		g.demonstrate(in)
	}
	switch {
	case in.Pressed.Has(reset):
		g.shotsLeft = 0
		return g.lab.Reset()
	case in.Pressed.Has(step), in.Pointer.Pressed && g.lab.Step != rules.Live:
		return g.next()
	case in.Pressed.Has(volley):
		g.shotsLeft += volleyShots
	case in.Pointer.Pressed && g.pointer != nil:
		at := g.camera.ToMap(*g.pointer)
		return g.fire(at.Pixel())
	case g.shotsLeft > 0 && g.ticks%shotTicks == 0:
		g.shotsLeft--
		return g.fire(g.lab.Aim(g.wanted.Visible(paneScreen)))
	}
	return nil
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
		at := g.camera.ToScreen(collide.VecFromPoint(g.lab.AimToTeach(g.wanted.Visible(paneScreen.Inset(60)))))
		g.pointer, in.Pointer.Pressed = &at, true
	case since == (int(rules.Removed)+2)*stepTicks:
		g.demoTicks = 0
	case since > 0 && since%stepTicks == 0:
		in.Pressed = in.Pressed.With(step)
	}
}

// look moves the camera, and finds the pointer.
func (g *game) look(in *play.Input) {
	g.pointer = nil
	for _, p := range g.panes {
		if at := in.Pointer.At.Sub(p.box.Min); p.box.Contains(in.Pointer.At) && (in.Pointer.Held || !in.Pointer.Touch) {
			g.pointer = &at
		}
	}
	pan := in.Pointer.Pan.Sub(play.V(float64(in.Held.Axis(left, right)), float64(in.Held.Axis(up, down))).Scale(8))
	if zoom := in.Pointer.Wheel + float64(in.Repeated.Axis(zoomOut, zoomIn)); zoom != 0 || pan != (collide.Vec{}) {
		pivot := *cmp.Or(g.pointer, &paneMiddle)
		least := min(ebitenview.Fit(g.lab.Disc.Map.Bounds(), paneScreen).Zoom, maxZoom)
		camera := ebitenview.Camera{Zoom: min(max(g.wanted.Zoom*math.Pow(1.25, zoom), least), maxZoom)}
		g.want(camera.Place(g.wanted.ToMap(pivot.Sub(pan)), pivot))
	}
	goal := g.wanted
	if g.lab.Step != rules.Live {
		center := g.lab.Last.Center
		goal = ebitenview.Fit(image.Rectangle{center, center.Add(image.Pt(1, 1))}.Inset(-g.lab.Stages.Outer*5/4-2), paneScreen)
	}
	// Gliding the width of the view, not the zoom, keeps the motion straight.
	const pace = 0.2
	g.camera.Zoom = 1 / ((1-pace)/g.camera.Zoom + pace/goal.Zoom)
	g.camera.Position = g.camera.Position.Scale(1 - pace).Add(goal.Position.Scale(pace))
	if math.Abs(g.camera.Zoom/goal.Zoom-1) < 1e-3 && g.camera.Position.Sub(goal.Position).Len() < 0.2 {
		g.camera = goal
	}
}

func (g *game) fire(at image.Point) error {
	if err := g.lab.Fire(at); err != nil {
		return err
	}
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
	g.shotsLeft = 0
	if g.lab.Shots == 0 {
		if err := g.lab.Fire(g.lab.AimToTeach(g.wanted.Visible(paneScreen))); err != nil {
			return err
		}
	}
	err := g.lab.Next()
	g.tints = tintsOf(g.lab, g.panes[1].view)
	return err
}
