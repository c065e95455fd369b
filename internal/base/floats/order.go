package floats

import "math"

// Min and Max are for hot loops whose numbers are never NaN. The built-in forms also order
// NaN and the two zeros, which in WebAssembly costs a call into the runtime.

// Min returns the lesser number, or b if neither is less.
func Min(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Max returns the greater number, or b if neither is greater.
func Max(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// IsFinite reports whether v is neither NaN nor infinite.
func IsFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
