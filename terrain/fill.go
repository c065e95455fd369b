package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A Fill adds a shape to the map: a girder, a brick, a blob of mud.
type Fill struct {
	Shape bitmap.Shape

	// Material's zero value means Ground. With Replace it is an error, as it could
	// be meant as Air: to erase, use [Map.Carve] or [Map.Detach].
	Material Material

	// Color is how the new pixels look. The zero value means the material's colour
	// or texture, which a powder or a liquid always has.
	Color color.NRGBA

	// Texture, unless it is nil, is used in place of Color. It repeats in the
	// map's coordinates from its own bounds, so neighbouring fills line up.
	Texture *image.NRGBA

	// Replace fills over everything but the indestructible. Otherwise only air
	// and liquid are filled, and liquid only by what is not liquid.
	//
	// Either way the liquid is pushed aside, to the nearest air that it can reach, and
	// counts as neither removed nor added. Where it has no room, as in a full and sealed
	// tank, it stays and those pixels are not filled.
	Replace bool
}

// Fill applies f. An invalid shape or texture, or a material that the map does
// not define, is an error and changes nothing.
func (m *Map) Fill(f Fill) (change Change, err error) {
	if err := cmp.Or(checkShape(f.Shape), m.checkDefined(f.Material), checkImage("texture", f.Texture), m.checkColoredArea("fill", f.Shape, f.Texture == nil)); err != nil {
		return change, err
	}
	if f.Replace && f.Material == Air {
		return change, errors.New("terrain: a Fill with Replace needs a Material other than Air; to erase, use Carve or Detach")
	}
	material := cmp.Or(f.Material, Ground)
	b := edit.Brush{Replace: f.Replace, Material: store.Material(material), Color: cmp.Or(f.Color, m.Substance(material).Color)}
	if f.Texture == nil && f.Color == (color.NRGBA{}) {
		f.Texture = m.Substance(material).Texture
	}
	if f.Texture != nil {
		if f.Texture.Rect.Empty() {
			return change, errors.New("terrain: the texture has no pixels")
		}
		b.ColorRun = func(run []uint8, x, y int) { picture.RepeatRun(run, f.Texture, x, y) }
	}
	change.summarize(m.editor().Fill(f.Shape, &b, change.counts()))
	change.HitRock = b.HitRock
	return change, nil
}

// A Stamp adds a piece to the map, with its materials and colours. To stamp an
// image, use [PieceFromImage].
type Stamp struct {
	Piece   *Piece
	Offset  image.Point // added to the piece's coordinates
	Replace bool        // as in [Fill]
}

// Stamp applies s. No pixel is lost when Change.Added equals the piece's area. A
// malformed piece, a material that the map does not define, or an offset beyond
// ±2^24 is an error and changes nothing.
func (m *Map) Stamp(s Stamp) (change Change, err error) {
	p := s.Piece
	if err := p.check(m.store().Rules); err != nil {
		return change, err
	}
	if !store.InRange(s.Offset) {
		return change, fmt.Errorf("terrain: stamp offset %v is beyond ±2^24", s.Offset)
	}
	if err := m.checkEditArea("stamp", func() int64 { return area(p.Mask.Bounds().Add(s.Offset).Intersect(m.Bounds())) }); err != nil {
		return change, err
	}
	b := edit.Brush{Replace: s.Replace}
	b.ColorRun = func(run []uint8, x, y int) {
		p.colorRun(run, image.Pt(x, y).Sub(s.Offset), s.Offset, m.store().Substances)
	}
	if material, ok := p.soleMaterial(); ok {
		b.Material = store.Material(material)
	} else {
		b.MaterialRun = func(run []uint8, x, y int) { p.materialRun(run, image.Pt(x, y).Sub(s.Offset)) }
	}
	change.summarize(m.editor().Stamp(grid.Of(p.Mask), s.Offset, &b, change.counts()))
	change.HitRock = b.HitRock
	return change, nil
}

// materialRun fills run with the materials of the set pixels from q rightwards, for
// a piece that lists one for each pixel.
func (p *Piece) materialRun(run []uint8, q image.Point) {
	r := p.Mask.Bounds()
	for i, material := range p.Materials[(q.Y-r.Min.Y)*r.Dx()+q.X-r.Min.X:][:len(run)] {
		run[i] = uint8(max(material, Ground))
	}
}

// colorRun fills run with the colours of the set pixels from q rightwards, for a
// piece that is moved by offset.
func (p *Piece) colorRun(run []uint8, q, offset image.Point, substances []store.Substance) {
	n := len(run) / 4
	if p.Colors != nil && image.Rect(q.X, q.Y, q.X+n, q.Y+1).In(p.Colors.Rect) {
		copy(run, p.Colors.Pix[p.Colors.PixOffset(q.X, q.Y):])
		return
	}
	for i := range n {
		if p.Colors != nil && q.Add(image.Pt(i, 0)).In(p.Colors.Rect) {
			pixels.Put(run, i, p.Colors.NRGBAAt(q.X+i, q.Y))
		} else {
			pixels.Put(run, i, substances[p.Material(q.X+i, q.Y)].ColorAt(q.X+i+offset.X, q.Y+offset.Y))
		}
	}
}
