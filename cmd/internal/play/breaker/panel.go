package breaker

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/levels"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
)

const swatchSide = 24

// swatches returns a sample of gold, and one of steel below it.
func swatches() *ebiten.Image {
	return play.Texture(art.Texture(func(x, y int) color.NRGBA {
		if y < swatchSide {
			return levels.Gold(x, y)
		}
		return levels.Steel(x, y)
	}).Image(image.Rect(0, 0, swatchSide, 2*swatchSide)))
}

func (g *game) drawPanel(c play.Canvas) {
	l := &g.layout
	heading(c, l.level, fmt.Sprintf("LEVEL %d OF %d", g.level+1, len(g.levels)), "")
	c.Text(g.levels[g.level].Name, l.level.Min.Add(play.V(0, 32)), play.Font{Size: min(22, l.level.Size().X/7.5), Bold: true})
	g.drawScore(c, l.score)
	g.drawCleared(c, l.cleared)
	g.drawLives(c, l.lives)
	if l.powers != (collide.Box{}) {
		g.drawPowers(c, l.powers)
	}
	if l.legend != (collide.Box{}) {
		g.drawLegend(c, l.legend)
	}
	if l.pad != (collide.Box{}) {
		g.drawPad(c, l.pad)
	}
}

func (g *game) drawScore(c play.Canvas, b collide.Box) {
	r := g.rules
	heading(c, b, "SCORE", "BEST "+play.Number(*g.best))
	c.Text(play.Number(r.Score), b.Min.Add(play.V(0, 32)), play.Font{Size: 26, Color: play.Amber, Bold: true})
	if r.Combo > 1 {
		c.Tag(fmt.Sprintf("×%d", r.Combo), play.V(b.Max.X-18, b.Min.Y+32), art.Mix(play.White, play.Amber, float64(r.Combo)/rules.MaxCombo))
	}
}

func (g *game) drawCleared(c play.Canvas, b collide.Box) {
	heading(c, b, "CLEARED", fmt.Sprintf("GOAL %d%%", percent(rules.Goal)))
	c.Text(fmt.Sprintf("%d%%", percent(g.rules.Cleared())), b.Min.Add(play.V(0, 32)), play.Font{Size: 18, Bold: true})
	bar := play.B(b.Min.X+54, b.Min.Y+26, b.Size().X-54, 12)
	meter(c, bar, g.rules.Cleared(), play.Green)
	c.Box(play.B(bar.Min.X+bar.Size().X*rules.Goal-1, bar.Min.Y-4, 2, 20), play.White)
}

func (g *game) drawLives(c play.Canvas, b collide.Box) {
	heading(c, b, "LIVES", "")
	for i := range rules.MaxLives {
		col := play.Night
		if i < g.rules.Lives {
			col = play.Red
		}
		heart(c, b.Min.Add(play.V(11+float64(i)*27, 31)), col)
	}
}

func (g *game) drawPowers(c play.Canvas, b collide.Box) {
	cells := play.Grid(b, 1, 3, 0)
	if b.Size().Y < blockHeight {
		cells = play.Grid(b, 3, 1, 14)
	}
	for i, p := range [...]rules.Power{rules.Wide, rules.Bombs, rules.Fire} {
		at, col := play.V(cells[i].Min.X, cells[i].Center().Y), play.Mist
		if g.rules.Charge[p] > 0 {
			col = powers[p].color
		}
		c.Text(powers[p].name, at, play.Font{Size: 13, Color: col, Bold: true})
		meter(c, play.B(at.X+48, at.Y-4, cells[i].Size().X-48, 8), float64(g.rules.Charge[p])/float64(p.Full()), col)
	}
}

func (g *game) drawLegend(c play.Canvas, b collide.Box) {
	for i, text := range [...]string{"Gold is hard", "Steel never breaks"} {
		swatch := play.B(b.Min.X, b.Min.Y+32*float64(i), swatchSide, swatchSide)
		c.Image(g.swatches.SubImage(image.Rect(0, i*swatchSide, swatchSide, (i+1)*swatchSide)).(*ebiten.Image), swatch)
		c.Text(text, play.V(swatch.Max.X+10, swatch.Center().Y), play.Font{Size: 13})
	}
	_, rest := play.CutTop(b, 68)
	c.Paragraph("Cut pieces off for double points", rest, play.Font{Size: 13, Color: play.Mist})
}

// drawPad marks room for a thumb below the field, where it hides nothing.
func (g *game) drawPad(c play.Canvas, b collide.Box) {
	c.RoundBox(b, 12, play.Night)
	x := g.layout.camera.ToScreen(g.rules.Paddle.Center()).X
	c.Disc(play.V(min(max(x, b.Min.X+26), b.Max.X-26), b.Center().Y-10), 20, play.Fade(play.Blue, 0.5))
	c.Text("Drag here to move the paddle", play.V(b.Center().X, b.Max.Y-16), play.Font{Size: 13, Color: play.Mist, Align: play.Center})
}

func heading(c play.Canvas, b collide.Box, name, aside string) {
	c.Text(name, b.Min.Add(play.V(0, 8)), play.Font{Size: 12, Color: play.Mist, Bold: true})
	c.Text(aside, play.V(b.Max.X, b.Min.Y+8), play.Font{Size: 12, Color: play.Mist, Align: play.Right})
}

func meter(c play.Canvas, b collide.Box, share float64, col color.NRGBA) {
	c.RoundBox(b, b.Size().Y/2, play.Night)
	if b.Max.X = b.Min.X + b.Size().X*share; b.Size().X >= 1 {
		c.RoundBox(b, b.Size().Y/2, col)
	}
}

func heart(c play.Canvas, at collide.Vec, col color.NRGBA) {
	c.Disc(at.Add(play.V(-5, -3)), 6, col)
	c.Disc(at.Add(play.V(5, -3)), 6, col)
	c.Polygon(col, at.Add(play.V(0, -4)), at.Add(play.V(9.4, 1.1)), at.Add(play.V(0, 11)), at.Add(play.V(-9.4, 1.1)))
}
