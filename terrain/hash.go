package terrain

import "image"

// Hash returns a hash of the map's physics: its size, its connectivity, each
// material's number, hardness, indestructibility and phase, its open edges, and its pixels.
// Equal maps have equal hashes whatever their history, on every platform and in every
// release; docs/save-format.md defines it. It detects accidents, not cheats.
//
// The first call visits the whole map. From then on edits keep the hash
// current, and a call is free. If [Map.Flow] moves more than the map holds between two
// calls, it stops paying for that, and the next call visits the map again. It counts as an edit between goroutines.
func (m *Map) Hash() uint64 { return m.store().Hash() }

// HashRect returns a hash of just the pixels in r, as stable as [Map.Hash].
// When two machines' maps differ, they can find where by exchanging the hashes
// of ever smaller rectangles.
func (m *Map) HashRect(r image.Rectangle) uint64 { return m.store().HashRect(r) }
