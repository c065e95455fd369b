package store

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Presence tells whether one map has any pixel of some materials, none of them a gas. Unlike
// [Store.MayHold] it is exact, so it may decide a result. Asking again costs by what has changed.
type Presence struct {
	Of Filter

	witness  image.Point // a tile that last had some
	absentAt uint64      // a revision at which there were none, or 0
	changes  []image.Rectangle
	buffer   Plane
}

// In reports whether there are any. The store must have no write under way.
func (p *Presence) In(s *Store) bool {
	if !s.MayHold(&p.Of) || p.absentAt == s.Revision() {
		return false
	}
	since := p.absentAt
	if p.absentAt = 0; p.foundAt(s, p.witness) {
		return true
	}
	if p.changes = s.AppendDenseChanges(p.changes[:0], since); slices.Contains(p.changes, s.Bounds()) {
		p.changes = p.changes[:0]
		for place := range s.Occupied() {
			if p.foundAt(s, place) {
				return true
			}
		}
	}
	for _, r := range p.changes {
		for place := range TilesOver(r) {
			if p.foundAt(s, place) {
				return true
			}
		}
	}
	p.absentAt = s.Revision()
	return false
}

func (p *Presence) foundAt(s *Store, place image.Point) bool {
	pixels := s.TileAt(place).Rows(&p.Of, 0, TileSize, &p.buffer)
	if pixels == &ClearPlane || grid.Blank(pixels[:]) {
		return false
	}
	p.witness = place
	return true
}
