package collide

import (
	"math/bits"
	"slices"
)

// This file is the broad phase: it finds every overlapping pair in a tree.
//
// Two boxes are either in the same leaf, or on opposite sides of exactly one branch, their
// lowest common ancestor. So each pair comes up once, in one of two searches:
//
//	           R              withinLeaf: A×A, B×B, C×C, D×D
//	        ┌──┴──┐
//	        P     Q           between:    at P, A×B
//	      ┌─┴─┐ ┌─┴─┐                     at Q, C×D
//	      A   B C   D                     at R, P×Q ─▶ A×Q, B×Q ─▶ B×C, B×D
//	                                               (A's bounds miss Q's)
//
// The second is a dual-tree traversal: it splits the larger of two nodes, and drops the
// node pairs whose bounds do not overlap, until both are leaves. Leaves are taken from
// left to right, and a branch soon after its last leaf, while their boxes are still cached.
//
// Both searches end in the same pipeline:
//
//	         sieve.go                      confirm               sort.go
//	a box ─▶ quantized test against ─▶ queue of ─▶ exact test ─▶ found ─▶ radix sort
//	         a whole leaf at once      candidate
//	                                   pairs
//
// Each stage is a long loop with few branches, as mispredicted ones would cost more than
// the tests do. pairs_cache.go skips all this when few boxes have changed.

// A pairFinder lists the overlapping pairs in a tree, and holds the memory for that.
type pairFinder struct {
	portable   bool    // use sieves, not simdSieves
	sieves     []sieve // by leaf
	simdSieves []simdSieve

	tight           []Box // by node: its bounds with no room to move
	leaves          []listedLeaf
	branches        []int32    // the nodes that are not leaves, in post-order
	nodePairs, next [][2]int32 // nodes whose boxes may overlap each other's

	queue   []candidates
	waiting int // entries of queue in use

	found     []slotPair // every overlapping pair, unless truncated
	truncated bool       // found outgrew its budget, and pairs were dropped from it
	sorted    bool       // found is in order
	kept      []slotPair // the pairs that the filter accepts, if there is one
	fresh     []slotPair // the pairs of the boxes that changed
	sorter    pairSorter
}

// A pairFilter appends to dst those of pairs that are to be listed. Nil lists all.
type pairFilter func(dst, pairs []slotPair) []slotPair

// A listedLeaf is a leaf's node and number, and how many branches have all their leaves before it.
type listedLeaf struct{ node, leaf, branches int32 }

// candidates are the boxes of a leaf that may overlap the one in slot.
type candidates struct {
	mask       uint64 // bit i stands for the leaf's slots[i]
	slot, leaf int32
}

// How much work may wait: enough for long loops, while its boxes are still cached.
const (
	queueSize     = 256
	branchBatch   = 32
	nodePairBatch = 256
)

// cachedLeaves is about how many leaves fit, with their boxes, in a second-level cache.
const cachedLeaves = 256

// findAll sets p.found and p.kept by a pass over the whole tree, in no useful order.
func (p *pairFinder) findAll(t *tree, keep pairFilter) {
	p.found, p.kept, p.truncated, p.sorted = p.found[:0], p.kept[:0], false, false
	p.leaves, p.branches, p.nodePairs, p.waiting = p.leaves[:0], p.branches[:0], p.nodePairs[:0], 0
	if len(t.nodes) == 0 {
		return
	}
	p.portable = p.portable || !hasSIMD()
	if p.portable {
		p.sieves = resized(p.sieves, len(t.leaves))
	} else {
		p.simdSieves = resized(p.simdSieves, len(t.leaves))
	}
	p.queue, p.tight = resized(p.queue, queueSize+leafSize), resized(p.tight, len(t.nodes))

	p.listNodes(t, root)
	done := int32(0)
	for i, l := range p.leaves {
		if l.branches-done >= branchBatch {
			p.between(t, p.branches[done:l.branches], keep)
			done = l.branches
		}
		// A large tree outgrows the cache. So the search prefetches the boxes of a leaf a little
		// way ahead, and the slots of one further on, which say where its boxes are.
		soon, later := p.leaves[min(i+2, len(p.leaves)-1)], p.leaves[min(i+4, len(p.leaves)-1)]
		if !p.portable && len(p.leaves) > cachedLeaves {
			prefetchLeaf(&t.nodes[later.node], &t.leaves[later.leaf], &p.simdSieves[later.leaf], &p.tight[later.node])
		}
		p.queued(t, p.withinLeaf(t, l.node, soon.node), keep)
	}
	p.between(t, p.branches[done:], keep)
	p.drain(t, keep)
}

// listNodes adds the leaves and branches from node i down.
func (p *pairFinder) listNodes(t *tree, i int32) {
	n := &t.nodes[i]
	if n.isLeaf() {
		p.leaves = append(p.leaves, listedLeaf{i, n.leaf(), int32(len(p.branches))})
		return
	}
	p.listNodes(t, n.children[0])
	p.listNodes(t, n.children[1])
	p.branches = append(p.branches, i)
}

