package sandbox

import (
	"fmt"
	"image"
	"image/draw"

	xdraw "golang.org/x/image/draw"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

func (g *game) Draw(c play.Canvas) {
	camera := g.camera
	if g.computer == nil { // A demo is only watched, often in a small preview.
		camera = g.effects.Shaken(camera)
	}
	window := c.Clip(g.window)
	window.Fill(play.Slate)
	g.drawWorld(window.Through(camera))
	g.drawHand(window.Through(camera))
	g.drawCaption(window)
	g.drawMeter(c)
	g.drawPalette(c)
}

func (g *game) drawWorld(c play.Canvas) {
	bounds := collide.BoxFromRect(g.level.Map.Bounds())
	sky := bounds
	sky.Min.Y = min(g.camera.ToMap(g.window.Min).Y, 0) // It reaches the top of a window that is taller than the map.
	c.Image(g.sky, sky)
	if g.walls != nil {
		c.Image(g.walls, bounds)
	}
	g.view.Draw(c.Target())
	if g.outlines {
		var overlay ebitenview.Overlay
		overlay.AddSpace(g.world.Space, g.camera.Visible(g.window.Rect()))
		overlay.Draw(c.Target())
	}
	g.effects.Draw(c)
}

// drawHand shows what the tool would do.
func (g *game) drawHand(c play.Canvas) {
	h, unit := g.hand, 1/g.camera.Zoom
	reach, pale := float64(h.Tool.Reach(h.Size)), play.Fade(play.White, 0.85)
	grip, holds := g.world.Grip()
	switch {
	case h.Tool == rules.None:
	case holds:
		c.Line(2*unit, pale, grip, h.At)
		c.Disc(grip, 4*unit, play.Green)
	case h.Tool == rules.Slice && h.Held:
		c.Line(2*reach+3*unit, play.Fade(play.Red, 0.6), h.From, h.At)
		c.Line(1.5*unit, play.White, h.From, h.At)
	case h.Tool == rules.Build && h.Held:
		start, end := rules.Beam(h.From, h.At, h.Size)
		along := end.Sub(start).Unit().Scale(reach)
		side := play.V(-along.Y, along.X)
		corners := []collide.Vec{start.Add(side), end.Add(side), end.Sub(side), start.Sub(side)}
		c.Polygon(play.Fade(timberColor, 0.7), corners...)
		c.Loop(unit, pale, corners...)
	case h.Tool == rules.DropCrate:
		c.Frame(collide.BoxFromCenter(h.At, play.V(reach, reach)), 0, 1.5*unit, pale)
	default:
		c.Ring(h.At, max(reach, 4*unit), 3*unit, play.Fade(play.Night, 0.3))
		c.Ring(h.At, max(reach, 4*unit), 1.5*unit, pale)
	}
}

// drawCaption says where time stands, or how to use a tool that is new to the player.
func (g *game) drawCaption(c play.Canvas) {
	at := play.V(g.window.Center().X, g.window.Min.Y+22)
	switch position, length := g.world.Timeline(); {
	case position < length:
		c.Tag(fmt.Sprintf("Rewound %.1f s", float64(length-position)/60), at, play.Amber)
	case g.world.Paused:
		c.Tag("Paused. The tools still work.", at, play.Amber)
	case g.computer == nil && !g.tried[g.tool]:
		tool := tools[g.tool-rules.Blast]
		c.Tag(g.screen.Say(tool.mouseHint, tool.touchHint), at, play.White)
	}
}

// Picture returns the scene with its sky, or a player's own level without one.
func (g *game) Picture() image.Image {
	m := g.world.Flatten()
	front := m.Image(m.Bounds())
	if g.level.Own {
		return front
	}
	picture := image.NewRGBA(m.Bounds())
	xdraw.BiLinear.Scale(picture, picture.Rect, g.level.Sky, g.level.Sky.Rect, draw.Src, nil)
	for _, layer := range [...]image.Image{g.level.Walls, front} {
		draw.Draw(picture, picture.Rect, layer, image.Point{}, draw.Over)
	}
	return picture
}
