package collide

import (
	"math"
	"slices"
)

// A Circle is the space within Radius of Center. With radius 0, like the zero
// value, it is a point. A circle with a NaN, an infinity or a negative radius is
// not valid, and meets nothing.
type Circle struct {
	Center Vec
	Radius float64
}

// Valid reports whether c is finite and its radius is not negative.
func (c Circle) Valid() bool { return c.Center.Valid() && 0 <= c.Radius && c.Radius <= math.MaxFloat64 }

// Bounds returns the box around c.
func (c Circle) Bounds() Box { return BoxFromCenter(c.Center, splat(c.Radius)) }

// Translate returns c moved by delta.
func (c Circle) Translate(delta Vec) Circle { return Circle{c.Center.Add(delta), c.Radius} }

// Contains reports whether p is in c or on its rim.
func (c Circle) Contains(p Vec) bool {
	offset := p.Sub(c.Center)
	return offset.Dot(offset) <= c.Radius*c.Radius && c.Valid() && p.Valid()
}

// Overlaps reports whether c and o share any space.
func (c Circle) Overlaps(o Circle) bool { return c.reaches(o) && c.Valid() && o.Valid() }

// reaches is Overlaps for circles that are valid.
func (c Circle) reaches(o Circle) bool {
	offset, reach := c.Center.Sub(o.Center), c.Radius+o.Radius
	return offset.Dot(offset) < reach*reach
}

// OverlapsBox reports whether c and b share any space.
func (c Circle) OverlapsBox(b Box) bool {
	offset := c.Center.Sub(b.nearest(c.Center))
	return (offset.Dot(offset) < c.Radius*c.Radius || c.core().Overlaps(b)) && c.Valid() && b.Valid()
}

// Penetration returns the shortest move that frees c, if it overlaps o. With one
// centre on the other, that is the negative way along the last axis.
func (c Circle) Penetration(o Circle) (push Vec, ok bool) {
	if !c.Valid() || !o.Valid() {
		return Vec{}, false
	}
	return c.grown(o).PenetrationBox(o.core())
}

// PenetrationBox returns the shortest move that frees c, if it overlaps b.
func (c Circle) PenetrationBox(b Box) (push Vec, ok bool) {
	if !c.OverlapsBox(b) {
		return Vec{}, false
	}
	normal, depth := c.exit(b)
	return safePush(normal, depth, func(push Vec) bool { return c.Translate(push).OverlapsBox(b) })
}

// Raycast returns where a point that moves by delta first enters c. A tangent
// misses.
func (c Circle) Raycast(from, delta Vec) (Hit, bool) { return Circle{Center: from}.Sweep(delta, c) }

// Sweep returns where c, moving by delta, first hits o.
func (c Circle) Sweep(delta Vec, o Circle) (Hit, bool) { return c.SweepMoving(delta, o, Vec{}) }

// SweepMoving is [Circle.Sweep] while o moves by oDelta in the same time. The
// fraction applies to both moves.
func (c Circle) SweepMoving(delta Vec, o Circle, oDelta Vec) (Hit, bool) {
	if !c.Valid() || !o.Valid() {
		return Hit{}, false
	}
	hit, ok := c.grown(o).SweepMovingBox(delta, o.core(), oDelta)
	if !ok {
		return Hit{}, false
	}
	reach := o.Radius
	if hit.StartedInside {
		reach = min(reach, c.Center.Sub(o.Center).Len())
	}
	hit.Point = hit.Point.Add(hit.Normal.Scale(reach))
	return finite(hit)
}

// SweepBox returns where c, moving by delta, first hits b.
func (c Circle) SweepBox(delta Vec, b Box) (Hit, bool) { return c.SweepMovingBox(delta, b, Vec{}) }

// SweepMovingBox is [Circle.SweepBox] while b moves by bDelta in the same time.
// The fraction applies to both moves.
func (c Circle) SweepMovingBox(delta Vec, b Box, bDelta Vec) (Hit, bool) {
	switch {
	case !c.Valid() || !b.Valid() || !delta.Valid() || !bDelta.Valid():
		return Hit{}, false
	case c.Radius == 0:
		return c.core().SweepMoving(delta, b, bDelta)
	case c.OverlapsBox(b):
		normal, _ := c.exit(b)
		return finite(Hit{Point: b.nearest(c.Center), Normal: normal, StartedInside: true})
	}
	a, ok := c.arriveAtBox(delta, b, bDelta)
	if !ok {
		return Hit{}, false
	}
	f := safeFraction(a.time, func(s step) bool {
		return Circle{s.move(c.Center, delta), c.Radius}.OverlapsBox(Box{s.move(b.Min, bDelta), s.move(b.Max, bDelta)})
	})
	point := b.Translate(bDelta.Scale(f)).nearest(c.Center.Add(delta.Scale(f)))
	return finite(Hit{Fraction: f, Point: point, Normal: a.normal})
}

