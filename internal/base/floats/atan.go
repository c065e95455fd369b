package floats

import "math"

// Atan2 returns the angle of the finite point (x, y), from −π to π, or 0 for the origin.
func Atan2(y, x float64) float64 {
	small, large := Min(math.Abs(x), math.Abs(y)), Max(math.Abs(x), math.Abs(y))
	if large == 0 {
		return 0
	}
	// Halving the angle twice leaves a tangent under 0.2, for which the Taylor series is quick.
	t := small / large
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	square, sum := float64(t*t), 0.0
	for _, term := range [...]float64{1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1} {
		sum = term - float64(square*sum)
	}
	angle := float64(4 * t * sum)
	if math.Abs(y) > math.Abs(x) {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}
