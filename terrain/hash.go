package terrain

import "image"

// Hash returns a hash of the map's physics: its size, its connectivity, each
// material's number, hardness and indestructibility, and its pixels. Equal maps
// have equal hashes whatever their history, on every platform and in every
// release; docs/save-format.md defines it. It detects accidents, not cheats.
//
// The first call visits the whole map. From then on edits keep the hash
// current, and a call is free. It counts as an edit between goroutines.
func (m *Map) Hash() uint64 { return m.store().Hash() }

// HashRect returns a hash of just the pixels in r, as stable as [Map.Hash].
// When two machines' maps differ, they can find where by exchanging the hashes
// of ever smaller rectangles.
func (m *Map) HashRect(r image.Rectangle) uint64 { return m.store().HashRect(r) }
