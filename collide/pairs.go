package collide

import (
	"math"
	"math/bits"
	"slices"
)

// A pairFinder lists the overlapping pairs in a tree. It makes a sieve of each
// leaf, and passes through it the leaf's own boxes and its neighbours'. The inner
// loops count with bit() where an if would be mispredicted.
type pairFinder struct {
	sieves []sieve // by leaf
	queue  []suspects
	found  [][2]int32 // slots, the lower first
	sorted [][2]int32
	starts [][2]int32 // by slot, for sorting
}

// suspects are the boxes of a leaf that may overlap the one in slot.
type suspects struct {
	mask       uint64
	slot, leaf int32
}

// queueSize is how many suspects wait before they are tested, while still cached.
const queueSize = 256

// bins is how many steps a sieve tells apart on each axis.
const bins = 64

// A sieve answers in a few lookups which boxes of a leaf may overlap another box.
type sieve struct {
	ruler
	axes struct {
		X sieveAxis
		Y sieveAxis // and Z
	}
}

// sieveAxis holds a bit for each box that starts in or before a bin, and for each
// that ends in or after it.
type sieveAxis struct{ started, unended [bins]uint64 }

// A ruler maps coordinates to bins. It keeps their order, so it loses no overlap.
type ruler struct{ origin, scale Vec }

// binned is a box measured by a ruler.
type binned struct {
	minX, maxX uint8
	minY, maxY uint8 // and Z
}

func newRuler(span Box) ruler {
	r := ruler{origin: span.Min}
	for axis := range dims {
		r.scale = r.scale.with(axis, bins/min(max(span.Size().at(axis), 1e-300), 1e300))
	}
	return r
}

// bin rounds by adding 2⁵², which leaves the whole part in the low bits. Unlike a
// conversion, that has one result for every float on every platform.
func bin(x, origin, scale float64) uint8 {
	const zero = 0x433 << 52
	return uint8(min(max(int64(math.Float64bits(float64((x-origin)*scale)+0x1p52)), zero), zero+bins-1))
}

// measure bins the boxes in slots.
func (r *ruler) measure(out *[leafSize]binned, boxes []Box, slots []int32) {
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

// find sets p.found to the overlapping pairs, in no useful order.
func (p *pairFinder) find(t *tree) {
	p.found = p.found[:0]
	if len(t.nodes) == 0 {
		return
	}
	p.sieves = resized(p.sieves, len(t.leaves))
	p.queue = slices.Grow(p.queue[:0], queueSize+leafSize)
	p.within(t, root)
	p.drain(t)
}

// within finds the pairs below one node.
func (p *pairFinder) within(t *tree, i int32) {
	n := &t.nodes[i]
	if n.isLeaf() {
		p.withinLeaf(t, n)
		return
	}
	p.within(t, n.children[0])
	p.within(t, n.children[1])
	if a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]; a.bounds.touches(b.bounds) {
		p.between(t, a, b)
	}
}

// between finds the pairs with a box below each of two nodes whose bounds touch.
func (p *pairFinder) between(t *tree, a, b *node) {
	if a.isLeaf() || !b.isLeaf() && b.count > a.count {
		a, b = b, a
	}
	if a.isLeaf() {
		p.betweenLeaves(t, a, b)
		return
	}
	for _, i := range a.children {
		if child := &t.nodes[i]; child.bounds.touches(b.bounds) {
			p.between(t, child, b)
		}
	}
}

func (p *pairFinder) withinLeaf(t *tree, n *node) {
	if n.count == 0 {
		return // its bounds touch nothing, so it needs no sieve
	}
	// The bins go where the centres are, lest one huge box take them all.
	s, slots := &p.sieves[n.leaf], t.slotsOf(n)
	*s = sieve{}
	s.ruler = newRuler(t.leaves[n.leaf].centers.loose().clip(n.bounds))
	var measured [leafSize]binned
	s.measure(&measured, t.boxes, slots)
	bit1 := uint64(1)
	for i := range measured[:len(slots)] {
		m := &measured[i]
		s.axes.X.add(bit1, m.minX, m.maxX)
		s.axes.Y.add(bit1, m.minY, m.maxY) // and Z
		bit1 <<= 1
	}
	s.axes.X.accumulate()
	s.axes.Y.accumulate() // and Z
	p.enqueue(t, n.leaf, slots, &measured, 0)
}

