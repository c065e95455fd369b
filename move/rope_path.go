package move

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A rope's path is the shortest way from its anchor to its end that keeps to the same
// side of every piece of ground. When the end moves, the last segment sweeps a triangle
// about the pivot:
//
//	pivot o
//	      |\
//	      | \ ####        The first pixel corner in the triangle, by angle,
//	      |  o####        becomes the pivot, and the sweep goes on from it.
//	      |   \ `-.       If the segment comes into line with the one before
//	      |    \   `-.    it, the pivot is dropped instead.
//	 from o-----+-----o to
//
// Points are in fixed point, so that every orientation test is exact.

// ropeUnit is how many units of a ropePoint make a pixel. Cross products of segments
// several times maxRopeLength long fit in an int64.
const ropeUnit = 1 << 12

// A ropePoint is a point or a direction in fixed point.
type ropePoint struct{ x, y int64 }

func toRopePoint(v collide.Vec) ropePoint {
	return ropePoint{int64(math.Round(v.X * ropeUnit)), int64(math.Round(v.Y * ropeUnit))}
}

func (p ropePoint) vec() collide.Vec {
	return collide.Vec{X: float64(p.x), Y: float64(p.y)}.Scale(1.0 / ropeUnit)
}

func (p ropePoint) sub(q ropePoint) ropePoint { return ropePoint{p.x - q.x, p.y - q.y} }

func (p ropePoint) dot(q ropePoint) int64 { return p.x*q.x + p.y*q.y }

// turn returns 1 if q points clockwise of p on a screen, −1 if anticlockwise, and 0 if
// they are parallel.
func (p ropePoint) turn(q ropePoint) int { return cmp.Compare(p.x*q.y, p.y*q.x) }

// A ropeCorner is the top left corner of a pixel.
type ropeCorner struct{ x, y int32 }

func (c ropeCorner) point() ropePoint { return ropePoint{int64(c.x) * ropeUnit, int64(c.y) * ropeUnit} }