// SweepCircle returns where b, moving by delta, first hits c.
func (b Box) SweepCircle(delta Vec, c Circle) (Hit, bool) {
	hit, ok := c.SweepMovingBox(Vec{}, b, delta)
	hit.Normal = hit.Normal.Neg()
	return hit, ok
}

// core returns the centre of c as a box.
func (c Circle) core() Box { return Box{c.Center, c.Center} }

// grown returns the circle that meets the centre of o when c meets o.
func (c Circle) grown(o Circle) Circle { return Circle{c.Center, c.Radius + o.Radius} }

// exit returns the direction and length of c's shortest way out of b.
func (c Circle) exit(b Box) (normal Vec, depth float64) {
	if offset := c.Center.Sub(b.nearest(c.Center)); offset != (Vec{}) {
		return offset.Unit(), max(c.Radius-offset.Len(), 0)
	}
	normal, depth = c.core().exit(b)
	return normal, depth + c.Radius
}

// arrive is [Box.arrive] for a circle with a positive radius.
func (c Circle) arrive(end Circle, b, bEnd Box, delta Vec) (arrival, bool) {
	first, last := c.Center.Sub(b.nearest(c.Center)), end.Center.Sub(bEnd.nearest(end.Center))
	for axis := range dims {
		from, to := first.at(axis), last.at(axis)
		if from >= c.Radius && to >= c.Radius || from <= -c.Radius && to <= -c.Radius {
			return arrival{}, false
		}
	}
	endsInside := end.OverlapsBox(bEnd)
	if !endsInside && last.Dot(delta) <= 0 {
		return arrival{}, false // the end is the nearest that they get
	}
	if a, ok := c.firstTouch(delta, b); ok || !endsInside {
		return a, ok
	}
	normal, _ := end.exit(bEnd)
	return arrival{time: 1, normal: normal}, true
}

// arriveAtBox is arrive for a circle of any radius, given both moves.
func (c Circle) arriveAtBox(delta Vec, b Box, bDelta Vec) (arrival, bool) {
	if c.Radius == 0 {
		return c.core().arrive(c.core().Translate(delta), b, b.Translate(bDelta), delta.Sub(bDelta))
	}
	return c.arrive(c.Translate(delta), b, b.Translate(bDelta), delta.Sub(bDelta))
}

// firstTouch cuts the move where the centre passes a side of b. Within a stretch
// the same side, edge or corner stays nearest, so the distance has one formula.
func (c Circle) firstTouch(delta Vec, b Box) (arrival, bool) {
	cuts := make([]float64, 0, 2*dims+1)
	for axis := range dims {
		for _, side := range [...]Vec{b.Min, b.Max} {
			if t := side.Sub(c.Center).at(axis) / delta.at(axis); 0 < t && t < 1 {
				cuts = append(cuts, t)
			}
		}
	}
	slices.Sort(cuts)
	from := 0.0
	for _, to := range append(cuts, 1) {
		if to == from {
			continue
		}
		// Keep only the axes on which the centre is outside b.
		middle := c.Center.Add(delta.Scale((from + to) / 2))
		nearest := b.nearest(middle)
		offset, speed := c.Center.Sub(nearest), delta
		for axis := range dims {
			if middle.at(axis) == nearest.at(axis) {
				offset, speed = offset.with(axis, 0), speed.with(axis, 0)
			}
		}
		if offset == (Vec{}) && speed == (Vec{}) {
			// The radius is lost in the rounding of the move: c is as good as a point.
			return c.core().arrive(c.core().Translate(delta), b, b, delta)
		}
		if t, ok := timeWithin(offset, speed, c.Radius); ok && t <= to && offset.Add(speed.Scale(from)).Dot(speed) < 0 {
			t = max(t, from)
			normal := offset.Add(speed.Scale(t)).Unit()
			if normal.Dot(speed) >= 0 {
				normal = speed.Neg().Unit()
			}
			return arrival{time: t, normal: normal}, true
		}
		from = to
	}
	return arrival{}, false
}

// timeWithin returns when offset + speed·t first gets shorter than radius.
func timeWithin(offset, speed Vec, radius float64) (float64, bool) {
	square, aside := speed.Dot(speed), crossSquared(offset, speed)
	room := float64(square*float64(radius*radius)) - aside
	if aside == 0 && square > 0 { // head on: spare the fraction some rounding
		return (float64(-offset.Dot(speed.Unit())) - radius) / speed.Len(), true
	}
	return (-offset.Dot(speed) - math.Sqrt(room)) / square, room > 0
}
