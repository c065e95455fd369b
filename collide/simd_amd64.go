//go:build !purego

package collide

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/crater2d/crater/internal/base/simd"
)

// This file holds the SIMD forms of the leaf tests in sieve.go and slab.go.

// This fails to compile unless a node has the size that the assembly assumes.
var _ [64]byte = [unsafe.Sizeof(node{})]byte{}

func hasSIMD() bool { return cpu.X86.HasAVX2 }

// A simdSieve holds a leaf's boxes in bins of a signed byte, and compares another
// box with 32 of them at a time.
type simdSieve struct {
	origin, scale Vec
	used          uint64            // a bit for each box
	sides         [4][leafSize]int8 //nolint:unused // The assembly keeps bins here, in the order of the fields of a Box.
}

// fill also prefetches the boxes of a leaf ahead, which lie all over memory.
func (s *simdSieve) fill(queue []candidates, tight *Box, t *tree, n *node, span Box, ahead *node) int {
	s.origin, s.scale = span.Center(), newQuantizer(span).scale.Scale(256/bins)
	s.used = (1 << (n.count % leafSize)) - 1
	// A leaf is never full, and its boxes are measured in fours.
	slots := &t.leaves[n.leaf()].slots
	for i := range int32(3) {
		slots[min(n.count+i, leafSize-1)] = slots[0]
	}
	measureAVX2(s, slots, int(n.count), &t.boxes[0], tight)
	return siftOwnAVX2(s, (*[leafSize]candidates)(queue), n.leaf(), slots, int(n.count), &t.boxes[0], &t.leaves[ahead.leaf()].slots, int(ahead.count))
}

func (s *simdSieve) pass(queue []candidates, t *tree, leaf int32, others *[leafSize]int32, chosen uint64) int {
	return siftAVX2(s, (*[leafSize]candidates)(queue), leaf, others, chosen, &t.boxes[0])
}

func (s *simdSieve) near(b *Box) uint64 { return nearAVX2(s, b) }

func confirmSIMD(pairs []slotPair, queue []candidates, t *tree) int {
	if len(queue) == 0 {
		return 0
	}
	pairs = pairs[:leafSize*len(queue)]
	return confirmAVX2(&pairs[0], expandCandidates(&pairs[0], &queue[0], len(queue), &t.leaves[0]), &t.boxes[0])
}

func scanSIMD(slots []int32, boxes []Box, b *Box) uint64 {
	if len(slots) == 0 {
		return 0
	}
	return scanAVX2(&slots[0], len(slots), &boxes[0], b)
}

func entryTimesSIMD(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes []Box, r *slabRay) uint64 {
	if n == 0 {
		return 0
	}
	// The last group of four or eight may run past n, into slots left there by earlier boxes. Those
	// are still indices of boxes, so they are safe to read.
	if simd.FastAVX512() {
		return entryTimesAVX512(times, slots, n, &boxes[0], r) & ((1 << n) - 1)
	}
	return entryTimesAVX2(times, slots, n, &boxes[0], r) & ((1 << n) - 1)
}

func nextLeafSIMD(s *nodeStack, nodes []node, r *slabRay) int32 { return nextLeafAVX2(s, &nodes[0], r) }

//go:noescape
func nextLeafAVX2(s *nodeStack, nodes *node, r *slabRay) int32

//go:noescape
func prefetchLeaf(n *node, l *leaf, s *simdSieve, tight *Box)

// In all that follow, n and chosen must not be 0.

//go:noescape
func measureAVX2(s *simdSieve, slots *[leafSize]int32, n int, boxes, tight *Box)

//go:noescape
func siftOwnAVX2(s *simdSieve, queue *[leafSize]candidates, leaf int32, slots *[leafSize]int32, n int, boxes *Box, ahead *[leafSize]int32, aheadCount int) int

//go:noescape
func siftAVX2(s *simdSieve, queue *[leafSize]candidates, leaf int32, slots *[leafSize]int32, chosen uint64, boxes *Box) int

//go:noescape
func nearAVX2(s *simdSieve, b *Box) uint64

//go:noescape
func expandCandidates(pairs *slotPair, queue *candidates, n int, leaves *leaf) int

//go:noescape
func confirmAVX2(pairs *slotPair, n int, boxes *Box) int

//go:noescape
func scanAVX2(slots *int32, n int, boxes, b *Box) uint64

//go:noescape
func entryTimesAVX2(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes *Box, r *slabRay) uint64

//go:noescape
func entryTimesAVX512(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes *Box, r *slabRay) uint64
