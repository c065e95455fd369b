package store

// Freeze returns the current pixels, without paint, to read while the map goes on. Unlike
// [Store.Snapshot] it does not start the keeping of the hash. It counts as a write.
func (s *Store) Freeze() *State {
	s.epoch++
	return &State{Rules: s.Rules, tiles: share(&s.tiles)}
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

// Fork returns a table with t's tiles, to be written in an epoch later than any of t's.
func (t *Table[T]) Fork() Table[T] { return share(t) }
