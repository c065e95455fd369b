package query

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// OverlapsShape reports whether a pixel of s is solid.
func (p *Probe) OverlapsShape(s bitmap.Shape) bool {
	shape := raster.Of(&s)
	r := shape.Bounds().Intersect(p.Bounds())
	if r.Dx() > store.TileSize {
		return p.overlapsWideShape(shape, r)
	}
	var words [2 * stripWords]uint64
	return p.overlapsBands(shape, r, words[:])
}

// stripWords is the size of a grid over one tile.
const stripWords = store.TileSize + 2

// overlapsWideShape is apart so that a narrow shape need not clear its large buffer.
// Each drawing visits all of a polygon's corners, so there should be few.
//
//go:noinline
func (p *Probe) overlapsWideShape(shape *raster.Shape, r image.Rectangle) bool {
	var words [64 * stripWords]uint64
	return p.overlapsBands(shape, r, words[:])
}

// overlapsBands draws the part of a shape in r, a row of tiles at a time and as many
// tiles at once as fit in words, but only from a tile that has solid pixels.
func (p *Probe) overlapsBands(shape *raster.Shape, r image.Rectangle, words []uint64) bool {
	for y := r.Min.Y; y < r.Max.Y; y = store.NextTile(y) {
		bottom := min(store.NextTile(y), r.Max.Y)
		left, right := shape.Columns(y, bottom)
		right = min(right, r.Max.X)
		for x := max(left, r.Min.X); x < right; {
			if !p.occupied(image.Rect(x, y, min(store.NextTile(x), right), bottom)) {
				x = store.NextTile(x)
				continue
			}
			x &^= store.TileMask
			drawn := grid.Over(words, image.Rect(x, y, min(x+len(words)/stripWords*store.TileSize, right), bottom))
			shape.Draw(&drawn)
			if p.OverlapMask(&drawn, image.Point{}, true) != 0 {
				return true
			}
			x = drawn.Rect().Max.X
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
