package collide

import "math/bits"

// search visits the slots whose boxes overlap b.
func (t *tree) search(b Box, visit func(slot int32)) {
	if len(t.nodes) > 0 && b.Valid() {
		t.searchBelow(&t.nodes[root], &b, visit)
	}
}

func (t *tree) searchBelow(n *node, b *Box, visit func(slot int32)) {
	for !n.isLeaf() {
		first, second := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
		switch overlapBit(&first.bounds, b) | overlapBit(&second.bounds, b)<<1 {
		case 0:
			return
		case 1:
			n = first
		case 3:
			t.searchBelow(first, b, visit)
			fallthrough
		default:
			n = second
		}
	}
	slots := t.slotsOf(n)
	for mask := t.overlapping(slots, b); mask != 0; mask &= mask - 1 {
		visit(slots[bits.TrailingZeros64(mask)])
	}
}

// overlapping returns a bit for each slot of a leaf whose box overlaps b.
func (t *tree) overlapping(slots []int32, b *Box) uint64 {
	if hasSIMD() {
		return scanSIMD(slots, t.boxes, b)
	}
	return scan(slots, t.boxes, b)
}

// A sweep is a box on its way through a tree, with the first hit so far.
type sweep struct {
	start, end Box
	delta      Vec
	ray        slabRay

	slot     int32 // -1 until something is hit
	first    arrival
	fraction float64 // the lowest of any hit, which rounding may make another than the first's
}

// startedInside is the time of impact with a box that is overlapped from the start.
const startedInside = -1

func (s *sweep) begin(start, end Box, delta Vec) {
	s.start, s.end, s.delta, s.slot, s.fraction = start, end, delta, -1, 1
	s.ray.aim(start, delta)
}

// meet returns the time of impact with o.
func (s *sweep) meet(o Box) (arrival, bool) {
	if overlapBit(&s.start, &o) == 1 {
		normal, _ := s.start.exit(o)
		a := arrival{time: startedInside, normal: normal}
		for normal.at(a.axis) == 0 {
			a.axis++
		}
		return a, true
	}
	return s.start.arrive(s.end, o, o, s.delta)
}

// block records that the box cannot pass o.
func (s *sweep) block(slot int32, o Box, a arrival) {
	if toEntryTime(max(a.time, 0)) <= s.ray.limit {
		s.fraction = min(s.fraction, s.start.stopShort(a, s.delta, o, Vec{}))
	}
	if s.slot < 0 || a.before(s.first) || !s.first.before(a) && slot < s.slot {
		s.slot, s.first = slot, a
		s.ray.shorten(a.time)
	}
}

// hit describes an impact with o, after a fraction of the move.
func (s *sweep) hit(o Box, a arrival, fraction float64) Hit {
	if a.time == startedInside {
		return s.start.inside(o)
	}
	return Hit{Fraction: fraction, Point: s.start.Translate(s.delta.Scale(fraction)).touchPoint(o, a), Normal: a.normal}
}

// result returns the first hit, if there is one.
func (s *sweep) result(t *tree) (IndexHit, bool) {
	if s.slot < 0 {
		return IndexHit{}, false
	}
	hit, ok := finite(s.hit(t.boxes[s.slot], s.first, s.fraction))
	if !ok {
		return IndexHit{}, false
	}
	return IndexHit{hit, t.id(s.slot)}, true
}
