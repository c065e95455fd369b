package terrain

import (
	"cmp"
	"fmt"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const defaultCrumbSize = 18

func crumbSize(size int) int { return min(cmp.Or(size, defaultCrumbSize), store.MaxNumber) }

// Crumbs returns the map's crumbs, in the order of [Map.Pieces]: the pieces of
// destructible ground with no two pixels more than size apart. Rock does not
// hold a crumb. Size 0 means 18, and a negative size finds none.
func (m *Map) Crumbs(size int) []bitmap.Piece {
	var crumbs []bitmap.Piece
	cut.EachCrumb(m.state(), crumbSize(size), func(p grid.Piece, _ *grid.Grid) { crumbs = append(crumbs, bitmap.Piece(p)) })
	return crumbs
}

// RemoveCrumbs removes what [Map.Crumbs] finds. A negative size is an error.
func (m *Map) RemoveCrumbs(size int) (change Change, err error) {
	if size < 0 {
		return change, fmt.Errorf("terrain: crumb size %d is negative", size)
	}
	change.summarize(m.editor().RemoveCrumbs(crumbSize(size), change.counts()))
	return change, nil
}
