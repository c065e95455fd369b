package move

import (
	"cmp"
	"math"

	"github.com/crater2d/crater/collide"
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
// Points are in fixed point, so that every orientation test is exact, and static terrain never
// lies across the path. Powder and bodies come and go, so a segment that one of them already
// lies across passes through it.

// ropeUnit is how many units of a ropePoint make a pixel. Cross products of segments
// several times maxRopeLength long fit in an int64.
const (
	ropeUnit  = 1 << ropeShift
	ropeShift = 12
)

// A ropePoint is a point or a direction in fixed point.
type ropePoint struct{ x, y int64 }

func toRopePoint(v collide.Vec) ropePoint {
	return ropePoint{int64(math.Round(v.X * ropeUnit)), int64(math.Round(v.Y * ropeUnit))}
}

// cornerOf returns the top left corner of a pixel.
func cornerOf(x, y int) ropePoint { return ropePoint{int64(x) * ropeUnit, int64(y) * ropeUnit} }

func (p ropePoint) vec() collide.Vec {
	return collide.Vec{X: float64(p.x), Y: float64(p.y)}.Scale(1.0 / ropeUnit)
}

func (p ropePoint) isCorner() bool            { return (p.x|p.y)%ropeUnit == 0 }
func (p ropePoint) add(q ropePoint) ropePoint { return ropePoint{p.x + q.x, p.y + q.y} }
func (p ropePoint) sub(q ropePoint) ropePoint { return ropePoint{p.x - q.x, p.y - q.y} }
func (p ropePoint) dot(q ropePoint) int64     { return p.x*q.x + p.y*q.y }
func (p ropePoint) cross(q ropePoint) int64   { return p.x*q.y - p.y*q.x }

// turn returns 1 if q points clockwise of p on a screen, −1 if anticlockwise, and 0 if
// they are parallel.
func (p ropePoint) turn(q ropePoint) int { return cmp.Compare(p.x*q.y, p.y*q.x) }

// A ropeNode is a point of the path.
type ropeNode struct {
	at    ropePoint  // in the world
	body  collide.ID // that it is on, or 0
	local ropePoint  // in that body's piece
}

// A ropePath runs from the anchor, which is node 0, round count corners to the end. Unused nodes are zero.
type ropePath struct {
	count int
	nodes [maxRopeCorners + 2]ropeNode
}

func (p *ropePath) point(i int) ropePoint { return p.nodes[i].at }

// pivot returns the point that the load swings about.
func (p *ropePath) pivot() ropePoint { return p.point(p.count) }

func (p *ropePath) end() ropePoint { return p.point(p.count + 1) }

// set is an assignment that costs by the nodes in use.
func (p *ropePath) set(from *ropePath) {
	copy(p.nodes[:], from.nodes[:max(p.count, from.count)+2])
	p.count = from.count
}

// insert makes a corner node i, and reports whether there was room.
func (p *ropePath) insert(i int, n ropeNode) bool {
	if p.count == maxRopeCorners {
		return false
	}
	p.count++
	copy(p.nodes[i+1:p.count+2], p.nodes[i:])
	p.nodes[i] = n
	return true
}

func (p *ropePath) remove(i int) {
	copy(p.nodes[i:], p.nodes[i+1:p.count+2])
	p.nodes[p.count+1] = ropeNode{}
	p.count--
}

// wrapped returns the length from the anchor to the pivot.
func (p *ropePath) wrapped() (length float64) {
	for i := range p.count {
		length += p.point(i + 1).sub(p.point(i)).vec().Len()
	}
	return length
}

// A tether is a rope in a world, for one step.
type tether struct {
	*Rope
	world *World

	ground, powder layer
	hasPowder      bool
	hasBodies      bool
	open           wedge // that has no ground in it, or zero

	ropeLoad
}

func newTether(r *Rope, w *World, load ropeLoad) (t tether) {
	if t.Rope, t.world, t.ropeLoad = r, w, load; w.Map == nil {
		return t
	}
	filter := r.filter.And(w.Filter)
	if len(w.OneWay) > 0 {
		solid, _ := w.filters()
		filter = filter.And(solid)
	}
	t.ground, t.hasBodies = staticLayer(w.Map, filter), w.Bodies != Bodies{}
	if w.bed().Any() {
		t.powder, t.hasPowder = powderLayer(w, filter), true
	}
	return t
}

// tie brings the rope up to date with the world and with where its load is, and
// reports whether it still holds.
func (t *tether) tie(load collide.Vec) (holds bool) {
	if !t.attached {
		return false
	}
	if t.world.Map == nil || !t.findHosts() || !t.clear() && !t.dodge() || !t.rideBodies() || !t.tighten() || !t.follow(load) {
		t.Release()
		return false
	}
	if math.IsNaN(t.Length) {
		t.Length = t.span(load)
	}
	t.Length = min(max(t.Length, 0), maxRopeLength)
	return true
}

// clear reports whether no ground lies across the rope.
func (t *tether) clear() bool {
	for i := range t.count + 1 {
		if !t.surveyed(t.point(i), t.point(i+1)) && !t.ground.sees(t.point(i), t.point(i+1)) {
			return false
		}
	}
	return true
}

// tighten frees the rope from the corners that no longer hold it, and wraps what is left.
func (t *tether) tighten() bool {
	const slipsEach = 8 // the rounding between two bodies could undo one for ever
	for i, slips := 1, slipsEach*maxRopeCorners; i <= t.count; i++ {
		if t.holds(i) {
			continue
		}
		old := t.nodes[i]
		added, ok := t.slip(i, true)
		if slips--; !ok || slips == 0 { // the path is sound after any slip, and the next step may straighten it
			return ok
		}
		if added != 1 || t.nodes[i] != old {
			i = max(i-2, 0) // the bend before it has changed too
		}
	}
	return true
}

// holds reports whether the pixel in the bend at node i is still there.
func (t *tether) holds(i int) bool {
	at := t.point(i)
	in, out := at.sub(t.point(i-1)), t.point(i+1).sub(at)
	side := int64(in.turn(out))
	switch {
	case side == 0:
		return false
	case t.nodes[i].body != 0:
		const acute = -1.0 / 16 // a right angle, with room for rounding
		in, out := in.vec().Unit(), out.vec().Unit()
		return in.Dot(out) > acute && t.bodyHolds(&t.nodes[i], perpendicular(in.Add(out)).Scale(float64(side)))
	case !at.isCorner() || in.dot(out) < 0: // no pixel fits in an acute bend
		return false
	}
	// The pixel lies at right angles to the incoming segment, or behind if that is between two.
	x, y := int(at.x/ropeUnit), int(at.y/ropeUnit)
	if cmp.Or(-in.y*side, -in.x) < 0 {
		x--
	}
	if cmp.Or(in.x*side, -in.y) < 0 {
		y--
	}
	return t.ground.has(x, y) || t.hasPowder && t.powder.has(x, y)
}

// slip takes out corner i, and puts in those of the triangle that the rope then sweeps: only
// the ground's, unless all is set. It returns how many, and whether there was room.
func (t *tether) slip(i int, all bool) (added int, ok bool) {
	start, to := t.point(i), t.point(i+1)
	from := start.sub(t.point(i - 1))
	for t.remove(i); ; added++ {
		pivot := &t.nodes[i+added-1]
		s := newWedge(pivot.at, from, start, to)
		bend, found := t.firstBend(&s, pivot, all)
		if !found {
			return added, true
		}
		if from = bend.at.sub(pivot.at); !t.insert(i+added, bend) {
			return added, false
		}
	}
}

// drag moves node i along a clear line, wrapping the ground. It returns the node's new
// index, and whether there was room for the corners. It unwraps nothing.
func (t *tether) drag(i int, to ropePoint) (index int, ok bool) {
	// The rope goes from where the node was to where it is and back, and is then let slip.
	old := ropeNode{at: t.point(i)}
	if t.nodes[i].at = to; to == old.at {
		return i, true
	}
	if i <= t.count {
		if !t.insert(i+1, old) {
			return i, false
		}
		if _, ok := t.slip(i+1, false); !ok || i == 0 {
			return i, ok
		}
	}
	if !t.insert(i, old) {
		return i, false
	}
	added, ok := t.slip(i, false)
	return i + added, ok
}

// follow moves the rope's end straight to a position. It reports false, and changes
// nothing, if ground is in the way or the rope would wrap too many corners.
func (t *tether) follow(position collide.Vec) bool {
	if offset := position.Sub(t.point(0).vec()); !(offset.Dot(offset) <= 4*maxRopeLength*maxRopeLength) {
		return false
	}
	to := toRopePoint(position)
	if to == t.end() {
		return true
	}
	// Most moves leave the corners as they are.
	s := newWedge(t.pivot(), t.end().sub(t.pivot()), t.end(), to)
	if !t.unwraps(&s) && t.isOpen(&s) {
		t.nodes[t.count+1].at = to
		return true
	}
	return t.ground.sees(t.end(), to) && t.trySweep(to)
}

func (t *tether) trySweep(to ropePoint) bool {
	var before ropePath
	before.set(&t.ropePath)
	ok := t.sweep(to)
	if !ok {
		t.set(&before)
	}
	return ok
}

// followRound is follow for a load that may have gone round a corner. If ground is in the
// way, it goes along one axis and then the other.
func (t *tether) followRound(to collide.Vec) bool { return t.follow(to) || t.followAxes(to) }

func (t *tether) followAxes(to collide.Vec) bool {
	before, from := t.ropePath, t.end().vec()
	for _, turn := range [...]collide.Vec{{X: to.X, Y: from.Y}, {X: from.X, Y: to.Y}} {
		if t.follow(turn) && t.follow(to) {
			return true
		}
		t.set(&before)
	}
	return false
}

// unwraps reports whether the last segment comes into line with the one before it as it sweeps a wedge.
func (t *tether) unwraps(s *wedge) bool {
	if t.count == 0 {
		return false
	}
	if s.turn == 0 { // the end moves along the rope, perhaps through the pivot
		return s.start.dot(s.to) <= 0
	}
	in := s.pivot.sub(t.point(t.count - 1))
	return in.turn(s.from) == -s.turn && in.turn(s.to) != -s.turn
}

// sweep moves the end along a clear line, and reports whether there was room for the corners.
func (t *tether) sweep(to ropePoint) bool {
	start := t.end()
	from := start.sub(t.pivot()) // the direction that the last segment has reached
	t.nodes[t.count+1].at = to
	for wrapped := false; ; {
		s := newWedge(t.pivot(), from, start, to)

		// Having wrapped, it turns the same way for the rest of the move, so cannot unwrap.
		unwraps := !wrapped && t.unwraps(&s)
		if unwraps {
			s.to = s.pivot.sub(t.point(t.count - 1))
		}

		switch bend, found := t.firstBend(&s, &t.nodes[t.count], true); {
		case found:
			if !t.insert(t.count+1, bend) {
				return false
			}
			from, wrapped = bend.at.sub(s.pivot), true
		case unwraps:
			t.remove(t.count)
			from = s.to
		default:
			return true
		}
	}
}

// firstBend returns the first corner in a wedge: of the ground, and with all, of firm powder and bodies too.
func (t *tether) firstBend(s *wedge, pivot *ropeNode, all bool) (bend ropeNode, found bool) {
	if s.turn != 0 {
		s.search(&t.ground)
	}
	if all {
		return t.firstLooseBend(s, pivot)
	}
	return ropeNode{at: s.pivot.add(s.to)}, s.found
}

// firstLooseBend is firstBend once the ground has been searched.
func (t *tether) firstLooseBend(s *wedge, pivot *ropeNode) (bend ropeNode, found bool) {
	if s.turn != 0 && t.hasPowder {
		heaps := *s
		if heaps.search(&t.powder); !heaps.cut {
			*s = heaps
		}
	}
	if s.turn != 0 && t.hasBodies {
		if bend, found = t.firstBodyBend(s, pivot); found {
			return bend, true
		}
	}
	return ropeNode{at: s.pivot.add(s.to)}, s.found
}
