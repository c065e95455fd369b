package store

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Move is how the pixels of one material have changed in the top rows of a tile.
type Move struct {
	Material Material
	Now      Plane  // all its pixels, afterwards
	Flipped  Plane  // those that it has entered or left
	Columns  uint64 // the union of Flipped's rows
}

// Rearrange applies moves to the first rows of a tile. Each has another material and
// flips some pixel. It may enter only air and pixels that another of them leaves, and
// what is left and not entered becomes air.
//
// It is [Store.SetRows] for a caller that knows what was there, in far fewer passes.
// It adds the area to the edit's Summary, and perhaps not the counts.
func (s *Store) Rearrange(place image.Point, rows int, moves []Move) {
	t := s.inPlanes(place)
	switch {
	case !t.hasPlanesFor(moves):
		losses := s.losses
		s.losses = nil
		for i := range moves {
			s.SetRows(place, 0, moves[i].Now[:rows], moves[i].Material)
		}
		s.losses = losses
		return
	case t == nil:
		t = s.blankTile(moves[0].Material)
		s.tiles.Set(place, t, s.epoch)
	case t.epoch != s.epoch:
		t = s.copyTile(place, t)
	}
	// One row is counted before and after, and a whole tile just after.
	if rows == 1 {
		t.count -= int32(bits.OnesCount64(t.solid[0]))
	}
	for i := range moves {
		m := &moves[i]
		s.unheld.Hide(m.Material)
		top, bottom := grid.Trim(m.Flipped[:rows])
		now, flipped := m.Now[top:bottom], m.Flipped[top:bottom]
		// A pixel that changes hands flips twice, and so stays solid.
		grid.Xor(t.solid[top:bottom], t.solid[top:bottom], flipped)
		s.onlyGas = s.Gas.Sees(m.Material)
		s.noteRows(place, top, bottom-top, m.Columns)
		s.onlyGas = false
		if t.mix != nil || t.material != m.Material {
			s.ownMix(t).writePlanes(top, now, m.Material)
		}
		if s.hashing {
			s.hashMove(m.Material, now, flipped, place.X<<TileShift, place.Y<<TileShift+top)
		}
	}
	if rows == 1 {
		t.count += int32(bits.OnesCount64(t.solid[0]))
	} else {
		t.count = int32(grid.Count(t.solid[:]))
	}
	for i := range moves {
		if rows == TileSize && t.ownsMix && grid.Blank(moves[i].Now[:]) {
			t.forget(moves[i].Material)
		}
	}
	if t.count == 0 {
		s.discard(place, nil)
	} else if t.count == TileArea && t.mix == nil {
		s.discard(place, uniformTile(t.material))
	}
}

// inPlanes returns the tile at a place, once it has been turned from bytes to planes if they can hold it.
func (s *Store) inPlanes(place image.Point) *Tile {
	t := s.TileAt(place)
	if t != nil && t.solid == nil && len(t.mix.materials) < maxMovingPlanes {
		t = t.mix.cells.packInto(maxMovingPlanes, s.epoch)
		s.tiles.Set(place, t, s.epoch)
	}
	return t
}

// forget drops the plane of a material that has left a tile which owns its mix, unless it is one of the last two.
// Otherwise all that ever passed through a tile would add to the cost of reading it.
func (t *Tile) forget(m Material) {
	x, last := t.mix, len(t.mix.materials)-1
	i := slices.Index(x.materials, m)
	if last < 2 {
		return
	}
	if x.materials[i] = x.materials[last]; i > 0 {
		x.planes[i-1] = x.planes[last-1]
	}
	x.materials, x.planes, t.material = x.materials[:last], x.planes[:last-1], x.materials[0]
}

// hasPlanesFor reports whether t has bit planes, and room for those of the moves.
func (t *Tile) hasPlanesFor(moves []Move) bool {
	switch {
	case t == nil || t.mix == nil:
		return len(moves) < maxMovingPlanes
	case t.solid == nil:
		return false
	}
	needed := len(t.mix.materials)
	for i := range moves {
		if !slices.Contains(t.mix.materials, moves[i].Material) {
			needed++
		}
	}
	return needed <= maxMovingPlanes
}

// hashMove adjusts the hash for rows of a move, whose top left is (x, y).
func (s *Store) hashMove(m Material, now, flipped []uint64, x, y int) {
	s.sum += hashFlips(m, now, flipped, x, y)

	// Hashing a move costs more than making it. Once that has come to as much as hashing
	// the whole map would, and nobody has asked, it is cheaper to stop and start afresh.
	s.unreadRows += len(flipped)
	if s.unreadRows > 2*TileCount(s.Width)*TileCount(s.Height)*TileSize {
		s.hashing = false
	}
}
