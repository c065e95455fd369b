package shell

import (
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

const (
	barHeight = 60
	barMargin = 5
)

// The bar shows the controls below the stage.
type bar struct {
	buttons []button
	held    play.Actions
}

type button struct {
	play.Control
	box collide.Box // what a finger must hit: boxes touch, and are drawn smaller
}

// arrange puts the scene's controls on the left and the shell's on the right.
func (b *bar) arrange(scene, own []play.Control) {
	b.buttons = b.buttons[:0]
	total := 0.0
	for _, c := range slices.Concat(scene, own) {
		if c.Label == "" {
			b.buttons = append(b.buttons, button{Control: c})
			continue
		}
		if c.Cap == "" && len(c.Keys) > 0 {
			c.Cap = keyName(c.Keys[0])
		}
		// Widths go in steps, so that a label with a number in it seldom moves the rest.
		width := max(72, float64(int(max(play.Font{Size: 12}.Width(c.Label), play.Font{Bold: true}.Width(c.Cap))/12)*12+36))
		b.buttons = append(b.buttons, button{c, play.B(0, play.Height, width, barHeight)})
		total += width
	}
	spare, x := play.Width-2*barMargin-total, float64(barMargin)
	squeeze := min(1, (total+spare)/total)
	for i := range b.buttons {
		if i == len(scene) {
			x += max(spare, 0)
		}
		box := &b.buttons[i].box
		box.Min.X, box.Max.X = x, x+box.Max.X*squeeze
		x = box.Max.X
	}
}

func keyName(k ebiten.Key) string {
	for _, short := range [...]struct {
		key  ebiten.Key
		name string
	}{
		{ebiten.KeyLeft, "←"}, {ebiten.KeyRight, "→"}, {ebiten.KeyUp, "↑"}, {ebiten.KeyDown, "↓"},
		{ebiten.KeyEscape, "Esc"}, {ebiten.KeyMinus, "−"}, {ebiten.KeyEqual, "+"},
	} {
		if k == short.key {
			return short.name
		}
	}
	return strings.TrimPrefix(k.String(), "Digit")
}

// colors returns those of a button's face, key and label.
func (b *bar) colors(of button) (face, key, label color.NRGBA) {
	switch {
	case len(of.Keys) == 0, of.Label == "":
		return color.NRGBA{}, play.Mist, play.Mist
	case of.Lit:
		return play.Amber, play.Night, play.Night
	case b.held.Has(of.Action):
		return art.RGB(0x4a5a80), play.Amber, play.White
	}
	return art.RGB(0x252e44), play.Amber, art.RGB(0xd5dcec)
}

func (b *bar) draw(c play.Canvas) {
	c.Box(play.B(0, play.Height, play.Width, 1), play.Steel)
	for _, button := range b.buttons {
		face, _, _ := b.colors(button)
		c.RoundBox(collide.Box{Min: button.box.Min.Add(play.V(3, 8)), Max: button.box.Max.Sub(play.V(3, 7))}, 7, face)
	}
	for _, button := range b.buttons {
		_, key, label := b.colors(button)
		middle := button.box.Center()
		if button.Label == "" {
			continue
		}
		c.Text(button.Cap, middle.Sub(play.V(0, 8)), play.Font{Color: key, Align: play.Center, Bold: true})
		c.Text(button.Label, middle.Add(play.V(0, 10)), play.Font{Size: 12, Color: label, Align: play.Center})
	}
}

// A notice is a message that shows for some seconds at the foot of the stage.
type notice struct {
	lines []string
	color color.NRGBA
	left  int // ticks
}

func (n *notice) show(text string, c color.NRGBA) {
	lines := play.Font{}.Wrap(text, play.Width-160)
	*n = notice{lines[:min(len(lines), 8)], c, min(180+3*len(text), 900)}
}

func (n *notice) update() { n.left = max(n.left-1, 0) }

func (n *notice) draw(c play.Canvas) {
	if n.left == 0 || len(n.lines) == 0 {
		return
	}
	var font play.Font
	size := play.V(0, 19*float64(len(n.lines))+20)
	for _, line := range n.lines {
		size.X = max(size.X, font.Width(line)+36)
	}
	box := play.B((play.Width-size.X)/2, play.Height-16-size.Y, size.X, size.Y)
	c.RoundBox(box, 8, play.Night)
	c.Frame(box, 8, 2, n.color)
	c.Text(strings.Join(n.lines, "\n"), box.Min.Add(play.V(18, 20)), font)
}