func (p *pairFinder) betweenLeaves(t *tree, a, b *node) {
	if a.count == 0 || b.count == 0 {
		return
	}
	ofA, ofB := p.sieves[a.leaf].near(&b.bounds), p.sieves[b.leaf].near(&a.bounds)
	if bits.OnesCount64(ofB) < bits.OnesCount64(ofA) {
		a, b, ofA = b, a, ofB
	}
	var slots [leafSize]int32
	n, all := 0, &t.leaves[a.leaf].slots
	for ; ofA != 0; ofA &= ofA - 1 {
		slots[n%leafSize] = all[bits.TrailingZeros64(ofA)%leafSize]
		n++
	}
	var measured [leafSize]binned
	p.sieves[b.leaf].measure(&measured, t.boxes, slots[:n])
	p.enqueue(t, b.leaf, slots[:n], &measured, math.MaxUint64)
}

// enqueue sifts boxes through a leaf's sieve. The first may pair with those in
// allowed, and each later one with one more, so a leaf's own pairs come up once.
func (p *pairFinder) enqueue(t *tree, leaf int32, slots []int32, measured *[leafSize]binned, allowed uint64) {
	s, queue, n := &p.sieves[leaf], p.queue[:cap(p.queue)], len(p.queue)
	for i, slot := range slots {
		mask := s.sift(&measured[i%leafSize]) & allowed
		queue[n] = suspects{mask, slot, leaf}
		n += bit(mask != 0)
		allowed = allowed<<1 | 1
	}
	if p.queue = queue[:n]; n >= queueSize {
		p.drain(t)
	}
}

// drain tests the suspects exactly, one from each entry in each round.
func (p *pairFinder) drain(t *tree) {
	for len(p.queue) > 0 {
		p.found = slices.Grow(p.found, len(p.queue))
		fresh := p.found[len(p.found):][:len(p.queue)]
		p.queue = p.queue[:nextSuspects(fresh, p.queue, t.leaves)]
		p.found = p.found[:len(p.found)+keepOverlapping(fresh, t.boxes)]
	}
}

// nextSuspects takes a pair from each entry, and returns how many entries are left.
func nextSuspects(pairs [][2]int32, queue []suspects, leaves []leaf) (left int) {
	pairs = pairs[:len(queue)]
	for i, s := range queue {
		other := leaves[s.leaf].slots[bits.TrailingZeros64(s.mask)%leafSize]
		pairs[i] = [2]int32{min(s.slot, other), max(s.slot, other)}
		s.mask &= s.mask - 1
		queue[left] = s
		left += bit(s.mask != 0)
	}
	return left
}

// keepOverlapping moves the pairs that overlap to the front, and counts them.
func keepOverlapping(pairs [][2]int32, boxes []Box) (kept int) {
	for i := range pairs {
		pairs[kept] = pairs[i]
		kept += overlapBit(&boxes[pairs[i][0]], &boxes[pairs[i][1]])
	}
	return kept
}

// overlapBit is Overlaps for valid boxes, without a branch.
func overlapBit(a, b *Box) int {
	return bit(a.Min.X < b.Max.X) & bit(b.Min.X < a.Max.X) &
		bit(a.Min.Y < b.Max.Y) & bit(b.Min.Y < a.Max.Y) & // and Z
		1
}

// appendSorted appends p.found to dst as IDs, sorted by counting: first on the
// second slot, then on the first.
func (p *pairFinder) appendSorted(dst [][2]ID, filings []filing) [][2]ID {
	p.starts, p.sorted = resized(p.starts, len(filings)), resized(p.sorted, len(p.found))
	starts, sorted := p.starts, p.sorted
	clear(starts)
	for _, pair := range p.found {
		starts[pair[0]][0]++
		starts[pair[1]][1]++
	}
	var first, second int32
	for i := range starts {
		s := &starts[i]
		s[0], s[1], first, second = first, second, first+s[0], second+s[1]
	}
	for _, pair := range p.found {
		at := &starts[pair[1]][1]
		sorted[*at] = pair
		*at++
	}
	dst = slices.Grow(dst, len(sorted))
	out := dst[len(dst):][:len(sorted)]
	for _, pair := range sorted {
		at := &starts[pair[0]][0]
		out[*at] = [2]ID{idOf(pair[0], filings), idOf(pair[1], filings)}
		*at++
	}
	return dst[:len(dst)+len(out)]
}

// resized returns n items of scratch, with room to spare when it must grow.
func resized[E sieve | [2]int32](s []E, n int) []E {
	if n > cap(s) {
		return make([]E, n, n+n/4)
	}
	return s[:n]
}
