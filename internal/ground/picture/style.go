package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

const (
	// MaxBackdrop is the most pixels that a backdrop may have.
	MaxBackdrop = 1 << 28

	maxScorch = 16

	// A word holds this many pixels with the widest rim on either side.
	scorchColumns = store.TileSize - 2*maxScorch
)

// A Style is a checked terrain.Style. It never changes once it is in use.
type Style struct {
	ScorchWidth int
	Scorch      color.NRGBA
	Backdrop    *image.NRGBA
	BehindFills bool                           // whether Backdrop, which is then not nil, also shows where painted pixels have gone
	strength    [maxScorch*maxScorch + 1]uint8 // of the scorch, by squared distance
}

// NewStyle returns a style without a backdrop. The zero colour means soot.
func NewStyle(scorchWidth int, scorch color.NRGBA) (*Style, error) {
	if scorchWidth < 0 || scorchWidth > maxScorch {
		return nil, fmt.Errorf("terrain: scorch width %d is outside 0 to %d", scorchWidth, maxScorch)
	}
	s := &Style{ScorchWidth: scorchWidth, Scorch: cmp.Or(scorch, color.NRGBA{0x1c, 0x10, 0x0a, 0xc8})}
	for squared := 1; squared <= scorchWidth*scorchWidth; squared++ {
		left := float64(scorchWidth+1) - math.Sqrt(float64(squared))
		s.strength[squared] = uint8(float64(s.Scorch.A) * left / float64(scorchWidth))
	}
	return s, nil
}

// mayScorch reports whether a tile may have a pixel that can burn.
func (p *Picture) mayScorch(s *store.State, place image.Point) bool {
	if p.Art == nil || p.Style.ScorchWidth == 0 {
		return false
	}
	fireproof := s.Destructible.Not()
	return s.TileAt(place).Hides(&fireproof)
}

// scorch burns the pixels in part, which is within one tile and at most
// scorchColumns wide. Its words start maxScorch pixels left of part.
func (p *Picture) scorch(dst *image.NRGBA, s *store.State, part image.Rectangle) {
	width, left := p.Style.ScorchWidth, part.Min.X-maxScorch
	// Ground burns next to anything that has gone, but what was built only next to its own kind:
	// a girder built in an old crater is clean.
	var goneRows, paintGoneRows [store.TileSize + 2*maxScorch]uint64
	gone, paintGone := goneRows[:part.Dy()+2*width], paintGoneRows[:part.Dy()+2*width]
	var buffer, wasBuffer store.Plane
	for place, near := range store.TilesOver(part.Inset(-width).Intersect(s.Bounds())) {
		top, bottom := store.RowsOf(near)
		solid := s.TileAt(place).Rows(&s.Static, top, bottom, &buffer)
		was, paint := p.Art.original.TileAt(place).Rows(&s.Static, top, bottom, &wasBuffer), s.PaintAt(place)
		first := near.Min.X & store.TileMask
		// No chosen column wraps round, so a rotation shifts either way.
		columns, shift := grid.Span(first, first+near.Dx()), store.Corner(place).X-left
		for y, i := top, near.Min.Y-part.Min.Y+width; y < bottom; y, i = y+1, i+1 {
			gone[i] |= bits.RotateLeft64((was[y]|paint.Built(y))&columns&^solid[y], shift)
			paintGone[i] |= bits.RotateLeft64(paint.Built(y)&columns&^solid[y], shift)
		}
	}
	if grid.Blank(gone) {
		return
	}
	place := store.PlaceOf(part.Min)
	top, bottom := store.RowsOf(part)
	ground, paint := s.TileAt(place).Rows(&s.Destructible, top, bottom, &buffer), s.PaintAt(place)
	shift := store.Corner(place).X - left
	for i := range part.Dy() {
		row := dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+i):]
		burnable := bits.RotateLeft64(ground[top+i], shift) & grid.Span(maxScorch, maxScorch+part.Dx())
		isPaint := bits.RotateLeft64(paint.Built(top+i), shift)
		p.Style.burnRow(row, burnable&^isPaint, gone[i:i+2*width+1])
		p.Style.burnRow(row, burnable&isPaint, paintGone[i:i+2*width+1])
	}
}

// burnRow burns the pixels of ground by their distance from those of gone, whose
// middle row is theirs. Bit maxScorch is the first pixel of row.
func (s *Style) burnRow(row []uint8, ground uint64, gone []uint64) {
	var near uint64
	for _, w := range gone {
		near |= w
	}
	for range s.ScorchWidth {
		near |= near<<1 | near>>1
	}
	for ground &= near; ground != 0; ground &= ground - 1 {
		x, best := bits.TrailingZeros64(ground), s.ScorchWidth*s.ScorchWidth+1
		for dy := 0; dy*dy < best; dy++ {
			w := gone[s.ScorchWidth-dy] | gone[s.ScorchWidth+dy]
			// The clear bits on each side of x count the way to the nearest pixel in the row.
			dx := min(bits.TrailingZeros64(w>>x), bits.LeadingZeros64(w<<(63-x)))
			best = min(best, dx*dx+dy*dy)
		}
		if best <= s.ScorchWidth*s.ScorchWidth {
			soot := color.NRGBA{s.Scorch.R, s.Scorch.G, s.Scorch.B, s.strength[best]}
			pixels.Put(row, x-maxScorch, pixels.Blend(pixels.At(row, x-maxScorch), soot))
		}
	}
}
