package rigid

import "slices"

// Snapshot returns a copy of the state that never changes.
func (w *World) Snapshot() *State {
	return &State{
		bodies: w.bodies.share(), count: w.count, awake: slices.Clone(w.awake), contacts: slices.Clone(w.contacts),
		manifolds: manifolds{slices.Clone(w.manifolds.list), slices.Clone(w.manifolds.points)},
	}
}

// Restore returns to a snapshot.
func (w *World) Restore(s *State) {
	before := append(w.replaced[:0], w.bodies.entries...)
	w.bodies.entries = append(w.bodies.entries[:0], s.bodies.entries...)
	w.count, w.firstFree = s.count, 0
	w.awake, w.contacts = append(w.awake[:0], s.awake...), append(w.contacts[:0], s.contacts...)
	w.manifolds.list = append(w.manifolds.list[:0], s.manifolds.list...)
	w.manifolds.points = append(w.manifolds.points[:0], s.manifolds.points...)

	chunkOf := func(entries []tableEntry, i int) *chunk {
		if i < len(entries) {
			return entries[i].chunk
		}
		return &freeChunk
	}
	for i := range max(len(before), len(w.bodies.entries)) {
		old, now := chunkOf(before, i), chunkOf(w.bodies.entries, i)
		if old == now {
			w.bodies.entries[i].hash = before[i].hash // it may have been hashed since the snapshot
			continue
		}
		for j := range chunkSize {
			if old[j] != now[j] {
				w.reindex(int32(i*chunkSize + j))
			}
		}
	}
	clear(before)
	w.replaced = before
}

// freeChunk stands for the slots beyond a table's end. Nothing writes to it.
var freeChunk chunk
