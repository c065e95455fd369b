package sprite

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// A Conversion gives one of a sprite's pixels another static material, or makes it air.
type Conversion struct {
	At   image.Point
	Into store.Material
}

// Convert changes single pixels, whatever their hardness, and gives each its material's look.
// It appends to dst the parts that are left, as in [Edited]. The first differs from s only in changed.
func (e *Editor) Convert(dst []*Sprite, s *Sprite, list []Conversion) (parts []*Sprite, changed image.Rectangle) {
	if isSmall(s.bounds) {
		return e.convertFlat(dst, s, list)
	}
	before := s.editable()
	w := working{old: s, before: before, builder: builder{s.rules, s.canvas, before.snapshot.Map()}}
	edit.Of(w.pixels).UseScratch(&e.scratch)
	own, local, counted := edit.Of(w.pixels).Store(), localEdit{}, s.moments.clone()
	w.moments = &counted // as the pixels may be few, and far apart
	for _, c := range list {
		counted.convert(c.At, s.Material(c.At.X, c.At.Y), c.Into)
		at := c.At.Sub(s.canvas.Min)
		place, y, row := store.PlaceOf(at), at.Y&store.TileMask, []uint64{1 << (at.X & store.TileMask)}
		if c.Into == store.Air {
			own.Erase(place, y, row, nil)
			local.erases, w.change.Removed = true, w.change.Removed+1
		} else if own.Write(place, y, row, c.Into, nil); s.colored {
			pixels.Put(own.Paint(place, y, row).Row(y), at.X&store.TileMask, s.rules.Substances[c.Into].ColorAt(c.At.X, c.At.Y))
		}
	}
	if w.changed = own.Commit().Bounds; local.erases {
		w.split(&local)
	}
	edited, _ := w.finish(&local) // which refuses only loose pixels
	return append(dst, edited.Parts...), edited.Changed
}

// convertFlat is Convert at the cost of a copy, as a small body may burn for many steps.
func (e *Editor) convertFlat(dst []*Sprite, old *Sprite, list []Conversion) (parts []*Sprite, changed image.Rectangle) {
	before, r := old.Piece(), old.bounds
	p := &terrain.Piece{Mask: before.Mask, Materials: slices.Clone(before.Materials), Area: before.Area, Centroid: before.Centroid}
	if len(p.Materials) == 1 {
		p.Materials = make([]terrain.Material, r.Dx()*r.Dy())
		for at := range grid.Of(p.Mask).Points() {
			p.Materials[(at.Y-r.Min.Y)*r.Dx()+at.X-r.Min.X] = before.Materials[0]
		}
	}
	if before.Colors != nil {
		p.Colors = &image.NRGBA{Pix: slices.Clone(before.Colors.Pix), Stride: before.Colors.Stride, Rect: before.Colors.Rect}
	}
	s := &Sprite{rules: old.rules, bounds: r, canvas: r, colored: old.colored, moments: old.moments.clone(), flat: p}
	mayHaveSplit := false
	for _, c := range list {
		x, y := c.At.X, c.At.Y
		material := &p.Materials[(y-r.Min.Y)*r.Dx()+x-r.Min.X]
		s.moments.convert(c.At, store.Material(*material), c.Into)
		if *material = terrain.Material(c.Into); p.Colors != nil {
			p.Colors.SetNRGBA(x, y, s.rules.Substances[c.Into].ColorAt(x, y))
		}
		if c.Into != store.Air {
			continue
		}
		if p.Mask == before.Mask {
			p.Mask = before.Mask.Clone()
		}
		grid.Of(p.Mask).Set(x, y, false)
		mayHaveSplit = mayHaveSplit || joins(grid.Of(p.Mask), c.At, s.rules.Diagonal)
	}
	if s.Area() == 0 {
		return dst, r
	}
	if sole := s.Sole(); sole != store.Air {
		p.Materials = []terrain.Material{terrain.Material(sole)}
	}
	if p.Mask == before.Mask {
		return append(dst, s), r
	}
	p.Area, p.Centroid.X, p.Centroid.Y = grid.Of(p.Mask).Centroid()
	if !mayHaveSplit && p.Mask.Extent() == r {
		return append(dst, s), r
	}
	return e.appendParts(dst, s), r
}

// joins reports whether a pixel that has gone was all that joined two of its neighbours, as far as those eight can tell.
func joins(g *grid.Grid, at image.Point, diagonal bool) bool {
	above, level, below := g.Word(at.X-1, at.Y-1), g.Word(at.X-1, at.Y), g.Word(at.X-1, at.Y+1)
	// The neighbours clockwise from the top left, so that the corners are the even bits.
	ring := uint8(above&7 | level>>2&1<<3 | below>>2&1<<4 | below>>1&1<<5 | below&1<<6 | level&1<<7)
	const corners = 0x55
	previous, next := ring<<1|ring>>7, ring>>1|ring<<7
	if diagonal {
		ring |= previous & next & corners // two sides meet across an empty corner
	} else {
		ring &^= corners &^ (previous | next) // a corner with no side was never joined
	}
	starts := ring &^ (ring<<1 | ring>>7)
	return starts&(starts-1) != 0
}

// appendParts appends the connected parts of a flat sprite, whose bounds may be too wide, largest first.
func (e *Editor) appendParts(dst []*Sprite, s *Sprite) []*Sprite {
	first, left := len(dst), s.Area()
	e.todo.Copy(grid.Of(s.flat.Mask))
	for y := s.bounds.Min.Y; left > 0; {
		x, found := e.todo.Next(s.bounds.Min.X, y)
		if !found {
			y++
			continue
		}
		e.done.Reset(s.bounds)
		e.flood.Add(&e.todo, x, y)
		e.flood.Run(&e.todo, &e.done, s.rules.Diagonal)
		area, extent := e.done.Count(), e.done.Extent()
		if area == s.Area() && extent == s.bounds {
			return append(dst, s)
		}
		mask := new(bitmap.Mask)
		*grid.Of(mask) = *e.done.Crop(extent)
		dst, left = append(dst, New(Part(s.flat, mask, s.rules), s.rules)), left-area
	}
	slices.SortStableFunc(dst[first:], func(a, b *Sprite) int { return cmp.Compare(b.Area(), a.Area()) })
	return dst
}
