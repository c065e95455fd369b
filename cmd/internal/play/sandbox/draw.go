package sandbox

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/crater2d/crater"

	xdraw "golang.org/x/image/draw"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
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
	if !g.trayOpen {
		g.drawCaption(window)
	}
	if g.computer == nil {
		g.drawPedals(window)
	}
	g.drawMeter(c)
	g.drawPalette(c)
	if g.trayOpen {
		g.drawTray(c)
	}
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
	g.drawTies(c)
	g.overlay.Clear()
	switch visible := g.camera.Visible(g.window.Rect()); {
	case g.outlines: // which show the stress too
		g.overlay.AddSpace(g.world.Space, visible)
	case g.stress:
		g.overlay.AddStress(g.world.Space, visible)
	}
	g.overlay.Draw(c.Target())
	g.effects.Draw(c)
}

// drawTies draws the pins, ropes and couplings.
func (g *game) drawTies(c play.Canvas) {
	for _, j := range g.world.Space.Joints() {
		switch j.Kind {
		case crater.Hinge:
			drawPin(c, j.AtB, 2.5)
		case crater.Link:
			// A slack rope hangs as the parabola of about its length.
			var points [9]collide.Vec
			span := j.AtB.Sub(j.AtA)
			slack := max(j.Length-span.Len(), 0)
			sag := math.Sqrt(slack * (3*span.Len()/8 + slack/4))
			for i := range points {
				t := float64(i) / float64(len(points)-1)
				points[i] = j.AtA.Add(span.Scale(t)).Add(play.V(0, 4*sag*t*(1-t)))
			}
			c.Line(2.2, play.Fade(play.Night, 0.7), points[:]...)
			c.Line(1, ropeColor, points[:]...)
			drawPin(c, j.AtA, 1.8)
			drawPin(c, j.AtB, 1.8)
		}
	}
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
	case h.Tool == rules.Rope && h.Held:
		c.Line(2*unit, ropeColor, h.From, h.At)
	case h.Tool == rules.DropCrate, h.Tool == rules.DropCar:
		c.Frame(h.Footprint(), 0, 1.5*unit, pale)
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
	case g.stress:
		c.Tag("Stress: blue is safe, and red breaks.", at, play.White)
	case g.computer == nil && !g.tried[g.choice().tool]:
		c.Tag(g.screen.Say(g.choice().mouseHint, g.choice().touchHint), at, play.White)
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
