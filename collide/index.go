package collide

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// An ID names a box in an [Index]. Once the box is removed the ID is stale, and
// stays so. The zero ID is always stale.
//
// Results come in the order of their IDs, as < has it. That is the order of
// insertion, except that a new box takes the place of the one last removed. The
// same calls give the same IDs on every platform.
type ID uint64

// An ID is a slot in its upper half, and the slot's version in its lower. Inserting and
// removing each add 1 to the version, so that of a live ID is odd.
func (t *tree) id(slot int32) ID { return ID(slot)<<32 | ID(t.versions[slot]) }

func (id ID) slot() int32     { return int32(id >> 32) }
func (id ID) version() uint32 { return uint32(id) }

const (
	lastVersion = math.MaxUint32
	retired     = 0 // the version after that: the slot is never used again, or its IDs would repeat
)

// An Index holds boxes, each with a value, and finds those that meet. Its answers
// are exactly those of testing every box. The zero value is ready, and needs no
// world bounds or cell size. A box that is not valid is kept, but meets nothing.
//
// Any number of goroutines may query an index while none edits it. Insert, Update,
// SetValue, Remove, Move, CopyFrom, decoding and the calls that list pairs are edits.
// Copy an index with [Index.CopyFrom], never by assignment. It survives JSON and gob whole.
//
// A query's keep function leaves out the boxes for which it returns false; nil
// keeps all. It is called in no set order, and must not edit the index.
type Index[T any] struct {
	_ [0]sync.Mutex // go vet reports a copy
	indexState[T]
}

// indexState is apart from Index so that its encoders can have value receivers. With
// pointer receivers, an index in a struct that is passed by value would encode as {}.
type indexState[T any] struct {
	tree   tree
	values []T     `lossless:"contents"` // by slot; the tag has a crater.Game look at them
	free   []int32 // a stack of the slots to reuse
	count  int
	pairs  pairFinder

	reported, current [][2]ID // the pairs at the last AppendPairChanges, and scratch for the next
}

// Len returns the number of boxes.
func (x *Index[T]) Len() int { return x.count }

// Insert adds a box with its value.
func (x *Index[T]) Insert(b Box, v T) ID {
	var slot int32
	if last := len(x.free) - 1; last >= 0 {
		slot, x.free = x.free[last], x.free[:last]
		x.values[slot] = v
	} else {
		slot, x.values = x.tree.addSlot(), append(x.values, v)
	}
	x.count++
	x.tree.versions[slot]++
	id := x.tree.id(slot)
	x.tree.update(id, b)
	return id
}

// Update moves or resizes a box. It returns false for a stale ID.
func (x *Index[T]) Update(id ID, b Box) bool { return x.tree.update(id, b) }

// SetValue replaces a box's value, and keeps its ID. It returns false for a stale ID.
func (x *Index[T]) SetValue(id ID, v T) bool {
	if !x.tree.has(id) {
		return false
	}
	x.values[id.slot()] = v
	return true
}

// Get returns a box and its value, or false for a stale ID.
func (x *Index[T]) Get(id ID) (b Box, v T, ok bool) {
	if !x.tree.has(id) {
		return b, v, false
	}
	return x.tree.boxes[id.slot()], x.values[id.slot()], true
}

// Remove takes a box out. It returns false for a stale ID.
func (x *Index[T]) Remove(id ID) bool {
	if !x.Update(id, nowhere()) {
		return false
	}
	slot := id.slot()
	clear(x.values[slot : slot+1])
	x.count--
	if x.tree.versions[slot] < lastVersion {
		x.free = append(x.free, slot)
	}
	x.tree.versions[slot]++
	return true
}

// All yields every ID and value, in order. The loop may edit the index; whether it
// then meets a box that it inserted depends on that box's ID.
func (x *Index[T]) All() iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) {
		for slot := 0; slot < len(x.values); slot++ {
			if id := x.tree.id(int32(slot)); x.tree.has(id) && !yield(id, x.values[slot]) {
				return
			}
		}
	}
}

// CopyFrom makes x a copy of src, reusing x's memory. The copy has the same IDs,
// gives out the same ones next and reports the same pair changes, so it serves to
// roll back. Values are copied by assignment.
func (x *Index[T]) CopyFrom(src *Index[T]) {
	if x == src {
		return
	}
	x.tree.copyFrom(&src.tree)
	clear(x.values)
	x.values = append(x.values[:0], src.values...)
	x.free = append(x.free[:0], src.free...)
	x.count = src.count
	x.reported = append(x.reported[:0], src.reported...)
}

// AppendOverlapping appends the boxes that overlap b, in order.
func (x *Index[T]) AppendOverlapping(dst []ID, b Box, keep func(ID, T) bool) []ID {
	start := len(dst)
	x.tree.search(b, func(slot int32) {
		if id := x.tree.id(slot); x.keeps(keep, id) {
			dst = append(dst, id)
		}
	})
	sortIDs(dst[start:])
	return dst
}

// sortIDs is not inlined, or each package that can reach an index would compile the sort again.
//
//go:noinline
func sortIDs(ids []ID) { slices.Sort(ids) }

// AppendContaining appends the boxes that contain p, as [Box.Contains] has it, in
// order.
func (x *Index[T]) AppendContaining(dst []ID, p Vec, keep func(ID, T) bool) []ID {
	// What contains p overlaps the box from p to the next float, and only that.
	return x.AppendOverlapping(dst, Box{p, p.toward(math.Inf(1))}, keep)
}

// An IndexHit is a [Hit] that says which box of an [Index] was hit.
type IndexHit struct {
	Hit
	ID ID
}

// Sweep returns where b, moving by delta, first hits a box. Moved by the fraction,
// it overlaps none. A box that b starts inside comes first. Of boxes hit at the
// same time, a side comes before a corner, so that b does not snag on a seam, and
// then the lower ID. If b is itself in the index, have keep leave it out.
func (x *Index[T]) Sweep(b Box, delta Vec, keep func(ID, T) bool) (hit IndexHit, ok bool) {
	if !b.Valid() || !delta.Valid() {
		return IndexHit{}, false
	}
	var s sweep
	s.begin(b, b.Translate(delta), delta)
	s.find(&x.tree, func(id ID) bool { return x.keeps(keep, id) })
	ok = s.result(&x.tree, &hit)
	return hit, ok
}

func (x *Index[T]) keeps(keep func(ID, T) bool, id ID) bool {
	return keep == nil || keep(id, x.values[id.slot()])
}

// has reports whether id is live.
func (t *tree) has(id ID) bool {
	return uint64(id>>32) < uint64(len(t.versions)) && t.versions[id>>32] == id.version() && id&1 == 1
}
