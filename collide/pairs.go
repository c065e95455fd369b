package collide

import (
	"math/bits"
	"slices"
)

// A pairFinder lists the overlapping pairs in a tree. It makes a sieve of each
// leaf, and passes through it the leaf's own boxes and its neighbours'.
type pairFinder struct {
	portable   bool    // use sieves, not wide
	sieves     []sieve // by leaf
	simdSieves []simdSieve

	tight           []Box // by node: its bounds with no room to move
	stops           []stop
	branches        []int32    // the nodes that are not leaves, each after those below it
	nodePairs, next [][2]int32 // nodes whose boxes may overlap each other's

	queue   []candidates
	waiting int // entries of queue in use

	found  []slotPair
	sorter pairSorter
}

// A stop is a leaf's node, and how many branches have all their leaves before it.
type stop struct{ node, branches int32 }

// candidates are the boxes of a leaf that may overlap the one in slot.
type candidates struct {
	mask       uint64
	slot, leaf int32
}

// How much work may wait: enough for long loops, while its boxes are still cached.
const (
	queueSize   = 256
	branchBatch = 32
)

// find sets p.found to the overlapping pairs, in no useful order.
func (p *pairFinder) find(t *tree) {
	p.found, p.stops, p.branches = p.found[:0], p.stops[:0], p.branches[:0]
	if len(t.nodes) == 0 {
		return
	}
	if p.portable = p.portable || !hasSIMD(); p.portable {
		p.sieves = resized(p.sieves, len(t.leaves))
	} else {
		p.simdSieves = resized(p.simdSieves, len(t.leaves))
	}
	p.queue, p.tight = resized(p.queue, queueSize+leafSize), resized(p.tight, len(t.nodes))

	p.list(t, root)
	done := int32(0)
	for i, s := range p.stops {
		if s.branches-done >= branchBatch {
			p.between(t, p.branches[done:s.branches])
			done = s.branches
		}
		next := p.stops[min(i+1, len(p.stops)-1)]
		p.withinLeaf(t, s.node, t.nodes[next.node].leaf())
	}
	p.between(t, p.branches[done:])
	p.drain(t)
}

// list adds the stops and branches from a node down.
func (p *pairFinder) list(t *tree, i int32) {
	n := &t.nodes[i]
	if n.isLeaf() {
		p.stops = append(p.stops, stop{i, int32(len(p.branches))})
		return
	}
	p.list(t, n.children[0])
	p.list(t, n.children[1])
	p.branches = append(p.branches, i)
}

// between finds the pairs with a box below each child of some branches, going down the
// tree a level at a time.
func (p *pairFinder) between(t *tree, branches []int32) {
	for _, i := range branches {
		children := t.nodes[i].children
		p.tight[i] = p.tight[children[0]].join(p.tight[children[1]])
		p.nodePairs = append(p.nodePairs, children)
	}
	for len(p.nodePairs) > 0 {
		p.next = resized(p.next, 2*len(p.nodePairs))
		leaves, next := descend(p.nodePairs, p.next, t.nodes, p.tight)
		for _, pair := range p.nodePairs[:leaves] {
			p.betweenLeaves(t, pair[0], pair[1])
		}
		p.nodePairs, p.next = p.next[:next], p.nodePairs
	}
}

// descend moves the nodePairs that are two leaves to the front. Of the rest, it splits
// the larger node, and writes to next the nodePairs whose bounds still overlap.
func descend(nodePairs, next [][2]int32, nodes []node, tight []Box) (leaves, n int) {
	for _, pair := range nodePairs {
		a, b := &nodes[pair[0]], &nodes[pair[1]]
		sizeA, sizeB := int(a.count)*bit(!a.isLeaf()), int(b.count)*bit(!b.isLeaf())
		larger, splits := bit(sizeB > sizeA), bit(sizeA|sizeB != 0)
		nodePairs[leaves] = pair
		leaves += 1 - splits

		// A leaf's children are no nodes of its own, but can be read, and do not count.
		children, other := &nodes[pair[larger&1]].children, pair[larger&1^1]
		bounds := &tight[other]
		next[n] = [2]int32{children[0], other}
		n += splits & overlapBit(&tight[children[0]], bounds)
		next[n] = [2]int32{children[1], other}
		n += splits & overlapBit(&tight[children[1]], bounds)
	}
	return leaves, n
}

func (p *pairFinder) withinLeaf(t *tree, i, nextLeaf int32) {
	n, tight := &t.nodes[i], &p.tight[i]
	if n.count == 0 {
		*tight = nowhere()
		return
	}
	// The bins go where the centres are, lest one huge box take them all.
	span := t.leaves[n.leaf()].centers.loose().clip(n.bounds)
	if p.portable {
		p.queued(t, p.sieves[n.leaf()].fill(p.queue[p.waiting:], tight, t, n, span, nextLeaf))
	} else {
		p.queued(t, p.simdSieves[n.leaf()].fill(p.queue[p.waiting:], tight, t, n, span, nextLeaf))
	}
}

// betweenLeaves sees which boxes of each leaf are near the other, and passes the
// fewer through the other's sieve.
func (p *pairFinder) betweenLeaves(t *tree, i, j int32) {
	a, b := &t.nodes[i], &t.nodes[j]
	if a.count == 0 || b.count == 0 {
		return
	}
	var ofA, ofB uint64
	if p.portable {
		ofA, ofB = p.sieves[a.leaf()].near(&p.tight[j]), p.sieves[b.leaf()].near(&p.tight[i])
	} else {
		ofA, ofB = p.simdSieves[a.leaf()].near(&p.tight[j]), p.simdSieves[b.leaf()].near(&p.tight[i])
	}
	if bits.OnesCount64(ofB) < bits.OnesCount64(ofA) {
		a, b, ofA = b, a, ofB
	}
	switch slots := &t.leaves[a.leaf()].slots; {
	case ofA == 0:
	case p.portable:
		p.queued(t, p.sieves[b.leaf()].pass(p.queue[p.waiting:], t, b.leaf(), slots, ofA))
	default:
		p.queued(t, p.simdSieves[b.leaf()].pass(p.queue[p.waiting:], t, b.leaf(), slots, ofA))
	}
}

func (p *pairFinder) queued(t *tree, n int) {
	if p.waiting += n; p.waiting >= queueSize {
		p.drain(t)
	}
}

func (p *pairFinder) drain(t *tree) {
	n, queue := len(p.found), p.queue[:p.waiting]
	p.found = slices.Grow(p.found, leafSize*len(queue))
	if room := p.found[n:cap(p.found)]; p.portable {
		n += confirm(room, queue, t)
	} else {
		n += confirmSIMD(room, queue, t)
	}
	p.found, p.waiting = p.found[:n], 0
}

// resized returns n items of scratch, with room to spare when it must grow.
func resized[E sieve | simdSieve | candidates | slotPair | [2]int32 | int32 | Box](s []E, n int) []E {
	if n > cap(s) {
		return make([]E, n, n+n/4)
	}
	return s[:n]
}
