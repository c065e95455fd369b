package floats

import "math"

// Truncate keeps so many bits of x after its first, and so rounds it towards zero.
func Truncate(x float64, bits int) float64 {
	return math.Float64frombits(math.Float64bits(x) &^ (1<<(52-bits) - 1))
}
