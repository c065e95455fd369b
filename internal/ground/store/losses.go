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

// Losses is a Loss for each tile that has had one. Pixels may have become static again since.
// The zero value is none.
type Losses struct {
	list  []Loss
	index map[image.Point]int
}

// Reset makes l a copy of some losses.
func (l *Losses) Reset(from []Loss) {
	const keptTiles = 64
	if cap(l.list) > max(keptTiles, 4*len(l.list)) {
		l.list, l.index = nil, nil
	}
	l.list = l.list[:0]
	clear(l.index)
	for i := range from {
		*l.at(from[i].Place) = from[i]
	}
}

// List returns the losses, in no set order. They must not be written.
func (l *Losses) List() []Loss { return l.list }

// Add notes some pixels of a tile, which were all anchors or none.
func (l *Losses) Add(place image.Point, pixels *Sparse, rock bool) {
	loss := l.at(place)
	for y := range grid.Bits(pixels.Rows) {
		if loss.Pixels[y] |= pixels.Words[y]; rock {
			loss.Rock[y] |= pixels.Words[y]
		}
	}
}

// TrackLosses makes the store note each static pixel that any write but [Store.Rearrange] and
// [Store.Convert] takes, so that what that cuts loose can be found later.
// It starts from the given losses, which it copies.
func (s *Store) TrackLosses(from []Loss) {
	if s.losses == nil {
		s.losses = new(Losses)
	}
	s.losses.Reset(from)
}

// AddLosses adds to those that are being tracked.
func (s *Store) AddLosses(list []Loss) {
	for i := range list {
		loss := s.losses.at(list[i].Place)
		grid.Or(loss.Pixels[:], loss.Pixels[:], list[i].Pixels[:])
		grid.Or(loss.Rock[:], loss.Rock[:], list[i].Rock[:])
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

func (l *Losses) at(place image.Point) *Loss {
	i, found := l.index[place]
	if !found {
		if l.index == nil {
			l.index = map[image.Point]int{}
		}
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
