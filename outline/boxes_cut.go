package outline

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A cut is the best way to part a box in two with a straight line.
type cut struct {
	box    image.Rectangle
	halves [2]image.Rectangle // shrunk to their pixels
	gain   int64              // the area saved, and the credit for an even cut
	air    int64              // the clear pixels in box
}

// bestCuts returns the smallest of several covers by straight cuts. Always to make
// the cut that saves most would nibble at the rim and never open a cave, so the
// others give an even cut credit for the air that later cuts may reach.
func bestCuts(g *grid.Grid, limit int) (best []image.Rectangle) {
	c, least := cutter{g: g}, int64(math.MaxInt64)
	for _, c.hope = range [...]float64{0, 1.0 / 16, 1.0 / 4, 1} {
		boxes, total := c.cutGreedily(limit), int64(0)
		for _, b := range boxes {
			total += area(b)
		}
		if total < least {
			best, least = boxes, total
		}
	}
	return best
}

// cutGreedily makes the cut that gains most, until there are limit boxes. Where
// none gains anything, it halves the box with most air.
func (c *cutter) cutGreedily(limit int) []image.Rectangle {
	queue := cutQueue{c.best(c.g.Extent())}
	for len(queue) < limit && queue[0].air > 0 {
		halves := queue[0].halves
		queue[0] = c.best(halves[0])
		queue.sink(0)
		queue = append(queue, c.best(halves[1]))
		queue.lift(len(queue) - 1)
	}
	boxes := make([]image.Rectangle, len(queue))
	for i, c := range queue {
		boxes[i] = c.box
	}
	return boxes
}

// A cutQueue is a binary heap with the most useful cut first.
type cutQueue []cut

func (q cutQueue) better(i, j int) bool {
	return q[i].gain > q[j].gain || q[i].gain == q[j].gain && q[i].air > q[j].air
}

func (q cutQueue) lift(i int) {
	for ; i > 0 && q.better(i, (i-1)/2); i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
}

func (q cutQueue) sink(i int) {
	for child := 2*i + 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q.better(child+1, child) {
			child++
		}
		if !q.better(child, i) {
			return
		}
		q[i], q[child] = q[child], q[i]
	}
}

// A cutter keeps the scratch space for finding cuts.
type cutter struct {
	g                    *grid.Grid
	hope                 float64 // the share of the smaller half's air that counts as gain
	rows, columns, after []image.Rectangle
}

// best returns the best cut of a box that fits its pixels tightly.
func (c *cutter) best(box image.Rectangle) cut {
	best := cut{box: box, air: area(box) - count(c.g, box)}
	c.measure(box)
	var evenness int64
	credit := c.hope * float64(best.air) / float64(area(box))
	for _, lines := range [][]image.Rectangle{c.rows, c.columns} {
		c.after = append(c.after[:0], lines...)
		for i := len(lines) - 2; i > 0; i-- {
			c.after[i] = c.after[i].Union(c.after[i+1])
		}
		var before image.Rectangle
		for i := 1; i < len(lines); i++ {
			before = before.Union(lines[i-1])
			a, b := area(before), area(c.after[i])
			gain := area(box) - a - b + int64(credit*float64(min(a, b)))
			if gain > best.gain || gain == best.gain && min(a, b) > evenness {
				best.halves, best.gain, evenness = [2]image.Rectangle{before, c.after[i]}, gain, min(a, b)
			}
		}
	}
	return best
}

// measure finds the extent of each row and each column of box.
func (c *cutter) measure(box image.Rectangle) {
	c.rows = zeroed(c.rows, box.Dy())
	c.columns = zeroed(c.columns, box.Dx())
	first, last := stripRange(c.g, box)
	for s := first; s <= last; s++ {
		rows, inside, left := strip(c.g, box, s)
		var above, below uint64
		mark := func(i int, seen *uint64) {
			for fresh := rows[i] & inside &^ *seen; fresh != 0; fresh &= fresh - 1 {
				x, y := left+bits.TrailingZeros64(fresh), box.Min.Y+i
				c.columns[x-box.Min.X] = c.columns[x-box.Min.X].Union(image.Rect(x, y, x+1, y+1))
			}
			*seen |= rows[i]
		}
		for i, w := range rows {
			mark(i, &above)
			mark(len(rows)-1-i, &below)
			if w &= inside; w != 0 {
				y := box.Min.Y + i
				c.rows[i] = c.rows[i].Union(image.Rect(left+bits.TrailingZeros64(w), y, left+bits.Len64(w), y+1))
			}
		}
	}
}

// zeroed returns n zero values, in the storage of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
