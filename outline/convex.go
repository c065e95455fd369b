package outline

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
)

// maxPartCorners is the most that a Box2D polygon may have.
const maxPartCorners = 8

// ConvexParts cuts the polygons of Trace(m, c, tolerance) into convex parts that
// fill them exactly and do not overlap, for the fixtures of a moving body. Each
// has 3 to 8 points, no three in a line, and a positive area. A part starts at its
// topmost, then leftmost, point, and parts are ordered by their points.
//
// Parts are few, though not always the fewest possible. Steps are never convex, so
// a tolerance of 1 or more gives far fewer than 0 does. A part may still be too
// thin for an engine; [Thicken] mends that.
func ConvexParts(m *bitmap.Mask, c bitmap.Connectivity, tolerance float64) []Ring {
	s := newSimplifier(tolerance)
	s.load(gridOf(m), c)
	var vertices []vertex
	s.eachRing(func(ring []int) {
		points, first := s.ring(ring), len(vertices)
		for i, p := range points {
			vertices = append(vertices, vertex{p, first + (i+len(points)-1)%len(points), first + (i+1)%len(points)})
		}
	})
	faces := newMesh(vertices, triangulate(vertices))
	faces.flipSlivers()
	faces.joinFaces()
	var parts []Ring
	for _, face := range faces.faces() {
		parts = append(parts, vecs(face))
	}
	return parts
}

// A halfEdge is one side of one face. It runs from its point to that of next.
type halfEdge struct {
	at         image.Point
	prev, next int
	twin       int // the same side of the neighbouring face, or -1 on the outline
	gone       bool
}

type mesh []halfEdge

func newMesh(vertices []vertex, triangles [][3]int) mesh {
	m := make(mesh, 0, 3*len(triangles))
	unpaired := map[[2]int]int{}
	for _, t := range triangles {
		first := len(m)
		for i, from := range t {
			to, twin := t[(i+1)%3], -1
			if e, ok := unpaired[[2]int{to, from}]; ok {
				twin, m[e].twin = e, len(m)
				delete(unpaired, [2]int{to, from})
			} else if vertices[from].next != to {
				unpaired[[2]int{from, to}] = len(m)
			}
			m = append(m, halfEdge{at: vertices[from].at, prev: first + (i+2)%3, next: first + (i+1)%3, twin: twin})
		}
	}
	return m
}

func (m mesh) connect(a, b int) { m[a].next, m[b].prev = b, a }

// flipSlivers makes the triangulation constrained Delaunay by Lawson's edge flips.
// That has the widest angles, and engines refuse a part that is too thin.
func (m mesh) flipSlivers() {
	var todo []int
	for e := range m {
		if m[e].twin > e {
			todo = append(todo, e)
		}
	}
	for len(todo) > 0 {
		e := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		t := m[e].twin
		if t < 0 {
			continue
		}
		bc, ca, ad, db := m[e].next, m[e].prev, m[t].next, m[t].prev
		a, b, c, d := m[e].at, m[t].at, m[ca].at, m[db].at
		// Flip if the angles at c and d exceed 180°, by more than rounding could explain.
		atC := float64(float64(dot(c, a, b)) * float64(cross(d, b, a)))
		atD := float64(float64(dot(d, b, a)) * float64(cross(c, a, b)))
		if atC+atD >= -1e-12*math.Abs(atC) {
			continue
		}
		m[e].at, m[t].at = d, c
		for _, triangle := range [2][3]int{{e, ca, ad}, {t, db, bc}} {
			for i, side := range triangle {
				m.connect(side, triangle[(i+1)%3])
			}
		}
		todo = append(todo, bc, ca, ad, db)
	}
}

// joinFaces removes each inner edge whose two faces make a convex one with few
// enough corners, the longest first: the Hertel–Mehlhorn algorithm.
func (m mesh) joinFaces() {
	var inner []int
	for e := range m {
		if m[e].twin > e {
			inner = append(inner, e)
		}
	}
	length2 := func(e int) int64 { return dot(m[e].at, m[m[e].twin].at, m[m[e].twin].at) }
	slices.SortFunc(inner, func(a, b int) int { return cmp.Or(cmp.Compare(length2(b), length2(a)), a-b) })
	var corners []image.Point
	for _, e := range inner {
		t := m[e].twin
		if m.turn(m[e].prev, m[t].next) < 0 || m.turn(m[t].prev, m[e].next) < 0 {
			continue
		}
		m.connect(m[e].prev, m[t].next)
		m.connect(m[t].prev, m[e].next)
		if corners = m.appendCorners(corners[:0], m[e].next); len(corners) <= maxPartCorners {
			m[e].gone, m[t].gone = true, true
			continue
		}
		for _, side := range [2]int{e, t} {
			m.connect(m[side].prev, side)
			m.connect(side, m[side].next)
		}
	}
}

// turn is positive if a face would be strictly convex where edge in meets edge out.
func (m mesh) turn(in, out int) int64 { return cross(m[in].at, m[out].at, m[m[out].next].at) }

// appendCorners appends the points at which the face of edge first turns.
func (m mesh) appendCorners(dst []image.Point, first int) []image.Point {
	for e := first; ; {
		if m.turn(m[e].prev, e) != 0 {
			dst = append(dst, m[e].at)
		}
		if e = m[e].next; e == first {
			return dst
		}
	}
}

// faces returns the corners of each face, and uses up the mesh.
func (m mesh) faces() (faces [][]image.Point) {
	for first := range m {
		if m[first].gone {
			continue
		}
		top := first
		for e := first; !m[e].gone; e = m[e].next {
			m[e].gone = true
			if readingOrder(m[e].at, m[top].at) < 0 {
				top = e
			}
		}
		faces = append(faces, m.appendCorners(nil, top))
	}
	slices.SortFunc(faces, func(a, b []image.Point) int { return slices.CompareFunc(a, b, readingOrder) })
	return faces
}
