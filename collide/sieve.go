package collide

import (
	"math"
	"math/bits"
)

// This file tests a box against a whole leaf at once, in portable code. Coordinates are
// quantized into 64 bins on each axis. For each bin, two bit masks list the leaf's boxes
// whose projections have started by it, and those that have not ended before it:
//
//	bin        0   1   2   3   4
//	box a      ├───────┤
//	box b              ├───────┤
//	started    a   a   ab  ab  ab
//	unended    ab  ab  ab  b   b
//
// A box from bin 3 to bin 4 can only overlap started[4] & unended[3], which is b. ANDing
// the axes gives the candidate pairs: all that overlap, and a few that only share a bin.
//
// Where an if would be mispredicted, the loops always write, and then add bit(condition)
// to the count.

// bins is how many steps a sieve tells apart on each axis.
const bins = 64

// A sieve answers in a few lookups which boxes of a leaf may overlap another box.
type sieve struct {
	quantizer
	axes struct {
		X sieveAxis
		Y sieveAxis // and Z
	}
}

// sieveAxis holds a bit for each box that starts in or before a bin, and for each
// that ends in or after it.
type sieveAxis struct{ started, unended [bins]uint64 }

// A quantizer maps coordinates to bins. It is monotonic, so it loses no overlap.
type quantizer struct{ origin, scale Vec }

// binned is a box measured by a quantizer.
type binned struct {
	minX, maxX uint8
	minY, maxY uint8 // and Z
}

func newQuantizer(span Box) quantizer {
	r := quantizer{origin: span.Min}
	for axis := range dims {
		r.scale = r.scale.with(axis, bins/min(max(span.Size().at(axis), tiny), 1/tiny))
	}
	return r
}

// bin rounds by adding 2⁵². Floats from there up are 1 apart, so the sum's low bits hold
// the rounded number, and clamping its bits as an integer clamps the number. Unlike a
// conversion, that has one result for every float on every platform.
func bin(x, origin, scale float64) uint8 {
	const zero = 0x433 << 52 // the bits of 2⁵²
	return uint8(min(max(int64(math.Float64bits(float64((x-origin)*scale)+0x1p52)), zero), zero+bins-1))
}

// measure bins the boxes in slots.
func (r *quantizer) measure(out *[leafSize]binned, boxes []Box, slots []int32) {
	origin, scale := r.origin, r.scale
	for i, slot := range slots {
		b, m := &boxes[slot], &out[i%leafSize]
		m.minX, m.maxX = bin(b.Min.X, origin.X, scale.X), bin(b.Max.X, origin.X, scale.X)
		m.minY, m.maxY = bin(b.Min.Y, origin.Y, scale.Y), bin(b.Max.Y, origin.Y, scale.Y) // and Z
	}
}

func (a *sieveAxis) add(bit uint64, low, high uint8) {
	a.started[low%bins] |= bit
	a.unended[high%bins] |= bit
}

// accumulate turns "starts in" and "ends in" a bin into started and unended, by prefix ORs.
func (a *sieveAxis) accumulate() {
	var started, unended uint64
	for i := range bins {
		started |= a.started[i]
		unended |= a.unended[bins-1-i]
		a.started[i], a.unended[bins-1-i] = started, unended
	}
}

func (a *sieveAxis) sift(low, high uint8) uint64 { return a.started[high%bins] & a.unended[low%bins] }

func (s *sieve) sift(m *binned) uint64 {
	mask := s.axes.X.sift(m.minX, m.maxX)
	mask &= s.axes.Y.sift(m.minY, m.maxY) // and Z
	return mask
}

// near returns the boxes that may touch b.
func (s *sieve) near(b *Box) uint64 {
	var m binned
	m.minX, m.maxX = bin(b.Min.X, s.origin.X, s.scale.X), bin(b.Max.X, s.origin.X, s.scale.X)
	m.minY, m.maxY = bin(b.Min.Y, s.origin.Y, s.scale.Y), bin(b.Max.Y, s.origin.Y, s.scale.Y) // and Z
	return s.sift(&m)
}

