package shell

import (
	"slices"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

// toolbarShare is the most of a window's height that a toolbar of several rows takes.
const toolbarShare = 0.25

// A toolbar is the bar below the stage. It holds still: its height is set when it is first
// arranged, and a button keeps its place while others change or go. What does not fit is on
// further pages. The zero value has yet to be arranged.
type toolbar struct {
	bar
	rows        int
	page, pages int
	places      []place
}

// A place is kept for a control, whether or not that is there now.
type place struct {
	of   play.Control
	box  collide.Box
	page int
}

func (p place) isFor(c play.Control) bool {
	return p.of.Kind == c.Kind && p.of.Action == c.Action && (c.Kind != play.HintControl || p.of.Cap == c.Cap)
}

// turnPage is the last button of every page, if there are several.
var turnPage = play.Bind(actionTurnPage, "More ›")

// arrange puts the controls at the bottom of the window. The trailing ones keep to the right.
func (t *toolbar) arrange(window collide.Box, leading, trailing []play.Control) {
	if t.set(leading, trailing); t.rows == 0 || !t.seat() {
		t.plan(window, len(leading))
		t.seat()
	}
}

// seat gives the buttons of the page their places, and reports whether every label has one that it fits in.
func (t *toolbar) seat() (fit bool) {
	const leastPadding = 6
	fit = true
	if t.pages > 1 {
		t.buttons = append(t.buttons, button{turnPage, t.turnPageBox()})
	}
	for i := range t.buttons {
		b := &t.buttons[i]
		if b.Label == "" || b.Action == actionTurnPage {
			continue
		}
		at := slices.IndexFunc(t.places, func(p place) bool { return p.isFor(b.Control) })
		if at < 0 {
			fit = fit && b.Kind == play.HintControl
			continue
		}
		p := t.places[at]
		if p.page == t.page {
			b.box = p.box
		}
		fit = fit && (b.Label == p.of.Label && b.Cap == p.of.Cap || textWidth(b.Control)+leastPadding <= p.box.Size().X)
	}
	return fit
}

func (t *toolbar) turnPageBox() collide.Box {
	row := t.row(t.rows - 1)
	row.Min.X = row.Max.X - leastWidth(turnPage)
	return row
}

// plan finds every place afresh, and leaves the buttons without boxes.
func (t *toolbar) plan(window collide.Box, firstTrailing int) {
	t.buttons = slices.DeleteFunc(t.buttons, func(b button) bool { return b.Action == actionTurnPage })
	for i := range t.buttons {
		t.buttons[i].box = collide.Box{}
	}
	rows := t.rowsIn(window.Size().X)
	if t.rows == 0 {
		t.rows = max(min(len(rows), int((toolbarShare*window.Size().Y-barHeight(0))/rowHeight)), 1)
	}
	_, t.box = play.CutTop(window, window.Size().Y-barHeight(t.rows))
	reserved := 0.0
	if len(rows) > t.rows {
		reserved = leastWidth(turnPage)
		rows = t.flow(t.row(0).Size().X-reserved, false)
	}
	t.pages = max((len(rows)+t.rows-1)/t.rows, 1)
	t.page, t.places = min(t.page, t.pages-1), t.places[:0]
	for r, row := range rows {
		box := t.row(r % t.rows)
		if r%t.rows == t.rows-1 {
			box.Max.X -= reserved
		}
		t.place(row, box, firstTrailing, len(rows) > 1 && len(row) > 2)
		for _, i := range row {
			t.places = append(t.places, place{t.buttons[i].Control, t.buttons[i].box, r / t.rows})
			t.buttons[i].box = collide.Box{}
		}
	}
}
