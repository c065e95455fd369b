package store

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// Sparse is some pixels of a tile. Work on it follows the rows that have any, and the other words are stale.
type Sparse struct {
	Rows  uint64
	Words Plane
}

// Set gives pixels, which may be none, to a row that has none yet.
func (p *Sparse) Set(y int, pixels uint64) {
	y &= TileMask
	p.Words[y], p.Rows = pixels, p.Rows|(pixels|-pixels)>>63<<y
}

// Row returns the pixels of any row.
func (p *Sparse) Row(y int) uint64 { return p.Words[y] & -(p.Rows >> y & 1) }

// Add adds pixels to any row.
func (p *Sparse) Add(y int, pixels uint64) { p.Set(y, p.Row(y)|pixels) }

// Pixels yields the x and the y of each, in reading order.
func (p *Sparse) Pixels() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := range grid.Bits(p.Rows) {
			for x := range grid.Bits(p.Words[y]) {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// Plane clears the stale words, and returns the pixels.
func (p *Sparse) Plane() *Plane {
	for y := range grid.Bits(^p.Rows) {
		p.Words[y] = 0
	}
	return &p.Words
}

// Convert makes some pixels of a tile, which are all of one material, another. Either may be Air. It
// returns their number. Like [Store.Rearrange], it tracks no losses, and may leave the Summary's counts alone.
func (s *Store) Convert(place image.Point, from, into Material, pixels *Sparse) (count int) {
	t := s.ownPlanes(place, into)
	if t == nil {
		rows, losses := pixels.Plane()[:], s.losses
		if s.losses = nil; into == Air {
			s.Erase(place, 0, rows, nil)
		} else {
			s.Write(place, 0, rows, into, nil)
		}
		s.losses = losses
		return grid.Count(rows)
	}
	s.unheld.Hide(into)
	var columns uint64
	for y := range grid.Bits(pixels.Rows) {
		count, columns = count+bits.OnesCount64(pixels.Words[y]), columns|pixels.Words[y]
	}
	switch {
	case into == Air:
		pixels.flipIn(t.solid)
		t.count -= int32(count)
	case from == Air:
		pixels.flipIn(t.solid)
		t.count += int32(count)
	}
	if into != Air && t.mix != nil {
		t.mix.assign(pixels, from, into)
	}
	top := bits.TrailingZeros64(pixels.Rows)
	s.onlyGas = s.Gas.Sees(from) && s.Gas.Sees(into)
	s.noteRows(place, top, bits.Len64(pixels.Rows)-top, columns)
	if s.onlyGas = false; s.hashing {
		s.sum += pixels.hash(into, place) - pixels.hash(from, place)
	}
	if t.count == 0 {
		s.discard(place, nil)
	} else if from != Air && t.ownsMix && t.hasLost(from) {
		t.forget(from)
	}
	return count
}

// ownPlanes returns the tile at a place, ready to be written with a material, or nil if it has no planes for that.
func (s *Store) ownPlanes(place image.Point, m Material) *Tile {
	t := s.inPlanes(place)
	if t == nil || t.solid == nil || t.mix != nil && len(t.mix.materials) >= maxMovingPlanes {
		return nil
	}
	if t.epoch != s.epoch {
		t = s.copyTile(place, t)
	}
	if m != Air && (t.mix != nil || t.material != m) {
		if x := s.ownMix(t); !slices.Contains(x.materials, m) {
			x.materials, x.planes = append(x.materials, m), append(x.planes, Plane{})
		}
	}
	return t
}

// assign is writePlanes for pixels that were of one material. Air may have any's stale bits.
func (x *mix) assign(pixels *Sparse, from, into Material) {
	for i, m := range x.materials[1:] {
		switch plane := &x.planes[i]; {
		case m == into:
			for y := range grid.Bits(pixels.Rows) {
				plane[y&TileMask] |= pixels.Words[y&TileMask]
			}
		case m == from || from == Air:
			for y := range grid.Bits(pixels.Rows) {
				plane[y&TileMask] &^= pixels.Words[y&TileMask]
			}
		}
	}
}

// hasLost reports whether a material with a plane of its own has no pixel left.
func (t *Tile) hasLost(m Material) bool {
	i := slices.Index(t.mix.materials, m)
	return i > 0 && !grid.Meets(t.solid[:], t.mix.planes[i-1][:], t.mix.planes[i-1][:], 0)
}

func (p *Sparse) flipIn(plane *Plane) {
	for y := range grid.Bits(p.Rows) {
		plane[y&TileMask] ^= p.Words[y&TileMask]
	}
}

func (p *Sparse) hash(m Material, place image.Point) (sum uint64) {
	if m == Air {
		return 0
	}
	for y := range grid.Bits(p.Rows) {
		sum += hashRows(m, p.Words[y:y+1], place.X<<TileShift, place.Y<<TileShift+y)
	}
	return sum
}
