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

// The panel's contents lie between these.
const (
	panelLeft, panelRight = rules.Width + 24, 960 - 22
	panelWidth            = panelRight - panelLeft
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
	r := g.rules
	c.Box(play.B(rules.Width, 0, 960-rules.Width, 540), play.Slate)
	c.Box(play.B(rules.Width, 0, 2, 540), play.Steel)

	heading(c, 28, fmt.Sprintf("LEVEL %d OF %d", g.level+1, len(g.levels)), "")
	c.Text(g.levels[g.level].Name, play.V(panelLeft, 54), play.Font{Size: 24, Bold: true})

	heading(c, 104, "SCORE", "BEST "+play.Number(g.best))
	c.Text(play.Number(r.Score), play.V(panelLeft, 134), play.Font{Size: 32, Color: play.Amber, Bold: true})
	if r.Combo > 1 {
		c.Tag(fmt.Sprintf("×%d", r.Combo), play.V(panelRight-18, 134), art.Mix(play.White, play.Amber, float64(r.Combo)/rules.MaxCombo))
	}

	heading(c, 184, "CLEARED", fmt.Sprintf("GOAL %d%%", percent(rules.Goal)))
	c.Text(fmt.Sprintf("%d%%", percent(r.Cleared())), play.V(panelLeft, 210), play.Font{Size: 24, Bold: true})
	meter(c, play.B(panelLeft, 230, panelWidth, 12), r.Cleared(), play.Green)
	c.Box(play.B(panelLeft+panelWidth*rules.Goal-1, 226, 2, 20), play.White)

	heading(c, 280, "LIVES", "")
	for i := range rules.MaxLives {
		col := play.Night
		if i < r.Lives {
			col = play.Red
		}
		heart(c, play.V(panelRight-11-float64(rules.MaxLives-1-i)*27, 279), col)
	}

	heading(c, 324, "POWER-UPS", "")
	for i, p := range [...]rules.Power{rules.Wide, rules.Bombs, rules.Fire} {
		y, col := 350+26*float64(i), play.Mist
		if r.Charge[p] > 0 {
			col = powers[p].color
		}
		c.Text(powers[p].name, play.V(panelLeft, y), play.Font{Size: 13, Color: col, Bold: true})
		meter(c, play.B(panelLeft+56, y-4, panelWidth-56, 8), float64(r.Charge[p])/float64(p.Full()), col)
	}

	for i, text := range [...]string{"Gold is hard", "Steel never breaks"} {
		b := play.B(panelLeft, 440+32*float64(i), swatchSide, swatchSide)
		c.Image(g.swatches.SubImage(image.Rect(0, i*swatchSide, swatchSide, (i+1)*swatchSide)).(*ebiten.Image), b)
		c.Text(text, play.V(b.Max.X+12, b.Center().Y), play.Font{})
	}
	c.Text("Cut pieces off for double points", play.V(panelLeft, 517), play.Font{Size: 13, Color: play.Mist})
}

func heading(c play.Canvas, y float64, name, aside string) {
	c.Text(name, play.V(panelLeft, y), play.Font{Size: 12, Color: play.Mist, Bold: true})
	c.Text(aside, play.V(panelRight, y), play.Font{Size: 12, Color: play.Mist, Align: play.Right})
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
