//go:build !purego

package grid

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 }

//go:noescape
func funnelAVX2(dst, a, b *uint64, n int, shift uint, keep uint64) uint64

//go:noescape
func meetsAVX2(m, a, b *uint64, n int, shift uint) bool

//go:noescape
func countSharedAVX2(m, a, b *uint64, n int, shift uint) int

// Funnel copies the shifted column, masked by keep, to dst, and returns the
// union of the words written.
func Funnel(dst, a, b []uint64, shift uint, keep uint64) uint64 {
	if n := len(dst); n >= vector && hasAVX2() {
		return funnelAVX2(&dst[0], &a[:n][0], &b[:n][0], n, shift, keep)
	}
	return funnelPortable(dst, a, b, shift, keep)
}

// Meets reports whether m shares a set bit with the shifted column.
func Meets(m, a, b []uint64, shift uint) bool {
	if n := len(m); n >= vector && hasAVX2() {
		return meetsAVX2(&m[0], &a[:n][0], &b[:n][0], n, shift)
	}
	return meetsPortable(m, a, b, shift)
}

// CountShared counts the set bits that m shares with the shifted column.
func CountShared(m, a, b []uint64, shift uint) int {
	if n := len(m); n >= vector && hasAVX2() {
		return countSharedAVX2(&m[0], &a[:n][0], &b[:n][0], n, shift)
	}
	return countSharedPortable(m, a, b, shift)
}

//go:noescape
func andWordsAVX2(dst, a, b *uint64, n int, flip uint64)

func andWords(dst, a, b []uint64, flip uint64) {
	if n := len(dst); n >= vector && hasAVX2() {
		andWordsAVX2(&dst[0], &a[:n][0], &b[:n][0], n, flip)
		return
	}
	andWordsPortable(dst, a, b, flip)
}

//go:noescape
func gatherBitsAVX2(words *uint64, n int, bit uint) uint64

func gatherBits(words []uint64, bit uint) uint64 {
	if n := len(words); n >= 2*vector && hasAVX2() {
		return gatherBitsAVX2(&words[0], n, bit)
	}
	return gatherBitsPortable(words, bit)
}

//go:noescape
func xorWordsAVX2(dst, a, b *uint64, n int) uint64

// Xor sets dst, which may be a or b, to a ^ b, and returns the union of the words written.
func Xor(dst, a, b []uint64) uint64 {
	if n := len(dst); n >= vector && hasAVX2() {
		return xorWordsAVX2(&dst[0], &a[:n][0], &b[:n][0], n)
	}
	return xorPortable(dst, a, b)
}

//go:noescape
func orWordsAVX2(dst, a, b *uint64, n int)

// Or sets dst, which may be a or b, to a | b.
func Or(dst, a, b []uint64) {
	if n := len(dst); n >= vector && hasAVX2() {
		orWordsAVX2(&dst[0], &a[:n][0], &b[:n][0], n)
		return
	}
	orPortable(dst, a, b)
}

//go:noescape
func nonzeroAVX2(words *[64]uint64) uint64

// Nonzero returns a bit for each word that has any, the first word's lowest.
func Nonzero(words *[64]uint64) uint64 {
	if hasAVX2() {
		return nonzeroAVX2(words)
	}
	return nonzeroPortable(words)
}
