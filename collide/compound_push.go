package collide

import "math"

// The shortest way out for shapes of several parts.
//
// The moves that leave one part overlapping another form a convex region, their Minkowski
// difference, which is bounded by segments and arcs. The answer is the nearest point to
// zero that lies in no region. It is either the nearest point of one boundary, or a point
// where two cross:
//
//	        |  wall's region
//	      * |
//	--------+--------      0 is the move that stays put, inside both regions;
//	        |   0          the + is the nearest move outside both
//	floor's |
//
// The search looks in rings of growing radius, so that a shallow overlap meets only the
// few boundaries that are close by.

const (
	maxBoundaries = 128     // in one ring
	maxRings      = 32      // in one search
	maxPairTests  = 1 << 22 // a bound on the pairs of parts that one search may look at
)

// A pushSearch looks for the shortest move that frees s from o.
type pushSearch struct {
	s, o      Shape
	tolerance float64
	tests     int // of the whole shapes, still allowed

	inner, outer float64 // the radii of the ring
	boundaries   [maxBoundaries]boundary
	count        int // of those that reach into the ring; one too many if they did not fit

	blocker      int   // the part of s that last overlapped
	otherBlocker Shape // and that of o

	best  Vec
	found bool
}

// pushOutOfParts returns the shortest move that frees s from o, given the way out for the
// two parts that overlap most deeply.
func (s *Shape) pushOutOfParts(o *Shape, normal Vec, depth float64) Vec {
	mine, theirs := s.looseBounds(), o.looseBounds()
	tolerance := float64((mine.magnitude() + theirs.magnitude()) * relativeTolerance)
	// No move can be shorter than that one, and it is usually enough.
	if push, ok := s.freedNear(o, normal.Scale(depth), normal, tolerance); ok {
		return push
	}
	_, longest := mine.exit(theirs)
	search := pushSearch{s: *s, o: *o, tolerance: tolerance, inner: depth}
	search.tests = maxPairTests / s.count() / o.count()
	if search.run(longest + tolerance) {
		return search.best
	}
	return s.pushFromOutside(o, normal)
}

// freedNear tests a move that should end touching. If rounding leaves it inside, it tries
// a trace further out.
func (s *Shape) freedNear(o *Shape, push, outwards Vec, tolerance float64) (Vec, bool) {
	if !s.Translate(push).Overlaps(*o) {
		return push, true
	}
	push = push.Add(outwards.Scale(tolerance))
	return push, !s.Translate(push).Overlaps(*o)
}

// run reports whether it found the move within its limits.
func (p *pushSearch) run(longest float64) bool {
	width := max(p.inner, float64(longest/32))
	for ring := 0; ring < maxRings && p.inner <= longest && p.tests > 0; ring++ {
		p.outer = p.inner + width
		if p.gather(); p.count > maxBoundaries {
			if width = float64(width / 4); width < longest/1024 {
				return false
			}
			continue
		}
		if p.tryBoundaries(); p.found {
			return p.tests > 0
		}
		p.inner, width = p.inner+width, width+width
	}
	return false
}

// gather lists the boundaries that reach into the ring.
func (p *pushSearch) gather() {
	p.count = 0
	p.tests -= 32 // listing a pair's boundaries costs about that many tests of its bounds
	p.s.eachNear(Box{}.grown(p.outer), &p.o, func(_, _ int, mine, theirs Shape) bool {
		if kinds(&mine, &theirs) == twoBoxes {
			p.addBox(Box{theirs.a.Sub(mine.b), theirs.b.Sub(mine.a)})
			return p.count <= maxBoundaries
		}
		var pair proxyPair
		pair.set(&mine, &theirs)
		if pair.sideCount() == 0 && pair.radius > 0 {
			p.add(boundary{at: pair.cornerOffset(Vec{}).Neg(), radius: pair.radius})
		}
		for i := range pair.sideCount() {
			axis, ahead, behind := pair.sideGaps(i)
			p.addSide(&pair, axis, ahead)
			p.addSide(&pair, axis.Neg(), behind)
		}
		return p.count <= maxBoundaries
	})
}

// addBox lists the sides of the region of two aligned boxes, which is a box too.
func (p *pushSearch) addBox(b Box) {
	p.add(boundary{at: Vec{Y: b.Min.Y}, normal: Vec{Y: -1}, low: b.Min.X, high: b.Max.X})
	p.add(boundary{at: Vec{Y: b.Max.Y}, normal: Vec{Y: 1}, low: -b.Max.X, high: -b.Min.X})
	p.add(boundary{at: Vec{X: b.Min.X}, normal: Vec{X: -1}, low: -b.Max.Y, high: -b.Min.Y})
	p.add(boundary{at: Vec{X: b.Max.X}, normal: Vec{X: 1}, low: b.Min.Y, high: b.Max.Y})
}

