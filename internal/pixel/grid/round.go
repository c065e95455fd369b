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

// Grow sets the pixels of g that are within radius of a pixel of src. It spends
// time only near those, so a slanting line costs its length and not its bounds.
func (g *Grid) Grow(src *Grid, radius int) {
	for c := range g.Strips() {
		x := g.rect.Min.X + c<<6
		top, bottom := src.rowsUsed(x-radius, x+64+radius)
		top, bottom = max(top, g.rect.Min.Y-radius), min(bottom, g.rect.Max.Y+radius)
		for y := top; y < bottom; y += 64 {
			var wideRows, shiftedRows [64]uint64
			n, widened := min(64, bottom-y), 0
			wide, shifted := wideRows[:n], shiftedRows[:n]
			src.Read(wide, x, y)
			// From the disc's pole to its equator, each row is at least as wide as the last.
			for dy := radius; dy >= 0; dy-- {
				for half := halfWidth(radius, dy); widened < half; {
					widened++
					for _, from := range [2]int{x - widened, x + widened} {
						src.Read(shifted, from, y)
						for i, w := range shifted {
							wide[i] |= w
						}
					}
				}
				g.orStrip(c, y-dy, wide, 0, ^uint64(0))
				g.orStrip(c, y+dy, wide, 0, ^uint64(0))
			}
		}
	}
}

// rowsUsed returns rows that hold every set pixel from x0 up to x1.
func (g *Grid) rowsUsed(x0, x1 int) (top, bottom int) {
	top = g.rect.Dy()
	for c := max(0, (x0-g.rect.Min.X)>>6); c < g.Strips() && g.rect.Min.X+c<<6 < x1; c++ {
		if from, to := Trim(g.Strip(c)); from < to {
			top, bottom = min(top, from), max(bottom, to)
		}
	}
	return g.rect.Min.Y + top, g.rect.Min.Y + bottom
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
