// Package floats holds arithmetic that gives the same bits on every platform,
// and the searches that round a contact to its safe side.
package floats

import "math"

// SinCos returns the sine and cosine of an angle in radians, or NaNs if it is
// not finite. Multiples of math.Pi/2 give exactly 0 and ±1.
func SinCos(radians float64) (sin, cos float64) {
	if math.IsNaN(radians) || math.IsInf(radians, 0) {
		return math.NaN(), math.NaN()
	}
	// Mod is exact, and the rounded π errs by less than the angle's last bit.
	turn := math.Mod(math.Abs(radians), 2*math.Pi)
	quarters := math.Round(turn / (math.Pi / 2))
	x := turn - float64(quarters*(math.Pi/2))

	// Taylor series, nested: enough terms for |x| ≤ π/4.
	sin, cos = 1, 1
	for n := 18.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*x*x/(n*(n+1)))
		cos = 1 - float64(cos*x*x/(n*(n-1)))
	}
	sin = float64(sin * x)
	for range int(quarters) {
		sin, cos = cos, 0-sin
	}
	if radians < 0 {
		sin = 0 - sin
	}
	return sin, cos
}

// Retreat lowers a fraction of a move, in steps that start at its last bit and
// double, until it is no longer blocked or is 0.
func Retreat(fraction float64, blocked func(float64) bool) float64 {
	for step := lastBit(fraction); fraction > 0; step += step {
		if !blocked(fraction) {
			return fraction
		}
		fraction -= step
	}
	return 0
}

// Extend raises a distance, in steps that start at its last bit and double,
// until it is no longer blocked or is infinite.
func Extend(distance float64, blocked func(float64) bool) float64 {
	for step := lastBit(distance); distance <= math.MaxFloat64 && blocked(distance); step += step {
		distance += step
	}
	return distance
}

// KeepSize takes a range that has moved from oldLow and oldHigh to low and high, and mends
// the size that rounding took from it. Otherwise, in time, a box would no longer fit a gap
// of its own width. A whole-number size is kept exactly.
func KeepSize(oldLow, oldHigh, low, high, size float64) (newLow, newHigh float64) {
	switch {
	case low == oldLow:
		return low, oldHigh
	case high-size == low && low+size == high:
		return low, high
	case high > -low: // the end farther from zero has the coarser floats
		return high - size, high
	}
	return low, low + size
}

// lastBit returns the gap from |x| to the next float above it.
func lastBit(x float64) float64 {
	x = math.Abs(x)
	return math.Float64frombits(math.Float64bits(x)+1) - x
}