// between finds the pairs with a box below each child of some branches. It takes node
// pairs off a stack a batch at a time, so the stack stays small even if all boxes overlap.
func (p *pairFinder) between(t *tree, branches []int32, keep pairFilter) {
	for _, i := range branches {
		children := t.nodes[i].children
		p.tight[i] = p.tight[children[0]].join(p.tight[children[1]])
		p.nodePairs = append(p.nodePairs, children)
	}
	p.next = resized(p.next, 2*nodePairBatch)
	for len(p.nodePairs) > 0 {
		rest := max(len(p.nodePairs)-nodePairBatch, 0)
		batch := p.nodePairs[rest:]
		leaves, next := descend(batch, p.next, t.nodes, p.tight)
		for _, pair := range batch[:leaves] {
			p.queued(t, p.betweenLeaves(t, pair[0], pair[1]), keep)
		}
		p.nodePairs = append(p.nodePairs[:rest], p.next[:next]...)
	}
}

// descend moves the pairs of two leaves to the front of nodePairs. Of each other pair it
// splits the larger node, and writes to next the pairs whose bounds still overlap.
//
// To do without branches, it writes both children's pairs, and then compacts the lists by
// always copying and advancing the count by 0 or 1. Compacting is a loop of its own, as a
// processor may hold up every load until it knows where the earlier stores go.
func descend(nodePairs, next [][2]int32, nodes []node, tight []Box) (leaves, n int) {
	var keep [nodePairBatch]struct{ pair, first, second uint8 }
	for i, pair := range nodePairs {
		a, b := &nodes[pair[0]], &nodes[pair[1]]
		sizeA, sizeB := int(a.count)*bit(!a.isLeaf()), int(b.count)*bit(!b.isLeaf())
		larger, splits := bit(sizeB > sizeA), bit(sizeA|sizeB != 0)

		// For two leaves, splits is 0. Their children are then no real nodes, but are safe to read.
		children, other := &nodes[nodePairs[i][larger&1]].children, nodePairs[i][(larger&1)^1]
		bounds, k := &tight[other], &keep[i]
		next[2*i], next[2*i+1] = [2]int32{children[0], other}, [2]int32{children[1], other}
		k.pair = uint8(1 - splits)
		k.first = uint8(splits & overlapBit(&tight[children[0]], bounds))
		k.second = uint8(splits & overlapBit(&tight[children[1]], bounds))
	}
	for i, pair := range nodePairs {
		k, first, second := keep[i], next[2*i], next[2*i+1]
		nodePairs[leaves] = pair
		leaves += int(k.pair)
		next[n] = first
		n += int(k.first)
		next[n] = second
		n += int(k.second)
	}
	return leaves, n
}

// withinLeaf builds the sieve of leaf node i, and queues the candidate pairs among its own
// boxes. It returns how many entries it wrote, and may prefetch the boxes of leaf node ahead.
func (p *pairFinder) withinLeaf(t *tree, i, ahead int32) int {
	n, tight := &t.nodes[i], &p.tight[i]
	if n.count == 0 {
		*tight = nowhere()
		return 0
	}
	// The bins go where the centres are, so that one huge box does not take them all.
	span := t.leaves[n.leaf()].centers.loose().clip(n.bounds)
	if p.portable {
		return p.sieves[n.leaf()].fill(p.queue[p.waiting:], tight, t, n, span, &t.nodes[ahead])
	}
	return p.simdSieves[n.leaf()].fill(p.queue[p.waiting:], tight, t, n, span, &t.nodes[ahead])
}

// betweenLeaves sees which boxes of each leaf are near the other, and passes the
// fewer through the other's sieve. It returns how many entries it wrote to the queue.
func (p *pairFinder) betweenLeaves(t *tree, i, j int32) int {
	a, b := &t.nodes[i], &t.nodes[j]
	if a.count == 0 || b.count == 0 {
		return 0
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
		return 0
	case p.portable:
		return p.sieves[b.leaf()].pass(p.queue[p.waiting:], t, b.leaf(), slots, ofA)
	default:
		return p.simdSieves[b.leaf()].pass(p.queue[p.waiting:], t, b.leaf(), slots, ofA)
	}
}

// queued counts n more entries in the queue, and drains it if it is full.
func (p *pairFinder) queued(t *tree, n int, keep pairFilter) {
	p.waiting += n
	if p.waiting >= queueSize {
		p.drain(t, keep)
	}
}

// drain tests the queued candidate pairs exactly, and adds those that overlap to the results.
func (p *pairFinder) drain(t *tree, keep pairFilter) {
	start, queue := len(p.found), p.queue[:p.waiting]
	p.found = slices.Grow(p.found, leafSize*len(queue))
	room := p.found[start:cap(p.found)]
	if p.portable {
		room = room[:confirm(room, queue, t)]
	} else {
		room = room[:confirmSIMD(room, queue, t)]
	}
	p.found, p.waiting = p.found[:start+len(room)], 0
	if keep != nil {
		p.kept = keep(p.kept, room)
		if p.truncated || len(p.found) > pairBudget(t) {
			p.found, p.truncated = p.found[:0], true
		}
	}
}

// resized returns n items of scratch, with room to spare when it must grow.
func resized[E sieve | simdSieve | candidates | slotPair | [2]int32 | int32 | Box](s []E, n int) []E {
	if n > cap(s) {
		return make([]E, n, n+n/4)
	}
	return s[:n]
}