// addSide lists the segment on which a gap is zero, and the arc at one of its ends. The
// arc at the other end belongs to the next segment.
func (p *pushSearch) addSide(pair *proxyPair, normal Vec, gap float64) {
	if math.IsInf(gap, -1) || pair.radius == 0 && math.Abs(gap) > p.outer {
		return
	}
	tangent := normal.perpendicular()
	_, aLow, aHigh := pair.a.face(normal.Neg(), tangent, pair.tolerance)
	_, bLow, bHigh := pair.b.face(normal, tangent, pair.tolerance)
	p.add(boundary{at: normal.Scale(-gap), normal: normal, low: bLow - aHigh, high: bHigh - aLow})
	if pair.radius > 0 {
		center := normal.Scale(-gap - pair.radius).Add(tangent.Scale(bHigh - aLow))
		p.add(boundary{at: center, normal: normal, radius: pair.radius, lastNormal: pair.nextNormal(normal)})
	}
}

func (p *pushSearch) add(b boundary) {
	tooFar := !b.isArc() && b.at.Dot(b.at) > (p.outer+p.tolerance)*(p.outer+p.tolerance)
	if p.count > maxBoundaries || tooFar || !b.reachesInto(p.inner, p.outer, p.tolerance) {
		return
	}
	for i := range p.count {
		// Parallel sides give the same arc, or segments of one line, which may as well be one.
		old := &p.boundaries[i]
		if old.normal == b.normal && old.radius == b.radius && old.lastNormal == b.lastNormal && old.at.Sub(b.at).abs().sum() <= p.tolerance/16 {
			old.low, old.high = min(old.low, b.low), max(old.high, b.high)
			return
		}
	}
	if p.count < maxBoundaries {
		p.boundaries[p.count] = b
	}
	p.count++
}

// tryBoundaries tries the nearest point of each boundary, and then every crossing.
func (p *pushSearch) tryBoundaries() {
	boundaries := p.boundaries[:p.count]
	for i := range boundaries {
		b := &boundaries[i]
		p.try(b.nearestOnLine(), b, b)
	}
	for i := range boundaries {
		for j := range i {
			if a, b := &boundaries[i], &boundaries[j]; !a.isArc() && !b.isArc() && a.normal.Cross(b.normal) == 0 {
				continue
			}
			for _, push := range crossings(&boundaries[i], &boundaries[j], p.tolerance) {
				p.try(push, &boundaries[i], &boundaries[j])
			}
		}
	}
}

// try keeps a move on two boundaries if it is in the ring and frees the shape. The ring
// then shrinks, so that only shorter moves are tried.
func (p *pushSearch) try(push Vec, a, b *boundary) {
	if !(push.Dot(push) <= p.outer*p.outer) || !a.holds(push, p.tolerance) || !b.holds(push, p.tolerance) {
		return
	}
	length := math.Sqrt(push.Dot(push))
	if length < p.inner-p.tolerance || p.tests <= 0 {
		return
	}
	// Rounding may leave the move inside the parts that it should only touch.
	further := push.Add(a.normalAt(push).Add(b.normalAt(push)).Unit().Scale(p.tolerance))
	for _, push := range [...]Vec{push, further} {
		if !p.blocked(push) {
			p.best, p.found, p.outer = push, true, max(length-p.tolerance, 0)
			return
		}
	}
}

// blocked reports whether s overlaps o after a move. The parts that blocked the last move
// usually block this one too, so it tests them first.
func (p *pushSearch) blocked(push Vec) bool {
	moved := p.s.Translate(push)
	if mine := moved.part(p.blocker); mine.overlapsConvex(&p.otherBlocker) {
		return true
	}
	p.tests--
	i, j, ok := moved.firstOverlap(&p.o)
	if ok {
		p.blocker, p.otherBlocker = i, p.o.part(j)
	}
	return ok
}

// pushFromOutside sweeps s back towards its place from beyond o, along a normal and the
// eight compass directions, and returns the shortest of the moves at which it stops.
func (s *Shape) pushFromOutside(o *Shape, normal Vec) Vec {
	mine, theirs := s.looseBounds(), o.looseBounds()
	away, depth := mine.exit(theirs)
	best, span := away.Scale(depth), mine.Size().Add(theirs.Size()).sum()
	tolerance := float64((mine.magnitude() + theirs.magnitude()) * relativeTolerance)
	for _, direction := range [...]Vec{normal, {0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		far := direction.Scale(span)
		outside := s.Translate(far)
		a, _, _, ok := outside.arrive(far.Neg(), o)
		if push := far.Scale(1 - a.time); ok && push.Len() < best.Len() {
			if push, ok := s.freedNear(o, push, direction, tolerance); ok {
				best = push
			}
		}
	}
	return best
}
