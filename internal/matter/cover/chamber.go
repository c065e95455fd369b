package cover

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A chamber is a hold that is closed on all sides. Nothing loose enters or leaves one.

// Chambers returns those of a body, over the rectangle of its footprint, or nil if it has none.
func (c *Cover) Chambers(slot int32) *grid.Grid {
	if f := c.footprints[slot]; f.hollow {
		return &f.chambers
	}
	return nil
}

// ChamberAt returns the slot of the body that has a pixel in a chamber, or -1. Of several it is the innermost.
func (c *Cover) ChamberAt(x, y int) int32 { return c.chamberAt(x, y, -1) }

// Encloser returns the slot of the innermost body that has another in a chamber, or -1.
func (c *Cover) Encloser(slot int32) int32 {
	r := c.footprints[slot].covered.Rect()
	if r.Empty() {
		return -1
	}
	middle := r.Min.Add(r.Max).Div(2)
	return c.chamberAt(middle.X, middle.Y, slot)
}

// chamberAt is ChamberAt among the bodies that are wider than that of a slot, which may be -1.
func (c *Cover) chamberAt(x, y int, within int32) int32 {
	t, innermost := c.tiles.At(x>>store.TileShift, y>>store.TileShift), int32(-1)
	if t == nil || !t.hollow {
		return innermost
	}
	width := func(slot int32) int { return c.footprints[slot].covered.Rect().Dx() }
	for _, slot := range t.slots {
		if f := c.footprints[slot]; !f.hollow || !f.chambers.Get(x, y) || within >= 0 && width(slot) <= width(within) {
			continue
		}
		if innermost < 0 || width(slot) < width(innermost) || width(slot) == width(innermost) && slot < innermost {
			innermost = slot
		}
	}
	return innermost
}

// WallFrom returns a pixel that is in no chamber as it is. For any other it returns one of
// the chamber's wall, over it if it can, with no static pixel of a map on the way.
func (c *Cover) WallFrom(p image.Point, s *store.Store) image.Point {
	slot := c.ChamberAt(p.X, p.Y)
	if slot < 0 {
		return p
	}
	for _, step := range sides {
		for q := p; q.In(s.Bounds()) && !s.HasAt(q, &s.Static); q = q.Sub(step) {
			if !c.footprints[slot].chambers.Get(q.X, q.Y) {
				return q
			}
		}
	}
	return p
}

// Lines reports whether a pixel is in a chamber's lining: the wall beside it, which has what a full one has no room for.
func (c *Cover) Lines(x, y int) bool {
	for _, step := range sides {
		if slot := c.ChamberAt(x+step.X, y+step.Y); slot >= 0 && c.footprints[slot].covered.Get(x, y) {
			return true
		}
	}
	return false
}

// Lining makes dst the pixels of a body that are beside a hold.
func Lining(dst, hold, body *grid.Grid) {
	dst.Reset(hold.Rect())
	for _, step := range sides {
		dst.Or(hold, step)
	}
	dst.And(body, image.Point{})
}

var sides = [...]image.Point{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}

// EraseChambers clears the pixels of g that are in chambers or their linings, but for those of the bodies that have a place in one.
func (c *Cover) EraseChambers(g *grid.Grid, kept image.Point) {
	for place := range store.TilesOver(g.Rect()) {
		t := c.tiles.At(place.X, place.Y)
		if t == nil || !t.hollow {
			continue
		}
		for _, slot := range t.slots {
			// Each body is met in several tiles, and erased at the first.
			if f := c.footprints[slot]; f.hollow && store.PlaceOf(f.chambers.Rect().Intersect(g.Rect()).Min) == place && !f.chambers.Get(kept.X, kept.Y) {
				g.Erase(&f.chambers, image.Point{})
				for _, step := range sides {
					g.Erase(&f.chambers, step)
				}
			}
		}
	}
}

// Shut has the union count a body's chambers as covered, or no longer. That follows at the next [Cover.Flush].
func (c *Cover) Shut(slot int32, shut bool) {
	if f := c.footprints[slot]; f.hollow {
		c.ownFootprint(slot).shut = shut
		for place := range store.TilesOver(f.covered.Rect()) {
			c.touch(place)
		}
	}
}

// findChambers takes from a footprint's holds those that are open at the top, and reports whether any are left.
func (c *Cover) findChambers(f *footprint) bool {
	r := f.held.Rect()
	f.chambers.Copy(&f.held)
	c.open.Reset(r)
	for i := range f.held.Strips() {
		var roof uint64
		for y, held := range f.held.Strip(i) {
			for x := range grid.Runs(held &^ roof) {
				c.flood.Add(&f.chambers, r.Min.X+i<<6+x, r.Min.Y+y)
			}
			roof = held | f.covered.Strip(i)[y]
		}
	}
	c.flood.Run(&f.chambers, &c.open, false)
	return !f.chambers.Empty()
}
