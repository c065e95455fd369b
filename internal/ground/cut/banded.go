package cut

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A banded is a set of pixels as a grid for each band: a row of tiles, cut down to
// the columns that matter. Sets that are combined have the same bands.
type banded struct {
	grids []grid.Grid
	words []uint64 // of all the grids
}

// Words returns the size of a grid over r.
func Words(r image.Rectangle) int64 { return int64(store.TileCount(r.Dx())) * int64(r.Dy()+2) }

// reset makes b clear, over bands in ascending order.
func (b *banded) reset(bands []image.Rectangle) {
	total := 0
	for _, r := range bands {
		total += int(Words(r))
	}
	b.grids, b.words = b.grids[:0], slices.Grow(b.words[:0], total)[:total]
	free := b.words
	for _, r := range bands {
		b.grids = append(b.grids, grid.Over(free, r))
		free = free[Words(r):]
	}
}

// setOnly makes b the pixels that are in x and not in y.
func (b *banded) setOnly(x, y *banded) {
	for i := range b.words {
		b.words[i] = x.words[i] &^ y.words[i]
	}
}

// add sets the pixels of o in b.
func (b *banded) add(o *banded) {
	for i, w := range o.words {
		b.words[i] |= w
	}
}

// over returns the grids of the bands that share rows with r.
func (b *banded) over(r image.Rectangle) []grid.Grid {
	first, _ := slices.BinarySearchFunc(b.grids, r.Min.Y+1, func(g grid.Grid, y int) int { return g.Rect().Max.Y - y })
	end := first
	for end < len(b.grids) && b.grids[end].Rect().Min.Y < r.Max.Y {
		end++
	}
	return b.grids[first:end]
}

// copyTo makes g the part of b in r.
func (b *banded) copyTo(g *grid.Grid, r image.Rectangle) {
	g.Reset(r)
	bands := b.over(r)
	for i := range bands {
		g.Or(&bands[i], image.Point{})
	}
}

// A bandFlood is a flood fill of banded sets. The zero value is ready.
type bandFlood struct {
	grid.Flood
	pending []int // bands whose borders may have new pixels to pass on
}

// spread moves to done the pixels of todo that are reachable from done.
func (f *bandFlood) spread(todo, done *banded, diagonal bool) {
	for i := range todo.grids {
		f.Spread(&todo.grids[i], &done.grids[i], diagonal)
		f.pending = append(f.pending, i)
	}
	for len(f.pending) > 0 {
		from := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		for _, to := range [2]int{from - 1, from + 1} {
			if to >= 0 && to < len(todo.grids) && f.cross(&done.grids[from], &todo.grids[to], &done.grids[to], diagonal) {
				f.pending = append(f.pending, to)
			}
		}
	}
}

// cross floods one band from the pixels that are done in the band above or below
// it, and reports whether it reached any.
func (f *bandFlood) cross(from, todo, done *grid.Grid, diagonal bool) (reached bool) {
	r := todo.Rect()
	y, beside := r.Min.Y, r.Min.Y-1
	if from.Rect().Min.Y > y {
		y, beside = r.Max.Y-1, r.Max.Y
	}
	for c := range todo.Strips() {
		w, x := todo.Strip(c)[y-r.Min.Y], r.Min.X+64*c
		if w == 0 {
			continue
		}
		near := from.Word(x, beside)
		if diagonal {
			near |= from.Word(x-1, beside) | from.Word(x+1, beside)
		}
		for start := range grid.Runs(w & near) {
			f.Add(todo, x+start, y)
			reached = true
		}
	}
	if reached {
		f.Run(todo, done, diagonal)
	}
	return reached
}
