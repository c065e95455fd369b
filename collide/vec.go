package collide

import "math"

// Neg returns −v.
func (v Vec) Neg() Vec { return Vec{}.Sub(v) }

// Len returns the length of v.
func (v Vec) Len() float64 {
	v, scale := v.squarable()
	return float64(math.Sqrt(v.Dot(v)) * scale)
}

// Unit returns v with length 1. The zero vector stays zero.
func (v Vec) Unit() Vec {
	if v == (Vec{}) {
		return Vec{}
	}
	v, _ = v.squarable()
	return v.over(math.Sqrt(v.Dot(v)))
}

// squarable divides v by a power of two, if its square would overflow or vanish.
func (v Vec) squarable() (scaled Vec, divisor float64) {
	switch square := v.Dot(v); {
	case square > 0x1p1000:
		return v.Scale(0x1p-600), 0x1p600
	case square < 0x1p-900:
		return v.Scale(0x1p600), 0x1p-600
	}
	return v, 1
}

// Slide returns the part of v that runs along a surface with this unit normal.
func (v Vec) Slide(normal Vec) Vec { return v.Sub(normal.Scale(v.Dot(normal))) }

// Bounce returns v reflected in a surface with this unit normal.
func (v Vec) Bounce(normal Vec) Vec { return v.Sub(normal.Scale(v.Dot(normal)).Scale(2)) }

// either returns a if the condition holds, and otherwise b. The compiler
// chooses between integers without a branch, as it does not between floats.
func either(condition bool, a, b float64) float64 {
	chosen, other := math.Float64bits(b), math.Float64bits(a)
	if condition {
		chosen = other
	}
	return math.Float64frombits(chosen)
}
