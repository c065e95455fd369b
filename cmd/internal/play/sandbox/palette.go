package sandbox

import (
	"strconv"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
)

// tools describes each rules.Tool, from rules.Blast on. A hint shows until its tool has been used.
var tools = [...]struct{ name, mouseHint, touchHint string }{
	{"Blast", "Click to blast. The wheel zooms.", "Tap to blast. Two fingers pan and zoom."},
	{"Slice", "Drag a line to cut along it.", "Drag a line to cut along it."},
	{"Build", "Drag out a beam. The ground holds it.", "Drag out a beam. The ground holds it."},
	{"Sand", "Hold the button to pour sand.", "Touch and hold to pour sand."},
	{"Water", "Hold the button to pour water.", "Touch and hold to pour water."},
	{"Crate", "Click to drop a crate.", "Tap to drop a crate."},
	{"Drag", "Drag anything loose, and throw it.", "Drag anything loose, and throw it."},
}

var (
	sandColor   = art.RGB(0xecc878)
	timberColor = art.RGB(0xd9a056)
)

// choose follows the palette's buttons and keys.
func (g *game) choose(in *play.Input) {
	for i, box := range g.buttons {
		clicked := in.Pointer.Clicked() && box.Contains(in.Pointer.At) && box.Contains(in.Pointer.From)
		switch {
		case i < len(tools) && (clicked || in.Pressed.Has(firstTool+play.Action(i))):
			g.tool = rules.Blast + rules.Tool(i)
		case i == len(tools) && (clicked || in.Pressed.Has(resize)):
			if g.size++; g.size > rules.Huge {
				g.size = rules.Small
			}
		}
	}
}

func (g *game) drawPalette(c play.Canvas) {
	c.Box(g.palette, play.Night)
	for i, box := range g.buttons {
		face, icon := play.Inset(box, 2, 2), box.Center().Sub(play.V(0, 8))
		c.RoundBox(face, 7, play.Slate)
		if i == len(tools) {
			c.Ring(icon, 11, 1, play.Steel)
			c.Disc(icon, 5.5+2.75*float64(g.size), play.White)
			continue
		}
		tool := rules.Blast + rules.Tool(i)
		if tool == g.tool {
			c.RoundBox(face, 7, play.Steel)
			c.Frame(face, 7, 2, play.Amber)
		}
		drawIcon(c, tool, icon)
	}
	for i, box := range g.buttons {
		name, key := "Size", "S"
		if i < len(tools) {
			name, key = tools[i].name, strconv.Itoa(i+1)
		}
		c.Text(name, box.Center().Add(play.V(0, 15)), play.Font{Size: play.MinText, Align: play.Center})
		if !g.screen.Touch {
			c.Text(key, box.Min.Add(play.V(7, 12)), play.Font{Size: play.MinText, Color: play.Amber, Bold: true})
		}
	}
}

// drawIcon draws a tool's picture, about 24 units across.
func drawIcon(c play.Canvas, tool rules.Tool, middle collide.Vec) {
	at := func(x, y float64) collide.Vec { return middle.Add(play.V(x, y)) }
	switch tool {
	case rules.Blast:
		c.Line(2, timberColor, at(2, -3), at(7, -9))
		c.Disc(at(-2, 3), 9, play.Red)
		c.Disc(at(-5, 0), 2.5, play.Fade(play.White, 0.7))
		c.Disc(at(8, -9), 3, play.Amber)
	case rules.Slice:
		c.Polygon(play.Mist, at(-10, -9), at(5, -9), at(-10, 6))
		c.Polygon(play.Mist, at(10, -5), at(10, 10), at(-5, 10))
		c.Line(2, play.Red, at(-12, 12), at(12, -11))
	case rules.Build:
		c.Line(4, art.Shade(timberColor, 0.7), at(-9, 10), at(8, -6))
		c.Line(4, timberColor, at(-9, 11), at(-9, -10))
		c.Line(4, timberColor, at(-12, -7), at(12, -7))
	case rules.PourSand:
		c.Polygon(sandColor, at(-13, 11), at(0, -1), at(13, 11))
		for i, x := range [...]float64{0, -2, 1.5} {
			c.Disc(at(x, -4-3.5*float64(i)), 1.4, sandColor)
		}
	case rules.PourWater:
		c.Polygon(play.Blue, at(0, -12), at(6.8, 0), at(-6.8, 0))
		c.Disc(at(0, 4), 8, play.Blue)
		c.Disc(at(-3, 5), 2, play.Fade(play.White, 0.7))
	case rules.DropCrate:
		box := collide.BoxFromCenter(middle, play.V(10, 10))
		c.Box(box, art.Shade(timberColor, 0.6))
		c.Line(3, timberColor, at(-8, 8), at(8, -8))
		c.Frame(box, 0, 3, timberColor)
	case rules.Drag:
		for _, way := range [...]collide.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			neck, side := middle.Add(way.Scale(7)), play.V(way.Y, way.X).Scale(4)
			c.Line(2, play.Green, middle, neck)
			c.Polygon(play.Green, neck.Add(side), middle.Add(way.Scale(12)), neck.Sub(side))
		}
	}
}
