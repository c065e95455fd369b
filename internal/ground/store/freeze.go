package store

// Freeze returns the current pixels, without paint, to read while the map goes on. Unlike
// [Store.Snapshot] it does not start the keeping of the hash. It counts as a write.
func (s *Store) Freeze() *State {
	s.epoch++
	return &State{Rules: s.Rules, tiles: Share(&s.tiles)}
}

// HashOf returns the hash that the map has with the pixels of another state. The cost follows
// the edits between the two. It counts as a write.
func (s *Store) HashOf(o *State) uint64 {
	s.Hash()
	sum := s.sum
	for place := range s.Unshared(o) {
		sum += o.TileAt(place).hash(TileBounds(place)) - s.TileAt(place).hash(TileBounds(place))
	}
	return s.finishHash(sum)
}
