package boxes

import (
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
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

func (g *game) drawPanel(c play.Canvas, d description, facts []fact) {
	const rows, tallestRow = 7, 28 // of facts, with their rules
	title, body, padding := play.Font{Size: 26, Bold: true}, play.Font{Size: 14, Color: art.RGB(0xc3cde2)}, 22.0
	if g.panel.Size().Y < 440 {
		title.Size, body.Size, padding = 19, 13, 12
	}
	c.Box(g.panel, play.Slate)
	rest := c.Paragraph(d.name, play.Inset(g.panel, padding, padding*0.7), title)
	rest = c.Paragraph(d.call, rest, play.Font{Size: body.Size, Color: play.Amber})

	// The longest text sets where the facts start, so that they hold still between modes.
	lines := 0
	for mode := range modes {
		lines = max(lines, len(body.Wrap(about(mode).text, rest.Size().X)))
	}
	_, rest = play.CutTop(rest, padding/2)
	text, rest := play.CutTop(rest, body.Height(lines))
	c.Paragraph(d.text, text, body)

	table, _ := play.CutTop(rest, rows*tallestRow)
	cells := play.Grid(table, 1, rows, 0)
	for i, f := range append([]fact{{}}, facts...) {
		if y := cells[i].Center().Y; f.name == "" {
			c.Box(play.B(table.Min.X, y, table.Size().X, 1), play.Steel)
		} else {
			c.Text(f.name, play.V(table.Min.X, y), play.Font{Size: body.Size + 1, Color: body.Color})
			c.Text(f.value, play.V(table.Max.X, y), play.Font{Size: body.Size + 1, Color: f.color, Align: play.Right, Bold: true})
		}
	}
	_, foot := play.CutTop(g.field, g.field.Size().Y-26)
	hint := g.screen.Say("Move the shape with the pointer or the arrow keys.", "Drag the shape. Two fingers zoom.")
	c.Paragraph(hint, foot, play.Font{Size: 13, Color: play.Mist, Align: play.Center, Shadow: true})
}
