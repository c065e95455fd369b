package terrain

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
)

const (
	maxScorch   = 16
	maxBackdrop = 1 << 28
)

// A Style says how destruction looks. It has no effect on the physics, nor on a
// map without a picture. The zero value leaves clean, transparent holes.
type Style struct {
	// ScorchWidth is how far, from 0 to 16 pixels, ground is burnt round ground
	// that has gone. The indestructible is never burnt.
	ScorchWidth int

	// Scorch is the colour at the very rim, and its alpha how strongly it covers
	// the ground there. It fades inwards. The zero value means soot.
	Scorch color.NRGBA

	// Backdrop shows where ground that the map was made with has gone, and not
	// where that of a later fill or stamp has. It is copied, and
	// repeats in the map's coordinates from its own bounds. An image.Uniform gives
	// a plain colour, and nil none.
	Backdrop image.Image
}

// style is a checked Style. It never changes.
type style struct {
	scorchWidth int
	scorch      color.NRGBA
	backdrop    *image.NRGBA
	strength    [maxScorch*maxScorch + 1]uint8 // by squared distance
}

func newStyle(s Style) (*style, error) {
	if s.ScorchWidth < 0 || s.ScorchWidth > maxScorch {
		return nil, fmt.Errorf("terrain: scorch width %d is outside 0 to %d", s.ScorchWidth, maxScorch)
	}
	out := &style{scorchWidth: s.ScorchWidth, scorch: cmp.Or(s.Scorch, color.NRGBA{0x1c, 0x10, 0x0a, 0xc8})}
	for d2 := 1; d2 <= s.ScorchWidth*s.ScorchWidth; d2++ {
		left := float64(s.ScorchWidth+1) - math.Sqrt(float64(d2))
		out.strength[d2] = uint8(float64(out.scorch.A) * left / float64(s.ScorchWidth))
	}
	backdrop := s.Backdrop
	if u, ok := backdrop.(*image.Uniform); ok && u != nil {
		backdrop = cropped{u, image.Rect(0, 0, 1, 1)}
	}
	if !isNil(backdrop) {
		r := backdrop.Bounds()
		if r.Empty() || !inRange(r.Min) || !inRange(r.Max) || int64(r.Dx())*int64(r.Dy()) > maxBackdrop {
			return nil, fmt.Errorf("terrain: the backdrop's bounds %v are empty, beyond ±2^24 or over 2^28 pixels", r)
		}
		out.backdrop = pixels.Copy(backdrop)
	}
	return out, nil
}

// SetStyle changes how destruction looks, that of the past too, and reports the
// whole map as changed. A restore leaves the style alone. On an error nothing changes.
func (m *Map) SetStyle(s Style) error {
	checked, err := newStyle(s)
	if err != nil {
		return err
	}
	m.style = checked
	m.journal.revision++
	m.journal.record(m.bounds())
	return nil
}

// repeatRun fills run with the pixels from (x, y) rightwards of the plane that img tiles.
func repeatRun(run []uint8, img *image.NRGBA, x, y int) {
	p := image.Pt(x, y).Mod(img.Rect)
	row := img.Pix[img.PixOffset(img.Rect.Min.X, p.Y):][:4*img.Rect.Dx()]
	for done := copy(run, row[4*(p.X-img.Rect.Min.X):]); done < len(run); {
		done += copy(run[done:], row)
	}
}

// scorch burns the pixels in part, which is within one tile and at most 32 wide,
// so that a word holds a row of it with the widest rim on either side.
func (m *Map) scorch(dst *image.NRGBA, part image.Rectangle) {
	width, left := m.style.scorchWidth, part.Min.X-maxScorch
	// Ground burns next to anything that has gone, but paint only next to paint:
	// a girder built in an old crater is clean.
	var goneRows, paintGoneRows [tileSize + 2*maxScorch]uint64
	gone, paintGone := goneRows[:part.Dy()+2*width], paintGoneRows[:part.Dy()+2*width]
	var buffer, wasBuffer plane
	for place, near := range tilesOver(part.Inset(-width).Intersect(m.bounds())) {
		top, bottom := rowsOf(near)
		solid := m.tiles.at(place.X, place.Y).rows(new(Filter), top, bottom, &buffer)
		was, painted := m.art.was(place, &wasBuffer), m.paint.at(place.X, place.Y).plane()
		columns, shift := grid.Span(near.Min.X&tileMask, near.Min.X&tileMask+near.Dx()), place.X<<tileShift-left
		for y, i := top, near.Min.Y-part.Min.Y+width; y < bottom; y, i = y+1, i+1 {
			gone[i] |= bits.RotateLeft64((was[y]|painted[y])&columns&^solid[y], shift)
			paintGone[i] |= bits.RotateLeft64(painted[y]&columns&^solid[y], shift)
		}
	}
	if grid.Blank(gone) {
		return
	}
	place := image.Pt(part.Min.X>>tileShift, part.Min.Y>>tileShift)
	top, bottom := rowsOf(part)
	ground := m.tiles.at(place.X, place.Y).rows(&m.destructible, top, bottom, &buffer)
	painted := m.paint.at(place.X, place.Y).plane()
	for i := range part.Dy() {
		shift, row := place.X<<tileShift-left, dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+i):]
		burnable := bits.RotateLeft64(ground[top+i], shift) & grid.Span(maxScorch, maxScorch+part.Dx())
		isPaint := bits.RotateLeft64(painted[top+i], shift)
		m.style.burnRow(row, burnable&^isPaint, gone[i:i+2*width+1])
		m.style.burnRow(row, burnable&isPaint, paintGone[i:i+2*width+1])
	}
}

// burnRow burns the pixels of ground by their distance from those of gone, whose
// middle row is theirs. Bit maxScorch is the first pixel of row.
func (s *style) burnRow(row []uint8, ground uint64, gone []uint64) {
	var near uint64
	for _, w := range gone {
		near |= w
	}
	for range s.scorchWidth {
		near |= near<<1 | near>>1
	}
	for ground &= near; ground != 0; ground &= ground - 1 {
		x, best := bits.TrailingZeros64(ground), s.scorchWidth*s.scorchWidth+1
		for dy := 0; dy*dy < best; dy++ {
			w := gone[s.scorchWidth-dy] | gone[s.scorchWidth+dy]
			dx := min(bits.TrailingZeros64(w>>x), bits.LeadingZeros64(w<<(63-x)))
			best = min(best, dx*dx+dy*dy)
		}
		if best <= s.scorchWidth*s.scorchWidth {
			c, k := pixels.At(row, x-maxScorch), int(s.strength[best])
			blend := func(from, to uint8) uint8 { return uint8((int(from)*(255-k) + int(to)*k) / 255) }
			pixels.Put(row, x-maxScorch, color.NRGBA{blend(c.R, s.scorch.R), blend(c.G, s.scorch.G), blend(c.B, s.scorch.B), c.A})
		}
	}
}
