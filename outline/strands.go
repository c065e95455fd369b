package outline

import (
	"cmp"
	"image"
)

// A joint is where one strand ends and the next begins. The heading of the exact
// outline from there tells apart the two that can meet at a pinch.
type joint struct{ at, heading image.Point }

// A strand is a stretch of outline whose solid side lies in one cell.
type strand struct {
	points     []image.Point
	start, end joint // the same for a whole ring

	id            ChainID // 0 until it is reported
	before, after image.Point
	current       bool // a mark, while old and new are compared
}

// eachStrand calls visit with the simplified strands of s.cell. The loaded mask
// must reach one pixel beyond it. The points are reused.
func (s *simplifier) eachStrand(visit func(points []image.Point, start, end joint)) {
	s.eachRing(func(ring []int) {
		outside := 0
		for outside < len(ring) && s.owns(ring[outside]) {
			outside++
		}
		if outside == len(ring) {
			points := s.ring(ring)
			start := joint{points[0], s.heading(ring[0])}
			visit(append(points, points[0]), start, start)
			return
		}
		s.path = s.path[:0]
		var start joint
		for n := range ring {
			i := ring[(outside+1+n)%len(ring)]
			if s.owns(i) {
				if s.path = append(s.path, s.clipped(i)); len(s.path) == 1 {
					start = joint{s.path[0].at, s.heading(i)}
				}
			} else if len(s.path) > 0 {
				last := s.clipped(i)
				end := joint{last.at, s.heading(i)}
				if last.corner < 0 {
					end.heading = heading(s.path[len(s.path)-1].at, last.at)
				}
				s.path = append(s.path, last)
				visit(s.simplify(), start, end)
				s.path = s.path[:0]
			}
		}
	})
}

// owns reports whether the edge from corner i runs beside a solid pixel of the cell.
func (s *simplifier) owns(i int) bool {
	from, to := s.corners[i].at, s.corners[s.corners[i].next].at
	if from.In(image.Rectangle{s.cell.Min.Add(image.Pt(1, 1)), s.cell.Max}) {
		return true // all four pixels at the corner are in the cell
	}
	h := heading(from, to)
	solidSide := image.Rectangle{from, to.Add(image.Pt(-h.Y, h.X))}
	return solidSide.Canon().Overlaps(s.cell)
}

// clipped returns corner i, or the nearest point of the cell if it lies outside.
func (s *simplifier) clipped(i int) waypoint {
	w := s.waypoint(i)
	inside := image.Pt(max(s.cell.Min.X, min(w.at.X, s.cell.Max.X)), max(s.cell.Min.Y, min(w.at.Y, s.cell.Max.Y)))
	if inside != w.at {
		return waypoint{at: inside, corner: -1}
	}
	return w
}

// heading returns the unit step along the edge from corner i.
func (t *tracer) heading(i int) image.Point {
	return heading(t.corners[i].at, t.corners[t.corners[i].next].at)
}

func heading(from, to image.Point) image.Point {
	return image.Pt(cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y))
}
