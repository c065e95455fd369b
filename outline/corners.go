package outline

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A corner is a place where the exact outline turns. It has a horizontal arm and a
// vertical one, and the pixel between them is its elbow.
type corner struct {
	at          image.Point
	next        int  // along the outline
	east, south bool // where the arms point
	convex      bool // the elbow is solid
	pinch       bool // two pixels meet here diagonally, so another corner is here too
}

// A tracer links the corners of a mask into rings. It keeps its storage between masks.
type tracer struct {
	corners []corner // in reading order
	top     int      // the y of the first row of corners
	rows    []int    // where each row starts in corners, and where the last ends

	// For each corner that could begin a hole, a corner of the nearest outline to
	// its left, which belongs to the same piece.
	leftOf []int

	hanging []int // by column, the corner whose vertical arm still seeks its other end

	differences []uint64 // by row of corners; 0 if the pixels above and below are the same

	seen   []bool // by corner, during eachRing
	walked []int  // the ring that it is visiting
}

// scan finds and links the corners of g, 64 places at a time.
func (t *tracer) scan(g *grid.Grid, c bitmap.Connectivity) {
	bounds := g.Rect()
	t.corners, t.rows, t.leftOf, t.top = t.corners[:0], t.rows[:0], t.leftOf[:0], bounds.Min.Y
	t.hanging = zeroed(t.hanging, bounds.Dx()+1)
	strips, height := g.Strips(), bounds.Dy()
	t.compareRows(g)
	for y, difference := range t.differences {
		t.rows = append(t.rows, len(t.corners))
		if difference == 0 {
			continue
		}
		var ne, se uint64
		wall := 0 // the column of the last vertical edge in the row of pixels below
		for s := 0; s <= strips; s++ {
			nw, sw := ne>>63, se>>63
			ne, se = 0, 0
			if s < strips {
				rows := g.Strip(s)
				if y > 0 {
					ne = rows[y-1]
				}
				if y < height {
					se = rows[y]
				}
			}
			nw, sw = nw|ne<<1, sw|se<<1
			walls, pinches := sw^se, (nw^ne)&(sw^se)&(nw^sw)
			for turns := nw ^ ne ^ sw ^ se | pinches; turns != 0; turns &= turns - 1 {
				bit := turns & -turns
				x := s<<6 + bits.TrailingZeros64(bit)
				if before := walls & (bit - 1); before != 0 {
					wall = s<<6 + bits.Len64(before) - 1
				}
				k := corner{at: bounds.Min.Add(image.Pt(x, y)), pinch: pinches&bit != 0}
				if k.pinch {
					// To keep the two solid pixels joined, turn around the two clear ones.
					k.convex = c == bitmap.Four
					k.south = (sw&bit != 0) == k.convex
					t.addPinch(k, x, wall)
					continue
				}
				k.east, k.south = (ne^se)&bit != 0, walls&bit != 0
				k.convex = (nw&ne|sw&se)&bit == 0
				t.add(k, wall)
				t.linkVertical(len(t.corners)-1, x)
			}
			if walls != 0 {
				wall = s<<6 + bits.Len64(walls) - 1
			}
		}
	}
	t.rows = append(t.rows, len(t.corners))
}

// compareRows finds the rows that can have no corner, as most of a cell's are.
func (t *tracer) compareRows(g *grid.Grid) {
	t.differences = zeroed(t.differences, g.Rect().Dy()+1)
	for s := range g.Strips() {
		var above uint64
		for y, below := range g.Strip(s) {
			t.differences[y] |= above ^ below
			above = below
		}
		t.differences[g.Rect().Dy()] |= above
	}
}

// addPinch adds k, whose arm points west, and the corner opposite.
func (t *tracer) addPinch(k corner, x, wall int) {
	upper, lower := len(t.corners), len(t.corners)+1
	if k.south {
		upper, lower = lower, upper
	}
	t.add(k, wall)
	k.east, k.south = true, !k.south
	t.add(k, wall)
	t.linkVertical(upper, x)
	t.linkVertical(lower, x)
}

// add appends k and, if its arm points west, links it to the corner before.
func (t *tracer) add(k corner, wall int) {
	i := len(t.corners)
	t.corners, t.leftOf = append(t.corners, k), append(t.leftOf, t.hanging[wall])
	switch solidBelow := k.south == k.convex; {
	case k.east:
	case solidBelow:
		t.corners[i-1].next = i
	default:
		t.corners[i].next = i - 1
	}
}

func (t *tracer) linkVertical(i, x int) {
	k := &t.corners[i]
	switch solidEast := k.east == k.convex; {
	case k.south:
		t.hanging[x] = i
	case solidEast:
		k.next = t.hanging[x]
	default:
		t.corners[t.hanging[x]].next = i
	}
}

// eachRing calls visit with the corners of each ring, from its first in reading
// order, in the order of those. The slice is reused.
func (t *tracer) eachRing(visit func(ring []int)) {
	t.seen = zeroed(t.seen, len(t.corners))
	seen, ring := t.seen, t.walked
	for first := range t.corners {
		if seen[first] {
			continue
		}
		ring = ring[:0]
		for i := first; !seen[i]; i = t.corners[i].next {
			seen[i] = true
			ring = append(ring, i)
		}
		visit(ring)
	}
	t.walked = ring
}

// cross is positive when the way from a through b to c bends toward the solid.
func cross(a, b, c image.Point) int64 {
	return int64(b.X-a.X)*int64(c.Y-a.Y) - int64(b.Y-a.Y)*int64(c.X-a.X)
}

// dot is the dot product of b-a and c-a.
func dot(a, b, c image.Point) int64 {
	return int64(b.X-a.X)*int64(c.X-a.X) + int64(b.Y-a.Y)*int64(c.Y-a.Y)
}
