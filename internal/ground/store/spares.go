package store

import "image"

// The most that a store keeps for reuse: about 18 KB of tiles and at most 12 KB of mixes.
const (
	maxSpareTiles = 32
	maxSpareMixes = 4

	// Loose matter empties and fills many tiles in a step, so its maps keep more of both.
	maxLooseSpares = 1024
)

// spares is a free list of tiles that emptied, filled up or were rolled back while they
// were the store's own. With it, pixels that move from tile to tile allocate nothing.
type spares struct {
	tiles []*Tile
	mixes []*mix
}

// discard puts t at a place, and recycles the tile that was there.
func (s *Store) discard(place image.Point, t *Tile) {
	old := s.TileAt(place)
	s.tiles.Set(place, t, s.epoch)
	s.recycle(old)
}

// recycle keeps the storage of a tile that is leaving the map, if nothing shares it.
func (s *Store) recycle(old *Tile) {
	if old == nil || old.epoch != s.epoch || old.solid == nil {
		return
	}
	if s.spare == nil {
		s.spare = new(spares)
	}
	maxTiles, maxMixes := maxSpareTiles, maxSpareMixes
	if s.HasLoose() {
		maxTiles, maxMixes = maxLooseSpares, maxLooseSpares
	}
	if old.ownsMix && len(s.spare.mixes) < maxMixes {
		s.spare.mixes = append(s.spare.mixes, old.mix)
	}
	if len(s.spare.tiles) < maxTiles {
		old.mix, old.ownsMix = nil, false
		s.spare.tiles = append(s.spare.tiles, old)
	}
}

// pop removes and returns the last of a list that is not empty.
func pop[T any](list *[]*T) *T {
	last := len(*list) - 1
	v := (*list)[last]
	(*list)[last] = nil
	*list = (*list)[:last]
	return v
}

// blankTile returns a tile of the store's own, with no pixel yet, for the material m.
func (s *Store) blankTile(m Material) *Tile {
	var t *Tile
	if s.spare != nil && len(s.spare.tiles) > 0 {
		t = pop(&s.spare.tiles)
		*t.solid = Plane{}
	} else {
		t = newTile()
	}
	t.material, t.count, t.epoch = m, 0, s.epoch
	return t
}

// copyTile replaces the shared tile t with a copy that may be written: copy-on-write.
func (s *Store) copyTile(place image.Point, t *Tile) (own *Tile) {
	if t.solid != nil && s.spare != nil && len(s.spare.tiles) > 0 {
		own = pop(&s.spare.tiles)
		own.copyPlanes(t, s.epoch)
	} else {
		own = t.clone(s.epoch)
	}
	s.tiles.Set(place, own, s.epoch)
	return own
}

// ownMix returns a mix that may be written for t, which is the store's own and has a solid plane.
func (s *Store) ownMix(t *Tile) *mix {
	if t.ownsMix {
		return t.mix
	}
	var own *mix
	if s.spare != nil && len(s.spare.mixes) > 0 {
		own = pop(&s.spare.mixes)
	} else {
		own = new(mix)
	}
	own.materials, own.planes = own.materials[:0], own.planes[:0]
	if t.mix == nil {
		own.materials = append(own.materials, t.material)
	} else {
		own.materials, own.planes = append(own.materials, t.mix.materials...), append(own.planes, t.mix.planes...)
	}
	t.mix, t.ownsMix = own, true
	return own
}
