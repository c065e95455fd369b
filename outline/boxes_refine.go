package outline

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// The search is bounded by counting moves, not time, so that it always ends alike.
const (
	clusterSize = 8   // boxes that are improved together in one turn
	movesPerBox = 200 // in a turn
	maxTurns    = 8
	maxSplits   = 2 // in a move
	slackShare  = 8 // a move may at first add this part of the cluster's air
)

// A refiner improves a cover by simulated annealing. Every state covers all the
// set pixels, so the one with the least area has the least air.
type refiner struct {
	g      *grid.Grid
	random *rand.Rand
	boxes  []image.Rectangle // the fixed ones, then those that may move
	fixed  int
	area   int64 // of the union of boxes, up to a constant
}

// refine returns a cover with no more boxes and no more air than the given one.
func refine(g *grid.Grid, boxes []image.Rectangle) []image.Rectangle {
	r := refiner{g: g, random: rand.New(rand.NewPCG(1, 2))}
	turns := 1
	if len(boxes) > clusterSize {
		turns = min(maxTurns, 2*len(boxes)/clusterSize+1)
	}
	for range turns {
		// The cluster is the boxes nearest to one, in that joining them to it would add least.
		seed := boxes[r.random.IntN(len(boxes))]
		distance := func(b image.Rectangle) int64 { return area(b.Union(seed)) - area(b) }
		slices.SortFunc(boxes, func(a, b image.Rectangle) int {
			return cmp.Or(cmp.Compare(distance(b), distance(a)), boxOrder(a, b))
		})
		split := max(0, len(boxes)-clusterSize)
		boxes = append(boxes[:split], r.improve(boxes[:split], boxes[split:])...)
	}
	return boxes
}

// improve returns boxes to use in place of cluster, given that the others stay.
func (r *refiner) improve(others, cluster []image.Rectangle) []image.Rectangle {
	var reach image.Rectangle
	for _, b := range cluster {
		reach = reach.Union(b)
	}
	r.boxes, r.area = r.boxes[:0], 0
	for _, b := range others {
		if b.Overlaps(reach) {
			r.boxes = append(r.boxes, b)
		}
	}
	r.fixed = len(r.boxes)
	var air int64
	for _, b := range cluster {
		r.add(b)
		air += area(b) - count(r.g, b)
	}

	best, bestArea := slices.Clone(r.boxes), r.area
	current, currentArea := slices.Clone(r.boxes), r.area
	moves := movesPerBox * len(cluster)
	for left := moves; left > 0; left-- {
		r.move(len(cluster))
		slack := air * int64(left) / int64(moves) / slackShare
		if r.area > currentArea+r.random.Int64N(slack+1) {
			r.boxes, r.area = append(r.boxes[:0], current...), currentArea
			continue
		}
		current, currentArea = append(current[:0], r.boxes...), r.area
		if r.area < bestArea || r.area == bestArea && len(r.boxes) < len(best) {
			best, bestArea = append(best[:0], r.boxes...), r.area
		}
	}

	// Give up the boxes that save nothing.
	r.boxes = best
	for len(r.boxes) > r.fixed+1 {
		i, j, cost := r.cheapestPair(false)
		if cost > 0 {
			break
		}
		r.join(i, j)
	}
	return r.boxes[r.fixed:]
}

// move cuts a few boxes at random, and then joins pairs until limit remain.
func (r *refiner) move(limit int) {
	for n := r.random.IntN(maxSplits); n >= 0 && len(r.boxes) > r.fixed; n-- {
		r.split(r.fixed + r.random.IntN(len(r.boxes)-r.fixed))
	}
	for first := true; len(r.boxes)-r.fixed > limit; first = false {
		i, j, _ := r.cheapestPair(first)
		r.join(i, j)
	}
}

