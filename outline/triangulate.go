package outline

import (
	"cmp"
	"image"
	"slices"
	"sort"
)

// A vertex is a point of a ring, linked to its neighbours.
type vertex struct {
	at         image.Point
	prev, next int
}

// A link is a vertex in a front.
type link struct {
	vertex      int
	left, right *link
}

// A front is the lower rim of what the sweep has triangulated between two edges of
// the outline. It runs from the top of the left edge to the top of the right one,
// and bulges downward.
type front struct {
	first, last *link
	lowest      *link // the latest, which can be seen from anywhere below
}

// A sweep triangulates rings in one pass from the top down.
type sweep struct {
	vertices  []vertex
	fronts    []*front // from left to right
	triangles [][3]int
}

// triangulate cuts the solid inside the rings into triangles of positive area.
func triangulate(vertices []vertex) [][3]int {
	order := make([]int, len(vertices))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(readingOrder(vertices[i].at, vertices[j].at), i-j)
	})
	s := sweep{vertices: vertices, triangles: make([][3]int, 0, len(vertices))}
	for n := 1; n < len(order); n++ {
		if vertices[order[n-1]].at == vertices[order[n]].at {
			s.openPinch(order[n-1], order[n])
		}
	}
	for n, v := range order {
		// At a pinch, the corner that closes a front goes before the one that opens another.
		if n+1 < len(order) && vertices[order[n+1]].at == vertices[v].at && !s.above(vertices[v].prev, v) {
			v, order[n+1] = order[n+1], v
		}
		s.visit(v)
	}
	return s.triangles
}

// openPinch relinks two vertices at one point so that each turns around a solid pixel.
func (s *sweep) openPinch(i, j int) {
	if a, b := &s.vertices[i], &s.vertices[j]; s.turn(a.prev, i, a.next) < 0 {
		a.next, b.next = b.next, a.next
		s.vertices[a.next].prev, s.vertices[b.next].prev = i, j
	}
}

func (s *sweep) turn(a, b, c int) int64 {
	return cross(s.vertices[a].at, s.vertices[b].at, s.vertices[c].at)
}

func (s *sweep) above(a, b int) bool { return readingOrder(s.vertices[a].at, s.vertices[b].at) < 0 }

// visit moves the sweep past v. The outline runs down the right side of a front
// and up its left side.
func (s *sweep) visit(v int) {
	prev, next := s.vertices[v].prev, s.vertices[v].next
	n := sort.Search(len(s.fronts), func(n int) bool {
		top := s.fronts[n].last.vertex
		return s.turn(top, s.vertices[top].next, v) >= 0
	})
	endsRight, endsLeft := s.above(prev, v), s.above(next, v)
	// At a pinch, v also touches the front on its left.
	if endsLeft && !endsRight && s.fronts[n].first.vertex != next {
		n++
	}
	switch convex := s.turn(prev, v, next) > 0; {
	case endsLeft && endsRight && convex:
		s.extendLeft(s.fronts[n], v)
		s.fronts = slices.Delete(s.fronts, n, n+1)
	case endsLeft && endsRight:
		left, right := s.fronts[n], s.fronts[n+1]
		s.extendRight(left, v)
		s.extendLeft(right, v)
		left.last.right, right.first.right.left = right.first.right, left.last
		left.last = right.last
		s.fronts = slices.Delete(s.fronts, n+1, n+2)
	case endsLeft:
		s.extendLeft(s.fronts[n], v)
	case endsRight:
		s.extendRight(s.fronts[n], v)
	case convex:
		l := &link{vertex: v}
		s.fronts = slices.Insert(s.fronts, n, &front{l, l, l})
	default:
		left := s.fronts[n]
		split := &link{vertex: left.lowest.vertex, right: left.lowest.right}
		right := &front{first: split, last: split}
		if split.right != nil {
			split.right.left, right.last = split, left.last
		}
		left.last, left.lowest.right = left.lowest, nil
		s.extendRight(left, v)
		s.extendLeft(right, v)
		s.fronts = slices.Insert(s.fronts, n+1, right)
	}
}

// extendLeft makes v the left end of f, and cuts off the triangles that v can see.
func (s *sweep) extendLeft(f *front, v int) {
	l := f.first
	for ; l.right != nil && s.turn(v, l.vertex, l.right.vertex) > 0; l = l.right {
		s.triangles = append(s.triangles, [3]int{v, l.vertex, l.right.vertex})
	}
	l.left = &link{vertex: v, right: l}
	f.first, f.lowest = l.left, l.left
}

// extendRight is the mirror image of extendLeft.
func (s *sweep) extendRight(f *front, v int) {
	l := f.last
	for ; l.left != nil && s.turn(l.left.vertex, l.vertex, v) > 0; l = l.left {
		s.triangles = append(s.triangles, [3]int{l.left.vertex, l.vertex, v})
	}
	l.right = &link{vertex: v, left: l}
	f.last, f.lowest = l.right, l.right
}
