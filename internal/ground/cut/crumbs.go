package cut

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// EachCrumb yields each piece of destructible ground with no two pixels more than
// size apart, in reading order, with its pixels, which last until the next.
// Yield may erase the crumb.
func EachCrumb(s *store.State, size int, yield func(grid.Piece, *grid.Grid)) {
	var around, pixels grid.Grid
	var flood grid.Flood
	var buffers [2]store.Plane
	s.Pieces(&s.Destructible, func(p grid.Piece) {
		if max(p.Bounds.Dx(), p.Bounds.Dy())-1 > size {
			return
		}
		around.Reshape(p.Bounds)
		s.Read(&around, &s.Destructible, &buffers)
		pixels.Reset(p.Bounds)
		flood.Add(&around, p.Start.X, p.Start.Y)
		flood.Run(&around, &pixels, s.Diagonal)
		if pixels.Within(size) {
			yield(p, &pixels)
		}
	})
}
