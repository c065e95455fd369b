package collide

import (
	"math"
	"math/bits"
)

// A slabRay is a moving box prepared for the slab test: on each axis, it overlaps another
// box during one interval of time, and it can only hit that box if the intervals overlap.
//
//	x         ├────────┤
//	y              ├────────┤
//	time  0        ↑ entry        limit
//
// The test only culls, so it may pass a box that is missed but never fails one that is hit.
// For that the moving box is enlarged by far more than rounding can lose.
type slabRay struct {
	box     Box       // at time 0, enlarged
	inverse Vec       // of the move; finite even where that is 0
	limit   entryTime // nothing entered later matters
}

// An entryTime is the bits of a float. From 0 up they are in the same order as the floats,
// and they are negative below. An integer min or max is one conditional move, where that of
// floats takes several instructions to deal with NaN.
type entryTime int64

func toEntryTime(time float64) entryTime { return entryTime(math.Float64bits(time)) }

const (
	slabMargin = 0x1p-40 // relative: some 8,000 times the error of one rounding
	tiny       = 1e-300  // absolute: well clear of underflow
)

// aim sets r to a box that moves by delta.
func (r *slabRay) aim(b Box, delta Vec) {
	r.limit = toEntryTime(1)
	r.box.Min.X, r.box.Max.X, r.inverse.X = aimAxis(b.Min.X, b.Max.X, delta.X)
	r.box.Min.Y, r.box.Max.Y, r.inverse.Y = aimAxis(b.Min.Y, b.Max.Y, delta.Y) // and Z
}

func aimAxis(low, high, speed float64) (lower, higher, inverse float64) {
	margin := float64((math.Abs(low)+math.Abs(high)+math.Abs(speed))*slabMargin) + 4*tiny
	if math.Abs(speed) < tiny {
		speed = tiny // the margin covers so small a move
	}
	return low - margin, high + margin, 1 / speed
}

// shorten culls what is entered after a time of impact. Boxes hit at about that time are
// still visited, so that ties do not depend on the shape of the tree.
func (r *slabRay) shorten(time float64) {
	r.limit = min(r.limit, toEntryTime(float64(max(time, 0)*(1+slabMargin))+tiny))
}

// interval returns when r enters and leaves o, clamped to 0 and its limit. It misses if
// it leaves first.
func (r *slabRay) interval(o *Box) (enter, leave entryTime) {
	leave = r.limit
	enter, leave = clipToSlab(enter, leave, o.Min.X-r.box.Max.X, o.Max.X-r.box.Min.X, r.inverse.X)
	enter, leave = clipToSlab(enter, leave, o.Min.Y-r.box.Max.Y, o.Max.Y-r.box.Min.Y, r.inverse.Y) // and Z
	return enter, leave
}

func clipToSlab(enter, leave entryTime, low, high, inverse float64) (entryTime, entryTime) {
	a, b := toEntryTime(low*inverse), toEntryTime(high*inverse)
	return max(enter, min(a, b)), min(leave, max(a, b))
}

// entryTimes returns a bit for each of slots whose box r may hit, and writes when it enters each.
func entryTimes(times *[leafSize]entryTime, slots []int32, boxes []Box, r *slabRay) (mask uint64) {
	for i := len(slots) - 1; i >= 0; i-- {
		enter, leave := r.interval(&boxes[slots[i]])
		times[i%leafSize] = enter
		mask = mask<<1 + uint64(bit(enter <= leave))
	}
	return mask
}

// A nodeStack holds the nodes that a depth-first traversal has put off.
type nodeStack struct {
	count   int
	entries [stackSize]pendingNode
}

const stackSize = 8

type pendingNode struct {
	enter entryTime
	node  int32
}

// nextLeaf pops and descends until it comes to a leaf that r may hit, and returns that, or
// none at the end. It goes first to the side of each split on which r starts, so by the
// time that the other child is popped, a hit has usually culled it.
//
// If the stack is full it returns a branch instead, for the caller to traverse.
func (s *nodeStack) nextLeaf(nodes []node, r *slabRay) int32 {
	for s.count > 0 {
		s.count--
		i, hit := s.entries[s.count].node, s.entries[s.count].enter <= r.limit
		for hit {
			n := &nodes[i]
			if n.isLeaf() || s.count == stackSize {
				return i
			}
			side := bit(r.box.Min.at(int(n.axis)) > n.split)
			near, far := n.children[side], n.children[1-side]

			enter, leave := r.interval(&nodes[far].bounds)
			s.entries[s.count] = pendingNode{enter, far}
			s.count += bit(enter <= leave)

			enter, leave = r.interval(&nodes[near].bounds)
			i, hit = near, enter <= leave
		}
	}
	return none
}

// cast visits the slots whose boxes r may hit, roughly front to back. visit may shorten r.
func (t *tree) cast(r *slabRay, visit func(slot int32)) {
	if len(t.nodes) > 0 {
		t.castBelow(root, r, visit)
	}
}

func (t *tree) castBelow(i int32, r *slabRay, visit func(slot int32)) {
	var stack nodeStack
	stack.entries[0].node, stack.count = i, 1
	for {
		if hasSIMD() {
			i = nextLeafSIMD(&stack, t.nodes, r)
		} else {
			i = stack.nextLeaf(t.nodes, r)
		}
		switch n := &t.nodes[i]; {
		case i == none:
			return
		case n.isLeaf():
			t.castLeaf(n, r, visit)
		default:
			t.castBelow(i, r, visit)
		}
	}
}

// castLeaf visits the nearest box first, as a hit there usually culls all the others.
func (t *tree) castLeaf(n *node, r *slabRay, visit func(slot int32)) {
	var times leafTimes
	var mask uint64
	slots := &t.leaves[n.leaf()].slots
	if hasSIMD() {
		mask = entryTimesSIMD((*[leafSize]entryTime)(times[:]), slots, int(n.count), t.boxes, r)
	} else {
		mask = entryTimes((*[leafSize]entryTime)(times[:]), slots[:n.count], t.boxes, r)
	}
	times[leafSize] = math.MaxInt64
	for {
		nearest := times.nearest(mask)
		if nearest&^(leafSize-1) > r.limit {
			return
		}
		i := nearest & (leafSize - 1)
		mask &^= 1 << i
		visit(slots[i])
	}
}

// leafTimes has when a ray enters each box of a leaf, and then a time beyond any limit.
type leafTimes [leafSize + 1]entryTime

// nearest returns the least of the times that mask chooses, or the last if it chooses none. The
// box's place is in the low bits, so that one min finds both. Rounding down by those bits only culls less.
func (t *leafTimes) nearest(mask uint64) entryTime {
	first := func(mask uint64) entryTime {
		i := bits.TrailingZeros64(mask)
		return t[i]&^(leafSize-1) | entryTime(i)
	}
	nearest := first(0)
	for {
		// A ray seldom crosses more than five boxes of a leaf, so the end is easy to predict.
		b := mask & (mask - 1)
		c := b & (b - 1)
		d := c & (c - 1)
		e := d & (d - 1)
		nearest = min(nearest, first(mask), first(b), first(c), first(d), first(e))
		if mask = e & (e - 1); mask == 0 || nearest < leafSize {
			return nearest
		}
	}
}
