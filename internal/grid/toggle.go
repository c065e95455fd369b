package grid

// Toggle flips the bits of dst that are set in flips, and returns the union of flips' words.
func Toggle(dst, flips []uint64) (all uint64) {
	dst = dst[:len(flips)]
	for i, w := range flips {
		dst[i] ^= w
		all |= w
	}
	return all
}
