package sandbox

import (
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

var (
	timberColor = art.RGB(0xd9a056)
	ropeColor   = art.RGB(0xe8d5a8)
)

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
	case rules.Pin:
		c.Line(5, art.Shade(timberColor, 0.7), at(-11, 8), at(3, -2))
		c.Line(5, timberColor, at(-3, -2), at(11, 8))
		drawPin(c, at(0, 0), 5)
	case rules.Rope:
		c.Line(2, ropeColor, at(-9, -9), at(5, 4))
		c.Box(collide.BoxFromCenter(at(6, 6), play.V(5, 5)), timberColor)
		drawPin(c, at(-9, -9), 3)
	case rules.Ignite:
		c.Polygon(play.Red, at(2, -13), at(8, 2), at(-7.5, 1))
		c.Disc(at(0, 4), 8, play.Red)
		c.Polygon(play.Amber, at(-1, -4), at(4, 5), at(-4, 6))
		c.Disc(at(0, 7), 4.5, play.Amber)
	case rules.DropCar:
		c.Polygon(play.Blue, at(-6, -8), at(3, -8), at(8, 0), at(-10, 0))
		c.RoundBox(collide.BoxFromCenter(at(0, 2), play.V(13, 4)), 2, play.Blue)
		c.Disc(at(-7, 7), 4, play.White)
		c.Disc(at(7, 7), 4, play.White)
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

// drawMaterial draws a heap, a drop, a cloud or a block, in a material's colour.
func drawMaterial(c play.Canvas, s terrain.Substance, middle collide.Vec) {
	at := func(x, y float64) collide.Vec { return middle.Add(play.V(x, y)) }
	col := s.Color
	if s.Texture != nil {
		col = s.Texture.NRGBAAt(5, 5)
	}
	col.A = 0xff
	dark := 1 - float64(max(col.R, col.G, col.B))/0xff
	col = art.Mix(col, play.White, 0.5*dark*dark) // or it would be lost on the button
	switch s.Phase {
	case terrain.Powder:
		c.Polygon(col, at(-13, 11), at(0, -1), at(13, 11))
		for i, x := range [...]float64{0, -2, 1.5} {
			c.Disc(at(x, -4-3.5*float64(i)), 1.4, col)
		}
	case terrain.Liquid:
		c.Polygon(col, at(0, -12), at(6.8, 0), at(-6.8, 0))
		c.Disc(at(0, 4), 8, col)
		c.Disc(at(-3, 5), 2, play.Fade(play.White, 0.7))
	case terrain.Gas:
		c.Disc(at(-6, 4), 6, col)
		c.Disc(at(0, -2), 7, col)
		c.Disc(at(6, 4), 6, col)
	default:
		c.RoundBox(collide.BoxFromCenter(at(0, 1), play.V(10, 9)), 2, col)
	}
}

func drawPin(c play.Canvas, at collide.Vec, radius float64) {
	c.Disc(at, radius, play.Night)
	c.Disc(at, 0.65*radius, play.White)
}
