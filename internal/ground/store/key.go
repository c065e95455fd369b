package store

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Key is the place of a tile in the map, packed so that keys sort in reading order.
type Key uint32

// KeyOf returns the key of a place.
func KeyOf(place image.Point) Key { return Key(place.Y<<16 | place.X) }

// Place is the inverse of [KeyOf].
func (k Key) Place() image.Point { return image.Pt(int(k&0xffff), int(k>>16)) }

// A TileSet is some places in a map, as a bit for each in the rows that have had any. The zero value is empty.
type TileSet struct {
	rows [][]uint64
	used []int // the rows that have one now
}

// Add adds a place.
func (s *TileSet) Add(place image.Point) { s.addRun(place.Y, place.X, place.X+1) }

// AddRect adds the tiles that r meets. It is inside the map.
func (s *TileSet) AddRect(r image.Rectangle) {
	if r.Empty() {
		return
	}
	for ty := r.Min.Y >> TileShift; ty < TileCount(r.Max.Y); ty++ {
		s.addRun(ty, r.Min.X>>TileShift, TileCount(r.Max.X))
	}
}

func (s *TileSet) addRun(ty, from, to int) {
	for len(s.rows) <= ty {
		s.rows = append(s.rows, nil)
	}
	row := s.rows[ty]
	if len(row) == 0 {
		s.used = append(s.used, ty)
	}
	for 64*len(row) < to {
		row = append(row, 0)
	}
	for i := from >> 6; 64*i < to; i++ {
		row[i] |= grid.Span(from-64*i, to-64*i)
	}
	s.rows[ty] = row
}

// Drain empties the set, and appends its places in reading order.
func (s *TileSet) Drain(dst []Key) []Key {
	slices.Sort(s.used)
	for _, ty := range s.used {
		for i, w := range s.rows[ty] {
			for bit := range grid.Bits(w) {
				dst = append(dst, KeyOf(image.Pt(64*i+bit, ty)))
			}
		}
		s.rows[ty] = s.rows[ty][:0]
	}
	s.used = s.used[:0]
	return dst
}
