package collide

import "math"

// A Box is aligned with the axes. A box of zero size, like the zero value, is a
// point: it overlaps only a box that it is strictly inside. A box with a NaN,
// an infinity, or Min beyond Max is not valid, and meets nothing.
type Box struct{ Min, Max Vec }

// BoxFromCorners returns the box between two opposite corners, in either order.
func BoxFromCorners(a, b Vec) Box { return Box{a.lower(b), a.upper(b)} }

// BoxFromSize returns the box with its Min at position.
func BoxFromSize(position, size Vec) Box { return Box{position, position.Add(size)} }

// BoxFromCenter returns the box that reaches half each way from center.
func BoxFromCenter(center, half Vec) Box { return Box{center.Sub(half), center.Add(half)} }

// Size returns Max − Min.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Center returns the middle of b.
func (b Box) Center() Vec { return b.Min.Scale(0.5).Add(b.Max.Scale(0.5)) }

// Translate returns b moved by delta.
func (b Box) Translate(delta Vec) Box { return Box{b.Min.Add(delta), b.Max.Add(delta)} }

// Overlaps reports whether b and o share any space. Boxes that only touch do
// not. It is exact, since it only compares, and it inlines.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X < o.Max.X && o.Min.X < b.Max.X &&
		b.Min.Y < o.Max.Y && o.Min.Y < b.Max.Y && // and Z
		call(bothValid, b, o)
}

// Valid reports whether b is finite and not inverted.
func (b Box) Valid() bool {
	const most = math.MaxFloat64
	return -most <= b.Min.X && b.Min.X <= b.Max.X &&
		-most <= b.Min.Y && b.Min.Y <= b.Max.Y && b.Max.Y <= most && // and Z
		b.Max.X <= most
}

// Contains reports whether p is in b. As in an image, the Min sides count and
// the Max sides do not, so a point is in just one tile of a grid.
func (b Box) Contains(p Vec) bool { return b.Min.atMost(p) && p.below(b.Max) && b.Valid() }

// ContainsBox reports whether no part of o is outside b.
func (b Box) ContainsBox(o Box) bool { return b.holds(o) && bothValid(b, o) }

// Union returns the smallest box that holds b and o. If one of them is not
// valid, it returns the other.
func (b Box) Union(o Box) Box {
	switch {
	case !o.Valid():
		return b
	case !b.Valid():
		return o
	}
	return b.join(o)
}

// Intersection returns the space that b and o share, if they overlap.
func (b Box) Intersection(o Box) (Box, bool) {
	if !b.Overlaps(o) {
		return Box{}, false
	}
	return b.clip(o), true
}

// Penetration returns the shortest move that frees b, if it overlaps o. Of equal
// moves it takes the one on the later axis, and then the negative one.
func (b Box) Penetration(o Box) (push Vec, ok bool) {
	if !b.Overlaps(o) {
		return Vec{}, false
	}
	normal, depth := b.exit(o)
	return safePush(normal, depth, func(push Vec) bool { return b.Translate(push).Overlaps(o) })
}

// Raycast returns where a point that moves by delta first enters b. A ray that
// runs along a side misses.
func (b Box) Raycast(from, delta Vec) (Hit, bool) { return Box{from, from}.Sweep(delta, b) }

// Sweep returns where b, moving by delta, first hits o. Where corners meet
// exactly, the normal is on the axis along which b moves least, or the later
// axis of equals.
func (b Box) Sweep(delta Vec, o Box) (Hit, bool) { return b.SweepMoving(delta, o, Vec{}) }

// SweepMoving is [Box.Sweep] while o moves by oDelta in the same time. The
// fraction applies to both moves.
func (b Box) SweepMoving(delta Vec, o Box, oDelta Vec) (Hit, bool) {
	if b.Overlaps(o) && delta.Valid() && oDelta.Valid() {
		return b.inside(o), true
	}
	a, ok := b.arrive(b.Translate(delta), o, o.Translate(oDelta), delta.Sub(oDelta))
	if !ok || !bothValid(b, o) || !delta.Valid() || !oDelta.Valid() {
		return Hit{}, false
	}
	f := b.stopShort(a, delta, o, oDelta)
	point := b.Translate(delta.Scale(f)).touchPoint(o.Translate(oDelta.Scale(f)), a.axis, a.normal)
	return finite(Hit{Fraction: f, Point: point, Normal: a.normal})
}

