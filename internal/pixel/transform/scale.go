package transform

import (
	"image"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// Scale stretches src's bounds onto the given ones by nearest-neighbour
// sampling: each new pixel copies the one under its centre.
func Scale(src *grid.Grid, bounds image.Rectangle) Result {
	dst, from := grid.New(bounds), src.Rect()
	if bounds.Empty() || from.Empty() {
		return Result{Mask: dst}
	}
	columns := stretch{int64(from.Dx()), int64(bounds.Dx())}
	rows := stretch{int64(from.Dy()), int64(bounds.Dy())}
	for y := range bounds.Dy() {
		row := rows.source(y)
		if y > 0 && row == rows.source(y-1) {
			for c := range dst.Strips() {
				dst.Strip(c)[y] = dst.Strip(c)[y-1]
			}
			continue
		}
		for c := range src.Strips() {
			for start, end := range grid.Runs(src.Strip(c)[row]) {
				dst.SetRun(bounds.Min.Y+y, bounds.Min.X+columns.first(64*c+start), bounds.Min.X+columns.first(64*c+end))
			}
		}
	}
	return Result{dst, func(indices []int, x, y int) {
		rowStart := rows.source(y-bounds.Min.Y) * from.Dx()
		for i := range indices {
			indices[i] = rowStart + columns.source(x-bounds.Min.X+i)
		}
	}}
}

// A stretch maps one axis from an old length to a new one. Pixels count from 0.
type stretch struct{ old, new int64 }

// source returns the old pixel under the centre of the new pixel i.
func (s stretch) source(i int) int { return int((2*int64(i) + 1) * s.old / (2 * s.new)) }

// first returns the first new pixel whose source is at least i.
func (s stretch) first(i int) int { return int((2*int64(i)*s.new + s.old - 1) / (2 * s.old)) }
