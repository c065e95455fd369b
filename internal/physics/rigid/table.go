package rigid

import "slices"

const (
	chunkShift = 5
	chunkSize  = 1 << chunkShift
)

type chunk [chunkSize]Body

// A table holds the bodies by slot, in chunks that are copied on write, so that
// snapshots share the bodies that sleep.
type table struct {
	entries []tableEntry
}

type tableEntry struct {
	chunk *chunk
	owned bool   // no snapshot shares the chunk
	hash  uint64 // of the chunk, or 0 if it has changed since that was worked out
}

func (t *table) slots() int32 { return int32(len(t.entries)) << chunkShift }

// at returns a body to read.
func (t *table) at(slot int32) *Body { return &t.entries[slot>>chunkShift].chunk[slot%chunkSize] }

// edit returns a body to change, until the next share.
func (t *table) edit(slot int32) *Body {
	e := &t.entries[slot>>chunkShift]
	if !e.owned {
		copied := *e.chunk
		e.chunk, e.owned = &copied, true
	}
	e.hash = 0
	return &e.chunk[slot%chunkSize]
}

func (t *table) grow() { t.entries = append(t.entries, tableEntry{chunk: new(chunk), owned: true}) }

// share returns a copy of t that stays as it is.
func (t *table) share() table {
	for i := range t.entries {
		t.entries[i].owned = false
	}
	return table{slices.Clone(t.entries)}
}
