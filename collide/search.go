package collide

import (
	"math"
	"math/bits"
)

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

	slot     int32 // -1 until something is hit
	first    arrival
	fraction float64 // the lowest of any hit, which rounding may part from the first

	limit float64 // nothing entered later matters
	reach Box     // overlaps all that matters

	// On each axis, one of these is not 0: the inverse of a positive speed, that of a
	// negative one, or an infinity if the box is as good as still.
	forward, backward, still Vec
}

// startedInside is the time of arrival at a box that is overlapped from the start.
const startedInside = -1

// These keep rounding and underflow from pruning a box that is hit at about the limit.
const (
	timeSlack = 1 + 0x1p-40
	tiny      = 1e-300
)

func newSweep(start, end Box, delta Vec) sweep {
	s := sweep{start: start, end: end, delta: delta, slot: -1, fraction: 1, limit: 1}
	s.reach = start.join(end)
	for axis := range dims {
		switch speed := delta.at(axis); {
		case speed > tiny:
			s.forward = s.forward.with(axis, 1/speed)
		case speed < -tiny:
			s.backward = s.backward.with(axis, 1/speed)
		default:
			s.still = s.still.with(axis, math.Inf(1))
		}
	}
	return s
}

// meet returns when the box arrives at o.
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
	if a.time <= s.limit {
		s.fraction = min(s.fraction, s.start.stopShort(a, s.delta, o, Vec{}))
	}
	if s.slot >= 0 && !a.before(s.first) && (s.first.before(a) || s.slot < slot) {
		return
	}
	s.slot, s.first = slot, a
	if limit := float64(max(a.time, 0)*timeSlack) + tiny; limit < 1 {
		s.limit = limit
		reach := s.start.join(s.start.Translate(s.delta.Scale(limit)))
		margin := reach.Min.abs().upper(reach.Max.abs()).Scale(timeSlack - 1).Add(splat(tiny))
		s.reach = Box{reach.Min.Sub(margin), reach.Max.Add(margin)}
	}
}

// hit describes an arrival at o, after a fraction of the move.
func (s *sweep) hit(o Box, a arrival, fraction float64) Hit {
	if a.time == startedInside {
		return s.start.inside(o)
	}
	return Hit{Fraction: fraction, Point: s.start.Translate(s.delta.Scale(fraction)).touchPoint(o, a), Normal: a.normal}
}

// enter returns a time before which the box meets nothing within o: infinity if it
// surely never does.
func (s *sweep) enter(o *Box) float64 {
	low, high := o.Min.Sub(s.start.Max), o.Max.Sub(s.start.Min)
	enter := low.times(s.forward).Add(high.times(s.backward)).Sub(s.still).greatest()
	leave := high.times(s.forward).Add(low.times(s.backward)).Add(s.still).least()
	switch {
	case enter > 1 || enter > float64(leave*timeSlack)+tiny:
		if s.end.touches(*o) || enter > 1 && enter <= leave {
			return 1
		}
		return math.Inf(1)
	case enter > 0:
		return enter / timeSlack
	}
	return 0 // also for a NaN, from an overflow
}

// sweep visits the slots that s may meet within its limit, roughly nearest first.
func (t *tree) sweep(s *sweep, visit func(slot int32)) {
	if len(t.nodes) > 0 {
		t.sweepBelow(&t.nodes[root], s, visit)
	}
}

func (t *tree) sweepBelow(n *node, s *sweep, visit func(slot int32)) {
	if n.isLeaf() {
		slots := t.slotsOf(n)
		for mask := t.overlapping(slots, &s.reach); mask != 0; mask &= mask - 1 {
			if slot := slots[bits.TrailingZeros64(mask)]; s.enter(&t.boxes[slot]) <= s.limit {
				visit(slot)
			}
		}
		return
	}
	nearer := bit(s.start.Min.at(int(n.axis)) > n.split)
	for _, side := range [...]int{nearer, 1 - nearer} {
		if child := &t.nodes[n.children[side]]; overlapBit(&child.bounds, &s.reach) == 1 && s.enter(&child.bounds) <= s.limit {
			t.sweepBelow(child, s, visit)
		}
	}
}
