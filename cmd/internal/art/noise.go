// Package art generates the project's pictures from a seed: noise, textures, a
// sky and a whole landscape. A seed gives the same pixels on every platform.
package art

import "math"

// Noise is a seed for smooth random fields.
type Noise uint64

// Cell returns a number in [0, 1) that depends only on n, x and y.
func (n Noise) Cell(x, y int) float64 {
	h := uint64(n)*0x9e3779b97f4a7c15 + uint64(x)*0xc2b2ae3d27d4eb4f + uint64(y)*0x165667b19e3779f9
	h = (h ^ h>>31) * 0xd6e8feb86659fd93
	h = (h ^ h>>29) * 0xd6e8feb86659fd93
	return float64(float64(int32(h>>40)) / (1 << 24))
}

// At returns smooth noise in [0, 1), with features about one unit apart.
func (n Noise) At(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j := int(left), int(top)
	u, v := ease(float64(x)-left), ease(float64(y)-top)
	return Lerp(Lerp(n.Cell(i, j), n.Cell(i+1, j), u), Lerp(n.Cell(i, j+1), n.Cell(i+1, j+1), u), v)
}

// Fractal sums one or more octaves of At, each twice as fine and half as strong
// as the last. The result is in [0, 1) and gathers around 0.5.
func (n Noise) Fractal(x, y float64, octaves int) float64 {
	sum, total, weight := 0.0, 0.0, 1.0
	for range max(octaves, 1) {
		sum += mul(weight, n.At(x, y))
		total += weight
		// The shifts keep the octaves' lattices from lining up.
		n, x, y, weight = n+101, mul(x, 2)+0.37, mul(y, 2)+0.61, mul(weight, 0.5)
	}
	return sum / total
}

// cells scatters one point in each unit square. It returns the distances from
// (x, y) to the two nearest, and the nearest's own number and height above y.
func (n Noise) cells(x, y float64) (first, second, id, above float64) {
	first, second = 9, 9
	left, top := int(math.Floor(x)), int(math.Floor(y))
	for j := top - 1; j <= top+1; j++ {
		for i := left - 1; i <= left+1; i++ {
			dx, dy := float64(i)+n.Cell(i, j)-float64(x), float64(j)+(n+1).Cell(i, j)-float64(y)
			if d := mul(dx, dx) + mul(dy, dy); d < first {
				first, second, id, above = d, first, (n+2).Cell(i, j), -dy
			} else if d < second {
				second = d
			}
		}
	}
	return math.Sqrt(first), math.Sqrt(second), id, above
}

// mul is a product that the compiler cannot fuse with a sum.
func mul(a, b float64) float64 { return float64(a * b) }

// Lerp goes from a to b as t goes from 0 to 1.
func Lerp(a, b, t float64) float64 { return a + mul(b-a, t) }

func ease(t float64) float64 { return mul(t*t, 3-mul(2, t)) }

// Ramp rises from 0 at from to 1 at to, and stays level beyond them.
func Ramp(from, to, v float64) float64 { return max(0, min(1, float64((v-from)/(to-from)))) }

func length(x, y float64) float64 { return math.Sqrt(mul(x, x) + mul(y, y)) }

// per measures a pixel coordinate in features of the given size.
func per(v int, size float64) float64 { return float64(float64(v) / size) }
