package sandbox

import (
	"strconv"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
)

// choose follows the palette's buttons and keys, and reports whether the pointer is on the tray.
func (g *game) choose(in *play.Input) (onTray bool) {
	p := in.Pointer
	clicks := func(box collide.Box) bool { return p.Clicked() && box.Contains(p.At) && box.Contains(p.From) }
	if g.trayOpen {
		tray, cells := g.tray(g.shelf)
		for i, box := range cells {
			if clicks(box) {
				g.picks[g.shelf], g.trayOpen = i, false
			}
		}
		if tray.Contains(p.From) && (p.Held || p.Released || p.Clicked()) || !p.Held && tray.Contains(p.At) {
			return true
		}
		g.trayOpen = g.trayOpen && (!p.Pressed || g.palette.Contains(p.From))
	}
	for i, s := range shelves {
		switch {
		case clicks(g.buttons[i]):
			g.shelf, g.trayOpen = i, len(s.choices) > 1 && (!g.trayOpen || g.shelf != i)
		case in.Pressed.Has(firstTool + play.Action(i)):
			if g.shelf == i {
				g.picks[i] = (g.picks[i] + 1) % len(s.choices)
			}
			g.shelf, g.trayOpen = i, false
		}
	}
	if clicks(g.buttons[len(shelves)]) || in.Pressed.Has(resize) {
		if g.size++; g.size > rules.Huge {
			g.size = rules.Small
		}
	}
	return false
}

func (g *game) drawPalette(c play.Canvas) {
	c.Box(g.palette, play.Night)
	for i, s := range shelves {
		box := g.buttons[i]
		g.drawButton(c, box, s.choices[g.picks[i]], i == g.shelf)
		if corner := play.V(box.Max.X-6, box.Min.Y+6); len(s.choices) > 1 {
			c.Polygon(play.Mist, corner, corner.Add(play.V(-6, 0)), corner.Add(play.V(0, 6)))
		}
	}
	size := g.buttons[len(shelves)]
	c.RoundBox(play.Inset(size, 2, 2), 7, play.Slate)
	c.Ring(iconIn(size), 11, 1, play.Steel)
	c.Disc(iconIn(size), 5.5+2.75*float64(g.size), play.White)

	for i, box := range g.buttons {
		name, key := "Size", "S"
		if i < len(shelves) {
			name, key = shelves[i].name, strconv.Itoa(i+1)
		}
		drawLabel(c, box, name)
		if !g.screen.Touch {
			c.Text(key, box.Min.Add(play.V(7, 12)), play.Font{Size: play.MinText, Color: play.Amber, Bold: true})
		}
	}
}

func (g *game) drawTray(c play.Canvas) {
	tray, cells := g.tray(g.shelf)
	c.RoundBox(tray, 7, play.Night)
	for i, choice := range shelves[g.shelf].choices {
		g.drawButton(c, cells[i], choice, i == g.picks[g.shelf])
		drawLabel(c, cells[i], choice.name)
	}
}

func (g *game) drawButton(c play.Canvas, box collide.Box, shown choice, lit bool) {
	face := play.Inset(box, 2, 2)
	c.RoundBox(face, 7, play.Slate)
	if lit {
		c.RoundBox(face, 7, play.Steel)
		c.Frame(face, 7, 2, play.Amber)
	}
	if shown.tool == rules.Pour {
		drawMaterial(c, g.level.Map.Substance(shown.material), iconIn(box))
	} else {
		drawIcon(c, shown.tool, iconIn(box))
	}
}

func iconIn(button collide.Box) collide.Vec { return button.Center().Sub(play.V(0, 8)) }

func drawLabel(c play.Canvas, button collide.Box, name string) {
	c.Text(name, button.Center().Add(play.V(0, 15)), play.Font{Size: play.MinText, Align: play.Center})
}
