package raster

import (
	"image"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// drawPolygon draws a polygon into a clear grid by the edge-flag algorithm. In
// each row that it crosses, an edge flips the first pixel on its right. The
// parity of the flags so far then says whether each pixel of the row is inside.
//
//	flags    ..#....#..#.#...
//	parity   ..#####...##....
//
// The cost is the corners, the crossings near the grid, and the grid's words.
func drawPolygon(g *grid.Grid, corners []image.Point) {
	r := g.Rect()
	flagLeftEdges(g, corners)
	a := corners[len(corners)-1]
	for _, b := range corners {
		if max(a.Y, b.Y) > r.Min.Y && min(a.Y, b.Y) < r.Max.Y && max(a.X, b.X) > r.Min.X && min(a.X, b.X) < r.Max.X {
			flagEdge(g, a, b)
		}
		a = b
	}
	fillByParity(g)
}

// flagLeftEdges flags the edges that lie wholly left of g. Each flips a stretch
// of g's first column, so it is enough to mark the stretch's ends and then take
// the parity down the column.
func flagLeftEdges(g *grid.Grid, corners []image.Point) {
	r, column := g.Rect(), g.Strip(0)
	a := corners[len(corners)-1]
	for _, b := range corners {
		if max(a.X, b.X) <= r.Min.X {
			for _, y := range [2]int{a.Y, b.Y} {
				if y < r.Max.Y {
					column[max(y-r.Min.Y, 0)] ^= 1
				}
			}
		}
		a = b
	}
	for y := 1; y < len(column); y++ {
		column[y] ^= column[y-1]
	}
}

// flagEdge flips, in each row of g that an edge crosses, the first pixel whose
// centre is on or right of the edge.
func flagEdge(g *grid.Grid, a, b image.Point) {
	if a.Y > b.Y {
		a, b = b, a
	}
	r := g.Rect()
	top, bottom := max(a.Y, r.Min.Y), min(b.Y, r.Max.Y)
	if top >= bottom {
		return
	}
	// That pixel is the least x with x + ½ ≥ a.X + dx·(y + ½ − a.Y)/dy. As in
	// Bresenham's line, each row adds a quotient and a remainder, with no division.
	dx, dy := int64(b.X-a.X), int64(b.Y-a.Y)
	offset, remainder := floorDivMod(dx*int64(2*(top-a.Y)+1)+dy-1, 2*dy)
	step, stepRemainder := floorDivMod(2*dx, 2*dy)
	x := int64(a.X-r.Min.X) + offset
	for row := top - r.Min.Y; row < bottom-r.Min.Y; row++ {
		if column := int(max(x, 0)); column < r.Dx() {
			g.Strip(column >> 6)[row] ^= 1 << (column & 63)
		}
		x, remainder = x+step, remainder+stepRemainder
		if remainder >= 2*dy {
			x, remainder = x+1, remainder-2*dy
		}
	}
}

// floorDivMod divides by d > 0, rounding down, so that the remainder is never negative.
func floorDivMod(n, d int64) (quotient, remainder int64) {
	quotient = floorDiv(n, d)
	return quotient, n - quotient*d
}

// fillByParity replaces each pixel by the parity of its row up to and including it.
func fillByParity(g *grid.Grid) {
	for c := range g.Strips() {
		strip, left, inside := g.Strip(c), g.Strip(max(c-1, 0)), g.StripBits(c)
		for y, w := range strip {
			if w != 0 {
				// A prefix XOR: each step doubles the number of bits that each bit has summed.
				w ^= w << 1
				w ^= w << 2
				w ^= w << 4
				w ^= w << 8
				w ^= w << 16
				w ^= w << 32
			}
			if c > 0 {
				w ^= -(left[y] >> 63) // all ones if the row is inside at the strip's left edge
			}
			strip[y] = w & inside
		}
	}
}
