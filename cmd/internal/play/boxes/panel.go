package boxes

import (
	"cmp"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

type description struct{ name, text, call string }

func about(mode play.Action) description {
	return [modes]description{
		{"One box", "The cheapest test: four comparisons. But a box holds a lot of empty space, and grows as its sprite turns.", "collide.Box"},
		{"Rotated", "The box turns with its sprite. Two boxes are apart if their projections on some axis are: the separating axis.", "collide.RotatedBox"},
		{"Many boxes", "A few boxes, fitted to the sprite's pixels, hug its shape. They turn and sweep as one.", "outline.Boxes, collide.Group"},
		{"Pixels", "One bit for each pixel, compared 64 at a time. It never gives a false hit, but the mask must be redrawn when it turns.", "bitmap.Mask"},
		{"3D", "The same tests, with the same names, in three dimensions. The arrow is the shortest way out.", "collide3.RotatedBox"},
		{"Swarm", "An index finds every pair that overlaps, each tick, without trying all fifty million.", "collide.Index"},
	}[mode]
}

// A fact is a row of the panel. The zero value is a rule.
type fact struct {
	name, value string
	color       color.NRGBA
}

const factRows, tallestRow = 7, 28 // with their rules

// drawPanel puts the facts below the description, or in a low panel beside it. One that is
// both low and narrow has no room for the description.
func (g *game) drawPanel(c play.Canvas, d description, facts []fact) {
	title, body, padding := play.Font{Size: 26, Bold: true}, play.Font{Size: 14, Color: art.RGB(0xc3cde2)}, 22.0
	if g.panel.Size().Y < 440 {
		title.Size, body.Size, padding = 19, 13, 12
	}
	c.Box(g.panel, play.Slate)
	rest := play.Inset(g.panel, padding, padding*0.7)
	// The longest text sets where the facts start, so that they hold still between modes.
	callHeight, textHeight := tallest(body, rest.Size().X)
	var table collide.Box
	if title.Height(1)+callHeight+padding/2+textHeight+factRows*(body.Size+2) > rest.Size().Y {
		title.Size, body.Size, padding = 16, play.MinText, 6
		rest = play.Inset(g.panel, padding, padding)
		if halves := play.Grid(rest, 2, 1, 2*padding); g.panel.Size().X >= 320 {
			rest, table = halves[0], halves[1]
		}
		if callHeight, textHeight = tallest(body, rest.Size().X); table == (collide.Box{}) {
			textHeight = 0
		}
	}
	call, rest := play.CutTop(c.Paragraph(d.name, rest, title), callHeight+padding/2)
	c.Paragraph(d.call, call, play.Font{Size: body.Size, Color: play.Amber})
	text, rest := play.CutTop(rest, textHeight)
	if textHeight > 0 {
		c.Paragraph(d.text, text, body)
	}
	drawFacts(c, cmp.Or(table, rest), facts, body)

	hint := g.screen.Say("Move the shape with the pointer or the arrow keys.", "Drag the shape. Two fingers zoom.")
	font := play.Font{Size: 13, Color: play.Mist, Align: play.Center, Shadow: true}
	_, foot := play.CutTop(g.field, g.field.Size().Y-font.Height(len(font.Wrap(hint, g.field.Size().X)))-8)
	c.Paragraph(hint, foot, font)
}

// tallest returns the most height that any mode's call and text take.
func tallest(f play.Font, width float64) (call, text float64) {
	for mode := range modes {
		call = max(call, f.Height(len(f.Wrap(about(mode).call, width))))
		text = max(text, f.Height(len(f.Wrap(about(mode).text, width))))
	}
	return call, text
}

func drawFacts(c play.Canvas, room collide.Box, facts []fact, name play.Font) {
	if name.Size > play.MinText {
		name.Size++
	}
	table, _ := play.CutTop(room, factRows*tallestRow)
	cells := play.Grid(table, 1, factRows, 0)
	for i, f := range append([]fact{{}}, facts...) {
		if y := cells[i].Center().Y; f.name == "" {
			c.Box(play.B(table.Min.X, y, table.Size().X, 1), play.Steel)
		} else {
			c.Text(f.name, play.V(table.Min.X, y), name)
			c.Text(f.value, play.V(table.Max.X, y), play.Font{Size: name.Size, Color: f.color, Align: play.Right, Bold: true})
		}
	}
}
