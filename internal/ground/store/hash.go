package store

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// The hash is a sum over the solid pixels, as in Zobrist hashing, so a write adds
// the terms of the pixels that come and subtracts those of the pixels that go.
// docs/save-format.md defines it, and it may never change.

// Hash returns the hash of the map's physics. The first call visits every tile,
// and from then on writes keep the hash current, unless much loose matter moves before
// the next call. It counts as a write.
func (s *Store) Hash() uint64 {
	if !s.hashing {
		s.sum, s.hashing = s.sumAll(), true
	}
	s.unreadRows = 0
	return s.finishHash(s.sum)
}

// PeekHash is [Store.Hash] for a reader. If the hash is not being kept, each call visits every tile.
func (s *Store) PeekHash() uint64 {
	if !s.hashing {
		return s.finishHash(s.sumAll())
	}
	return s.finishHash(s.sum)
}

// HashRect returns the summed hashes of the pixels in r.
func (s *State) HashRect(r image.Rectangle) (sum uint64) {
	for place, part := range TilesOver(r.Intersect(s.Bounds())) {
		sum += s.TileAt(place).hash(part)
	}
	return sum
}

// HashDense is [State.HashRect] as if gas were air.
func (s *State) HashDense(r image.Rectangle) uint64 {
	if len(s.Gases) == 0 {
		return s.HashRect(r)
	}
	return s.HashWithout(r, &s.Gas)
}

// HashWithout is [State.HashRect] for a map in which what a filter sees is air.
func (s *State) HashWithout(r image.Rectangle, f *Filter) uint64 {
	sum := s.HashRect(r)
	var buffer, inside Plane
	for place, part := range TilesOver(r.Intersect(s.Bounds())) {
		t, corner := s.TileAt(place), Corner(place)
		top, bottom := RowsOf(part)
		columns := grid.Span(part.Min.X-corner.X, part.Max.X-corner.X)
		for m := range t.Materials() {
			if !f.Sees(m) {
				continue
			}
			for i, w := range t.MaterialRows(m, top, bottom, &buffer)[top:bottom] {
				inside[i] = w & columns
			}
			sum -= hashRows(m, inside[:bottom-top], corner.X, part.Min.Y)
		}
	}
	return sum
}

func (r *Rules) finishHash(sum uint64) uint64 { return Scramble(r.rulesHash + sum) }

func (s *State) sumAll() (sum uint64) {
	for place := range s.Occupied() {
		sum += s.TileAt(place).hash(TileBounds(place))
	}
	return sum
}

func (r *Rules) hashRules() (h uint64) {
	add := func(v int) { h = Scramble(h + uint64(v) + 0x9e3779b97f4a7c15) }
	add(r.Width)
	add(r.Height)
	add(r.Neighbours())
	for _, m := range r.Materials {
		add(int(m))
		if s := r.Substances[m]; s.Indestructible {
			add(0)
		} else {
			add(s.Hardness + 1)
		}
	}
	if r.HasLoose() {
		for _, m := range r.Materials {
			add(int(r.Substances[m].Phase))
		}
		add(r.Open.Bits())
	}
	return h
}

// Scramble is the output function of SplitMix64.
func Scramble(v uint64) uint64 { return finishScramble(v ^ v>>30) }

func finishScramble(v uint64) uint64 {
	v *= 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}

// hashRun returns the summed hashes of the pixels of row y from x0 up to x1. A
// pixel's hash is the difference between a value at its right side and one at
// its left, so the sum telescopes: all but the two ends cancel.
func hashRun(m Material, y, x0, x1 int) uint64 {
	key := uint64(m)<<56 | uint64(y)<<28
	return Scramble(key|uint64(x1)) - Scramble(key|uint64(x0))
}

// hashRows sums the hashes of the set pixels of rows, whose top left is (x, y).
func hashRows(m Material, rows []uint64, x, y int) (sum uint64) {
	key := uint64(m)<<56 | uint64(y)<<28
	for _, w := range rows {
		// This is hashRun with Scramble's first shift made once a row, as that drops x.
		row := key ^ key>>30
		for from, to := range grid.Runs(w) {
			sum += finishScramble(row^uint64(x+to)) - finishScramble(row^uint64(x+from))
		}
		key += 1 << 28
	}
	return sum
}

// hashFlipsPortable returns the hashes of the flipped pixels that are set in now, less those of the
// other flipped ones. The rows' top left is (x, y), and x is the left of a tile.
func hashFlipsPortable(m Material, now, flipped []uint64, x, y int) uint64 {
	var entered, left Plane
	for i, w := range flipped {
		entered[i], left[i] = w&now[i], w&^now[i]
	}
	return hashRows(m, entered[:len(flipped)], x, y) - hashRows(m, left[:len(flipped)], x, y)
}

// hash sums the hashes of the solid pixels in a part of t, given in map coordinates.
func (t *Tile) hash(part image.Rectangle) (sum uint64) {
	if t == nil {
		return 0
	}
	left := part.Min.X &^ TileMask
	inside := grid.Span(part.Min.X-left, part.Max.X-left)
	firstInside := inside & -inside // the lowest set bit
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for edges := (t.Edges(y&TileMask) & inside) | firstInside; edges != 0; {
			from := left + bits.TrailingZeros64(edges)
			edges &= edges - 1
			if m := t.At(from, y); m != Air {
				sum += hashRun(m, y, from, min(left+bits.TrailingZeros64(edges), part.Max.X))
			}
		}
	}
	return sum
}
