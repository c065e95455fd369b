package collide

import "math"

// Each query sends the pairs that have a method of their own to that method, which is
// exact or faster. All other convex pairs go to proxy.go, and a shape of several parts is
// tested part by part.

// A kindPair names the kinds of two shapes, for a switch.
type kindPair uint8

const (
	twoBoxes       = kindPair(boxKind<<4 | boxKind)
	twoCircles     = kindPair(circleKind<<4 | circleKind)
	twoRotated     = kindPair(rotatedKind<<4 | rotatedKind)
	twoGroups      = kindPair(groupKind<<4 | groupKind)
	boxWithCircle  = kindPair(boxKind<<4 | circleKind)
	circleWithBox  = kindPair(circleKind<<4 | boxKind)
	boxWithRotated = kindPair(boxKind<<4 | rotatedKind)
	rotatedWithBox = kindPair(rotatedKind<<4 | boxKind)
)

func kinds(s, o *Shape) kindPair { return kindPair(s.kind<<4 | o.kind) }

// Overlaps reports whether s and o share any space.
func (s Shape) Overlaps(o Shape) bool { return s.overlaps(&o) }

func (s *Shape) overlaps(o *Shape) bool {
	// The cheapest pairs are written out, as a second call would cost more than their test.
	switch kinds(s, o) {
	case twoBoxes:
		return s.a.below(o.b) && o.a.below(s.b) && s.box().Valid() && o.box().Valid()
	case twoCircles:
		return s.circle().reaches(o.circle()) && s.circle().Valid() && o.circle().Valid()
	}
	return s.overlapsAny(o)
}

func (s *Shape) overlapsAny(o *Shape) bool {
	switch {
	case kinds(s, o) == circleWithBox:
		return s.circle().OverlapsBox(o.box())
	case s.convex() && o.convex():
		return s.overlapsConvex(o)
	case kinds(s, o) == twoGroups:
		return s.group().Overlaps(o.group())
	}
	_, _, ok := s.firstOverlap(o)
	return ok
}

func (s *Shape) overlapsConvex(o *Shape) bool {
	switch kinds(s, o) {
	case twoBoxes:
		return s.box().Overlaps(o.box())
	case twoCircles:
		return s.circle().Overlaps(o.circle())
	case circleWithBox:
		return s.circle().OverlapsBox(o.box())
	case boxWithCircle:
		return o.circle().OverlapsBox(s.box())
	case twoRotated:
		return s.rotated().Overlaps(o.rotated())
	case boxWithRotated:
		return s.box().Rotate(Rotation{}).Overlaps(o.rotated()) && s.valid()
	case rotatedWithBox:
		return s.rotated().Overlaps(o.box().Rotate(Rotation{})) && o.valid()
	}
	return s.valid() && o.valid() && s.overlapsAsProxy(o)
}

func (s *Shape) overlapsAsProxy(o *Shape) bool {
	var p proxyPair
	p.set(s, o)
	return p.overlaps()
}

// Contains reports whether p is in s or on its outline. As [Box.Contains] does, an aligned
// box counts only its Min sides.
func (s Shape) Contains(p Vec) bool {
	if !s.valid() || !p.Valid() {
		return false
	}
	switch s.kind {
	case boxKind:
		return s.box().Contains(p)
	case circleKind:
		return s.circle().Contains(p)
	case rotatedKind:
		return s.rotated().Contains(p)
	case groupKind, compoundKind:
		return !s.eachPartIn(Box{p, p}, func(_ int, part Shape, _ Box) bool { return !part.Contains(p) })
	}
	return s.Distance(Circle{Center: p}.Shape()) == 0
}

