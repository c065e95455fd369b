//go:build !amd64 || purego

package grid

// Funnel copies the shifted column, masked by keep, to dst, and returns the
// union of the words written.
func Funnel(dst, a, b []uint64, shift uint, keep uint64) uint64 {
	return funnelPortable(dst, a, b, shift, keep)
}

// Meets reports whether m shares a set bit with the shifted column.
func Meets(m, a, b []uint64, shift uint) bool { return meetsPortable(m, a, b, shift) }

// CountShared counts the set bits that m shares with the shifted column.
func CountShared(m, a, b []uint64, shift uint) int { return countSharedPortable(m, a, b, shift) }

func andWords(dst, a, b []uint64, flip uint64) { andWordsPortable(dst, a, b, flip) }

// Xor sets dst, which may be a or b, to a ^ b, and returns the union of the words written.
func Xor(dst, a, b []uint64) uint64 { return xorPortable(dst, a, b) }

// Or sets dst, which may be a or b, to a | b.
func Or(dst, a, b []uint64) { orPortable(dst, a, b) }

func gatherBits(words []uint64, bit uint) uint64 { return gatherBitsPortable(words, bit) }

// Nonzero returns a bit for each word that has any, the first word's lowest.
func Nonzero(words *[64]uint64) uint64 { return nonzeroPortable(words) }

func hasAVX2() bool { return false }

// Overlap names these two, but never calls them without AVX2.

func meetsAVX2(_, _, _ *uint64, _ int, _ uint) bool      { panic("grid: no AVX2") }
func countSharedAVX2(_, _, _ *uint64, _ int, _ uint) int { panic("grid: no AVX2") }
