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
		inside.Image(g.sky, collide.BoxFromRect(paneScreen))
		g.drawPane(inside, p)
		c.Frame(p.box, 0, 1, play.Steel)
	}
	lab, mode := g.lab, "connected"
	if lab.Area {
		mode = "area"
	}
	g.panes[0].drawHeading(c, "Plain disc", fmt.Sprintf("R = %d", lab.Radius))
	g.panes[1].drawHeading(c, "Two-radius blast", fmt.Sprintf("R = %d, R2 = %d, %s", lab.Radius, lab.Outer, mode))

	title, detail, col := caption(lab)
	c.Text(title, play.V(960/2, 497), play.Font{Size: 17, Color: col, Align: play.Center, Bold: true})
	c.Text(detail, play.V(960/2, 521), play.Font{Color: play.Mist, Align: play.Center})
}

func (g *game) drawPane(c play.Canvas, p *pane) {
	world, line := c.Through(g.camera), 1.5/g.camera.Zoom
	p.view.Draw(world.Target())
	if g.debug {
		g.drawOverlay(world, p)
	}
	twoRadii := p.side == &g.lab.TwoRadii
	rings := func(center collide.Vec, radius, outer int) {
		edgedRing(world, center, float64(radius)+0.5, line, play.White, play.Fade(play.Night, 0.45))
		if twoRadii {
			edgedRing(world, center, float64(outer)+0.5, 0.7*line, play.White, play.Fade(play.Night, 0.45))
		}
	}
	switch last := g.lab.Last; {
	case g.lab.Step != rules.Live:
		if twoRadii {
			g.drawStep(world, line)
		}
		rings(middle(last.Center), last.Radius, last.Outer)
	case g.pointer != nil:
		rings(g.camera.ToMap(*g.pointer), g.lab.Radius, g.lab.Outer)
		fallthrough
	default:
		p.effects.Draw(world)
	}
	for _, crumb := range p.side.Crumbs {
		box := collide.BoxFromRect(crumb.Bounds)
		edgedRing(world, box.Center(), box.Size().Len()/2+5*line, 1.5*line, crumbColor, play.White)
	}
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
	overlay.AddOutlines(p.side.Map, g.camera.Visible(paneScreen), play.White)
	overlay.AddSmoothNormals(p.side.Map, g.camera.Visible(paneScreen), int(36/g.camera.Zoom), art.RGB(0x1657d8))
	overlay.Draw(world.Target())
}

func middle(p image.Point) collide.Vec { return collide.VecFromPoint(p).Add(play.V(0.5, 0.5)) }

func (p *pane) drawHeading(c play.Canvas, title, settings string) {
	c.Box(play.B(p.box.Min.X, 6, paneWidth, paneTop-6), play.Slate)
	c.Text(title, play.V(p.box.Min.X+12, 23), play.Font{Size: 19, Bold: true})
	c.Text(settings, play.V(p.box.Min.X+12, 45), play.Font{Color: play.Mist})
	col := play.Green
	if len(p.side.Crumbs) > 0 {
		col = crumbColor
	}
	c.Text(count(len(p.side.Crumbs), "crumb"), play.V(p.box.Max.X-12, 23), play.Font{Size: 19, Color: col, Align: play.Right, Bold: true})
	c.Text(count(p.side.Removed, "pixel")+" removed", play.V(p.box.Max.X-12, 45), play.Font{Color: play.Mist, Align: play.Right})
}

func caption(lab *rules.Lab) (title, detail string, c color.NRGBA) {
	pixels := func(m *bitmap.Mask) string { return count(m.Count(), "pixel") }
	switch s := lab.Stages; lab.Step {
	case rules.Window:
		return "Step 1 of 5: the window", "The blast reads only the square around its outer radius, so its cost does not depend on the level.", play.White
	case rules.Start:
		if lab.Last.Area {
			return "Step 2 of 5: the start", "In area mode the blast takes hold of all the ground inside R: " + pixels(s.Start) + ".", play.White
		}
		return "Step 2 of 5: the start", "The blast takes hold of the ground nearest to its centre: " + pixels(s.Start) + ".", play.White
	case rules.Connected:
		return "Step 3 of 5: connected", "It finds the ground that is joined to the start inside the window: " + pixels(s.Connected) + ".", play.Blue
	case rules.Kept:
		return "Step 4 of 5: kept", "What reaches past R2 without crossing R is part of something bigger, and stays: " + pixels(s.Kept) + ".", play.Green
	case rules.Removed:
		return "Step 5 of 5: removed", "The rest goes: " + pixels(s.Removed) + ", with " + pixels(s.Crumbs) + " outside R (yellow) that a plain disc would leave.", play.Red
	}
	switch lab.Shots {
	case 0:
		title = "Click either side to blast both"
	case 1:
		title = "The same shot on both sides"
	default:
		title = "The same " + count(lab.Shots, "shot") + " on both sides"
	}
	return title, "A crumb is a speck that is hard to see but still stops a shot. The wheel zooms; the right button or the arrow keys pan.", play.White
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return play.Number(n) + " " + noun
}
