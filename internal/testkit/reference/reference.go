// Package reference holds the slow, obvious pixel algorithms that tests compare the
// word-parallel ones with, and the random pictures that they run on.
package reference

import (
	"image"
	"iter"
	"math/rand/v2"

	"pgregory.net/rapid"
)

// A Set is a set of pixels.
type Set map[image.Point]bool

// Points yields every pixel of r, row by row.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Where returns the pixels of r that pass the test.
func Where(r image.Rectangle, test func(image.Point) bool) Set {
	set := Set{}
	for p := range Points(r) {
		if test(p) {
			set[p] = true
		}
	}
	return set
}

// Bounds returns the smallest rectangle that holds s.
func (s Set) Bounds() (r image.Rectangle) {
	for p := range s {
		r = r.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return r
}

// Distance2 returns the squared distance between two pixels.
func Distance2(a, b image.Point) int64 {
	dx, dy := int64(a.X-b.X), int64(a.Y-b.Y)
	return dx*dx + dy*dy
}

// Neighbours returns the offsets of a pixel's 8 or 4 neighbours.
func Neighbours(diagonal bool) []image.Point {
	all := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	if diagonal {
		return all
	}
	return all[:4]
}

// Flood returns the pixels that are reachable from starts through pixels that pass the test.
func Flood(starts Set, diagonal bool, through func(image.Point) bool) Set {
	reached, neighbours := Set{}, Neighbours(diagonal)
	var stack []image.Point
	visit := func(p image.Point) {
		if !reached[p] && through(p) {
			reached[p] = true
			stack = append(stack, p)
		}
	}
	for p := range starts {
		visit(p)
	}
	for len(stack) > 0 {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, d := range neighbours {
			visit(p.Add(d))
		}
	}
	return reached
}

// Pieces returns the connected pieces of s, in the reading order of their first pixels.
func (s Set) Pieces(diagonal bool) []Set {
	var pieces []Set
	seen := Set{}
	for p := range Points(s.Bounds()) {
		if s[p] && !seen[p] {
			piece := Flood(Set{p: true}, diagonal, func(q image.Point) bool { return s[q] })
			for q := range piece {
				seen[q] = true
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Rand draws a random source, whose values are uniform where rapid's favour small ones.
func Rand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

// Scribble calls set for pixels of r so as to draw a random mix of noise,
// slabs, discs and 1-pixel lines, on and off.
func Scribble(random *rand.Rand, r image.Rectangle, set func(p image.Point, on bool)) {
	if r.Empty() {
		return
	}
	point := func() image.Point { return r.Min.Add(image.Pt(random.IntN(r.Dx()), random.IntN(r.Dy()))) }
	for stroke := range 1 + random.IntN(10) {
		a, b, on := point(), point(), stroke == 0 || random.IntN(3) > 0
		area := image.Rect(a.X, a.Y, b.X, b.Y).Inset(-random.IntN(2) * 40).Intersect(r)
		density, period, radius := random.Float64(), 2+random.IntN(5), int64(random.IntN(40))
		inside := []func(p image.Point) bool{
			func(image.Point) bool { return true },
			func(image.Point) bool { return random.Float64() < density },
			func(p image.Point) bool { return Distance2(p, a) <= radius*radius },
			func(p image.Point) bool { return p.X%period == 0 },
			func(p image.Point) bool { return p.Y%period == 0 },
			func(p image.Point) bool { return (p.X+p.Y)%(3*period) == 0 },
		}[random.IntN(6)]
		for p := range Points(area) {
			if inside(p) {
				set(p, on)
			}
		}
	}
}
