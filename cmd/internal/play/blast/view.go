package blast

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/blast/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	margin  = 8
	maxZoom = 24
)

// A view is where the player is looking, or the lab on their behalf.
type view struct {
	camera  ebitenview.Camera
	steered bool // by the player, so it is not fitted again
}

// Layout puts the panes side by side, or in portrait one above the other, over the caption.
func (g *game) Layout(s play.Screen) {
	const longestDetail = 880 // in units, on one line
	g.screen = s
	headingHeight, padding := 54.0, 24.0
	if g.compact() {
		headingHeight, padding = 40, 6
	}
	title, detail := g.captionFonts()
	lines := int(math.Ceil(longestDetail * detail.Size / 14 / max(s.Width-2*margin, 100)))
	panes, caption := play.CutTop(s.Box(), s.Height-title.Height(1)-detail.Height(lines)-padding+2)
	g.caption = play.Inset(caption, margin, padding/2-1)

	columns, rows := 2, 1
	if s.Portrait() {
		columns, rows = 1, 2
	}
	_, panes = play.CutTop(play.Inset(panes, margin, 0), margin-2)
	for i, cell := range play.Grid(panes, columns, rows, margin) {
		g.panes[i].heading, g.panes[i].box = play.CutTop(cell, headingHeight)
	}
	size := g.panes[0].box.Size()
	g.pane = play.B(0, 0, max(size.X, 1), max(size.Y, 1))
	if !g.level.steered {
		g.level.camera = g.home()
	}
	g.level.camera = g.withinLevel(g.level.camera)
	g.camera = g.looking().camera
}

// compact reports whether the stage is as small as a phone's.
func (g *game) compact() bool {
	return min(g.screen.Width, g.screen.Height) < 440 || !g.screen.Portrait() && g.screen.Width < 620
}

// narrow reports whether a pane's heading has room for only one thing on its first line.
func (g *game) narrow() bool { return g.pane.Size().X < 250 }

// home fills a pane with the built-in level, or fits the player's own into it. A
// large one starts on some ground, close enough to see a crater.
func (g *game) home() ebitenview.Camera {
	const furthest = 0.5
	level := collide.BoxFromRect(g.lab.Disc.Map.Bounds())
	zoom, center := play.Fit(level, g.pane).Zoom, level.Center()
	if g.builtIn {
		zoom = max(g.pane.Max.X/level.Max.X, g.pane.Max.Y/level.Max.Y)
	} else if zoom < furthest && max(level.Max.X, level.Max.Y) > 2*levelWidth {
		zoom, center = furthest, collide.VecFromPoint(g.someGround)
	}
	return ebitenview.Camera{Zoom: min(zoom, maxZoom)}.Place(center, g.pane.Center())
}

// withinLevel keeps a camera on the level. A low level stands on the pane's floor.
func (g *game) withinLevel(c ebitenview.Camera) ebitenview.Camera {
	bounds := g.lab.Disc.Map.Bounds()
	c = c.Clamp(bounds, g.pane.Rect())
	c.Position.Y = min(c.Position.Y, float64(bounds.Dy())-g.pane.Max.Y/c.Zoom)
	return c
}

// looking returns the view in use: of the level, or of the blast whose steps are shown.
func (g *game) looking() *view {
	if g.lab.Step == rules.Live {
		g.closeUp.steered = false
		return &g.level
	}
	if !g.closeUp.steered {
		reach := float64(g.lab.Stages.Outer)*1.25 + 2.5
		g.closeUp.camera = play.Fit(collide.BoxFromCenter(middle(g.lab.Last.Center), play.V(reach, reach)), g.pane)
	}
	return &g.closeUp
}

// visible returns the part of the level in a pane, less a margin of the pane's.
func (g *game) visible(margin float64) image.Rectangle {
	return g.level.camera.Visible(play.Inset(g.pane, margin, margin).Rect())
}

// look finds the pointer, and moves the camera.
func (g *game) look(in *play.Input) {
	p := in.Pointer
	var over *collide.Vec
	for _, pane := range g.panes {
		if at := p.At.Sub(pane.box.Min); pane.box.Contains(p.At) {
			over = &at
		}
	}
	if g.pointer = nil; p.Held || p.Released || !p.Touch {
		g.pointer = over
	}
	center := g.pane.Center()
	p.At = *cmp.Or(over, &center)
	p.Pan = p.Pan.Sub(play.V(float64(in.Held.Axis(left, right)), float64(in.Held.Axis(up, down))).Scale(8))
	p.Wheel += float64(in.Repeated.Axis(zoomOut, zoomIn))

	v := g.looking()
	if p.Steers() {
		least := min(play.Fit(collide.BoxFromRect(g.lab.Disc.Map.Bounds()), g.pane).Zoom, v.camera.Zoom)
		*v = view{g.withinLevel(p.Steer(v.camera, least, maxZoom)), true}
	}
	// Gliding the width of the view, not the zoom, keeps the motion straight.
	const pace = 0.2
	goal := v.camera
	g.camera.Zoom = 1 / ((1-pace)/g.camera.Zoom + pace/goal.Zoom)
	g.camera.Position = g.camera.Position.Scale(1 - pace).Add(goal.Position.Scale(pace))
	arrived := math.Abs(g.camera.Zoom/goal.Zoom-1) < 1e-3 && g.camera.Position.Sub(goal.Position).Len() < 0.2
	if arrived || p.Touch && p.Steers() { // The ground must stay under the fingers.
		g.camera = goal
	}
}
