package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// EachInTriangle visits, in no useful order, each solid pixel that touches a triangle, and
// perhaps some beside it. The triangle may be flat. Its cost follows the tiles that it crosses.
func (p *Probe) EachInTriangle(a, b, c collide.Vec, visit func(x, y int)) {
	t := newTriangle(a, b, c)
	top, bottom := clampToInt(t.top.Y-triangleMargin, 0, p.Height), clampToInt(t.bottom.Y+triangleMargin+1, 0, p.Height)
	for y := top; y < bottom; y = store.NextTile(y) {
		end := min(store.NextTile(y), bottom)
		left, right := t.columns(y, end, p.Width)
		for x := left; x < right; x = store.NextTile(x) {
			if tile := p.Tile(x>>store.TileShift, y>>store.TileShift); tile != nil {
				p.eachInTile(&t, tile, image.Rectangle{image.Pt(x, y), image.Pt(right, end)}, visit)
			}
		}
	}
}

// eachInTile takes a rectangle that starts in the tile, and ends in its rows.
func (p *Probe) eachInTile(t *triangle, tile *store.Tile, r image.Rectangle, visit func(x, y int)) {
	const strip = 8 // rows that are ruled out together
	corner := image.Pt(r.Min.X&^store.TileMask, r.Min.Y&^store.TileMask)
	top, bottom := r.Min.Y-corner.Y, r.Max.Y-corner.Y
	rows := tile.Stored(p.Filter)
	if rows == nil {
		rows = tile.Rows(p.Filter, top, bottom, new(store.Plane))
	}
	band := grid.Span(r.Min.X-corner.X, r.Max.X-corner.X)
	within := func(top, bottom int) uint64 {
		left, right := t.columns(corner.Y+top, corner.Y+bottom, p.Width)
		if left, right = max(left-corner.X, 0), right-corner.X; left >= min(right, store.TileSize) {
			return 0
		}
		return grid.Span(left, right)
	}
	for ; top < bottom; top += strip {
		part := rows[top:min(top+strip, bottom)]
		var all uint64
		for _, w := range part {
			all |= w
		}
		if all&band == 0 {
			continue
		}
		columns := within(top, top+len(part))
		if all&columns == 0 {
			continue
		}
		for i, w := range part {
			if w&columns == 0 {
				continue
			}
			for from, to := range grid.Runs(w & within(top+i, top+i+1)) {
				for x := from; x < to; x++ {
					visit(corner.X+x, corner.Y+top+i)
				}
			}
		}
	}
}

// triangleMargin is far more than the rounding of a triangle in or near a map.
const triangleMargin = 1.0 / 1024

// A triangle has its corners in order of height, and the run over the rise of its sides.
type triangle struct {
	top, middle, bottom collide.Vec
	long, upper, lower  float64
}

func newTriangle(a, b, c collide.Vec) triangle {
	if b.Y < a.Y {
		a, b = b, a
	}
	if c.Y < b.Y {
		b, c = c, b
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	slope := func(from, to collide.Vec) float64 {
		return (to.X - from.X) / floats.Max(to.Y-from.Y, math.SmallestNonzeroFloat32)
	}
	return triangle{a, b, c, slope(a, c), slope(a, b), slope(b, c)}
}

// columns returns those of a map in which the triangle may touch the rows from top up to bottom.
func (t *triangle) columns(top, bottom, width int) (left, right int) {
	from, to := float64(top)-triangleMargin, float64(bottom)+triangleMargin
	low, high := t.crossing(from)
	endLow, endHigh := t.crossing(to)
	low, high = floats.Min(low, endLow), floats.Max(high, endHigh)
	if from <= t.middle.Y && t.middle.Y <= to {
		low, high = floats.Min(low, t.middle.X), floats.Max(high, t.middle.X)
	}
	return clampToInt(low-triangleMargin, 0, width), clampToInt(high+triangleMargin+1, 0, width)
}

// crossing returns where a level line enters and leaves the triangle, or the nearest corner if it misses.
func (t *triangle) crossing(y float64) (low, high float64) {
	var short float64
	switch {
	case y <= t.top.Y:
		return t.top.X, t.top.X
	case y >= t.bottom.Y:
		return t.bottom.X, t.bottom.X
	case y < t.middle.Y:
		short = t.top.X + float64(t.upper*(y-t.top.Y))
	default:
		short = t.middle.X + float64(t.lower*(y-t.middle.Y))
	}
	long := t.top.X + float64(t.long*(y-t.top.Y))
	return floats.Min(short, long), floats.Max(short, long)
}
