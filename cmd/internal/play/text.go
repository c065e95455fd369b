package play

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"sort"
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
// A size under [MinText] counts as that.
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

func (f Font) size() float64 { return max(cmp.Or(f.Size, 14), MinText) }

func (f Font) face(zoom float64) *text.GoTextFace {
	source := regular
	if f.Bold {
		source = bold
	}
	// Glyphs are cached by size, so a zooming camera must not make endless sizes.
	return &text.GoTextFace{Source: source(), Size: max(1, math.Round(2*f.size()*zoom)/2)}
}

// Width returns the width of one line.
func (f Font) Width(line string) float64 { return text.AdvanceAt(line, len(line), f.face(1)) }

// Widest returns the width of the longest of some lines.
func (f Font) Widest(lines []string) (width float64) {
	for _, line := range lines {
		width = max(width, f.Width(line))
	}
	return width
}

// Height returns the height of some lines.
func (f Font) Height(lines int) float64 { return float64(lines) * math.Round(LineHeight*f.size()) }

// Wrap breaks s into lines of at most the given width: between words, and inside
// a word that is too long for a line.
func (f Font) Wrap(s string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(strings.ToValidUTF8(s, "?")) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		for word != "" {
			head := f.prefix(word, "", width)
			lines, word = append(lines, head), word[len(head):]
		}
	}
	return lines
}

// WrapTo is [Font.Wrap] for at most limit lines, or one. An ellipsis marks a cut.
func (f Font) WrapTo(s string, width float64, limit int) []string {
	lines, limit := f.Wrap(s, width), max(limit, 1)
	if len(lines) > limit {
		lines = append(lines[:limit-1], f.prefix(lines[limit-1], "…", width)+"…")
	}
	return lines
}

// prefix returns as much of s as fits in a width with a suffix, and at least one character.
func (f Font) prefix(s, suffix string, width float64) string {
	if f.Width(s+suffix) <= width {
		return s
	}
	runes := []rune(s)
	n := sort.Search(len(runes), func(n int) bool { return f.Width(string(runes[:n+1])+suffix) > width })
	return string(runes[:max(n, 1)])
}

// Paragraph draws as much of s as fits in b, wrapped and from the top, and returns the rest of b.
func (c Canvas) Paragraph(s string, b collide.Box, f Font) (rest collide.Box) {
	lines := f.WrapTo(s, b.Size().X, int((b.Size().Y+0.5)/f.Height(1)))
	x := map[Align]float64{Left: b.Min.X, Center: b.Center().X, Right: b.Max.X}[f.Align]
	c.Text(strings.Join(lines, "\n"), V(x, b.Min.Y+f.Height(1)/2), f)
	_, rest = CutTop(b, f.Height(len(lines)))
	return rest
}

// face scales a font with the camera, down to MinText.
func (c Canvas) face(f Font) *text.GoTextFace {
	return f.face(max(c.camera.Zoom, c.unit*MinText/f.size()))
}

// Text draws s with the middle of its first line at the height of at.
func (c Canvas) Text(s string, at collide.Vec, f Font) {
	dst, camera := c.Target()
	face, col := c.face(f), cmp.Or(f.Color, White)
	if c.batch.proof != nil {
		c.prove(s, camera.ToScreen(at), face, f.Align)
		return
	}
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

// Tag draws dark text on a pill of colour, centred on at. Text that is wider than
// the canvas wraps, and the pill grows downwards.
func (c Canvas) Tag(s string, at collide.Vec, col color.NRGBA) {
	const padding, radius = 10, 11
	f := Font{Size: 13, Color: Night, Align: Center, Bold: true}
	lines := f.Wrap(s, float64(c.dst.Bounds().Dx())/c.camera.Zoom-2*padding)
	pill := collide.BoxFromCenter(at, V(f.Widest(lines)/2+padding, radius))
	pill.Max.Y += f.Height(max(len(lines)-1, 0))
	c.RoundBox(pill, radius, col)
	c.Text(strings.Join(lines, "\n"), at, f)
}

// Banner announces a win, a loss or a new level in the middle of an area, and wraps to fit it.
func (c Canvas) Banner(area collide.Box, title, detail string, col color.NRGBA) {
	heading, body, margin := Font{Size: 40, Color: col, Align: Center, Bold: true}, Font{Size: 17, Align: Center}, 22.0
	if area.Size().X < 300 || area.Size().Y < 150 {
		heading.Size, body.Size, margin = 22, MinText, 8
	}
	room := area.Size().X - 3*margin
	heading.Size *= min(1, room/heading.Width(title))
	lines := body.Wrap(detail, room)
	width := max(heading.Width(title), body.Widest(lines))
	box := collide.BoxFromCenter(area.Center(), V(width/2+margin, (heading.Height(1)+body.Height(len(lines)))/2+margin))
	c.Panel(box)
	at := V(box.Center().X, box.Min.Y+margin+heading.Height(1)/2-4)
	c.Text(title, at, heading)
	c.Text(strings.Join(lines, "\n"), at.Add(V(0, (heading.Height(1)+body.Height(1))/2+2)), body)
}

// Number writes n with commas between its thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