// Distance returns the length of the shortest line from s to o. It is 0 if they touch or
// overlap, to within the tolerance of [RotatedBox], and +Inf if either is not valid.
func (s Shape) Distance(o Shape) float64 {
	least := math.Inf(1)
	if !s.valid() || !o.valid() {
		return least
	}
	if s.convex() && o.convex() {
		var p proxyPair
		p.set(&s, &o)
		if _, gap := p.separation(); gap > p.tolerance {
			return gap
		}
		return 0
	}
	// The distance between two boxes is a cheap lower bound for what they hold.
	mayBeNearer := func(a, b Box) bool {
		gap := a.Min.Sub(b.Max).upper(b.Min.Sub(a.Max)).upper(Vec{})
		return gap.Dot(gap) < least*least
	}
	everywhere, other := Box{splat(math.Inf(-1)), splat(math.Inf(1))}, o.looseBounds()
	s.eachPartIn(everywhere, func(_ int, mine Shape, bounds Box) bool {
		return !mayBeNearer(bounds, other) || o.eachPartIn(bounds.grown(least), func(_ int, theirs Shape, theirBounds Box) bool {
			if mayBeNearer(bounds, theirBounds) {
				least = min(least, mine.Distance(theirs))
			}
			return least > 0
		})
	})
	return least
}

// Penetration returns the shortest move that frees all of s, if it overlaps o.
//
// There are two exceptions. Two groups move along an axis, as in [Group.Penetration]. And
// where shapes of many parts lie so deep in each other that more than 128 sides and corners
// could decide the move, it is the shortest that leaves o behind in one of nine directions.
func (s Shape) Penetration(o Shape) (push Vec, ok bool) { return s.penetration(&o) }

func (s *Shape) penetration(o *Shape) (push Vec, ok bool) {
	switch kinds(s, o) {
	case twoBoxes:
		return s.box().Penetration(o.box())
	case twoCircles:
		return s.circle().Penetration(o.circle())
	case circleWithBox:
		return s.circle().PenetrationBox(o.box())
	case twoRotated:
		return s.rotated().Penetration(o.rotated())
	case twoGroups:
		return s.group().Penetration(o.group())
	}
	if !s.overlaps(o) {
		return Vec{}, false
	}
	normal, depth := s.exit(o)
	if !s.convex() || !o.convex() {
		return finitePush(s.pushOutOfParts(o, normal, depth))
	}
	return safePush(normal, depth, func(push Vec) bool { return s.Translate(push).Overlaps(*o) })
}

// exit returns the direction and length of the shortest way out for the two parts that
// overlap most deeply.
func (s *Shape) exit(o *Shape) (normal Vec, depth float64) {
	if s.convex() && o.convex() {
		return s.exitConvex(o)
	}
	depth = -1
	s.eachNear(Box{}, o, func(_, _ int, mine, theirs Shape) bool {
		if mine.overlapsConvex(&theirs) {
			if n, d := mine.exitConvex(&theirs); d > depth {
				normal, depth = n, d
			}
		}
		return true
	})
	return normal, depth
}

func (s *Shape) exitConvex(o *Shape) (normal Vec, depth float64) {
	switch kinds(s, o) {
	case twoBoxes:
		return s.box().exit(o.box())
	case circleWithBox:
		return s.circle().exit(o.box())
	case boxWithCircle:
		normal, depth = o.circle().exit(s.box())
		return normal.Neg(), depth
	}
	var p proxyPair
	p.set(s, o)
	normal, gap := p.separation()
	return normal, max(-gap, 0)
}

// Raycast returns where a point that moves by delta first enters s. Part is the part of s
// that it meets. A ray that runs along an outer side misses, and one along a seam between parts hits.
func (s Shape) Raycast(from, delta Vec) (hit GroupHit, ok bool) {
	switch s.kind {
	case boxKind:
		hit.Hit, ok = s.box().Raycast(from, delta)
	case circleKind:
		hit.Hit, ok = s.circle().Raycast(from, delta)
	case rotatedKind:
		hit.Hit, ok = s.rotated().Raycast(from, delta)
	case groupKind:
		return s.group().Raycast(from, delta)
	case compoundKind:
		return castMerged(s.castAtParts, from, delta, s.Bounds(), Rotation{})
	default:
		return s.castAtParts(from, delta)
	}
	return hit, ok
}

func (s *Shape) castAtParts(from, delta Vec) (GroupHit, bool) {
	hit, ok := Circle{Center: from}.Shape().Sweep(delta, *s)
	hit.Part, hit.OtherPart = hit.OtherPart, 0
	return hit, ok
}

