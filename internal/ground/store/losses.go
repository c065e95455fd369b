package store

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Loss is the pixels of a tile that were static, and no longer are.
type Loss struct {
	Place        image.Point
	Pixels, Rock Plane // Rock is those of them that were anchors
}

// losses is a Loss for each tile that has had one. Pixels may have become static again since.
type losses struct {
	list  []Loss
	index map[image.Point]int
}

// TrackLosses makes the store note each static pixel that any write takes, so that what
// that cuts loose can be found later. It starts from the given losses, which it copies.
func (s *Store) TrackLosses(from []Loss) {
	if s.losses == nil {
		s.losses = &losses{index: map[image.Point]int{}}
	}
	const keptTiles = 64
	if cap(s.losses.list) > keptTiles {
		s.losses.list, s.losses.index = nil, map[image.Point]int{}
	}
	s.losses.list = s.losses.list[:0]
	clear(s.losses.index)
	for _, loss := range from {
		*s.losses.at(loss.Place) = loss
	}
}

// AppendLosses appends, in reading order, those that have been tracked. It only reads the store.
func (s *Store) AppendLosses(dst []Loss) []Loss {
	if len(s.losses.list) == 0 {
		return dst
	}
	var buffer Plane
	first := len(dst)
	for i := range s.losses.list {
		dst = append(dst, s.losses.list[i])
		loss := &dst[len(dst)-1]
		static := s.TileAt(loss.Place).Rows(&s.Static, 0, TileSize, &buffer)
		grid.AndNot(loss.Pixels[:], loss.Pixels[:], static[:])
		grid.AndNot(loss.Rock[:], loss.Rock[:], static[:])
		if loss.Pixels == ClearPlane {
			dst = dst[:len(dst)-1]
		}
	}
	slices.SortFunc(dst[first:], func(a, b Loss) int { return CompareReading(a.Place, b.Place) })
	return dst
}

func (l *losses) at(place image.Point) *Loss {
	i, found := l.index[place]
	if !found {
		i, l.index[place], l.list = len(l.list), len(l.list), append(l.list, Loss{Place: place})
	}
	return &l.list[i]
}

// noteLoss records that a write is about to take the set pixels of rows from t, the tile at a place.
func (s *Store) noteLoss(t *Tile, place image.Point, top int, rows []uint64) {
	var staticBuffer, rockBuffer Plane
	static := t.Rows(&s.Static, top, top+len(rows), &staticBuffer)[top:]
	if !grid.Meets(rows, static, static, 0) {
		return
	}
	loss, rock := s.losses.at(place), t.Rows(&s.Anchoring, top, top+len(rows), &rockBuffer)[top:]
	for i, w := range rows {
		w &= static[i]
		loss.Pixels[top+i] |= w
		loss.Rock[top+i] = loss.Rock[top+i]&^w | rock[i]&w
	}
}
