package table

import (
	"iter"
	"slices"
)

// This file has what only reads copies from [Table.Share], on any goroutine.

// Clone returns a table to edit that starts as a copy from Share.
func (t *Table[T]) Clone() Table[T] { return Table[T]{slices.Clone(t.entries)} }

// Get is [Table.At] for any slot that is not negative. One beyond the end holds the zero T.
func (t *Table[T]) Get(slot int32) *T {
	if slot >= t.Slots() {
		return new(T)
	}
	return t.At(slot)
}

// Differing yields, in order, the slots in which two tables differ. It looks only in the chunks that they do not share.
func (t *Table[T]) Differing(o *Table[T]) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range max(len(t.entries), len(o.entries)) {
			if i < min(len(t.entries), len(o.entries)) && t.entries[i].chunk == o.entries[i].chunk {
				continue
			}
			for slot := int32(i) << chunkShift; slot < int32(i+1)<<chunkShift; slot++ {
				if *t.Get(slot) != *o.Get(slot) && !yield(slot) {
					return
				}
			}
		}
	}
}

// A Sum adds up a hash and a size of each slot.
type Sum struct {
	Hash uint64
	Size int64
}

// Sum returns that of all the slots. A shared chunk keeps its own for all the tables that
// hold it, so every call on a kind of table must give the same function.
func (t *Table[T]) Sum(of func(slot int32, v *T) Sum) (total Sum) {
	for i, e := range t.entries {
		sum := e.chunk.sum.Load()
		if sum == nil {
			sum = new(Sum)
			for k := range e.chunk.slots {
				own := of(int32(i<<chunkShift+k), &e.chunk.slots[k])
				sum.Hash, sum.Size = sum.Hash+own.Hash, sum.Size+own.Size
			}
			if !e.owned {
				e.chunk.sum.Store(sum)
			}
		}
		total.Hash, total.Size = total.Hash+sum.Hash, total.Size+sum.Size
	}
	return total
}
