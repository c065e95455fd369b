package grid

import (
	"image"
	"math"
)

// Sqrt returns the square root of n ≥ 0, rounded down.
func Sqrt(n int64) int64 {
	root := int64(math.Sqrt(float64(n)))
	for root*root > n {
		root--
	}
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

// SetDisc sets the pixels within radius of center, clipped to g.
func (g *Grid) SetDisc(center image.Point, radius int) {
	top, bottom := max(center.Y-radius, g.rect.Min.Y), min(center.Y+radius+1, g.rect.Max.Y)
	for y := top; y < bottom; y++ {
		mirror := 2*center.Y - y
		if mirror >= top && mirror < y {
			continue
		}
		half := halfWidth(radius, y-center.Y)
		g.SetRun(y, center.X-half, center.X+half+1)
		g.SetRun(mirror, center.X-half, center.X+half+1)
	}
}

// halfWidth returns how far a disc reaches sideways, dy rows from its centre.
func halfWidth(radius, dy int) int {
	return int(Sqrt(int64(radius)*int64(radius) - int64(dy)*int64(dy)))
}

// Grow makes g the pixels of its rectangle that are within radius of a pixel of
// src. src has the same rectangle, and is left widened by the radius.
func (g *Grid) Grow(src *Grid, radius int) {
	g.Reset(src.rect)
	height, widened := src.rect.Dy(), 0
	for dy := min(radius, height-1); dy >= 0; dy-- {
		for half := min(halfWidth(radius, dy), src.rect.Dx()); widened < half; widened++ {
			src.widen()
		}
		for c := range g.Strips() {
			from, to := src.Strip(c), g.Strip(c)
			for y, w := range from[dy:] {
				to[y] |= w
				to[y+dy] |= from[y]
			}
		}
	}
}

// widen sets the left and right neighbours of every set pixel.
func (g *Grid) widen() {
	strips := g.Strips()
	last := g.StripBits(strips - 1)
	for row := 1; row < g.stride-1; row++ {
		var left uint64
		i, w := row, g.words[row]
		for range strips - 1 {
			right := g.words[i+g.stride]
			g.words[i] = w | w<<1 | w>>1 | left>>63 | right<<63
			left, w, i = w, right, i+g.stride
		}
		g.words[i] = (w | w<<1 | w>>1 | left>>63) & last
	}
}

// Within reports whether no two set pixels are more than distance apart.
func (g *Grid) Within(distance int) bool {
	if dx, dy := int64(g.rect.Dx()-1), int64(g.rect.Dy()-1); dx*dx+dy*dy <= int64(distance)*int64(distance) {
		return true
	}
	// The farthest two are corners of the convex hull, so keep just those.
	var left, right []image.Point
	for y := g.rect.Min.Y; y < g.rect.Max.Y; y++ {
		if x, ok := g.Next(g.rect.Min.X, y); ok {
			left = extendHull(left, image.Pt(x, y), 1)
			x, _ = g.Previous(g.rect.Max.X, y)
			right = extendHull(right, image.Pt(x, y), -1)
		}
	}
	hull := append(left, right...)
	for i, a := range hull {
		for _, b := range hull[:i] {
			if dx, dy := int64(a.X-b.X), int64(a.Y-b.Y); dx*dx+dy*dy > int64(distance)*int64(distance) {
				return false
			}
		}
	}
	return true
}

// extendHull adds the next point down to the left (side 1) or right (-1) chain.
func extendHull(chain []image.Point, p image.Point, side int64) []image.Point {
	for n := len(chain); n >= 2; n-- {
		a, b := chain[n-1].Sub(chain[n-2]), p.Sub(chain[n-2])
		if side*(int64(a.X)*int64(b.Y)-int64(a.Y)*int64(b.X)) < 0 {
			break
		}
		chain = chain[:n-1]
	}
	return append(chain, p)
}
