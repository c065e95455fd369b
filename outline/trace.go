package outline

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Ring is a closed outline: its last point joins its first, which is not repeated.
type Ring []collide.Vec

// Area returns the signed area in pixels: positive for the outside of a piece and
// negative for a hole. It is 0 with fewer than 3 points.
func (r Ring) Area() float64 {
	var twice float64
	for i := 2; i < len(r); i++ {
		twice += r[i-1].Sub(r[0]).Cross(r[i].Sub(r[0]))
	}
	return float64(twice / 2)
}

// A Polygon is the outline of one connected piece. A piece that floats in one of
// its holes is a polygon of its own.
type Polygon struct {
	Outer Ring
	Holes []Ring
}

// Area returns the area in pixels, without the holes.
func (p Polygon) Area() float64 {
	sum := p.Outer.Area()
	for _, hole := range p.Holes {
		sum += hole.Area()
	}
	return sum
}

// Trace returns a polygon for each of m.Pieces(c), in the same order, simplified
// to the tolerance. Each ring has at least 4 points, no edge of zero length, and
// starts at the topmost, then leftmost, corner of its exact outline. Holes are in
// the order of their starts.
func Trace(m *bitmap.Mask, c bitmap.Connectivity, tolerance float64) []Polygon {
	s := newSimplifier(tolerance)
	s.load(gridOf(m), c)
	var polygons []Polygon
	owner := make([]int, len(s.corners))
	s.eachRing(func(ring []int) {
		points, n := vecs(s.ring(ring)), len(polygons)
		if s.corners[ring[0]].convex {
			polygons = append(polygons, Polygon{Outer: points})
		} else {
			n = owner[s.leftOf[ring[0]]]
			polygons[n].Holes = append(polygons[n].Holes, points)
		}
		for _, i := range ring {
			owner[i] = n
		}
	})
	return polygons
}

func vecs(points []image.Point) []collide.Vec {
	out := make([]collide.Vec, len(points))
	for i, p := range points {
		out[i] = collide.VecFromPoint(p)
	}
	return out
}

// gridOf returns the pixels of m, which may be nil.
func gridOf(m *bitmap.Mask) *grid.Grid {
	if m == nil {
		return grid.OrEmpty(nil)
	}
	return grid.Of(m)
}
