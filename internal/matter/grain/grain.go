// Package grain tells falling powder from powder that lies. A falling grain is not ground: it
// bears no walker, and shoves and cuts nothing.
//
// A grain lies if powder reaches down from it, without a gap, to something that holds it up,
// and the top of that column is not about to slide. That follows from the pixels alone.
//
//	. . f . . . .      f  falling
//	. . . . . f .      L  lying
//	. . L . . f .
//	. L L L . L .
//	# # # # # # #
package grain

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// A Cover is what holds up powder besides the map: the bodies of a space.
type Cover interface {
	Covers(x, y int) bool
}

// A Bed is a map's powder. Its methods only read, and allocate nothing.
type Bed struct {
	pixels *store.Store
	cover  Cover
}

// Of returns the bed of a map. Either argument may be nil.
func Of(m *terrain.Map, cover Cover) Bed {
	if m == nil || !edit.Of(m).Store().HasLoose() {
		return Bed{}
	}
	return Bed{edit.Of(m).Store(), cover}
}

// Any reports whether the map defines any loose material. If not, nothing in it ever falls.
func (b Bed) Any() bool { return b.pixels != nil }

// Falling reports whether a pixel is powder that is falling or sliding.
func (b Bed) Falling(x, y int) bool {
	if b.pixels == nil || !b.isPowder(x, y) {
		return false
	}
	// Further down, a slide only lowers the column, as it does all ground that is dug.
	const slideDepth = 8
	for top := y; y < top+slideDepth && b.isPowder(x, y); y++ {
		if b.open(x-1, y) && b.open(x-1, y+1) || b.open(x+1, y) && b.open(x+1, y+1) {
			return true
		}
	}
	return b.open(x, b.below(x, y))
}

// Overlaps reports whether a filter sees any pixel of r that is not falling.
func (b Bed) Overlaps(m *terrain.Map, r image.Rectangle, f *terrain.Filter) bool {
	if hit := m.OverlapsBox(collide.BoxFromRect(r), *f); !hit || b.pixels == nil {
		return hit
	}
	firm := b.Firm(*f)
	if m.OverlapsBox(collide.BoxFromRect(r), firm) {
		return true
	}
	r = r.Intersect(m.Bounds())
	for x := r.Min.X; x < r.Max.X; x++ {
		for y := r.Max.Y - 1; y >= r.Min.Y; y-- {
			if m.Sees(*f, m.Material(x, y)) && !b.Falling(x, y) {
				return true
			}
		}
	}
	return false
}

// Firm returns a filter without the powders.
func (b Bed) Firm(f terrain.Filter) terrain.Filter {
	if b.pixels != nil {
		own := store.FilterOf(&f)
		b.pixels.Resolve(own)
		*own = own.And(b.pixels.Powder.Not())
	}
	return f
}

func (b Bed) isPowder(x, y int) bool {
	m := b.pixels.At(x, y)
	return m != store.Air && b.pixels.Powder.Sees(m)
}

// below returns the first row from y down that has no powder in a column.
func (b Bed) below(x, y int) int {
	if !b.isPowder(x, y) {
		return y
	}
	var buffer store.Plane
	for ; ; y = store.NextTile(y) {
		top := y & store.TileMask
		rows := b.pixels.Tile(x>>store.TileShift, y>>store.TileShift).Rows(&b.pixels.Powder, top, store.TileSize, &buffer)
		for i, row := range rows[top:] {
			if row>>(x&store.TileMask)&1 == 0 {
				return y + i
			}
		}
	}
}

// open reports whether a grain could move to a pixel.
func (b Bed) open(x, y int) bool {
	s := b.pixels
	switch m := s.At(x, y); {
	case x < 0:
		return s.Open.Left
	case x >= s.Width:
		return s.Open.Right
	case y >= s.Height:
		return s.Open.Bottom
	case m != store.Air && s.Solid.Sees(m):
		return false
	}
	return b.cover == nil || !b.cover.Covers(x, y)
}
