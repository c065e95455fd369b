//go:build !amd64 || purego

package collide

// With no vector code to call, the wide forms are the portable ones.

func hasWide() bool { return false }

type wideSieve struct{ sieve }

func confirmWide(pairs []slotPair, queue []suspects, t *tree) int { return confirm(pairs, queue, t) }

func scanWide(found *[leafSize]int32, slots []int32, boxes []Box, b *Box) int {
	return scan(found, slots, boxes, b)
}
