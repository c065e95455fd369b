package move

import (
	"cmp"
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/query"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// A layer is the pixels of a map, or of a body, that a rope meets in one way.
type layer struct {
	pixels *store.State
	filter store.Filter
	world  *World // only for powder, of which the falling grains do not count
}

func staticLayer(m *terrain.Map, f terrain.Filter) layer {
	l := layer{pixels: &edit.Of(m).Store().State, filter: *store.FilterOf(&f)}
	if l.pixels.HasLoose() {
		l.filter = l.filter.And(l.pixels.Static)
	}
	return l
}

func powderLayer(w *World, f terrain.Filter) layer {
	pixels := &edit.Of(w.Map).Store().State
	pixels.Resolve(store.FilterOf(&f))
	return layer{pixels, store.FilterOf(&f).And(pixels.Loose), w}
}

func (l *layer) probe() *query.Probe { return &query.Probe{State: l.pixels, Filter: &l.filter} }

func (l *layer) has(x, y int) bool {
	m := l.pixels.At(x, y)
	return m != store.Air && l.filter.Sees(m) && !l.falls(x, y)
}

func (l *layer) hasAny(r image.Rectangle) bool { return l.probe().OverlapsBox(collide.BoxFromRect(r)) }

func (l *layer) falls(x, y int) bool { return l.world != nil && l.world.bed().Falling(x, y) }

func (l *layer) sees(a, b ropePoint) bool { return l.probe().LineOfSight(a.vec(), b.vec()) }

func (l *layer) raycast(from, delta collide.Vec) (query.Hit, bool) {
	return l.probe().SweepBox(collide.Box{Min: from, Max: from}, delta)
}

// A wedge is what a segment sweeps as it turns about a pivot from one direction up to
// another, with its end on a line. Points are relative to the pivot.
type wedge struct {
	pivot       ropePoint
	from, to    ropePoint // to closes in on the first corner, as corners are found
	turn        int
	start, move ropePoint // the line

	found bool // to is a corner
	cut   bool // a pixel already lay across the segment
}

// newWedge takes a direction from the pivot, and the ends of the line in the world.
func newWedge(pivot, from, start, end ropePoint) wedge {
	s := wedge{pivot: pivot, from: from, to: end.sub(pivot), start: start.sub(pivot), move: end.sub(start)}
	s.turn = s.start.turn(s.to)
	return s
}

// reach returns where, in the world, a direction from the pivot meets the line.
func (s *wedge) reach(direction ropePoint) collide.Vec {
	start, ahead := s.pivot.add(s.start).vec(), s.start.cross(direction)
	if ahead == 0 {
		return start
	}
	return start.Add(s.move.vec().Scale(min(max(float64(ahead)/float64(direction.cross(s.move)), 0), 1)))
}

// search narrows the wedge to the first corner of a layer that the segment meets.
func (s *wedge) search(l *layer) {
	l.probe().EachInTriangle(s.pivot.vec(), s.reach(s.from), s.reach(s.to), func(x, y int) {
		if corner := cornerOf(x, y).sub(s.pivot); !s.misses(corner) && !l.falls(x, y) {
			s.offer(corner)
		}
	})
}

// misses reports whether the pixel with a top left corner lies wholly behind the wedge, ahead of it, or beyond the line.
func (s *wedge) misses(corner ropePoint) bool {
	turn := int64(s.turn)
	return greatestCross(s.from, turn, corner) <= 0 || greatestCross(s.to, -turn, corner) < 0 ||
		greatestCross(s.move, turn, corner.sub(s.start)) <= 0
}

// greatestCross returns the greatest cross product of a direction, times a sign, with any
// point of the pixel that has this top left corner.
func greatestCross(direction ropePoint, sign int64, corner ropePoint) int64 {
	x, y := direction.x*sign, direction.y*sign
	return x*corner.y - y*corner.x + (max(x, 0)+max(-y, 0))*ropeUnit
}

// nearSide is 1 for a point on the pivot's side of the line, 0 on it, and −1 beyond.
func (s *wedge) nearSide(p ropePoint) int { return s.move.turn(p.sub(s.start)) * s.turn }

// offer keeps the corner of a solid pixel that the segment would touch first, if it is in
// the wedge. Of corners that it touches at once, it keeps the furthest.
func (s *wedge) offer(topLeft ropePoint) {
	corners := [4]ropePoint{topLeft, topLeft.add(cornerOf(1, 0)), topLeft.add(cornerOf(1, 1)), topLeft.add(cornerOf(0, 1))}
	middle := topLeft.add(ropePoint{ropeUnit / 2, ropeUnit / 2})
	for i, p := range corners {
		next, previous := corners[(i+1)%4], corners[(i+3)%4]
		// The end may pass through the very corner, on either side of its pixel.
		if p == (ropePoint{}) || p.turn(next) == -s.turn || p.turn(previous) == -s.turn || cmp.Or(s.nearSide(p), s.nearSide(middle)) <= 0 {
			continue
		}
		if s.from.turn(p) == -s.turn {
			s.cut = s.cut || s.from.dot(middle) > 0
		} else if order := p.turn(s.to); order == s.turn || s.found && order == 0 && p.dot(s.to) > s.to.dot(s.to) {
			s.to, s.found = p, true
		}
	}
}

// survey looks, once, at a wedge round all that the last segment is likely to sweep as its end makes a
// move. If no ground is in that, the step's many small sweeps inside it need no search of their own.
func (t *tether) survey(move collide.Vec) {
	length := move.Len()
	if t.world.Map == nil || !(length < maxSpeed) {
		return
	}
	from := t.end().sub(t.pivot())
	beyond := t.end().vec().Add(from.vec().Unit().Scale(1 + float64(length/4)))
	s := newWedge(t.pivot(), from, toRopePoint(beyond), toRopePoint(beyond.Add(move.Scale(1.5))))
	if s.turn == 0 || from.turn(s.to) != s.turn || from.dot(s.to) <= 0 {
		return
	}
	open := true
	t.ground.probe().EachInTriangle(s.pivot.vec(), s.reach(s.from), s.reach(s.to), func(x, y int) {
		corner := cornerOf(x, y).sub(s.pivot)
		open = open && (leadsAway(corner.x, s.from.x, s.to.x) || leadsAway(corner.y, s.from.y, s.to.y) || s.misses(corner))
	})
	if open {
		t.open = s
	}
}

// leadsAway reports whether, on one axis, two directions from the origin both lead away from a pixel that starts at low.
func leadsAway(low, a, b int64) bool {
	return low >= 0 && max(a, b) < 0 || low+ropeUnit <= 0 && min(a, b) > 0
}

// surveyed reports whether the segment from a pivot to a point is in the wedge that has no ground.
func (t *tether) surveyed(pivot, point ropePoint) bool {
	s, p := &t.open, point.sub(pivot)
	return s.turn != 0 && s.pivot == pivot && s.from.turn(p) != -s.turn && p.turn(s.to) == s.turn && s.nearSide(p) > 0
}

// isOpen reports whether the end can move along a wedge's line, and the last segment meets nothing on the way.
func (t *tether) isOpen(s *wedge) bool {
	from, to := t.end(), s.pivot.add(s.to)
	if t.surveyed(s.pivot, from) && t.surveyed(s.pivot, to) {
		_, found := t.firstLooseBend(s, &t.nodes[t.count])
		return !found
	}
	pixel := func(units int64) int { return int(units >> ropeShift) }
	near := image.Rect(pixel(min(from.x, to.x)-1), pixel(min(from.y, to.y)-1), pixel(max(from.x, to.x))+1, pixel(max(from.y, to.y))+1)
	if t.ground.hasAny(near) && !t.ground.sees(from, to) { // the first test is far cheaper
		return false
	}
	_, found := t.firstBend(s, &t.nodes[t.count], true)
	return !found
}
