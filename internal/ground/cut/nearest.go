package cut

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// nearest is a search for the set pixels nearest to a centre.
type nearest struct {
	center image.Point
	best   int64 // the square of their distance, or of the furthest that counts
	ties   []image.Point
}

// search goes through the strips from the centre's outwards, as near finds shorten the rest.
func (n *nearest) search(g *grid.Grid) {
	middle := min(max((n.center.X-g.Rect().Min.X)>>6, 0), g.Strips())
	for c := middle; c < g.Strips(); c++ {
		n.searchStrip(g, c)
	}
	for c := middle - 1; c >= 0; c-- {
		n.searchStrip(g, c)
	}
}

// searchStrip goes down and then up from the centre's row, for as far as a pixel could tie.
func (n *nearest) searchStrip(g *grid.Grid, c int) {
	rows, corner := g.Strip(c), g.Rect().Min.Add(image.Pt(c<<6, 0))
	column, row := n.center.X-corner.X, n.center.Y-corner.Y
	gap, rightwards := int64(max(-column, column-63, 0)), grid.Span(column, 64)
	if gap*gap > n.best {
		return
	}
	middle := min(max(row, 0), len(rows))
	for _, pass := range [...]struct{ first, step int }{{middle, 1}, {middle - 1, -1}} {
		for y := pass.first; uint(y) < uint(len(rows)); y += pass.step {
			if dy := int64(y - row); dy*dy+gap*gap > n.best {
				break
			}
			if w := rows[y] & rightwards; w != 0 {
				n.consider(corner.Add(image.Pt(bits.TrailingZeros64(w), y)))
			}
			if w := rows[y] &^ rightwards; w != 0 {
				n.consider(corner.Add(image.Pt(bits.Len64(w)-1, y)))
			}
		}
	}
}

func (n *nearest) consider(p image.Point) {
	dx, dy := int64(p.X-n.center.X), int64(p.Y-n.center.Y)
	switch d := dx*dx + dy*dy; {
	case d < n.best:
		n.best, n.ties = d, append(n.ties[:0], p)
	case d == n.best:
		n.ties = append(n.ties, p)
	}
}
