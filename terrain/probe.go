package terrain

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/grid"
)

// A probe is a map as one query sees it.
type probe struct {
	*state
	filter *Filter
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

func (p *probe) solid(q image.Point) bool {
	m := p.at(q.X, q.Y)
	return m != Air && p.filter.sees(m)
}

// plain returns the plane of t's pixels that the probe sees, or nil if it would
// have to be worked out. Only then need a caller clear a buffer for tile.rows.
func (p *probe) plain(t *tile) *plane {
	if t == nil {
		return &clearPlane
	}
	if f := &p.filter.passed; f[0]|f[1]|f[2]|f[3] == 0 || t.mix == nil && p.filter.sees(t.material) {
		return t.solid
	}
	return nil
}

// roundingShare is a generous bound on the error of a few float operations, as a
// share of their largest number.
const roundingShare = 0x1p-44

// near returns the map's pixels that b touches, or might but for rounding.
func (s *state) near(b collide.Box) (r image.Rectangle) {
	r.Min.X, r.Max.X = nearRange(b.Min.X, b.Max.X, s.width)
	r.Min.Y, r.Max.Y = nearRange(b.Min.Y, b.Max.Y, s.height)
	return r
}

func nearRange(low, high float64, size int) (from, to int) {
	margin := float64((math.Abs(low) + math.Abs(high) + maxSide) * roundingShare)
	return clampToInt(low-margin, 0, size), clampToInt(high+margin+1, 0, size)
}

// occupied reports whether r, which is inside the map, holds a solid pixel.
func (p *probe) occupied(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y = y | tileMask + 1 {
		for x := r.Min.X; x < r.Max.X; x = x | tileMask + 1 {
			t := p.tiles.at(x>>tileShift, y>>tileShift)
			if t == nil {
				continue
			}
			top, bottom := y&tileMask, min(tileSize, r.Max.Y-y&^tileMask)
			rows := p.plain(t)
			if rows == nil {
				rows = t.rows(p.filter, top, bottom, new(plane))
			}
			var all uint64
			for _, w := range rows[top:bottom] {
				all |= w
			}
			if all&grid.Span(x&tileMask, r.Max.X-x&^tileMask) != 0 {
				return true
			}
		}
	}
	return false
}

// find offers test the solid runs in r, which is inside the map, tile by tile,
// and returns the first that it accepts.
func (p *probe) find(r image.Rectangle, test func(run) bool) (run, bool) {
	for y := r.Min.Y; y < r.Max.Y; y = y | tileMask + 1 {
		for x := r.Min.X; x < r.Max.X; x = x | tileMask + 1 {
			t := p.tiles.at(x>>tileShift, y>>tileShift)
			if t == nil {
				continue
			}
			top, bottom, left := y&tileMask, min(tileSize, r.Max.Y-y&^tileMask), x&^tileMask
			columns := grid.Span(x-left, r.Max.X-left)
			rows := p.plain(t)
			if rows == nil {
				rows = t.rows(p.filter, top, bottom, new(plane))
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
func (p *probe) around(q image.Point) (quarters int) {
	for i := range 4 {
		if p.solid(image.Pt(q.X-1+i&1, q.Y-1+i>>1)) {
			quarters |= 1 << i
		}
	}
	return quarters
}

// sealed reports whether a grid point is inside the terrain: amid four solid
// pixels, or at a pinch that the connectivity closes.
func (p *probe) sealed(q image.Point) bool {
	quarters := p.around(q)
	return quarters == upLeft|upRight|downLeft|downRight ||
		p.diagonal() && (quarters == upLeft|downRight || quarters == upRight|downLeft)
}
