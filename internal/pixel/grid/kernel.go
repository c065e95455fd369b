package grid

import "math/bits"

// The kernels read a column that starts shift (0 to 63) pixels into the column
// a and continues in b, its right neighbour. Both are at least as long as the
// first argument.

// vector is the words in an AVX2 register, and the least that the assembly handles.
const vector = 4

func funnelWord(a, b uint64, shift uint) uint64 {
	return a>>(shift&63) | b<<1<<(^shift&63)
}

// MeetsAt is Meets for row i alone. It inlines, and a middle row settles most
// overlaps for less than the call would cost.
func MeetsAt(m, a, b []uint64, shift uint, i int) bool {
	return m[i]&funnelWord(a[i], b[i], shift) != 0
}

func funnelPortable(dst, a, b []uint64, shift uint, keep uint64) (all uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	fromA := ^uint64(0) << (shift & 63)
	for i := range dst {
		w := bits.RotateLeft64((a[i]^b[i])&fromA^b[i], -int(shift)) & keep
		dst[i] = w
		all |= w
	}
	return all
}

func meetsPortable(m, a, b []uint64, shift uint) bool {
	a, b = a[:len(m)], b[:len(m)]
	fromA := ^uint64(0) << (shift & 63)
	for i, w := range m {
		if bits.RotateLeft64(w, int(shift))&((a[i]^b[i])&fromA^b[i]) != 0 {
			return true
		}
	}
	return false
}

func countSharedPortable(m, a, b []uint64, shift uint) (n int) {
	a, b = a[:len(m)], b[:len(m)]
	fromA := ^uint64(0) << (shift & 63)
	for i, w := range m {
		n += bits.OnesCount64(bits.RotateLeft64(w, int(shift)) & ((a[i]^b[i])&fromA ^ b[i]))
	}
	return n
}

// Count returns the number of set bits in words.
func Count(words []uint64) int { return CountShared(words, words, words, 0) }

// AndFlipped sets dst, which may be a or b, to a & (b ^ flip).
func AndFlipped(dst, a, b []uint64, flip uint64) { andWords(dst, a, b, flip) }

// And sets dst, which may be a or b, to a & b.
func And(dst, a, b []uint64) { andWords(dst, a, b, 0) }

// AndNot sets dst, which may be a or b, to a &^ b.
func AndNot(dst, a, b []uint64) { andWords(dst, a, b, ^uint64(0)) }

func xorPortable(dst, a, b []uint64) (all uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		w := a[i] ^ b[i]
		dst[i] = w
		all |= w
	}
	return all
}

func orPortable(dst, a, b []uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] | b[i]
	}
}

// andWordsPortable sets dst to a & (b ^ flip). dst may be either of them.
func andWordsPortable(dst, a, b []uint64, flip uint64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] & (b[i] ^ flip)
	}
}

// Column returns one bit of each of up to 64 words, the first word's lowest.
func Column(words []uint64, bit uint) uint64 { return gatherBits(words, bit) }

// gatherBitsPortable returns one bit of each of up to 64 words, the first word's lowest.
func gatherBitsPortable(words []uint64, bit uint) (gathered uint64) {
	for i := len(words) - 1; i >= 0; i-- {
		gathered = gathered<<1 | words[i]>>(bit&63)&1
	}
	return gathered
}

// Blank reports whether no bit of words is set.
func Blank(words []uint64) bool { return !Meets(words, words, words, 0) }

func nonzeroPortable(words *[64]uint64) (found uint64) {
	for i, w := range words {
		found |= (w | -w) >> 63 << i
	}
	return found
}