// call hides a call from the inliner, which charges less for calling a
// parameter. That is what keeps Overlaps within its budget.
func call(f func(b, o Box) bool, b, o Box) bool { return f(b, o) }

func bothValid(b, o Box) bool { return b.Valid() && o.Valid() }

func (b Box) holds(o Box) bool { return b.Min.atMost(o.Min) && o.Max.atMost(b.Max) }
func (b Box) join(o Box) Box   { return Box{b.Min.lower(o.Min), b.Max.upper(o.Max)} }
func (b Box) clip(o Box) Box   { return Box{b.Min.upper(o.Min), b.Max.lower(o.Max)} }
func (b Box) half() Vec        { return b.Max.Scale(0.5).Sub(b.Min.Scale(0.5)) }

// touches reports whether b and o overlap or touch.
func (b Box) touches(o Box) bool { return b.Min.atMost(o.Max) && o.Min.atMost(b.Max) }

// nearest returns the point of b that is nearest to p.
func (b Box) nearest(p Vec) Vec { return p.upper(b.Min).lower(b.Max) }

// exit returns the direction and length of b's shortest way out of o.
func (b Box) exit(o Box) (normal Vec, depth float64) {
	depth = math.Inf(1)
	for axis := range dims {
		if d := o.Max.at(axis) - b.Min.at(axis); d <= depth {
			normal, depth = Vec{}.with(axis, 1), d
		}
		if d := b.Max.at(axis) - o.Min.at(axis); d <= depth {
			normal, depth = Vec{}.with(axis, -1), d
		}
	}
	return normal, depth
}

// inside returns the hit for a sweep that starts with b overlapping o.
func (b Box) inside(o Box) Hit {
	normal, _ := b.exit(o)
	return Hit{Point: b.clip(o).Center(), Normal: normal, StartedInside: true}
}

// arrive finds when b, which does not overlap o, meets it. Whether a gap closes
// is judged by where the boxes end, as the caller will see them, and only when
// it closes by dividing. delta is b's move as seen from o.
func (b Box) arrive(bEnd, o, oEnd Box, delta Vec) (arrival, bool) {
	var a arrival
	var leave [dims]float64
	a.time = -1
	for axis := range dims {
		ahead, behind := o.Min.at(axis)-b.Max.at(axis), b.Min.at(axis)-o.Max.at(axis)
		if ahead >= 0 && bEnd.Max.at(axis) <= oEnd.Min.at(axis) ||
			behind >= 0 && bEnd.Min.at(axis) >= oEnd.Max.at(axis) {
			return arrival{}, false
		}
		speed, side := delta.at(axis), -1.0
		if behind >= 0 || ahead < 0 && speed < 0 {
			ahead, behind, speed, side = behind, ahead, -speed, 1
		}
		leave[axis] = math.Inf(1)
		enter := 1.0 // with no speed, only rounding can have closed the gap
		if speed > 0 {
			enter, leave[axis] = min(ahead/speed, 1), -behind/speed
		}
		switch {
		case ahead < 0 || enter < a.time:
		case enter > a.time:
			a = arrival{enter, Vec{}.with(axis, side), axis, 0}
		case speed <= math.Abs(delta.at(a.axis)):
			a = arrival{enter, Vec{}.with(axis, side), axis, a.ties + 1}
		default:
			a.ties++
		}
	}
	// The axis of the hit is left out, so that no wall is too thin to stop a ray.
	for axis := range dims {
		if axis != a.axis && leave[axis] <= a.time {
			return a, bEnd.Overlaps(oEnd)
		}
	}
	return a, a.time >= 0
}

// stopShort returns the fraction that leaves b on its own side of o.
func (b Box) stopShort(a arrival, delta Vec, o Box, oDelta Vec) float64 {
	if a.normal.sum() > 0 {
		b, delta, o, oDelta = o, oDelta, b, delta
	}
	low, lowSpeed := b.Max.at(a.axis), delta.at(a.axis)
	high, highSpeed := o.Min.at(a.axis), oDelta.at(a.axis)
	return safeFraction(a.time, func(s step) bool { return s.along(low, lowSpeed) > s.along(high, highSpeed) })
}

// touchPoint returns the middle of the patch where b, having arrived, touches o.
func (b Box) touchPoint(o Box, axis int, normal Vec) Vec {
	side := either(normal.sum() > 0, o.Max.pick(axis), o.Min.pick(axis))
	return o.nearest(b.clip(o).Center()).put(axis, side)
}
