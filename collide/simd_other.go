//go:build !amd64 || purego

package collide

// With no vector code to call, the wide forms are the portable ones.

func hasSIMD() bool { return false }

type simdSieve struct{ sieve }

func confirmSIMD(pairs []slotPair, queue []candidates, t *tree) int { return confirm(pairs, queue, t) }

func scanSIMD(slots []int32, boxes []Box, b *Box) uint64 { return scan(slots, boxes, b) }
