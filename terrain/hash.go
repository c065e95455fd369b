package terrain

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/grid"
)

// Hash returns a hash of the map's physics: its size, its connectivity, each
// material's number, hardness and indestructibility, and its pixels. Equal maps
// have equal hashes whatever their history, on every platform and in every
// release; docs/save-format.md defines it. It detects accidents, not cheats.
//
// The first call visits the whole map. From then on edits keep the hash
// current, and a call is free. It counts as an edit between goroutines.
func (m *Map) Hash() uint64 {
	if !m.hashing {
		m.sum, m.hashing = m.sumAll(), true
	}
	return m.totalHash()
}

// HashRect returns a hash of just the pixels in r, as stable as [Map.Hash].
// When two machines' maps differ, they can find where by exchanging the hashes
// of ever smaller rectangles.
func (m *Map) HashRect(r image.Rectangle) uint64 {
	var sum uint64
	for place, part := range tilesOver(r.Intersect(m.bounds())) {
		sum += m.tiles.at(place.X, place.Y).hash(part)
	}
	return sum
}

func (s *state) totalHash() uint64 { return scramble(s.rulesHash + s.sum) }

func (s *state) sumAll() (sum uint64) {
	for place := range s.tiles.occupied() {
		sum += s.tiles.at(place.X, place.Y).hash(tileBounds(place))
	}
	return sum
}

func (r *rules) hashRules() (h uint64) {
	add := func(v int) { h = scramble(h + uint64(v) + 0x9e3779b97f4a7c15) }
	add(r.width)
	add(r.height)
	add(r.neighbours())
	for _, m := range r.materials {
		add(int(m))
		if s := r.substances[m]; s.Indestructible {
			add(0)
		} else {
			add(s.Hardness + 1)
		}
	}
	return h
}

// neighbours returns the connectivity as files and the hash give it.
func (r *rules) neighbours() int {
	if r.diagonal() {
		return 8
	}
	return 4
}

// scramble is the output function of SplitMix64.
func scramble(v uint64) uint64 {
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}

// hashRun returns the summed hashes of the pixels of row y from x0 up to x1. A
// pixel's hash is the difference between a value at its right side and one at
// its left, so all but the two ends cancel.
func hashRun(m Material, y, x0, x1 int) uint64 {
	key := uint64(m)<<56 | uint64(y)<<28
	return scramble(key|uint64(x1)) - scramble(key|uint64(x0))
}

// hashColumn sums the hashes of a column's pixels, whose top left is (x, y).
func hashColumn(m Material, column []uint64, x, y int) (sum uint64) {
	for i, w := range column {
		for from, to := range grid.Runs(w) {
			sum += hashRun(m, y+i, x+from, x+to)
		}
	}
	return sum
}

// hash sums the hashes of the solid pixels in a part of t, given in map coordinates.
func (t *tile) hash(part image.Rectangle) (sum uint64) {
	if t == nil {
		return 0
	}
	left := part.Min.X &^ tileMask
	inside := grid.Span(part.Min.X-left, part.Max.X-left)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for edges := t.edges(y&tileMask)&inside | inside&-inside; edges != 0; {
			from := left + bits.TrailingZeros64(edges)
			edges &= edges - 1
			if m := t.at(from, y); m != Air {
				sum += hashRun(m, y, from, min(left+bits.TrailingZeros64(edges), part.Max.X))
			}
		}
	}
	return sum
}
