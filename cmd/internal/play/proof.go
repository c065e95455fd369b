package play

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// A PlacedText is a line of text, and where a canvas would draw it.
type PlacedText struct {
	Line string
	Box  collide.Box // as high as the font's size
	Clip collide.Box // outside which it would not show
}

// Proof returns the text that draw would put on dst, in order, with a stage unit for each
// pixel. It is for the tests of layouts, and needs no display.
func Proof(dst *ebiten.Image, draw func(Canvas)) (texts []PlacedText) {
	p := Painter{proof: &texts}
	p.Paint(dst, ebitenview.Camera{Zoom: 1}, draw)
	return texts
}

// prove takes screen pixels.
func (c Canvas) prove(s string, at collide.Vec, face *text.GoTextFace, align Align) {
	for line := range strings.SplitSeq(s, "\n") {
		if line != "" {
			width := text.AdvanceAt(line, len(line), face)
			left := at.X - width*map[Align]float64{Center: 0.5, Right: 1}[align]
			*c.batch.proof = append(*c.batch.proof, PlacedText{line, B(left, at.Y-face.Size/2, width, face.Size), collide.BoxFromRect(c.dst.Bounds())})
		}
		at.Y += math.Round(LineHeight * face.Size)
	}
}
