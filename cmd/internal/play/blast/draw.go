package blast

import (
	"fmt"
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/blast/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// A tint is the pixels of a step, in its colour.
type tint struct {
	sprite *ebitenview.Sprite
	pose   ebitenview.Pose
}

var crumbColor = art.RGB(0xff2e63)

func tintsOf(lab *rules.Lab, view *ebitenview.View) []tint {
	of := func(m *bitmap.Mask, c color.NRGBA) tint {
		t := tint{sprite: ebitenview.NewSprite(view, terrain.PieceFromImage(m.Image(), terrain.Ground))}
		t.pose.ColorScale.ScaleWithColor(play.Fade(c, 0.88))
		return t
	}
	switch s := lab.Stages; lab.Step {
	case rules.Start:
		return []tint{of(s.Start, play.White)}
	case rules.Connected:
		return []tint{of(s.Connected, play.Blue)}
	case rules.Kept:
		return []tint{of(s.Removed, play.Blue), of(s.Kept, play.Green)}
	case rules.Removed:
		return []tint{of(s.Kept, play.Green), of(s.Removed, play.Red), of(s.Crumbs, play.Amber)}
	}
	return nil
}

func (g *game) Draw(c play.Canvas) {
	c.Fill(play.Night)
	for i := range g.panes {
		p := &g.panes[i]
		inside := c.Clip(p.box).Through(ebitenview.Camera{Position: p.box.Min.Neg()})
		inside.Image(g.sky, g.pane)
		g.drawPane(inside, p)
		c.Frame(p.box, 0, 1, play.Steel)
	}
	lab, mode := g.lab, "connected"
	if lab.Area {
		mode = "area"
	}
	settings := fmt.Sprintf("R = %d, R2 = %d, %s mode", lab.Radius, lab.Outer, mode)
	if g.narrow() {
		settings = fmt.Sprintf("R2 = %d", lab.Outer)
	}
	g.drawHeading(c, &g.panes[0], "Plain disc", fmt.Sprintf("R = %d", lab.Radius))
	g.drawHeading(c, &g.panes[1], "Two-radius blast", settings)
	g.drawCaption(c)
}

func (g *game) drawPane(c play.Canvas, p *pane) {
	world, line := c.Through(g.camera), 1.5/g.camera.Zoom
	p.view.Draw(world.Target())
	if g.debug {
		g.drawOverlay(world, p)
	}
	twoRadii := p.side == &g.lab.TwoRadii
	rings := func(center collide.Vec, radius, outer int) {
		g.drawRing(c, "R", center, radius, play.V(-0.707, -0.707))
		if twoRadii {
			g.drawRing(c, "R2", center, outer, play.V(0.707, -0.707))
		}
	}
	if last := g.lab.Last; g.lab.Step != rules.Live {
		if twoRadii {
			g.drawStep(world, line)
		}
		rings(middle(last.Center), last.Radius, last.Outer)
	} else {
		p.effects.Draw(world)
		if g.pointer != nil {
			rings(g.camera.ToMap(*g.pointer), g.lab.Radius, g.lab.Outer)
		} else if g.ringsLeft > 0 {
			rings(g.camera.ToMap(g.pane.Center()), g.lab.Radius, g.lab.Outer)
		}
	}
	for _, crumb := range p.side.Crumbs {
		box := collide.BoxFromRect(crumb.Bounds)
		edgedRing(world, box.Center(), box.Size().Len()/2+5*line, 1.5*line, crumbColor, play.White)
	}
}

// drawRing draws a radius about a point of the map, with its name on it in some direction.
func (g *game) drawRing(pane play.Canvas, name string, center collide.Vec, radius int, towards collide.Vec) {
	center, size := g.camera.ToScreen(center), (float64(radius)+0.5)*g.camera.Zoom
	edgedRing(pane, center, size, 1.4, play.White, play.Fade(play.Night, 0.45))
	pane.Text(name, center.Add(towards.Scale(size+11)), play.Font{Align: play.Center, Bold: true, Shadow: true})
}

// edgedRing draws a ring that shows on any ground.
func edgedRing(c play.Canvas, center collide.Vec, radius, width float64, inside, edge color.NRGBA) {
	c.Ring(center, radius, 2.1*width, edge)
	c.Ring(center, radius, width, inside)
}

func (g *game) drawStep(world play.Canvas, line float64) {
	window := collide.BoxFromRect(g.lab.Stages.Window)
	world.Box(window, play.Fade(play.Night, 0.45))
	for _, t := range g.tints {
		dst, camera := world.Target()
		t.sprite.Draw(dst, camera, t.pose)
	}
	world.Frame(window, 0, line, play.White)
	if start := g.lab.Stages.Start; g.lab.Step == rules.Start && !g.lab.Last.Area {
		for p := range start.Points() {
			world.Ring(middle(p), 7*line, 1.5*line, play.Amber)
		}
	}
}

func (g *game) drawOverlay(world play.Canvas, p *pane) {
	var overlay ebitenview.Overlay
	overlay.AddChanges(p.side.Map, p.side.Before, play.Amber)
	overlay.AddOutlines(p.side.Map, g.camera.Visible(g.pane.Rect()), play.White)
	overlay.AddSmoothNormals(p.side.Map, g.camera.Visible(g.pane.Rect()), int(36/g.camera.Zoom), art.RGB(0x1657d8))
	overlay.Draw(world.Target())
}

func middle(p image.Point) collide.Vec { return collide.VecFromPoint(p).Add(play.V(0.5, 0.5)) }

func (g *game) drawHeading(c play.Canvas, p *pane, title, settings string) {
	c.Box(p.heading, play.Slate)
	large, small := play.Font{Size: 19, Bold: true}, play.Font{Color: play.Mist}
	if g.compact() {
		large.Size, small.Size = 15, play.MinText
	}
	inside := play.Inset(p.heading, 10, 0)
	upper, lower := inside.Min.Y+0.32*inside.Size().Y, inside.Min.Y+0.73*inside.Size().Y
	c.Text(title, play.V(inside.Min.X, upper), large)
	c.Text(settings, play.V(inside.Min.X, lower), small)

	large.Align, small.Align, large.Color = play.Right, play.Right, play.Green
	if len(p.side.Crumbs) > 0 {
		large.Color = crumbColor
	}
	crumbs := count(len(p.side.Crumbs), "crumb")
	if g.narrow() {
		large.Size = play.MinText
		c.Text(crumbs, play.V(inside.Max.X, lower), large)
		return
	}
	c.Text(crumbs, play.V(inside.Max.X, upper), large)
	if removed := count(p.side.Removed, "pixel") + " removed"; small.Width(settings+"  "+removed) <= inside.Size().X {
		c.Text(removed, play.V(inside.Max.X, lower), small)
	}
}