// split cuts box i in two, which become the last boxes.
func (r *refiner) split(i int) {
	a := r.boxes[i]
	b := a
	switch vertical := r.random.IntN(2) == 0; {
	case vertical && a.Dx() > 1:
		a.Max.X = a.Min.X + r.offset(a.Dx())
		b.Min.X = a.Max.X
	case a.Dy() > 1:
		a.Max.Y = a.Min.Y + r.offset(a.Dy())
		b.Min.Y = a.Max.Y
	default:
		return
	}
	r.remove(i)
	a, b = r.needed(a, r.boxes), r.needed(b, r.boxes)
	r.add(a)
	r.add(b)
}

// offset draws a place from 1 to size-1. It favours the ends, where a cut moves a
// side by a little.
func (r *refiner) offset(size int) int {
	n := 1 + r.random.IntN(1+r.random.IntN(size-1))
	if r.random.IntN(2) == 0 {
		return size - n
	}
	return n
}

// cheapestPair returns the boxes, i < j, whose joining adds the least area. With
// notLast it passes over the last two, which would undo a split.
func (r *refiner) cheapestPair(notLast bool) (i, j int, cost int64) {
	cost = math.MaxInt64
	for b := len(r.boxes) - 1; b > r.fixed; b-- {
		for a := r.fixed; a < b; a++ {
			if notLast && a == len(r.boxes)-2 {
				continue
			}
			if c := uncovered(r.boxes[a].Union(r.boxes[b]), r.boxes, cost); c < cost {
				i, j, cost = a, b, c
			}
		}
	}
	return i, j, cost
}

// join replaces boxes i < j with one, and shrinks those that it relieves.
func (r *refiner) join(i, j int) {
	joined := r.boxes[i].Union(r.boxes[j])
	r.add(joined)
	r.boxes = slices.Delete(slices.Delete(r.boxes, j, j+1), i, i+1)
	for k := len(r.boxes) - 2; k >= r.fixed; k-- {
		if b := r.boxes[k]; b.Overlaps(joined) {
			r.remove(k)
			r.add(r.needed(b, r.boxes))
		}
	}
}

func (r *refiner) add(b image.Rectangle) {
	if !b.Empty() {
		r.area += uncovered(b, r.boxes, math.MaxInt64)
		r.boxes = append(r.boxes, b)
	}
}

func (r *refiner) remove(i int) {
	b := r.boxes[i]
	r.boxes = slices.Delete(r.boxes, i, i+1)
	r.area -= uncovered(b, r.boxes, math.MaxInt64)
}

// needed returns the smallest rectangle around the set pixels of b that no box of others covers.
func (r *refiner) needed(b image.Rectangle, others []image.Rectangle) (tight image.Rectangle) {
	for i, o := range others {
		if meets(b, o) {
			for _, rest := range subtract(b, o) {
				if !rest.In(tight) {
					tight = tight.Union(r.needed(rest, others[i+1:]))
				}
			}
			return tight
		}
	}
	return extent(r.g, b)
}

// uncovered returns the area of b that no box of others covers. Once that reaches
// enough, it may return early.
func uncovered(b image.Rectangle, others []image.Rectangle, enough int64) (sum int64) {
	for i, o := range others {
		if meets(b, o) {
			for _, rest := range subtract(b, o) {
				if sum < enough && !rest.Empty() {
					sum += uncovered(rest, others[i+1:], enough-sum)
				}
			}
			return sum
		}
	}
	return area(b)
}

// meets is Overlaps for rectangles that are known not to be empty.
func meets(a, b image.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// subtract returns what lies above, below, left and right of o in b. Some may be empty.
func subtract(b, o image.Rectangle) [4]image.Rectangle {
	top, bottom := max(b.Min.Y, o.Min.Y), min(b.Max.Y, o.Max.Y)
	return [4]image.Rectangle{
		{b.Min, image.Pt(b.Max.X, top)},
		{image.Pt(b.Min.X, bottom), b.Max},
		{image.Pt(b.Min.X, top), image.Pt(o.Min.X, bottom)},
		{image.Pt(o.Max.X, top), image.Pt(b.Max.X, bottom)},
	}
}
