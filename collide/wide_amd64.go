//go:build !purego

package collide

import "github.com/crater2d/crater/internal/cpu"

// This file is sieve.go with AVX2.

func hasWide() bool { return cpu.AVX2 }

// A wideSieve holds a leaf's boxes in bins of a signed byte, and compares another
// box with 32 of them at a time.
type wideSieve struct {
	origin, scale Vec
	used          uint64            // a bit for each box
	sides         [4][leafSize]int8 //nolint:unused // The assembly keeps bins here, in the order of the fields of a Box.
}

// fill also starts to fetch the boxes of the next leaf, which lie all over memory.
func (s *wideSieve) fill(queue []suspects, tight *Box, t *tree, n *node, span Box, nextLeaf int32) int {
	s.origin, s.scale = span.Center(), newRuler(span).scale.Scale(256/bins)
	s.used = 1<<(n.count%leafSize) - 1
	// A leaf is never full, and its boxes are measured in fours.
	slots := &t.leaves[n.leaf()].slots
	for i := range int32(3) {
		slots[min(n.count+i, leafSize-1)] = slots[0]
	}
	measureAVX2(s, slots, int(n.count), &t.boxes[0], tight)
	return siftOwnAVX2(s, (*[leafSize]suspects)(queue), n.leaf(), slots, int(n.count), &t.boxes[0], &t.leaves[nextLeaf].slots)
}

func (s *wideSieve) pass(queue []suspects, t *tree, leaf int32, others *[leafSize]int32, chosen uint64) int {
	return siftAVX2(s, (*[leafSize]suspects)(queue), leaf, others, chosen, &t.boxes[0])
}

func (s *wideSieve) near(b *Box) uint64 { return nearAVX2(s, b) }

func confirmWide(pairs []slotPair, queue []suspects, t *tree) int {
	if len(queue) == 0 {
		return 0
	}
	pairs = pairs[:leafSize*len(queue)]
	return confirmAVX2(&pairs[0], spreadSuspects(&pairs[0], &queue[0], len(queue), &t.leaves[0]), &t.boxes[0])
}

func scanWide(slots []int32, boxes []Box, b *Box) uint64 {
	if len(slots) == 0 {
		return 0
	}
	return scanAVX2(&slots[0], len(slots), &boxes[0], b)
}

// In all that follow, n and chosen must not be 0.

//go:noescape
func measureAVX2(s *wideSieve, slots *[leafSize]int32, n int, boxes, tight *Box)

//go:noescape
func siftOwnAVX2(s *wideSieve, queue *[leafSize]suspects, leaf int32, slots *[leafSize]int32, n int, boxes *Box, ahead *[leafSize]int32) int

//go:noescape
func siftAVX2(s *wideSieve, queue *[leafSize]suspects, leaf int32, slots *[leafSize]int32, chosen uint64, boxes *Box) int

//go:noescape
func nearAVX2(s *wideSieve, b *Box) uint64

//go:noescape
func spreadSuspects(pairs *slotPair, queue *suspects, n int, leaves *leaf) int

//go:noescape
func confirmAVX2(pairs *slotPair, n int, boxes *Box) int

//go:noescape
func scanAVX2(slots *int32, n int, boxes, b *Box) uint64
