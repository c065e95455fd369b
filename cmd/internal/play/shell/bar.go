package shell

import (
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

const (
	barMargin                = 4
	rowHeight                = 52
	labelPadding             = 16
	mostGrowth               = 28 // of a button in a row with room to spare
	sliderWidth, sliderInset = 180, 18
)

var (
	labelFont = play.Font{Size: play.MinText, Align: play.Center}
	capFont   = play.Font{Bold: true, Align: play.Center}

	buttonFace, dimText = art.RGB(0x252e44), art.RGB(0x66728e)
)

// A bar is rows of controls, laid out once.
type bar struct {
	buttons []button // one that does not show has no box
	box     collide.Box
}

type button struct {
	play.Control
	box collide.Box // what a finger must hit: boxes touch, and are drawn smaller
}

// valueAt returns a slider's value for a finger at p.
func (b button) valueAt(p collide.Vec) float64 {
	track := play.Inset(b.box, sliderInset, 0)
	return min(max((p.X-track.Min.X)/max(track.Size().X, 1), 0), 1)
}

// set replaces the buttons with ones that have no place yet.
func (b *bar) set(controls ...[]play.Control) {
	b.buttons = b.buttons[:0]
	for _, c := range slices.Concat(controls...) {
		b.buttons = append(b.buttons, button{Control: c})
	}
}

func barHeight(rows int) float64 { return rowHeight*float64(rows) + 2*barMargin }

// rowsIn returns the fewest rows that hold the buttons in a bar of some width, with the
// hints if they cost no row.
func (b *bar) rowsIn(width float64) [][]int {
	width -= 2 * barMargin
	rows := b.flow(width, false)
	if hinted := b.flow(width, true); len(hinted) == len(rows) {
		rows = hinted
	}
	// Narrow the rows for as long as that takes no more of them, so that they come out even.
	for limit := width - 8; len(rows) > 1; limit -= 8 {
		even := b.flow(limit, false)
		if len(even) > len(rows) || limit < 0 {
			break
		}
		rows = even
	}
	return rows
}

// row returns the box of a row, counted from the top.
func (b *bar) row(i int) collide.Box {
	return play.B(b.box.Min.X+barMargin, b.box.Min.Y+barMargin+rowHeight*float64(i), b.box.Size().X-2*barMargin, rowHeight)
}

// flow breaks the controls that show into rows of at most the given width, as indices of buttons.
func (b *bar) flow(width float64, hints bool) (rows [][]int) {
	used := math.Inf(1)
	for i, button := range b.buttons {
		if button.Label == "" || button.Kind == play.HintControl && !hints {
			continue
		}
		need := leastWidth(button.Control)
		if used += need; used > width {
			rows, used = append(rows, nil), need
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], i)
	}
	return rows
}

func leastWidth(c play.Control) float64 {
	if c.Kind == play.SliderControl {
		return sliderWidth
	}
	const step = 4
	return max(play.MinTarget+step, step*math.Ceil((textWidth(c)+labelPadding)/step))
}

func textWidth(c play.Control) float64 { return max(labelFont.Width(c.Label), capFont.Width(c.Cap)) }

// place shares out a row's spare width: to its sliders if it has any, and otherwise to
// its buttons. Unless they must fill the row, what is left goes before the first trailing one.
func (b *bar) place(row []int, box collide.Box, firstTrailing int, fill bool) {
	spare, sliders := box.Size().X, 0.0
	for _, i := range row {
		spare -= leastWidth(b.buttons[i].Control)
		if b.buttons[i].Kind == play.SliderControl {
			sliders++
		}
	}
	growth := spare / float64(len(row))
	if sliders > 0 {
		growth = min(growth, 0)
	} else if !fill {
		growth = min(growth, mostGrowth)
	}
	spare -= growth * float64(len(row))
	for _, i := range row {
		width := leastWidth(b.buttons[i].Control) + growth
		if b.buttons[i].Kind == play.SliderControl {
			width += spare / sliders
		} else if i >= firstTrailing && sliders == 0 {
			_, box = play.CutLeft(box, spare)
			spare = 0
		}
		b.buttons[i].box, box = play.CutLeft(box, width)
	}
}

// colors returns those of a button's face, key and label.
func (b button) colors(held play.Actions) (face, key, label color.NRGBA) {
	switch {
	case b.Kind == play.HintControl:
		return color.NRGBA{}, play.Mist, play.Mist
	case b.Dim:
		return buttonFace, dimText, dimText
	case b.Lit:
		return play.Amber, play.Night, play.Night
	case held.Has(b.Action):
		return art.RGB(0x4a5a80), play.Amber, play.White
	}
	return buttonFace, play.Amber, art.RGB(0xd5dcec)
}

// draw puts all the shapes before all the text, so that each takes one draw call.
func (b *bar) draw(c play.Canvas, held play.Actions) {
	for _, button := range b.buttons {
		if button.box.Size().X == 0 {
			continue
		}
		face, _, _ := button.colors(held)
		c.RoundBox(play.Inset(button.box, 2, 3), 7, face)
		if button.Kind == play.SliderControl {
			button.drawTrack(c)
		}
	}
	for _, button := range b.buttons {
		if button.box.Size().X == 0 {
			continue
		}
		key, label, at := capFont, labelFont, button.box.Center()
		_, key.Color, label.Color = button.colors(held)
		switch {
		case button.Kind == play.SliderControl:
			at.Y -= 11
		case button.Cap != "":
			c.Text(button.Cap, at.Sub(play.V(0, 8)), key)
			at.Y += 10
		}
		c.Text(button.Label, at, label)
	}
}

func (b button) drawTrack(c play.Canvas) {
	track := play.B(b.box.Min.X+sliderInset, b.box.Center().Y+6, b.box.Size().X-2*sliderInset, 6)
	done, _ := play.CutLeft(track, track.Size().X*b.Value)
	c.RoundBox(track, 3, play.Night)
	c.RoundBox(done, 3, play.Amber)
	c.Disc(play.V(done.Max.X, track.Center().Y), 9, play.White)
}
