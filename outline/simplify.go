package outline

import (
	"image"
	"math"
	"slices"
	"sort"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Past this depth, splits are kept near the middle, so that a long comb does not
// take quadratic time.
const maxFreeDepth = 24

// A simplifier is Douglas and Peucker's method with one more condition: a chord
// replaces a stretch of outline only if no other corner of the exact outline lies
// between the two. An edge or chord that crossed it would have to end there, so
// nothing ever crosses, in whatever order the stretches are done.
type simplifier struct {
	tracer
	tolerance float64
	cell      image.Rectangle // no chord may run along its border; empty for none

	path  []waypoint
	kept  []image.Point
	base  int           // the place of path[0]; every path gets new places
	place []int         // by corner
	steps []image.Point // the tops of a stretch's vertical unit edges
}

// A waypoint is a corner, or a point where an edge leaves the cell.
type waypoint struct {
	at     image.Point
	corner int // -1 for none
	pinch  bool
}

func newSimplifier(tolerance float64) *simplifier { return &simplifier{tolerance: tolerance} }

func (s *simplifier) load(g *grid.Grid, c bitmap.Connectivity) {
	s.scan(g, c)
	s.place, s.base = zeroed(s.place, len(s.corners)), 1
}

func (s *simplifier) waypoint(corner int) waypoint {
	return waypoint{s.corners[corner].at, corner, s.corners[corner].pinch}
}

// ring returns the simplified points of a ring, which are valid until the next call.
func (s *simplifier) ring(corners []int) []image.Point {
	s.path = s.path[:0]
	for _, i := range corners {
		s.path = append(s.path, s.waypoint(i))
	}
	s.path = append(s.path, s.path[0])
	points := s.simplify()
	return points[:len(points)-1]
}

// simplify returns the points of s.path that remain, both ends among them.
func (s *simplifier) simplify() []image.Point {
	s.kept = append(s.kept[:0], s.path[0].at)
	last := len(s.path) - 1
	if !(s.tolerance > 0) {
		s.keepAll(0, last)
		return s.kept
	}
	for i, w := range s.path {
		if w.corner >= 0 {
			s.place[w.corner] = s.base + i
		}
	}
	if s.path[0].at == s.path[last].at {
		s.simplifyLoop()
	} else {
		s.stretch(0, last, 0)
	}
	s.base += len(s.path)
	return s.kept
}

// simplifyLoop keeps four corners that lie far apart, and simplifies between them.
func (s *simplifier) simplifyLoop() {
	anchors := append(make([]int, 0, 5), 0, len(s.path)-1)
	for len(anchors) < cap(anchors) {
		at, best, most := 0, -1, -1.0
		for n := 1; n < len(anchors); n++ {
			i, j := anchors[n-1], anchors[n]
			if k, distance, _ := s.farthest(i, j, i+1, j); k >= 0 && distance > most {
				at, best, most = n, k, distance
			}
		}
		if best < 0 {
			s.keepAll(0, len(s.path)-1)
			return
		}
		anchors = slices.Insert(anchors, at, best)
	}
	for n := 1; n < len(anchors); n++ {
		s.stretch(anchors[n-1], anchors[n], 0)
	}
}

func (s *simplifier) keepAll(i, j int) {
	for _, w := range s.path[i+1 : j+1] {
		s.kept = append(s.kept, w.at)
	}
}

// stretch keeps what is needed of the path after i, up to and including j. No
// chord ends at a pinch, where it could lie on top of the other corner's edge.
func (s *simplifier) stretch(i, j, depth int) {
	switch {
	case j == i+1:
		s.keepAll(i, j)
		return
	case s.path[i].pinch:
		for ; i < j && s.path[i].pinch; i++ {
			s.keepAll(i, i+1)
		}
		if i < j {
			s.stretch(i, j, depth)
		}
		return
	case s.path[j].pinch:
		end := j
		for s.path[end].pinch {
			end--
		}
		if i < end {
			s.stretch(i, end, depth)
		}
		s.keepAll(end, j)
		return
	}
	k, _, worst := s.farthest(i, j, i+1, j)
	if worst <= s.tolerance && s.chordIsFree(i, j) {
		s.keepAll(j-1, j)
		return
	}
	if quarter := (j - i) / 4; depth > maxFreeDepth && quarter > 0 {
		k, _, _ = s.farthest(i, j, i+quarter, j-quarter)
	}
	if k < 0 {
		k = (i + j) / 2
	}
	s.stretch(i, k, depth+1)
	s.stretch(k, j, depth+1)
}

// farthest looks at the path from lo up to hi. It returns the point farthest from
// the chord of i and j that is no pinch, or -1; its distance; and the greatest
// distance of any point.
func (s *simplifier) farthest(i, j, lo, hi int) (k int, distance, worst float64) {
	a, b := s.path[i].at, s.path[j].at
	length2 := dot(a, b, b)
	k, distance = -1, -1
	for n := lo; n < hi; n++ {
		var d float64
		switch p := s.path[n].at; {
		case dot(a, b, p) <= 0:
			d = float64(dot(a, p, p))
		case dot(a, b, p) >= length2:
			d = float64(dot(b, p, p))
		default:
			side := float64(cross(a, b, p))
			d = side * side / float64(length2)
		}
		if d > worst {
			worst = d
		}
		if d > distance && !s.path[n].pinch {
			k, distance = n, d
		}
	}
	return k, math.Sqrt(max(distance, 0)), math.Sqrt(worst)
}

// chordIsFree reports whether the chord may replace the path from i to j.
func (s *simplifier) chordIsFree(i, j int) bool {
	a, b := s.path[i].at, s.path[j].at
	if a == b || s.alongBorder(a, b) {
		return false
	}
	lo, hi := a, a
	var left, right int64
	for _, w := range s.path[i+1 : j+1] {
		lo, hi = image.Pt(min(lo.X, w.at.X), min(lo.Y, w.at.Y)), image.Pt(max(hi.X, w.at.X), max(hi.Y, w.at.Y))
		side := cross(a, b, w.at)
		left, right = min(left, side), max(right, side)
	}
	if b.Y < a.Y {
		left, right = -right, -left
		a, b = b, a
	}

	// Along a row, the side of the chord falls steadily, so the candidates are a run.
	s.steps = s.steps[:0]
	for y := lo.Y; y <= hi.Y; y++ {
		start, end := s.rows[y-s.top], s.rows[y-s.top+1]
		start += sort.Search(end-start, func(n int) bool {
			p := s.corners[start+n].at
			return p.X >= lo.X && cross(a, b, p) <= right
		})
		for n := start; n < end; n++ {
			k := &s.corners[n]
			side := cross(a, b, k.at)
			if k.at.X > hi.X || side < left {
				break
			}
			if place := s.place[n] - s.base; i <= place && place <= j || k.at == a || k.at == b {
				continue
			}
			if side == 0 && dot(k.at, a, b) < 0 || s.encloses(i, j, a, b, k) {
				return false
			}
		}
	}
	return true
}

// alongBorder reports whether a chord runs where the next cell's outline could.
func (s *simplifier) alongBorder(a, b image.Point) bool {
	return !s.cell.Empty() &&
		(a.X == b.X && (a.X == s.cell.Min.X || a.X == s.cell.Max.X) ||
			a.Y == b.Y && (a.Y == s.cell.Min.Y || a.Y == s.cell.Max.Y))
}

// encloses reports whether k lies between the path from i to j and its chord,
// whose upper end is a. It counts the crossings left of k, with k nudged into its
// elbow, which tells the two corners of a pinch apart.
func (s *simplifier) encloses(i, j int, a, b image.Point, k *corner) bool {
	if len(s.steps) == 0 {
		for n := i; n < j; n++ {
			p, q := s.path[n].at, s.path[n+1].at
			for y := min(p.Y, q.Y); y < max(p.Y, q.Y); y++ {
				s.steps = append(s.steps, image.Pt(p.X, y))
			}
		}
		slices.SortFunc(s.steps, readingOrder)
	}
	elbow := k.at
	if !k.east {
		elbow.X--
	}
	if !k.south {
		elbow.Y--
	}
	from, _ := slices.BinarySearchFunc(s.steps, image.Pt(math.MinInt, elbow.Y), readingOrder)
	to, _ := slices.BinarySearchFunc(s.steps, image.Pt(elbow.X+1, elbow.Y), readingOrder)
	chordIsLeft := a.Y <= elbow.Y && elbow.Y < b.Y && cross(a, b, k.at) < 0
	return (to-from)%2 == 1 != chordIsLeft
}
