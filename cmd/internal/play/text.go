package play

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/crater2d/crater/collide"
)

// Align says which part of a text lies at its x.
type Align = text.Align

// The alignments.
const (
	Left   = text.AlignStart
	Center = text.AlignCenter
	Right  = text.AlignEnd
)

// LineHeight is the distance between lines, as a multiple of the font's size.
const LineHeight = 1.35

// A Font says how text looks. The zero value is white, 14 units high and aligned left.
type Font struct {
	Size   float64
	Color  color.NRGBA
	Align  Align
	Bold   bool
	Shadow bool // for text straight over a picture
}

var regular, bold = typeface(gomedium.TTF), typeface(gobold.TTF)

func typeface(ttf []byte) func() *text.GoTextFaceSource {
	return sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		if err != nil {
			panic(err) // The fonts are part of the program.
		}
		return source
	})
}

func (f Font) face(zoom float64) *text.GoTextFace {
	source := regular
	if f.Bold {
		source = bold
	}
	// Glyphs are cached by size, so a zooming camera must not make endless sizes.
	return &text.GoTextFace{Source: source(), Size: max(1, math.Round(2*cmp.Or(f.Size, 14)*zoom)/2)}
}

// Width returns the width of one line.
func (f Font) Width(line string) float64 { return text.AdvanceAt(line, len(line), f.face(1)) }

// Wrap breaks s between words into lines of at most the given width.
func (f Font) Wrap(s string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Text draws s with the middle of its first line at the height of at.
func (c Canvas) Text(s string, at collide.Vec, f Font) {
	dst, camera := c.Target()
	face, col := f.face(camera.Zoom), cmp.Or(f.Color, White)
	// Put the baseline on a whole pixel, half a capital below the middle.
	at = round(camera.ToScreen(at).Add(V(0, 0.36*face.Size))).Sub(V(0, face.Metrics().HAscent-0.01))
	draw := func(at collide.Vec, col color.NRGBA) {
		o := text.DrawOptions{LayoutOptions: text.LayoutOptions{LineSpacing: math.Round(LineHeight * face.Size), PrimaryAlign: f.Align}}
		o.GeoM.Translate(at.X, at.Y)
		o.ColorScale.ScaleWithColor(col)
		text.Draw(dst, s, face, &o)
	}
	if f.Shadow {
		drop := max(1, math.Round(face.Size/16))
		draw(at.Add(V(drop, drop)), Fade(Night, 0.8*float64(col.A)/255))
	}
	draw(at, col)
}

// Tag draws a line of dark text on a pill of colour, centred on at.
func (c Canvas) Tag(s string, at collide.Vec, col color.NRGBA) {
	f := Font{Size: 13, Color: Night, Align: Center, Bold: true}
	c.RoundBox(collide.BoxFromCenter(at, V(f.Width(s)/2+10, 11)), 11, col)
	c.Text(s, at, f)
}

// Banner announces a win, a loss or a new level across the middle of the stage.
func (c Canvas) Banner(title, detail string, col color.NRGBA) {
	heading, line := Font{Size: 40, Color: col, Align: Center, Bold: true}, Font{Size: 17, Align: Center}
	middle := V(Width/2, Height/2)
	c.Panel(collide.BoxFromCenter(middle, V(max(heading.Width(title), line.Width(detail))/2+44, 62)))
	c.Text(title, middle.Sub(V(0, 16)), heading)
	c.Text(detail, middle.Add(V(0, 30)), line)
}

// Number writes n with commas between its thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