// Sweep returns where s, moving by delta without spinning, first hits o. The hit's part
// numbers are 0 for convex shapes. Of parts that meet at the same time, sides come before
// corners, and then lower numbers.
func (s Shape) Sweep(delta Vec, o Shape) (hit GroupHit, ok bool) {
	switch kinds(&s, &o) {
	case twoBoxes:
		hit.Hit, ok = s.box().Sweep(delta, o.box())
	case twoCircles:
		hit.Hit, ok = s.circle().Sweep(delta, o.circle())
	case circleWithBox:
		hit.Hit, ok = s.circle().SweepBox(delta, o.box())
	case boxWithCircle:
		hit.Hit, ok = s.box().SweepCircle(delta, o.circle())
	case twoRotated:
		hit.Hit, ok = s.rotated().Sweep(delta, o.rotated())
	case twoGroups:
		return s.group().Sweep(delta, o.group())
	default:
		return s.sweep(delta, &o)
	}
	return hit, ok
}

func (s *Shape) sweep(delta Vec, o *Shape) (GroupHit, bool) {
	if !s.valid() || !o.valid() || !delta.Valid() {
		return GroupHit{}, false
	}
	if i, j, ok := s.firstOverlap(o); ok {
		var p proxyPair
		mine, theirs := s.part(i), o.part(j)
		p.set(&mine, &theirs)
		normal, depth := s.exit(o)
		if !s.convex() || !o.convex() {
			normal = s.pushOutOfParts(o, normal, depth).Unit()
		}
		return GroupHit{Hit{Point: p.sharedPoint(), Normal: normal, StartedInside: true}, i, j}.finite()
	}
	first, i, j, ok := s.arrive(delta, o)
	if !ok {
		return GroupHit{}, false
	}
	fraction := safeFraction(first.time, func(by step) bool { return s.stepped(by, delta).Overlaps(*o) })
	moved := delta.Scale(fraction)
	var p proxyPair
	mine, theirs := s.Translate(moved).Part(i), o.part(j)
	p.set(&mine, &theirs)
	return GroupHit{Hit{Fraction: fraction, Point: p.touchPoint(first.normal, moved), Normal: first.normal}, i, j}.finite()
}

// arrive returns when s, moving by delta, meets o, and which parts meet. Both shapes must
// be valid, and must not overlap at the start.
func (s *Shape) arrive(delta Vec, o *Shape) (first arrival, part, otherPart int, ok bool) {
	first.time = math.Inf(1)
	near := false
	s.eachNear(BoxFromCorners(Vec{}, delta), o, func(i, j int, mine, theirs Shape) bool {
		if a, met := mine.arriveConvex(delta, &theirs); met && a.before(first) {
			first, part, otherPart, ok = a, i, j, true
		}
		near = true
		return true
	})
	if ok || !near {
		return first, part, otherPart, ok
	}
	// Rounding can still leave the end of the move inside.
	end := s.Translate(delta)
	if part, otherPart, ok = end.firstOverlap(o); !ok {
		return arrival{}, 0, 0, false
	}
	mine, theirs := end.part(part), o.part(otherPart)
	normal, _ := mine.exitConvex(&theirs)
	return arrival{time: 1, normal: normal}, part, otherPart, true
}

// arriveConvex is arrive for two parts. Those whose overlap test has no tolerance need a
// sweep that has none.
func (s *Shape) arriveConvex(delta Vec, o *Shape) (arrival, bool) {
	switch kinds(s, o) {
	case twoBoxes:
		return s.box().arrive(s.box().Translate(delta), o.box(), o.box(), delta)
	case twoCircles:
		return s.circle().grown(o.circle()).arriveAtBox(delta, o.circle().core(), Vec{})
	case circleWithBox:
		return s.circle().arriveAtBox(delta, o.box(), Vec{})
	case boxWithCircle:
		a, ok := o.circle().arriveAtBox(Vec{}, s.box(), delta)
		a.normal = a.normal.Neg()
		return a, ok
	}
	return s.arriveAsProxy(delta, o)
}

func (s *Shape) arriveAsProxy(delta Vec, o *Shape) (arrival, bool) {
	var p proxyPair
	p.set(s, o)
	return p.arrive(delta)
}
