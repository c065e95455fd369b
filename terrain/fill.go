package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
)

// A Fill adds a shape to the map: a girder, a brick, a blob of mud.
type Fill struct {
	Shape bitmap.Shape

	// Material's zero value means Ground. With Replace it is an error, as it could
	// be meant as Air: to erase, use [Map.Carve] or [Map.Detach].
	Material Material

	// Color is how the new pixels look. The zero value means the material's colour.
	Color color.NRGBA

	// Texture, unless it is nil, is used in place of Color. It repeats in the
	// map's coordinates from its own bounds, so neighbouring fills line up.
	Texture *image.NRGBA

	// Replace fills over everything but the indestructible. Otherwise only air is filled.
	Replace bool
}

// Fill applies f. An invalid shape or texture, or a material that the map does
// not define, is an error and changes nothing.
func (m *Map) Fill(f Fill) (change Change, err error) {
	if err := cmp.Or(checkShape(f.Shape), m.checkDefined(f.Material), checkImage("texture", f.Texture)); err != nil {
		return change, err
	}
	if f.Replace && f.Material == Air {
		return change, errors.New("terrain: a Fill with Replace needs a Material other than Air; to erase, use Carve or Detach")
	}
	b := brush{replace: f.Replace, material: cmp.Or(f.Material, Ground)}
	b.color = cmp.Or(f.Color, m.substances[b.material].Color)
	if f.Texture != nil {
		if f.Texture.Rect.Empty() {
			return change, errors.New("terrain: the texture has no pixels")
		}
		b.colorRun = func(run []uint8, x, y int) { repeatRun(run, f.Texture, x, y) }
	}
	// A band at a time, so that a huge shape needs no huge mask.
	r, band := f.Shape.Bounds().Intersect(m.bounds()), &m.scratch().loose
	for y := r.Min.Y; y < r.Max.Y; y = y | tileMask + 1 {
		band.Reset(image.Rect(r.Min.X, y, r.Max.X, min(y|tileMask+1, r.Max.Y)))
		_ = (*bitmap.Mask)(band).Fill(f.Shape) // checked above
		b.apply(m, band, image.Point{}, &change)
	}
	m.commit(&change, nil)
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
	if err := p.check(m.rules); err != nil {
		return change, err
	}
	if !inRange(s.Offset) {
		return change, fmt.Errorf("terrain: stamp offset %v is beyond ±2^24", s.Offset)
	}
	materialAt := func(x, y int) Material { return p.Material(x-s.Offset.X, y-s.Offset.Y) }
	b := brush{replace: s.Replace, colorRun: func(run []uint8, x, y int) {
		q, n := image.Pt(x, y).Sub(s.Offset), len(run)/4
		if p.Colors != nil && image.Rect(q.X, q.Y, q.X+n, q.Y+1).In(p.Colors.Rect) {
			copy(run, p.Colors.Pix[p.Colors.PixOffset(q.X, q.Y):])
			return
		}
		for i := range n {
			if p.Colors != nil && q.Add(image.Pt(i, 0)).In(p.Colors.Rect) {
				pixels.Put(run, i, p.Colors.NRGBAAt(q.X+i, q.Y))
			} else {
				pixels.Put(run, i, m.substances[materialAt(x+i, y)].Color)
			}
		}
	}}
	var sole bool
	if b.material, sole = p.soleMaterial(); !sole {
		b.materialAt = materialAt
	}
	b.apply(m, (*grid.Grid)(p.Mask), s.Offset, &change)
	m.commit(&change, nil)
	return change, nil
}

// A brush is what a fill or a stamp puts down. Each function, unless it is nil,
// stands in for the constant before it.
type brush struct {
	replace    bool
	material   Material
	materialAt func(x, y int) Material
	color      color.NRGBA
	colorRun   func(run []uint8, x, y int) // fills run with the colours from (x, y) rightwards
	flat       *paintTile                  // all of color, shared by the tiles that it covers whole
}

// apply puts down the pixels of shape moved by offset.
func (b *brush) apply(m *Map, shape *grid.Grid, offset image.Point, c *Change) {
	var added, replaced, buffer plane
	indestructible := m.destructible.Not()
	for place, part := range tilesOver(shape.Rect().Add(offset).Intersect(m.bounds())) {
		corner, t := place.Mul(tileSize), m.tiles.at(place.X, place.Y)
		top, bottom := rowsOf(part)
		added = plane{}
		if shape.Read(added[top:bottom], corner.X-offset.X, part.Min.Y-offset.Y) == 0 {
			continue
		}
		inside := grid.Span(0, m.width-corner.X)
		for y, rock := range t.rows(&indestructible, 0, tileSize, &buffer) {
			c.HitRock = c.HitRock || added[y]&rock != 0
			added[y] &= inside &^ rock
		}
		for y, solid := range t.rows(new(Filter), 0, tileSize, &buffer) {
			if !b.replace {
				added[y] &^= solid
			}
			replaced[y] = added[y] & solid
		}
		if added == clearPlane {
			continue
		}
		if replaced != clearPlane {
			m.tally(t, replaced[:], corner.X, corner.Y, c)
		}
		c.Added += grid.Count(added[:])
		c.Bounds = c.Bounds.Union(grid.Extent(added[:], corner.X, corner.Y))
		if b.materialAt == nil {
			m.setTile(place, t.with(&added, b.material, m.epoch))
		} else {
			m.setTile(place, t.withEach(&added, corner, b.materialAt, m.epoch))
		}
		if m.art != nil {
			b.paint(m, place, &added)
		}
	}
}

func (b *brush) paint(m *Map, place image.Point, added *plane) {
	flat := b.colorRun == nil && *added == *fullPlane
	if flat && b.flat != nil {
		m.paint.set(place.X, place.Y, b.flat, m.epoch)
		return
	}
	p, corner := m.ownPaint(place), place.Mul(tileSize)
	for y, w := range added {
		p.painted[y] |= w
		for from, to := range grid.Runs(w) {
			run := p.colors.row(y)[4*from : 4*to]
			if b.colorRun != nil {
				b.colorRun(run, corner.X+from, corner.Y+y)
				continue
			}
			for x := range to - from {
				pixels.Put(run, x, b.color)
			}
		}
	}
	if flat {
		p.epoch, b.flat = 0, p
	}
}

// with returns t with the pixels of p made of a material.
func (t *tile) with(p *plane, material Material, epoch uint64) *tile {
	if *p == clearPlane {
		return t
	}
	if *p == *fullPlane || t == nil {
		return singleTile(p, material, epoch)
	}
	if t.mix == nil && t.material == material {
		both := *t.solid
		for y, w := range p {
			both[y] |= w
		}
		return singleTile(&both, material, epoch)
	}
	return t.withEach(p, image.Point{}, func(int, int) Material { return material }, epoch)
}

// withEach is with for a material that depends on the pixel. corner is t's top left.
func (t *tile) withEach(p *plane, corner image.Point, materialAt func(x, y int) Material, epoch uint64) *tile {
	var c cells
	t.unpack(&c)
	for x, y := range eachBit(p[:]) {
		c[y*tileSize+x] = uint8(materialAt(corner.X+x, corner.Y+y))
	}
	return c.pack(epoch)
}
