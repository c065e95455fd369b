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

func (t *tree) id(slot int32) ID { return ID(slot)<<32 | ID(t.versions[slot]) }

func (id ID) slot() int32 { return int32(id >> 32) }

// An Index holds boxes, each with a value, and finds those that meet. Its answers
// are exactly those of testing every box. The zero value is ready, and needs no
// world bounds or cell size. A box that is not valid is kept, but meets nothing.
//
// Any number of goroutines may query an index while none edits it. Insert, Update,
// Remove, Move, CopyFrom, AppendPairs and AppendPairsFunc are edits. Copy an index
// with [Index.CopyFrom], never by assignment.
//
// A query's keep function leaves out the boxes for which it returns false; nil
// keeps all. It is called in no set order, and must not edit the index.
type Index[T any] struct {
	_      [0]sync.Mutex // go vet reports a copy
	tree   tree
	values []T // by slot
	free   []int32
	count  int
	pairs  pairFinder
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
	if x.tree.versions[slot] < math.MaxUint32 { // or the slot retires, as its IDs would repeat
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
// and gives out the same ones next, so it serves to roll back. Values are copied
// by assignment.
func (x *Index[T]) CopyFrom(src *Index[T]) {
	if x == src {
		return
	}
	x.tree.copyFrom(&src.tree)
	clear(x.values)
	x.values = append(x.values[:0], src.values...)
	x.free = append(x.free[:0], src.free...)
	x.count = src.count
}

// AppendPairs appends each pair of boxes that overlap, once. A pair has its lower
// ID first; pairs are sorted by that, and then by the other. It counts as an edit,
// since it works in memory that the index keeps.
func (x *Index[T]) AppendPairs(dst [][2]ID) [][2]ID { return x.AppendPairsFunc(dst, nil) }

// AppendPairsFunc is [Index.AppendPairs] for just the pairs that keep accepts. It
// gets their values, that of the lower ID first.
func (x *Index[T]) AppendPairsFunc(dst [][2]ID, keep func(a, b T) bool) [][2]ID {
	p := &x.pairs
	p.find(&x.tree)
	if keep != nil {
		p.found = slices.DeleteFunc(p.found, func(pair slotPair) bool { return !keep(x.values[pair.low()], x.values[pair.high()]) })
	}
	p.found = p.sorter.sort(p.found, len(x.values))
	return x.tree.appendIDs(dst, p.found)
}

// AppendOverlapping appends the boxes that overlap b, in order.
func (x *Index[T]) AppendOverlapping(dst []ID, b Box, keep func(ID, T) bool) []ID {
	start := len(dst)
	x.tree.search(b, func(slot int32) {
		if x.keeps(keep, slot) {
			dst = append(dst, x.tree.id(slot))
		}
	})
	slices.Sort(dst[start:])
	return dst
}

// AppendContaining appends the boxes that contain p, as [Box.Contains] has it, in
// order.
func (x *Index[T]) AppendContaining(dst []ID, p Vec, keep func(ID, T) bool) []ID {
	// What contains p overlaps the box from p to the next float, and only that.
	next := p
	for axis := range dims {
		next = next.with(axis, math.Nextafter(p.at(axis), math.Inf(1)))
	}
	return x.AppendOverlapping(dst, Box{p, next}, keep)
}

// An IndexHit is a [Hit] that says which box of an [Index] was hit.
type IndexHit struct {
	Hit
	ID ID
}

// Raycast returns where a point that moves by delta first enters a box. It breaks
// ties as [Index.Sweep] does.
func (x *Index[T]) Raycast(from, delta Vec, keep func(ID, T) bool) (IndexHit, bool) {
	return x.Sweep(Box{from, from}, delta, keep)
}

// Sweep returns where b, moving by delta, first hits a box. Moved by the fraction,
// it overlaps none. A box that b starts inside comes first. Of boxes hit at the
// same time, a side comes before a corner, so that b does not snag on a seam, and
// then the lower ID. If b is itself in the index, have keep leave it out.
func (x *Index[T]) Sweep(b Box, delta Vec, keep func(ID, T) bool) (IndexHit, bool) {
	if !b.Valid() || !delta.Valid() {
		return IndexHit{}, false
	}
	s := newSweep(b, b.Translate(delta), delta)
	x.tree.sweep(&s, func(slot int32) {
		o := x.tree.boxes[slot]
		if a, ok := s.meet(o); ok && x.keeps(keep, slot) {
			s.block(slot, o, a)
		}
	})
	if s.slot < 0 {
		return IndexHit{}, false
	}
	hit, ok := finite(s.hit(x.tree.boxes[s.slot], s.first, s.fraction))
	if !ok {
		return IndexHit{}, false
	}
	return IndexHit{hit, x.tree.id(s.slot)}, true
}

func (x *Index[T]) keeps(keep func(ID, T) bool, slot int32) bool {
	return keep == nil || keep(x.tree.id(slot), x.values[slot])
}

func (t *tree) appendIDs(dst [][2]ID, pairs []slotPair) [][2]ID {
	dst = slices.Grow(dst, len(pairs))
	out, versions := dst[len(dst):][:len(pairs)], t.versions
	for i, pair := range pairs {
		out[i][0] = ID(pair)>>32<<32 | ID(versions[pair.low()])
		out[i][1] = ID(pair)<<32 | ID(versions[pair.high()])
	}
	return dst[:len(dst)+len(out)]
}

func (t *tree) has(id ID) bool {
	return uint64(id>>32) < uint64(len(t.versions)) && t.versions[id>>32] == uint32(id) && id&1 == 1
}
