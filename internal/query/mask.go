package query

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/store"
)

// OverlapsShape reports whether a pixel of s is solid.
func (p *Probe) OverlapsShape(s bitmap.Shape) bool {
	var buffer store.Plane
	var words [store.TileSize + 2]uint64
	for place, part := range store.TilesOver(s.Bounds().Intersect(p.Bounds())) {
		top, bottom := store.RowsOf(part)
		seen := p.TileAt(place).Rows(p.Filter, top, bottom, &buffer)[top:bottom]
		if grid.Blank(seen) {
			continue
		}
		drawn := grid.Over(words[:], image.Rect(place.X<<store.TileShift, part.Min.Y, part.Max.X, part.Max.Y))
		if (*bitmap.Mask)(&drawn).Fill(s) == nil && grid.Meets(drawn.Strip(0), seen, seen, 0) {
			return true
		}
	}
	return false
}

// OverlapMask counts the pixels shared with g moved by offset. With justOne it
// stops at the first and returns 1. A nil grid is empty.
func (p *Probe) OverlapMask(g *grid.Grid, offset image.Point, justOne bool) (total int) {
	const far = 1 << 30 // no mask reaches the map from there, and no sum overflows before it
	if g == nil || min(offset.X, offset.Y) < -far || max(offset.X, offset.Y) > far {
		return 0
	}
	r := g.Rect().Add(offset)
	left, right, start, end := max(r.Min.X, 0), min(r.Max.X, p.Width), max(r.Min.Y, 0), min(r.Max.Y, p.Height)
	if left >= right || start >= end {
		return 0
	}
	shift := uint(r.Min.X & store.TileMask)
	for c := (left - r.Min.X) >> store.TileShift; r.Min.X+c<<store.TileShift < right; c++ {
		strip, tx := g.Strip(c), r.Min.X>>store.TileShift+c
		for y := start; y < end; y = store.NextTile(y) {
			first, second := p.Tile(tx, y>>store.TileShift), p.Tile(tx+1, y>>store.TileShift)
			if first == nil && second == nil {
				continue
			}
			top := y & store.TileMask
			rows := strip[y-r.Min.Y:][:min(store.TileSize-top, end-y)]
			a, b := first.Stored(p.Filter), second.Stored(p.Filter)
			if a == nil || b == nil {
				a, b = first.Rows(p.Filter, top, top+len(rows), new(store.Plane)), second.Rows(p.Filter, top, top+len(rows), new(store.Plane))
			}
			if !justOne {
				total += grid.CountShared(rows, a[top:], b[top:], shift)
			} else if grid.MeetsAt(rows, a[top:], b[top:], shift, len(rows)/2) || grid.Meets(rows, a[top:], b[top:], shift) {
				return 1
			}
		}
	}
	return total
}
