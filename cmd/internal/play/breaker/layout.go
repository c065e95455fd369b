package breaker

import (
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/levels"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// In stage units.
const (
	margin       = 14
	blockHeight  = 48 // of a heading and its value
	powersHeight = 72
	legendHeight = 106
	blockWidth   = 140 // the least
	leastColumn  = blockWidth + 16
	panelWidth   = 240
)

// A layout is the place of the field and of each part of the panel, in stage units.
type layout struct {
	camera ebitenview.Camera // from the field to the stage

	field, level, score, cleared, lives collide.Box
	powers, legend, pad                 collide.Box // zero if there is no room
}

func newLayout(s play.Screen) (l layout) {
	const tall = 4*blockHeight + powersHeight + legendHeight + 7*margin
	level, score, cleared := block{&l.level, blockHeight}, block{&l.score, blockHeight}, block{&l.cleared, blockHeight}
	lives, powers, legend := block{&l.lives, blockHeight}, block{&l.powers, powersHeight}, block{&l.legend, legendHeight}
	fullWidth := s.Height * rules.Width / rules.Height // of a field as high as the stage
	switch {
	case s.Portrait():
		l.stack(s)
	case s.Height < tall && s.Width-2*leastColumn >= 0.8*fullWidth:
		left, rest := play.CutLeft(s.Box(), max((s.Width-fullWidth)/2, leastColumn))
		middle, right := play.CutLeft(rest, rest.Size().X-left.Size().X)
		l.fit(middle)
		side := min((left.Size().X-blockWidth)/2, margin)
		column(play.Inset(left, side, margin), level, score, cleared)
		column(play.Inset(right, side, margin), lives, powers, legend)
	case s.Height < tall:
		main, panel := play.CutLeft(s.Box(), s.Width-leastColumn)
		l.fit(main)
		column(play.Inset(panel, (leastColumn-blockWidth)/2, margin/2), level, score, cleared, lives, powers, legend)
	default:
		main, panel := s.Split(panelWidth, 0)
		l.fit(main)
		column(play.Inset(panel, 22, 20), level, score, cleared, lives, powers, legend)
	}
	return l
}

// stack puts the status above the field, and what height is left below it for a thumb.
func (l *layout) stack(s play.Screen) {
	const powersRow, leastPad = 24, 80
	status, rest := play.CutTop(s.Box(), 2*blockHeight+3*margin)
	cells := play.Grid(play.Inset(status, margin, margin), 2, 2, margin)
	l.level, l.score, l.lives, l.cleared = cells[0], cells[1], cells[2], cells[3]
	l.powers, rest = play.CutTop(rest, powersRow+8)
	l.powers = play.B(margin, l.powers.Min.Y, s.Width-2*margin, powersRow)
	main, rest := play.CutTop(rest, s.Width*rules.Height/rules.Width)
	l.fit(main)
	if pad := play.Inset(rest, margin, margin); pad.Size().Y >= leastPad {
		l.pad = pad
	}
}

func (l *layout) fit(into collide.Box) {
	field := collide.BoxFromRect(levels.Field())
	l.camera = play.Fit(field, into)
	l.field = collide.BoxFromCorners(l.camera.ToScreen(field.Min), l.camera.ToScreen(field.Max))
}

// A block is a part of the panel, and the height that it needs.
type block struct {
	box    *collide.Box
	height float64
}

// column places blocks from the top of b, as evenly spread as looks well. It leaves out
// the last ones if there is no room for them.
func column(b collide.Box, blocks ...block) {
	const widestGap = 28
	spare := b.Size().Y
	for i, block := range blocks {
		if block.height > spare {
			blocks = blocks[:i]
			break
		}
		spare -= block.height
	}
	for _, block := range blocks {
		*block.box, b = play.CutTop(b, block.height)
		_, b = play.CutTop(b, min(spare/float64(max(len(blocks)-1, 1)), widestGap))
	}
}
