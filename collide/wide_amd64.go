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
func (s *wideSieve) fill(queue []suspects, t *tree, leaf int32, slots []int32, span Box, nextLeaf int32) int {
	s.origin, s.scale = span.Center(), newRuler(span).scale.Scale(256/bins)
	s.used = 1<<(len(slots)-1)<<1 - 1
	all := &t.leaves[leaf].slots
	measureAVX2(s, all, len(slots), &t.boxes[0])
	return siftAVX2(s, (*[leafSize]suspects)(queue), leaf, all, s.used, 0, &t.boxes[0], &t.leaves[nextLeaf].slots)
}

func (s *wideSieve) pass(queue []suspects, t *tree, leaf int32, others *[leafSize]int32, chosen uint64) int {
	return siftAVX2(s, (*[leafSize]suspects)(queue), leaf, others, chosen, 1<<64-1, &t.boxes[0], others)
}

func (s *wideSieve) near(b *Box) uint64 { return nearAVX2(s, b) }

func confirmWide(pairs []slotPair, queue []suspects, t *tree) int {
	if len(queue) == 0 {
		return 0
	}
	return confirmAVX2(&pairs[:leafSize*len(queue)][0], &queue[0], len(queue), &t.leaves[0], &t.boxes[0])
}

func scanWide(found *[leafSize]int32, slots []int32, boxes []Box, b *Box) int {
	if len(slots) == 0 {
		return 0
	}
	return scanAVX2(found, &slots[0], len(slots), &boxes[0], b)
}

// measureAVX2 rounds n up to a multiple of 4. The spare slots are old ones, or 0, so
// they name boxes too. In all of these, n and chosen must not be 0.
//
//go:noescape
func measureAVX2(s *wideSieve, slots *[leafSize]int32, n int, boxes *Box)

//go:noescape
func siftAVX2(s *wideSieve, queue *[leafSize]suspects, leaf int32, slots *[leafSize]int32, chosen, allowed uint64, boxes *Box, ahead *[leafSize]int32) int

//go:noescape
func nearAVX2(s *wideSieve, b *Box) uint64

//go:noescape
func confirmAVX2(pairs *slotPair, queue *suspects, n int, leaves *leaf, boxes *Box) int

//go:noescape
func scanAVX2(found *[leafSize]int32, slots *int32, n int, boxes, b *Box) int
