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
	// hashes are those of the slots, or 0 until they are known. Tables that share the chunk may fill in the
	// same values at once, so they are used atomically, for which they must come first on 32 bits.
	hashes [chunkSize]uint64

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
		for k := range copied.hashes {
			copied.hashes[k] = atomic.LoadUint64(&e.chunk.hashes[k])
		}
		e.chunk, e.owned = copied, true
	}
	e.hash, e.chunk.hashes[slot&(chunkSize-1)] = 0, 0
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

// Become returns to a copy from Share.
func (t *Table[T]) Become(from *Table[T]) {
	for i, e := range from.entries[:min(len(t.entries), len(from.entries))] {
		if t.entries[i].chunk != e.chunk { // otherwise it keeps a hash that was worked out since
			t.entries[i] = e
		}
	}
	if len(t.entries) < len(from.entries) {
		t.entries = append(t.entries, from.entries[len(t.entries):]...)
	}
	clear(t.entries[len(from.entries):])
	t.entries = t.entries[:len(from.entries)]
}

// Restore is Become, and tells changed of each slot that differs, with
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

// Hash returns a hash of the slots' hashes. It asks only for those that have been edited since the last call.
func (t *Table[T]) Hash(of func(*T) uint64) (hash uint64) {
	for i := range t.entries {
		e := &t.entries[i]
		if e.hash == 0 {
			e.hash = e.chunk.hash(of)
		}
		hash = mix.In(hash, e.hash)
	}
	return hash
}

func (c *chunk[T]) hash(of func(*T) uint64) (hash uint64) {
	for k := range c.slots {
		own := atomic.LoadUint64(&c.hashes[k])
		if own == 0 {
			own = of(&c.slots[k])
			atomic.StoreUint64(&c.hashes[k], own)
		}
		hash = mix.In(hash, own)
	}
	return hash | 1
}
