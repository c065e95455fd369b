package bitmap

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/crater2d/crater/internal/pixel/pixels"
)

// FromImage returns a mask with img's bounds, set where img's 8-bit alpha is at
// least alpha. An alpha of 0 means 128. It panics where [New] does.
func FromImage(img image.Image, alpha uint8) *Mask {
	m := New(img.Bounds())
	g, reader := m.grid(), pixels.NewReader(img)
	for y := range m.Bounds().Dy() {
		row := reader.Row(y)
		for c := range g.Strips() {
			g.Strip(c)[y] = pixels.SolidBits(row[c*64*4:], pixels.Threshold(alpha))
		}
	}
	return m
}

// Image returns a new image with m's bounds that is opaque white where m is set
// and transparent elsewhere. It serves as the mask of draw.DrawMask.
func (m *Mask) Image() *image.Alpha {
	img := image.NewAlpha(m.Bounds())
	for p := range m.Points() {
		img.Pix[img.PixOffset(p.X, p.Y)] = 255
	}
	return img
}

// Parse reads ASCII art: a line for each row, with '#' for a set pixel and '.'
// for a clear one. Blank lines and the space round each line are ignored. The
// mask's top left pixel is (0, 0).
func Parse(art string) (*Mask, error) {
	var rows []string
	for i, line := range strings.Split(strings.TrimPrefix(art, "\ufeff"), "\n") {
		row := strings.TrimSpace(line)
		if row == "" {
			continue
		}
		if rest := strings.TrimLeft(row, "#."); rest != "" {
			return nil, fmt.Errorf("bitmap: line %d has %q, which is neither '#' nor '.'", i+1, []rune(rest)[0])
		}
		if len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, fmt.Errorf("bitmap: line %d is %d pixels wide, but the first row is %d", i+1, len(row), len(rows[0]))
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return new(Mask), nil
	}
	m := New(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range len(row) {
			m.Set(x, y, row[x] == '#')
		}
	}
	return m, nil
}

// String draws m as the ASCII art that [Parse] reads, with a newline after each row.
func (m *Mask) String() string {
	width, origin := m.Bounds().Dx(), m.Bounds().Min
	art := []byte(strings.Repeat(strings.Repeat(".", width)+"\n", m.Bounds().Dy()))
	for p := range m.Points() {
		art[(p.Y-origin.Y)*(width+1)+p.X-origin.X] = '#'
	}
	return string(art)
}

// MarshalText encodes m compactly, bounds included, for JSON and logs: the four
// numbers of its bounds, then in base64 a bit for each pixel, row by row,
// lowest bit first.
func (m *Mask) MarshalText() ([]byte, error) {
	r := m.Bounds()
	packed := make([]byte, (r.Dx()*r.Dy()+7)/8)
	for p := range m.Points() {
		i := (p.Y-r.Min.Y)*r.Dx() + p.X - r.Min.X
		packed[i/8] |= 1 << (i % 8)
	}
	text := fmt.Appendf(nil, "%d %d %d %d ", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	return base64.StdEncoding.AppendEncode(text, packed), nil
}

// UnmarshalText replaces m with what [Mask.MarshalText] wrote. On an error m is unchanged.
func (m *Mask) UnmarshalText(text []byte) error {
	if m == nil {
		return errors.New("bitmap: cannot decode into a nil mask")
	}
	fields := strings.Fields(string(text))
	if len(fields) != 4 && len(fields) != 5 {
		return errors.New("bitmap: a mask's text is four numbers and base64")
	}
	n, err := parseNumbers(fields[:4])
	if err != nil {
		return err
	}
	r := image.Rectangle{image.Pt(n[0], n[1]), image.Pt(n[2], n[3])}
	if r.Empty() {
		r = image.Rectangle{}
	}
	if err := checkBounds(r); err != nil {
		return err
	}
	packed, err := base64.StdEncoding.DecodeString(strings.Join(fields[4:], ""))
	if err != nil {
		return fmt.Errorf("bitmap: a mask's pixels: %w", err)
	}
	area := r.Dx() * r.Dy()
	if len(packed) != (area+7)/8 {
		return fmt.Errorf("bitmap: a mask with bounds %v needs %d bytes, not %d", r, (area+7)/8, len(packed))
	}
	*m = *New(r)
	for i := range area {
		m.Set(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx(), packed[i/8]>>(i%8)&1 != 0)
	}
	return nil
}

// GobEncode is [Mask.MarshalText] for package encoding/gob.
func (m *Mask) GobEncode() ([]byte, error) { return m.MarshalText() }

// GobDecode is [Mask.UnmarshalText] for package encoding/gob.
func (m *Mask) GobDecode(data []byte) error { return m.UnmarshalText(data) }