// fill makes s the sieve of a leaf's boxes, with its bins across span, and sets tight
// to their bounds. It writes to queue the candidates among them, and counts those.
func (s *sieve) fill(queue []candidates, tight *Box, t *tree, n *node, span Box, _ *node) int {
	slots := t.slotsOf(n)
	*s = sieve{}
	s.quantizer = newQuantizer(span)
	var measured [leafSize]binned
	s.measure(&measured, t.boxes, slots)
	bounds := nowhere()
	for _, slot := range slots {
		bounds = bounds.join(t.boxes[slot])
	}
	*tight = bounds
	own := uint64(1)
	for i := range measured[:len(slots)] {
		m := &measured[i]
		s.axes.X.add(own, m.minX, m.maxX)
		s.axes.Y.add(own, m.minY, m.maxY) // and Z
		own <<= 1
	}
	s.axes.X.accumulate()
	s.axes.Y.accumulate() // and Z
	return s.enqueue(queue, n.leaf(), slots, &measured, 0)
}

// pass writes to queue the candidates in a leaf for the chosen slots of another.
func (s *sieve) pass(queue []candidates, t *tree, leaf int32, others *[leafSize]int32, chosen uint64) int {
	var slots [leafSize]int32
	n := 0
	for ; chosen != 0; chosen &= chosen - 1 {
		slots[n%leafSize] = others[bits.TrailingZeros64(chosen)%leafSize]
		n++
	}
	var measured [leafSize]binned
	s.measure(&measured, t.boxes, slots[:n])
	return s.enqueue(queue, leaf, slots[:n], &measured, math.MaxUint64)
}

// enqueue sifts boxes. The first may pair with those in allowed, and each later one
// with one more, so that a leaf's own pairs come up once.
func (s *sieve) enqueue(queue []candidates, leaf int32, slots []int32, measured *[leafSize]binned, allowed uint64) (n int) {
	for i, slot := range slots {
		mask := s.sift(&measured[i%leafSize]) & allowed
		queue[n] = candidates{mask, slot, leaf}
		n += bit(mask != 0)
		allowed = allowed<<1 | 1
	}
	return n
}

// confirm tests all candidates exactly, writes the pairs that overlap, and counts
// them. It takes one candidate from each entry in each round, using the queue up.
func confirm(pairs []slotPair, queue []candidates, t *tree) (n int) {
	for len(queue) > 0 {
		fresh := pairs[n:][:len(queue)]
		queue = queue[:nextCandidates(fresh, queue, t.leaves)]
		n += keepOverlapping(fresh, t.boxes)
	}
	return n
}

// nextCandidates takes a pair from each entry, and returns how many entries are left.
func nextCandidates(pairs []slotPair, queue []candidates, leaves []leaf) (left int) {
	pairs = pairs[:len(queue)]
	for i, s := range queue {
		other := leaves[s.leaf].slots[bits.TrailingZeros64(s.mask)%leafSize]
		pairs[i] = pairOf(s.slot, other)
		s.mask &= s.mask - 1 // clears the lowest bit
		queue[left] = s
		left += bit(s.mask != 0)
	}
	return left
}

// keepOverlapping moves the pairs that overlap to the front, and counts them.
func keepOverlapping(pairs []slotPair, boxes []Box) (kept int) {
	for _, pair := range pairs {
		pairs[kept] = pair
		kept += overlapBit(&boxes[pair.low()], &boxes[pair.high()])
	}
	return kept
}

// overlapBit is Overlaps for valid boxes, without a branch.
func overlapBit(a, b *Box) int {
	all := bit(a.Min.X < b.Max.X) & bit(b.Min.X < a.Max.X)
	all &= bit(a.Min.Y < b.Max.Y) & bit(b.Min.Y < a.Max.Y) // and Z
	return all
}

// scan returns a bit for each of slots whose box overlaps b.
func scan(slots []int32, boxes []Box, b *Box) (mask uint64) {
	for i := len(slots) - 1; i >= 0; i-- {
		mask = mask<<1 + uint64(overlapBit(&boxes[slots[i]], b))
	}
	return mask
}
