package boxes

import (
	"image/color"
	"strings"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
)

type description struct{ name, text, call string }

func about(mode play.Action) description {
	return [modes]description{
		{"One box", "The cheapest test: four comparisons. But a box holds a lot of empty space, and grows as its sprite turns.", "collide.Box"},
		{"Rotated", "The box turns with its sprite. Two boxes are apart just when their shadows on some axis are: that is the separating axis.", "collide.RotatedBox"},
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

func drawPanel(c play.Canvas, d description, facts []fact) {
	const left, right = fieldWidth + 22, 960 - 22
	c.Box(play.B(fieldWidth, 0, 960-fieldWidth, 540), play.Slate)
	c.Box(play.B(fieldWidth, 0, 1, 540), play.Steel)
	c.Text(d.name, play.V(left, 38), play.Font{Size: 26, Bold: true})
	c.Text(d.call, play.V(left, 68), play.Font{Color: play.Amber})
	body := play.Font{Color: art.RGB(0xc3cde2)}
	c.Text(strings.Join(body.Wrap(d.text, right-left), "\n"), play.V(left, 102), body)

	y := 212.0
	for _, f := range append([]fact{{}}, facts...) {
		if f.name == "" {
			c.Box(play.B(left, y, right-left, 1), play.Steel)
		} else {
			c.Text(f.name, play.V(left, y), play.Font{Size: 15, Color: body.Color})
			c.Text(f.value, play.V(right, y), play.Font{Size: 15, Color: f.color, Align: play.Right, Bold: true})
		}
		y += 28
	}
	c.Text("Move the shape with the pointer\nor the arrow keys.", play.V(left, 540-46), play.Font{Size: 13, Color: play.Mist})
}
