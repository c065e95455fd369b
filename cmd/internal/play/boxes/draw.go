package boxes

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/colorm"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/boxes/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

func (g *game) Draw(c play.Canvas) {
	field := c.Clip(g.field)
	field.Gradient(g.field, art.RGB(0x111a33), art.RGB(0x1d2a4d))
	var facts []fact
	verdict := rules.Apart
	switch world := field.Through(g.camera); g.mode {
	case solids:
		facts, verdict = g.drawSolids(world)
	case swarm:
		facts = g.drawSwarm(world)
	default:
		facts, verdict = g.drawPair(world)
	}
	switch at := play.V(g.field.Center().X, min(28, g.field.Size().Y/12)); verdict {
	case rules.FalseHit:
		field.Tag("False hit: the boxes overlap, but no pixels do", at, play.Amber)
	case rules.Hit:
		field.Tag("Hit", at, play.Red)
	}
	g.drawPanel(c, about(g.mode), facts)
}

// pens returns the colours of the fixed shape and of the moving one.
func pens(overlap bool) (fixed, moving color.NRGBA) {
	if overlap {
		return art.RGB(0xff5560), art.RGB(0xff5560)
	}
	return play.Green, play.Blue
}

func (g *game) drawPair(c play.Canvas) ([]fact, rules.Verdict) {
	for i := range 130 {
		const sky = art.Noise(3)
		c.Disc(g.room.Min.Add(play.V(g.room.Size().X*sky.Cell(i, 0), g.room.Size().Y*sky.Cell(i, 1))), 0.5+sky.Cell(i, 2), play.Fade(play.White, 0.1+0.5*sky.Cell(i, 3)))
	}
	method, a, b := rules.Method(g.mode), g.pair.Fixed, g.pair.Moving
	verdict := g.pair.Test(method)
	penA, penB := pens(verdict != rules.Apart)
	drawSprite(c, g.fixed, a, verdict != rules.Apart)
	drawSprite(c, g.moving, b, verdict != rules.Apart)

	var detail fact
	switch method {
	case rules.OneBox:
		detail = drawOneBox(c, a.Box(), b.Box(), penA, penB)
	case rules.Rotated:
		drawBox(c, a.RotatedBox(), penA, 0.12)
		drawBox(c, b.RotatedBox(), penB, 0.12)
		detail = drawAxis(c, a.RotatedBox(), b.RotatedBox())
	case rules.ManyBoxes:
		detail = drawGroups(c, a.Group(g.pair.Boxes), b.Group(g.pair.Boxes), penA, penB)
	case rules.Pixels:
		shared := g.pair.Shared()
		drawOutline(c, a.Mask, a.At, penA)
		drawOutline(c, b.Mask, b.At, penB)
		for _, r := range outline.ExactBoxes(shared) {
			c.Box(collide.BoxFromRect(r), play.White)
		}
		detail = fact{"Pixels shared", play.Number(shared.Count()), play.White}
	}

	var facts []fact
	for m := range rules.Methods {
		f := [...]fact{{"", "apart", play.Green}, {"", "hit", play.Red}, {"", "false hit", play.Amber}}[g.pair.Test(m)]
		f.name = about(play.Action(m)).name
		facts = append(facts, f)
	}
	return append(facts, fact{}, detail), verdict
}

func drawSprite(c play.Canvas, s sprite, at *rules.Body, red bool) {
	dst, camera := c.Target()
	o := colorm.DrawImageOptions{Filter: ebiten.FilterLinear}
	axis, corner := at.Rotation.Axes()[0], collide.VecFromPoint(s.mask.Bounds().Min)
	o.GeoM.Scale(1.0/detail, 1.0/detail)
	o.GeoM.Translate(corner.X, corner.Y)
	o.GeoM.Rotate(math.Atan2(axis.Y, axis.X))
	o.GeoM.Translate(float64(at.At.X), float64(at.At.Y))
	o.GeoM.Concat(camera.GeoM())
	var tint colorm.ColorM
	if red {
		tint.ChangeHSV(0, 0, 1)
		tint.Scale(0.55, 0.15, 0.2, 1)
		tint.Translate(0.28, 0, 0.02, 0)
	}
	colorm.DrawImage(dst, s.texture, tint, &o)
}

func drawBox(c play.Canvas, box collide.RotatedBox, pen color.NRGBA, fill float64) {
	corners := box.Corners()
	c.Polygon(play.Fade(pen, fill), corners[:]...)
	c.Loop(2, pen, corners[:]...)
}

