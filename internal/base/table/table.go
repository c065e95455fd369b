// Package table holds the things of a space by slot, in chunks that are copied on write.
// So a snapshot, a restore and a hash cost by what has changed, and not by what is at rest.
package table

import (
	"cmp"
	"sync/atomic"

	"github.com/crater2d/crater/internal/base/mix"
)

const (
	chunkShift = 5
	chunkSize  = 1 << chunkShift
)

// A Table is a growing array. The zero value is empty, and a new slot holds the zero T.
type Table[T comparable] struct {
	entries []entry[T]
}

type entry[T comparable] struct {
	chunk *chunk[T]
	owned bool   // no snapshot shares the chunk
	hash  uint64 // of the chunk, or 0 if it has changed since that was worked out
}

type chunk[T comparable] struct {
	slots [chunkSize]T
	sum   atomic.Pointer[Sum] // or nil. Only a shared chunk, which never changes, has one.
}

// Slots returns the table's length.
func (t *Table[T]) Slots() int32 { return int32(len(t.entries)) << chunkShift }

// At returns a slot to read.
func (t *Table[T]) At(slot int32) *T {
	return &t.entries[slot>>chunkShift].chunk.slots[slot&(chunkSize-1)]
}

// Edit returns a slot to change, until the next Share, Restore or Hash. The table grows to hold it.
func (t *Table[T]) Edit(slot int32) *T {
	for slot >= t.Slots() {
		t.entries = append(t.entries, entry[T]{chunk: new(chunk[T]), owned: true})
	}
	e := &t.entries[slot>>chunkShift]
	if !e.owned {
		copied := new(chunk[T])
		copied.slots = e.chunk.slots
		e.chunk, e.owned = copied, true
	}
	e.hash = 0
	return &e.chunk.slots[slot&(chunkSize-1)]
}

// Share returns a copy of t that stays as it is.
func (t *Table[T]) Share() Table[T] {
	t.Freeze()
	return t.Clone()
}

// Freeze makes t itself what Share returns. It must not be edited afterwards.
func (t *Table[T]) Freeze() {
	for i := range t.entries {
		t.entries[i].owned = false
	}
}

// Restore returns to a copy from Share. It tells changed of each slot that differs, with
// what the slot held and now holds. A slot beyond either's end counts as the zero T.
func (t *Table[T]) Restore(from *Table[T], changed func(slot int32, old, now *T)) {
	var none *chunk[T]
	for i := range max(len(t.entries), len(from.entries)) {
		if i == len(t.entries) {
			t.entries = append(t.entries, entry[T]{})
		}
		old, now := t.entries[i].chunk, entry[T]{}
		if i < len(from.entries) {
			now = from.entries[i]
		}
		if old == now.chunk {
			continue // which keeps a hash that was worked out since
		}
		if none == nil && (old == nil || now.chunk == nil) {
			none = new(chunk[T])
		}
		old, now.chunk = cmp.Or(old, none), cmp.Or(now.chunk, none)
		t.entries[i] = now
		for k := range old.slots {
			if old.slots[k] != now.chunk.slots[k] {
				changed(int32(i<<chunkShift+k), &old.slots[k], &now.chunk.slots[k])
			}
		}
	}
	clear(t.entries[len(from.entries):])
	t.entries = t.entries[:len(from.entries)]
}

// Hash returns a hash of the slots' hashes. It asks only for those in the chunks that have changed since the last call.
func (t *Table[T]) Hash(of func(*T) uint64) (hash uint64) {
	for i := range t.entries {
		e := &t.entries[i]
		if e.hash == 0 {
			for k := range e.chunk.slots {
				e.hash = mix.In(e.hash, of(&e.chunk.slots[k]))
			}
			e.hash |= 1
		}
		hash = mix.In(hash, e.hash)
	}
	return hash
}
