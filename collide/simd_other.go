//go:build !amd64 || purego

package collide

// With no assembly to call, the SIMD forms are the portable ones.

func hasSIMD() bool { return false }

type simdSieve struct{ sieve }

func confirmSIMD(pairs []slotPair, queue []candidates, t *tree) int { return confirm(pairs, queue, t) }

func scanSIMD(slots []int32, boxes []Box, b *Box) uint64 { return scan(slots, boxes, b) }

func entryTimesSIMD(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes []Box, r *slabRay) uint64 {
	return entryTimes(times, slots[:n], boxes, r)
}

func nextLeafSIMD(s *nodeStack, nodes []node, r *slabRay) int32 { return s.nextLeaf(nodes, r) }

func prefetchLeaf(*node, *leaf, *simdSieve, *Box) {}
