package terrain

import (
	"cmp"
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
)

const defaultCrumbSize = 18

// Crumbs returns the map's crumbs, in the order of [Map.Pieces]: the pieces of
// destructible ground with no two pixels more than size apart. Rock does not
// hold a crumb. Size 0 means 18, and a negative size finds none.
func (m *Map) Crumbs(size int) []bitmap.Piece {
	var crumbs []bitmap.Piece
	m.eachCrumb(size, func(p grid.Piece, _ *grid.Grid) { crumbs = append(crumbs, bitmap.Piece(p)) })
	return crumbs
}

// RemoveCrumbs removes what [Map.Crumbs] finds. A negative size is an error.
func (m *Map) RemoveCrumbs(size int) (change Change, err error) {
	if size < 0 {
		return change, fmt.Errorf("terrain: crumb size %d is negative", size)
	}
	var all *grid.Grid
	m.eachCrumb(size, func(_ grid.Piece, pixels *grid.Grid) {
		if all == nil {
			all = grid.New(m.clipWindow(m.bounds()))
		}
		all.Or(pixels, image.Point{})
	})
	if all != nil {
		m.erase(all, all.Rect(), &change)
	}
	m.commit(&change, all)
	return change, nil
}

// eachCrumb yields each crumb with its pixels, which last until the next.
func (m *Map) eachCrumb(size int, yield func(grid.Piece, *grid.Grid)) {
	size = min(cmp.Or(size, defaultCrumbSize), maxNumber)
	var around, pixels grid.Grid
	var flood grid.Flood
	var buffers [2]plane
	m.label(&m.destructible, func(p grid.Piece) {
		if max(p.Bounds.Dx(), p.Bounds.Dy())-1 > size {
			return
		}
		around.Reshape(p.Bounds)
		m.read(&around, &m.destructible, &buffers)
		pixels.Reset(p.Bounds)
		flood.Add(&around, p.Start.X, p.Start.Y)
		flood.Run(&around, &pixels, m.diagonal())
		if pixels.Within(size) {
			yield(p, &pixels)
		}
	})
}
