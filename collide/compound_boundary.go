package collide

import "math"

// A boundary is a segment or an arc in the space of moves, on which two parts touch.
type boundary struct {
	at     Vec // an arc's centre, or the point nearest to zero of a segment's line
	normal Vec // a segment's, or that at the start of an arc

	low, high float64 // a segment's range on the perpendicular of its normal

	radius     float64 // of an arc; 0 for a segment
	lastNormal Vec     // at the end of an arc, clockwise of the first; both are zero for a whole circle
}

func (b *boundary) isArc() bool { return b.radius > 0 }

// nearestOnLine returns the point nearest to zero of b's whole line or circle. Of equals it takes the highest.
func (b *boundary) nearestOnLine() Vec {
	switch {
	case !b.isArc():
		return b.at
	case b.at == Vec{}:
		return Vec{Y: -b.radius}
	}
	return b.at.Sub(b.at.Unit().Scale(b.radius))
}

// ends returns the ends of b. Those of a whole circle are its centre.
func (b *boundary) ends() (first, last Vec) {
	if b.isArc() {
		return b.at.Add(b.normal.Scale(b.radius)), b.at.Add(b.lastNormal.Scale(b.radius))
	}
	tangent := b.normal.perpendicular()
	return b.at.Add(tangent.Scale(b.low)), b.at.Add(tangent.Scale(b.high))
}

// reachesInto reports whether b may have a point between two distances from zero.
func (b *boundary) reachesInto(inner, outer, slack float64) bool {
	first, last := b.ends()
	nearest, farthest := min(first.Dot(first), last.Dot(last)), max(first.Dot(first), last.Dot(last))
	p := b.nearestOnLine()
	if b.holds(p, slack) {
		nearest = p.Dot(p)
	}
	if opposite := b.at.Add(b.at.Sub(p)); b.isArc() && b.holds(opposite, slack) {
		farthest = opposite.Dot(opposite)
	}
	return math.Sqrt(nearest) <= outer+slack && math.Sqrt(farthest) >= inner-slack
}

// holds reports whether a point on b's line or circle is on b itself.
func (b *boundary) holds(p Vec, slack float64) bool {
	if b.isArc() {
		p = p.Sub(b.at)
		return b.normal.Cross(p) >= -slack && p.Cross(b.lastNormal) >= -slack && p.Dot(b.normal.Add(b.lastNormal)) >= -slack
	}
	along := b.normal.Cross(p)
	return b.low-slack <= along && along <= b.high+slack
}

func (b *boundary) normalAt(p Vec) Vec {
	if b.isArc() {
		return p.Sub(b.at).Unit()
	}
	return b.normal
}

// nextNormal returns the first normal of the pair's sides that is clockwise of this one.
// With the ends of a capsule counted as sides, that is less than half a turn away.
func (p *proxyPair) nextNormal(normal Vec) Vec {
	next := normal.Neg()
	consider := func(n Vec) {
		if normal.Cross(n) > relativeTolerance && n.Cross(next) > 0 {
			next = n
		}
	}
	for _, owner := range [...]*proxy{&p.a, &p.b} {
		for _, s := range owner.sides() {
			n := owner.directionToWorld(s.normal)
			if owner == &p.a {
				n = n.Neg()
			}
			if consider(n); !math.IsInf(s.low, -1) {
				consider(n.Neg())
			}
		}
	}
	return next
}

// crossings returns the points where the lines or circles of two boundaries cross. Those
// that do not exist are not finite.
func crossings(a, b *boundary, slack float64) [2]Vec {
	none := splat(math.Inf(1))
	if a.isArc() {
		a, b = b, a
	}
	at, along := a.at, a.normal.perpendicular()
	if !b.isArc() {
		return [2]Vec{at.Add(along.Scale(b.at.Sub(at).Dot(b.normal) / along.Dot(b.normal))), none}
	}
	if a.isArc() { // two circles cross on their radical line
		offset := b.at.Sub(a.at)
		square := offset.Dot(offset)
		at = a.at.Add(offset.Scale((square + float64((a.radius-b.radius)*(a.radius+b.radius))) / (square + square)))
		along = offset.Unit().perpendicular()
	}
	foot := at.Add(along.Scale(b.at.Sub(at).Dot(along)))
	aside := math.Abs(along.Cross(b.at.Sub(at)))
	if !(aside <= b.radius+slack) {
		return [2]Vec{none, none}
	}
	half := along.Scale(math.Sqrt(max((b.radius-aside)*(b.radius+aside), 0)))
	return [2]Vec{foot.Sub(half), foot.Add(half)}
}
