// Package query finds what a ray or a shape meets in a map. It only reads the map,
// and allocates nothing. The methods of terrain.Map with the same names say what
// each query means.
//
// The terrain is met as runs: stretches of solid pixels in one row, which the set
// bits of a tile's words give directly. An overlap test looks at the runs within a
// shape's bounds. A sweep has three phases:
//
//  1. The broad phase, [Probe.follow], lists the runs near the shape's path.
//  2. The narrow phase, one for each kind of shape, finds the time of impact with
//     each run, and keeps the earliest.
//  3. retreat rounds that time down until the moved shape overlaps nothing.
package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Probe is a map as one query sees it. Build one on the stack for each query.
type Probe struct {
	*store.State
	Filter *store.Filter
}

// A run is the pixels of row y from column from up to column to.
type run struct{ y, from, to int }

func (r run) box() collide.Box {
	return collide.BoxFromRect(image.Rectangle{image.Pt(r.from, r.y), image.Pt(r.to, r.y+1)})
}

// nearest returns the pixel of r that is nearest to x. Of two, it is the left one.
func (r run) nearest(x float64) image.Point {
	return image.Pt(clampToInt(math.Ceil(x)-1, r.from, r.to-1), r.y)
}

func pixelBox(q image.Point) collide.Box { return run{q.Y, q.X, q.X + 1}.box() }

// clampToInt rounds x towards zero and into a range. NaN gives the low end.
func clampToInt(x float64, low, high int) int {
	switch {
	case x >= float64(high):
		return high
	case x > float64(low):
		return int(x)
	}
	return low
}

func (p *Probe) solid(q image.Point) bool {
	m := p.At(q.X, q.Y)
	return m != store.Air && p.Filter.Sees(m)
}

// roundingError is a generous bound on the error of a few float operations, relative to
// their largest number.
const roundingError = 0x1p-44

// near returns the map's pixels that b touches, or might but for rounding.
func (p *Probe) near(b collide.Box) (r image.Rectangle) {
	r.Min.X, r.Max.X = nearRange(b.Min.X, b.Max.X, p.Width)
	r.Min.Y, r.Max.Y = nearRange(b.Min.Y, b.Max.Y, p.Height)
	return r
}

func nearRange(low, high float64, size int) (from, to int) {
	margin := float64((math.Abs(low) + math.Abs(high) + store.MaxSide) * roundingError)
	return clampToInt(low-margin, 0, size), clampToInt(high+margin+1, 0, size)
}

// occupied reports whether r, which is inside the map, holds a solid pixel.
func (p *Probe) occupied(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y = store.NextTile(y) {
		for x := r.Min.X; x < r.Max.X; x = store.NextTile(x) {
			t := p.Tile(x>>store.TileShift, y>>store.TileShift)
			if t == nil {
				continue
			}
			top, bottom := y&store.TileMask, min(store.TileSize, r.Max.Y-y&^store.TileMask)
			rows := t.Stored(p.Filter)
			if rows == nil {
				rows = t.Rows(p.Filter, top, bottom, new(store.Plane))
			}
			var all uint64
			for _, w := range rows[top:bottom] {
				all |= w
			}
			if all&grid.Span(x&store.TileMask, r.Max.X-x&^store.TileMask) != 0 {
				return true
			}
		}
	}
	return false
}

// find offers test the solid runs in r, which is inside the map, tile by tile,
// and returns the first that it accepts.
func (p *Probe) find(r image.Rectangle, test func(run) bool) (run, bool) {
	for y := r.Min.Y; y < r.Max.Y; y = store.NextTile(y) {
		for x := r.Min.X; x < r.Max.X; x = store.NextTile(x) {
			t := p.Tile(x>>store.TileShift, y>>store.TileShift)
			if t == nil {
				continue
			}
			top, bottom, left := y&store.TileMask, min(store.TileSize, r.Max.Y-y&^store.TileMask), x&^store.TileMask
			columns := grid.Span(x-left, r.Max.X-left)
			rows := t.Stored(p.Filter)
			if rows == nil {
				rows = t.Rows(p.Filter, top, bottom, new(store.Plane))
			}
			for i, w := range rows[top:bottom] {
				for from, to := range grid.Runs(w & columns) {
					if found := (run{y + i, left + from, left + to}); test(found) {
						return found, true
					}
				}
			}
		}
	}
	return run{}, false
}

// The pixels round a grid point, as around reports them.
const (
	upLeft = 1 << iota
	upRight
	downLeft
	downRight
)

// around returns which of the four pixels that meet at the top left of q are solid.
func (p *Probe) around(q image.Point) (quarters int) {
	for i := range 4 {
		if p.solid(image.Pt(q.X-1+i&1, q.Y-1+i>>1)) {
			quarters |= 1 << i
		}
	}
	return quarters
}

// sealed reports whether a grid point is inside the terrain: amid four solid
// pixels, or at a pinch that the connectivity closes.
func (p *Probe) sealed(q image.Point) bool {
	quarters := p.around(q)
	return quarters == upLeft|upRight|downLeft|downRight ||
		p.Diagonal && (quarters == upLeft|downRight || quarters == upRight|downLeft)
}