func drawOneBox(c play.Canvas, a, b collide.Box, penA, penB color.NRGBA) fact {
	drawBox(c, a.Rotate(collide.Rotation{}), penA, 0.12)
	drawBox(c, b.Rotate(collide.Rotation{}), penB, 0.12)
	push, overlap := b.Penetration(a)
	if overlap {
		c.Arrow(3, play.White, b.Center(), b.Center().Add(push))
	}
	return fact{"Shortest way out", fmt.Sprintf("%.0f", push.Len()), play.White}
}

// drawAxis draws the axis on which the shadows of two boxes are farthest apart, and the shadows.
func drawAxis(c play.Canvas, a, b collide.RotatedBox) fact {
	axis, gap := b.Separation(a)
	across := play.V(-axis.Y, axis.X)
	if across.Dot(play.V(0.3, 1)) < 0 {
		across = across.Neg()
	}
	base := across.Scale(a.Center.Dot(across) + 195)
	on := func(along float64) collide.Vec { return base.Add(axis.Scale(along)) }
	c.Line(1.5, play.Mist, on(-2000), on(2000))
	penA, penB := pens(false)
	var ends [2][2]float64
	for i, box := range [...]collide.RotatedBox{a, b} {
		corners, pen := box.Corners(), [...]color.NRGBA{penA, penB}[i]
		first, last := corners[0], corners[0]
		for _, p := range corners {
			if p.Dot(axis) < first.Dot(axis) {
				first = p
			} else if p.Dot(axis) > last.Dot(axis) {
				last = p
			}
		}
		ends[i] = [2]float64{first.Dot(axis), last.Dot(axis)}
		c.Line(1, play.Fade(pen, 0.5), first, on(ends[i][0]))
		c.Line(1, play.Fade(pen, 0.5), last, on(ends[i][1]))
		c.Line(7, pen, on(ends[i][0]), on(ends[i][1]))
	}
	if gap < 0 {
		c.Line(9, play.Red, on(max(ends[0][0], ends[1][0])), on(min(ends[0][1], ends[1][1])))
		c.Arrow(3, play.White, b.Center, b.Center.Sub(axis.Scale(gap)))
		return fact{"Least overlap", fmt.Sprintf("%.0f", -gap), play.White}
	}
	wall := on(ends[0][1] + gap/2)
	for along := -900.0; along < 900; along += 16 {
		c.Line(2, play.Amber, wall.Add(across.Scale(along)), wall.Add(across.Scale(along+9)))
	}
	return fact{"Gap on the axis", fmt.Sprintf("%.0f", gap), play.White}
}

// drawGroups draws the parts of two groups, and those that overlap more strongly.
func drawGroups(c play.Canvas, a, b collide.Group, penA, penB color.NRGBA) fact {
	var fills [2][rules.MaxBoxes]float64
	for _, pair := range a.AppendPairs(nil, b) {
		fills[0][pair[0]], fills[1][pair[1]] = 0.3, 0.3
	}
	for i := range a.Len() {
		drawBox(c, a.Part(i), penA, 0.08+fills[0][i])
	}
	for i := range b.Len() {
		drawBox(c, b.Part(i), penB, 0.08+fills[1][i])
	}
	return fact{"Boxes", fmt.Sprintf("%d and %d", a.Len(), b.Len()), play.White}
}

func drawOutline(c play.Canvas, m *bitmap.Mask, at image.Point, pen color.NRGBA) {
	for _, polygon := range outline.Trace(m, bitmap.Eight, 0) {
		for _, ring := range append(polygon.Holes, polygon.Outer) {
			for i := range ring {
				ring[i] = ring[i].Add(collide.VecFromPoint(at))
			}
			c.Loop(2, pen, ring...)
		}
	}
}

func (g *game) drawSwarm(c play.Canvas) []fact {
	for _, m := range g.swarm.Motes {
		if m.Overlaps {
			c.Box(m.Box, play.Red)
		} else {
			c.Box(m.Box, art.RGB(0x4f8fd6))
		}
	}
	_, pen := pens(g.probeHit)
	drawBox(c, g.probe().Rotate(collide.Rotation{}), pen, 0.15)
	facts := []fact{
		{"Boxes", play.Number(len(g.swarm.Motes)), play.White},
		{"Overlaps", play.Number(len(g.swarm.Pairs)), play.Red},
		{},
		{"Move and pair", fmt.Sprintf("%.2f ms", 1000*g.stepTime.Seconds()), play.Amber},
	}
	if fps := ebiten.ActualFPS(); fps > 0 {
		facts = append(facts, fact{"Whole frame", fmt.Sprintf("%.1f ms", 1000/fps), play.White})
	}
	return facts
}
