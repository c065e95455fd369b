package store

import (
	"image"
	"image/color"
	"iter"

	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// Colors holds a tile's straight-alpha colours, row by row.
type Colors [4 * TileArea]uint8

// Row returns the colours of row y.
func (c *Colors) Row(y int) []uint8 { return c[4*TileSize*y:][:4*TileSize] }

// Flat returns the colour of a tile that has just one. A nil tile is transparent.
func (c *Colors) Flat() (color.NRGBA, bool) {
	if c == nil {
		return color.NRGBA{}, true
	}
	// All pixels are alike if the bytes equal themselves one pixel on.
	return pixels.At(c[:], 0), string(c[4:]) == string(c[:len(c)-4])
}

// Paint is the colours that edits have put down in one tile. A pixel stays
// painted when it is destroyed, so blasts touch no colour. A nil Paint has none.
//
// A painted pixel is either built, by a fill or a stamp, or stained: still the
// ground that was there, in a new colour.
type Paint struct {
	painted Plane
	stained Plane // a part of painted
	colors  Colors
	epoch   uint64 // see Table
}

// Painted returns the pixels that have a colour. The plane must not be written.
func (p *Paint) Painted() *Plane {
	if p == nil {
		return &ClearPlane
	}
	return &p.painted
}

// Stained returns those painted pixels that are not built. The plane must not be written.
func (p *Paint) Stained() *Plane {
	if p == nil {
		return &ClearPlane
	}
	return &p.stained
}

// Built returns the pixels of row y that are painted and not stained.
func (p *Paint) Built(y int) uint64 { return p.Painted()[y] &^ p.Stained()[y] }

// Row returns the colours of row y, which mean something only where it is
// painted. They must not be written.
func (p *Paint) Row(y int) []uint8 { return p.colors.Row(y) }

// PaintAt returns the paint of the tile at a place.
func (s *State) PaintAt(place image.Point) *Paint { return s.paint.At(place.X, place.Y) }

// UnsharedPaint is [State.Unshared] for the paint.
func (s *State) UnsharedPaint(o *State) iter.Seq[image.Point] { return unshared(&s.paint, &o.paint) }

// PaintDifference returns the pixels that are painted or stained in only one tile, or in different colours.
func PaintDifference(a, b *Paint) (differs Plane) {
	inA, inB := a.Painted(), b.Painted()
	for y := range differs {
		differs[y] = (inA[y] ^ inB[y]) | (a.Stained()[y] ^ b.Stained()[y])
		both := inA[y] & inB[y]
		if both == 0 || string(a.Row(y)) == string(b.Row(y)) {
			continue
		}
		for x := range grid.Bits(both) {
			if pixels.At(a.Row(y), x) != pixels.At(b.Row(y), x) {
				differs[y] |= 1 << x
			}
		}
	}
	return differs
}

// Paint marks the set pixels of rows, of which there must be some, as built. It
// returns the tile's colours, in which the caller writes those pixels and no others.
func (s *Store) Paint(place image.Point, top int, rows []uint64) *Colors {
	p := s.ownPaint(place, top, rows)
	for i, w := range rows {
		p.painted[top+i] |= w
		p.stained[top+i] &^= w
	}
	return &p.colors
}

// Stain is [Store.Paint] for pixels that only change colour: those that are not built become stained.
func (s *Store) Stain(place image.Point, top int, rows []uint64) *Colors {
	p := s.ownPaint(place, top, rows)
	for i, w := range rows {
		p.stained[top+i] |= w &^ p.painted[top+i]
		p.painted[top+i] |= w
	}
	return &p.colors
}

// MarkStained makes some pixels of row y stained, and keeps their colours. It
// fails if one of them is not painted.
func (s *Store) MarkStained(place image.Point, y int, row uint64) bool {
	if row&^s.PaintAt(place).Painted()[y] != 0 {
		return false
	}
	s.ownPaint(place, y, []uint64{row}).stained[y] |= row
	return true
}

// Unpaint takes the colours off the set pixels of rows.
func (s *Store) Unpaint(place image.Point, top int, rows []uint64) {
	if painted := s.PaintAt(place).Painted()[top:]; !grid.Meets(rows, painted, painted, 0) {
		return
	}
	p := s.ownPaint(place, top, rows)
	for i, w := range rows {
		p.painted[top+i] &^= w
		p.stained[top+i] &^= w
	}
}

// ownPaint notes a write to rows, and returns the paint at a place, copied if it was shared.
func (s *Store) ownPaint(place image.Point, top int, rows []uint64) *Paint {
	s.note(grid.Extent(rows, place.X<<TileShift, place.Y<<TileShift+top))
	old := s.PaintAt(place)
	if old != nil && old.epoch == s.epoch {
		return old
	}
	p := new(Paint)
	if old != nil {
		*p = *old
	}
	p.epoch = s.epoch
	s.setPaint(place, p)
	return p
}

func (s *Store) setPaint(place image.Point, p *Paint) {
	if len(s.paint.chunks) == 0 {
		s.paint = NewTable[Paint](s.Rules)
	}
	s.paint.Set(place, p, s.epoch)
}

// FlatPaints lets the tiles that an edit covers in one colour share their paint.
// The zero value is ready.
type FlatPaints struct {
	byColor map[color.NRGBA]*Paint
}

func (f *FlatPaints) of(c color.NRGBA) *Paint {
	if p := f.byColor[c]; p != nil {
		return p
	}
	p := &Paint{painted: *FullPlane} // of epoch 0, so any write copies it
	for i := range TileArea {
		pixels.Put(p.colors[:], i, c)
	}
	if f.byColor == nil {
		f.byColor = map[color.NRGBA]*Paint{}
	}
	f.byColor[c] = p
	return p
}

// PaintFlat paints the whole of a tile, which lies inside the map, in one colour.
func (s *Store) PaintFlat(place image.Point, c color.NRGBA, shared *FlatPaints) {
	s.note(TileBounds(place))
	s.setPaint(place, shared.of(c))
}

// ShareFlatPaint drops the storage of a tile that has just been painted all in one colour.
func (s *Store) ShareFlatPaint(place image.Point, shared *FlatPaints) {
	if p := s.PaintAt(place); p != nil && p.epoch == s.epoch && p.painted == *FullPlane && p.stained == ClearPlane {
		if c, ok := p.colors.Flat(); ok {
			s.setPaint(place, shared.of(c))
		}
	}
}
