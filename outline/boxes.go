package outline

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Boxes returns at most limit rectangles that together cover every set pixel of
// m, and as few clear ones as a bounded search can find. They may overlap each
// other, which lets a few of them fit a round shape closely. They are in m's
// coordinates, ordered by top edge and then by left edge, and are the same on
// every run and platform.
//
// A limit below 1 counts as 1. A mask with no set pixel has no boxes. The search
// is meant for load time, not for every frame.
//
// It is a heuristic, so the result may not be optimal: it repeatedly makes the best horizontal or
// vertical cut, and then splits and merges boxes at random, from a fixed seed.
func Boxes(m *bitmap.Mask, limit int) []image.Rectangle {
	g := gridOf(m)
	if limit <= 1 && !g.Empty() {
		return []image.Rectangle{g.Extent()}
	}
	boxes, exact := partition(g, limit)
	if !exact {
		boxes = refine(g, bestCuts(g, limit))
	}
	slices.SortFunc(boxes, boxOrder)
	return boxes
}

// ExactBoxes returns rectangles that cover every set pixel of m once, and no
// clear one. They are few, though not always the fewest possible: expect one for
// each step of a slope. They are ordered as those of [Boxes] are.
func ExactBoxes(m *bitmap.Mask) []image.Rectangle {
	boxes, _ := partition(gridOf(m), math.MaxInt)
	return boxes
}

// Group returns a group whose part i is boxes[i], with its origin at pivot: the
// point of the sprite, in the boxes' coordinates, that the group is placed by and
// turns about. For a closer fit, use [Compound].
func Group(boxes []image.Rectangle, pivot collide.Vec) collide.Group {
	parts := make([]collide.Box, len(boxes))
	for i, r := range boxes {
		parts[i] = collide.BoxFromRect(r).Translate(pivot.Neg())
	}
	return collide.NewGroup(parts...)
}

// partition cuts the set pixels into rectangles. It gives up after limit of them.
func partition(g *grid.Grid, limit int) (boxes []image.Rectangle, ok bool) {
	rest, bounds := g.Clone(), g.Rect()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x, found := rest.Next(bounds.Min.X, y); found; x, found = rest.Next(x, y) {
			if len(boxes) >= limit {
				return nil, false
			}
			box := image.Rect(x, y, runEnd(rest, x, y, bounds.Max.X), y+1)
			// To go on through a row that is wider on both sides would cost a box more.
			for runEnd(rest, x, box.Max.Y, box.Max.X) == box.Max.X &&
				(!rest.Get(x-1, box.Max.Y) || !rest.Get(box.Max.X, box.Max.Y)) {
				box.Max.Y++
			}
			first, last := stripRange(rest, box)
			for c := first; c <= last; c++ {
				rows, inside, _ := strip(rest, box, c)
				for i := range rows {
					rows[i] &^= inside
				}
			}
			boxes = append(boxes, box)
		}
	}
	return boxes, true
}

// runEnd returns the first clear pixel of row y from x, or stop if that is nearer.
func runEnd(g *grid.Grid, x, y, stop int) int {
	for n := 64; n == 64 && x < stop; x += n {
		n = bits.TrailingZeros64(^g.Word(x, y))
	}
	return min(x, stop)
}

// stripRange returns the first and last strips under r, which lies inside g.
func stripRange(g *grid.Grid, r image.Rectangle) (first, last int) {
	left := g.Rect().Min.X
	return (r.Min.X - left) >> 6, (r.Max.X - 1 - left) >> 6
}

// strip returns the rows of strip c under r, the bits under r, and the x of bit 0.
func strip(g *grid.Grid, r image.Rectangle, c int) (rows []uint64, inside uint64, x int) {
	origin := g.Rect().Min
	x = origin.X + c<<6
	return g.Strip(c)[r.Min.Y-origin.Y : r.Max.Y-origin.Y], grid.Span(r.Min.X-x, r.Max.X-x), x
}

// extent returns the smallest rectangle around the set pixels in r.
func extent(g *grid.Grid, r image.Rectangle) (tight image.Rectangle) {
	first, last := stripRange(g, r)
	for c := first; c <= last; c++ {
		rows, inside, x := strip(g, r, c)
		top, bottom := 0, len(rows)
		for top < bottom && rows[top]&inside == 0 {
			top++
		}
		if top == bottom {
			continue
		}
		for rows[bottom-1]&inside == 0 {
			bottom--
		}
		var seen uint64
		ends := inside &^ (inside << 1 & (inside >> 1))
		for i := top; i < bottom && seen&ends != ends; i++ {
			seen |= rows[i] & inside
		}
		tight = tight.Union(image.Rect(x+bits.TrailingZeros64(seen), r.Min.Y+top, x+bits.Len64(seen), r.Min.Y+bottom))
	}
	return tight
}

// count returns the number of set pixels in r.
func count(g *grid.Grid, r image.Rectangle) (n int64) {
	first, last := stripRange(g, r)
	for c := first; c <= last; c++ {
		rows, inside, _ := strip(g, r, c)
		for _, w := range rows {
			n += int64(bits.OnesCount64(w & inside))
		}
	}
	return n
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

func readingOrder(a, b image.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

func boxOrder(a, b image.Rectangle) int {
	return cmp.Or(readingOrder(a.Min, b.Min), readingOrder(a.Max, b.Max))
}
