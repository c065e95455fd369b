package shell

import (
	"image/color"
	"strings"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

const (
	noticeMargin   = 14
	noticeLines    = 6
	noticeMinWidth = 260 // of the text, for the buttons to go beside it
)

var noticeFont = play.Font{Size: 14}

// A notice is a message that lies over the top of the stage, so that it moves nothing
// and leaves the scenes' tools free. The zero value is none.
type notice struct {
	text    string
	color   color.NRGBA
	choices []choice // its buttons, besides Close
	isFiles bool     // it is the File button's
	ticks   int      // until it closes by itself; 0 means that it stays
	seen    bool     // the game has been told of it

	box   collide.Box
	lines []string
	bar   bar
}

// A choice is a button of a notice.
type choice struct {
	label string
	do    func()
}

// news returns a notice that closes once there has been time to read it.
func news(text string) notice { return notice{text: text, color: play.Green, ticks: 180 + 3*len(text)} }

func failure(err error) notice { return notice{text: sentence(err), color: play.Red} }

// update closes the notice when it is due or one of its buttons is clicked.
func (n *notice) update(clicked play.Actions) {
	for i, c := range n.choices {
		if clicked.Has(actionChoice + play.Action(i)) {
			*n = notice{}
			c.do()
			return
		}
	}
	switch {
	case clicked.Has(actionClose), n.ticks == 1:
		*n = notice{}
	case n.ticks > 1:
		n.ticks--
	}
}

// arrange lays the notice over the top of an area.
func (n *notice) arrange(area collide.Box) {
	n.box, _ = play.CutTop(area, 0)
	if n.text == "" {
		return
	}
	var controls []play.Control
	for i, c := range n.choices {
		controls = append(controls, play.Bind(actionChoice+play.Action(i), c.label))
	}
	controls = append(controls, play.Bind(actionClose, "Close"))
	barWidth := 2.0 * barMargin
	for _, c := range controls {
		barWidth += leastWidth(c) + labelPadding
	}

	textArea, barArea := play.CutLeft(area, area.Size().X-barWidth)
	beside := textArea.Size().X >= noticeMinWidth
	if !beside {
		textArea, barArea = area, area
	}
	n.bar.set(controls)
	rows := n.bar.rowsIn(barArea.Size().X)
	buttons, room := barHeight(len(rows)), area.Size().Y-noticeMargin
	if !beside {
		room -= buttons
	}
	n.lines = noticeFont.WrapTo(n.text, textArea.Size().X-2*noticeMargin, min(noticeLines, int(room/noticeFont.Height(1))))
	height := noticeFont.Height(len(n.lines)) + noticeMargin
	if beside {
		height = max(height, buttons)
	} else {
		height += buttons
	}
	n.box.Max.Y += height
	n.bar.box = play.B(barArea.Min.X, n.box.Max.Y-buttons, barArea.Size().X, buttons)
	for i, row := range rows {
		n.bar.place(row, n.bar.row(i), 0, len(rows) > 1)
	}
}

func (n *notice) draw(c play.Canvas, held play.Actions) {
	if n.text == "" {
		return
	}
	_, rule := play.CutTop(n.box, n.box.Size().Y-2)
	c.Box(n.box, play.Slate)
	c.Box(rule, n.color)
	text := n.box
	if n.bar.box.Min.X == n.box.Min.X {
		text.Max.Y = n.bar.box.Min.Y + barMargin
	}
	c.Text(strings.Join(n.lines, "\n"), play.V(text.Min.X+noticeMargin, text.Center().Y+1-noticeFont.Height(len(n.lines)-1)/2), noticeFont)
	n.bar.draw(c, held)
}
