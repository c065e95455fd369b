//go:build !amd64 || purego

package collide

// With no vector code to call, the wide forms are the portable ones.

func hasWide() bool { return false }

type wideSieve struct{ sieve }

func confirmWide(pairs []slotPair, queue []suspects, t *tree) int { return confirm(pairs, queue, t) }

func scanWide(slots []int32, boxes []Box, b *Box) uint64 { return scan(slots, boxes, b) }