func cornersOf(r image.Rectangle) [4]ropeCorner {
	left, top, right, bottom := int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)
	return [4]ropeCorner{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// A tether is a rope in a world, for one step.
type tether struct {
	*Rope
	terrain *terrain.Map
	solid   terrain.Filter
}

// tie brings the rope up to date with the terrain and with where its load is, and
// reports whether it still holds.
func (r *Rope) tie(w *World, load collide.Vec) (t tether, holds bool) {
	if !r.attached {
		return t, false
	}
	solid, _ := w.filters()
	t = tether{r, w.Map, r.filter.And(solid)}
	if w.Map == nil || !w.Map.Sees(r.filter, w.Map.Material(r.pixel.X, r.pixel.Y)) || !t.clear() || !t.tighten() || !t.follow(load) {
		r.Release()
		return t, false
	}
	if math.IsNaN(r.Length) {
		r.Length = r.span(load)
	}
	r.Length = min(max(r.Length, 0), maxRopeLength)
	return t, true
}

// clear reports whether no ground lies across the rope.
func (t *tether) clear() bool {
	for i := range t.count + 1 {
		if !t.terrain.LineOfSight(t.point(i).vec(), t.point(i+1).vec(), t.solid) {
			return false
		}
	}
	return true
}

// tighten frees the rope from corners that have been blasted away. It cuts the path back
// to the first of them, and leads the end along the rest again, which wraps what is left.
func (t *tether) tighten() bool {
	first := 1
	for first <= t.count && t.holds(first) {
		first++
	}
	if first > t.count {
		return true
	}
	old := *t.Rope
	clear(t.corners[first-1:])
	t.count, t.end = first-1, old.point(first)
	for i := first; i <= old.count; i++ {
		if !t.sweep(old.point(i + 1)) {
			return false
		}
	}
	return true
}

// holds reports whether the pixel in the bend at point i is still there.
func (t *tether) holds(i int) bool {
	in := t.point(i).sub(t.point(i - 1))
	side := int64(in.turn(t.point(i + 1).sub(t.point(i))))
	// The pixel lies at right angles to the incoming segment, or behind if that is between two.
	x, y := int(t.corners[i-1].x), int(t.corners[i-1].y)
	if cmp.Or(-in.y*side, -in.x) < 0 {
		x--
	}
	if cmp.Or(in.x*side, -in.y) < 0 {
		y--
	}
	return side != 0 && t.terrain.Sees(t.solid, t.terrain.Material(x, y))
}

// follow moves the rope's end straight to a position. It reports false, and changes
// nothing, if ground is in the way or the rope would wrap too many corners.
func (t *tether) follow(position collide.Vec) bool {
	if !(position.Sub(t.anchor.vec()).Len() <= 2*maxRopeLength) {
		return false
	}
	to := toRopePoint(position)
	if to == t.end {
		return true
	}
	if !t.terrain.LineOfSight(t.end.vec(), to.vec(), t.solid) {
		return false
	}
	before := *t.Rope
	if !t.sweep(to) {
		*t.Rope = before
		return false
	}
	return true
}

// followRound is follow for a load that may have gone round a corner. If ground is in the
// way, it goes along one axis and then the other.
func (t *tether) followRound(to collide.Vec) bool {
	if t.follow(to) {
		return true
	}
	before, from := *t.Rope, t.end.vec()
	for _, turn := range [...]collide.Vec{{X: to.X, Y: from.Y}, {X: from.X, Y: to.Y}} {
		if t.follow(turn) && t.follow(to) {
			return true
		}
		*t.Rope = before
	}
	return false
}

// sweep moves the end along a clear line, and reports whether there was room for the corners.
func (t *tether) sweep(to ropePoint) bool {
	start := t.end
	from := start.sub(t.pivot()) // the direction that the last segment has reached
	t.end = to
	for wrapped := false; ; {
		pivot := t.pivot()
		s := wedgeSearch{tether: t, pivot: pivot, from: from, to: to.sub(pivot), start: start.sub(pivot), move: to.sub(start)}
		s.turn = s.start.turn(s.to)

		// Having wrapped, it turns the same way for the rest of the move, so cannot unwrap.
		unwraps := false
		if t.count > 0 && !wrapped {
			in := pivot.sub(t.point(t.count - 1))
			if s.turn == 0 { // the end moves along the rope, perhaps through the pivot
				unwraps = s.start.dot(s.to) <= 0
			} else {
				unwraps = in.turn(from) == -s.turn && in.turn(s.to) != -s.turn
			}
			if unwraps {
				s.to = in
			}
		}

		switch {
		case s.turn != 0 && s.run():
			if t.count == len(t.corners) {
				return false
			}
			t.corners[t.count] = s.first
			t.count++
			from, wrapped = s.first.point().sub(pivot), true
		case unwraps:
			t.count--
			t.corners[t.count] = ropeCorner{}
			from = s.to
		default:
			return true
		}
	}
}

// A wedgeSearch finds the first corner that a segment meets as it turns about a pivot
// from one direction up to another, with its end on a line. Points are relative to the pivot.
type wedgeSearch struct {
	*tether
	pivot       ropePoint
	from, to    ropePoint // to closes in on the first corner, as corners are found
	turn        int
	start, move ropePoint // the line

	first ropeCorner
	found bool
}

func (s *wedgeSearch) run() bool {
	pivot := s.pivot.vec()
	start := pivot.Add(s.start.vec())
	bounds := collide.BoxFromCorners(start, start.Add(s.move.vec())).Union(collide.Box{Min: pivot, Max: pivot})
	s.split(bounds.Rect().Inset(-1).Intersect(s.terrain.Bounds()))
	return s.found
}

// split halves a rectangle, for as long as it holds ground and touches the wedge.
func (s *wedgeSearch) split(r image.Rectangle) {
	if r.Empty() || s.misses(r) || !s.terrain.OverlapsBox(collide.BoxFromRect(r), s.solid) {
		return
	}
	a, b := r, r
	switch size := r.Size(); {
	case size == image.Pt(1, 1):
		s.offer(r)
		return
	case size.X > size.Y:
		a.Max.X = r.Min.X + size.X/2
		b.Min.X = a.Max.X
	default:
		a.Max.Y = r.Min.Y + size.Y/2
		b.Min.Y = a.Max.Y
	}
	s.split(a)
	s.split(b)
}

// misses reports whether r lies wholly behind the wedge, ahead of it, or beyond the line.
func (s *wedgeSearch) misses(r image.Rectangle) bool {
	corner := ropeCorner{int32(r.Min.X), int32(r.Min.Y)}.point().sub(s.pivot)
	size := ropeCorner{int32(r.Dx()), int32(r.Dy())}.point()
	turn := int64(s.turn)
	return greatestCross(s.from, turn, corner, size) <= 0 || greatestCross(s.to, -turn, corner, size) < 0 ||
		greatestCross(s.move, turn, corner.sub(s.start), size) <= 0
}

// greatestCross returns the greatest cross product of a direction, times a sign, with any
// point of the rectangle that has this top left corner and size.
func greatestCross(direction ropePoint, sign int64, corner, size ropePoint) int64 {
	x, y := direction.x*sign, direction.y*sign
	return x*corner.y - y*corner.x + max(x*size.y, 0) + max(-y*size.x, 0)
}

// nearSide is 1 for a point on the pivot's side of the line, 0 on it, and −1 beyond.
func (s *wedgeSearch) nearSide(p ropePoint) int { return s.move.turn(p.sub(s.start)) * s.turn }

// offer keeps the corner of a solid pixel that the segment would touch first, if it is in
// the wedge. Of corners that it touches at once, it keeps the furthest.
func (s *wedgeSearch) offer(pixel image.Rectangle) {
	var corners [4]ropePoint
	for i, c := range cornersOf(pixel) {
		corners[i] = c.point().sub(s.pivot)
	}
	for i, p := range corners {
		next, opposite, previous := corners[(i+1)%4], corners[(i+2)%4], corners[(i+3)%4]
		if p == (ropePoint{}) || p.turn(next) == -s.turn || p.turn(previous) == -s.turn || s.from.turn(p) == -s.turn {
			continue
		}
		// The end may pass through the very corner, on either side of its pixel.
		middle := ropePoint{(p.x + opposite.x) / 2, (p.y + opposite.y) / 2}
		if cmp.Or(s.nearSide(p), s.nearSide(middle)) <= 0 {
			continue
		}
		if order := p.turn(s.to); order == s.turn || s.found && order == 0 && p.dot(s.to) > s.to.dot(s.to) {
			s.first, s.to, s.found = cornersOf(pixel)[i], p, true
		}
	}
}
