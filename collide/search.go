package collide

import "math/bits"

// search visits the slots whose boxes overlap b.
func (t *tree) search(b Box, visit func(slot int32)) {
	if len(t.nodes) > 0 && b.Valid() {
		t.searchBelow(&t.nodes[root], &b, visit)
	}
}

// searchAround is search for the box in a slot, which it also visits. It climbs from the
// box's leaf, which is faster than descending, as nearly every branch goes the same way.
func (t *tree) searchAround(slot int32, visit func(slot int32)) {
	b, i := &t.boxes[slot], t.leaves[t.placements[slot].fat/2].node
	if i == none {
		return
	}
	t.searchBelow(&t.nodes[i], b, visit)
	for i != root {
		parent := t.nodes[i].parent
		children := &t.nodes[parent].children
		if sibling := &t.nodes[children[0]+children[1]-i]; overlapBit(&sibling.bounds, b) == 1 {
			t.searchBelow(sibling, b, visit)
		}
		i = parent
	}
}

func (t *tree) searchBelow(n *node, b *Box, visit func(slot int32)) {
	for !n.isLeaf() {
		first, second := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
		switch overlapBit(&first.bounds, b) | overlapBit(&second.bounds, b)<<1 {
		case 0:
			return
		case 1:
			n = first
		case 3:
			t.searchBelow(first, b, visit)
			fallthrough
		default:
			n = second
		}
	}
	slots := t.slotsOf(n)
	for mask := t.overlapping(slots, b); mask != 0; mask &= mask - 1 {
		visit(slots[bits.TrailingZeros64(mask)])
	}
}

// overlapping returns a bit for each slot of a leaf whose box overlaps b.
func (t *tree) overlapping(slots []int32, b *Box) uint64 {
	if hasSIMD() {
		return scanSIMD(slots, t.boxes, b)
	}
	return scan(slots, t.boxes, b)
}
