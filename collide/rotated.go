package collide

import "math"

// A RotatedBox reaches Half each way from Center, along axes rotated by Rotation.
// The zero value is a point. One with a NaN, an infinity or a negative half size
// is not valid, and meets nothing.
//
// A slanted side seldom passes exactly through a float. So that rotated boxes
// can touch and slide along each other, an overlap counts only when it is deeper
// than 2⁻⁴⁴ (about 6e-14) of the sum of their coordinates and half sizes.
type RotatedBox struct {
	Center, Half Vec
	Rotation     Rotation
}

// Rotate returns b rotated about its centre. With the zero Rotation, it makes an
// aligned box fit to test against a rotated one.
func (b Box) Rotate(r Rotation) RotatedBox { return RotatedBox{b.Center(), b.half(), r} }

// Valid reports whether r is finite and its half size is not negative.
func (r RotatedBox) Valid() bool {
	return r.Center.Valid() && Box{Max: r.Half}.Valid() && r.Rotation.valid()
}

// Bounds returns the aligned box around r. It is not valid if r is not.
func (r RotatedBox) Bounds() Box {
	if !r.Valid() {
		return nowhere()
	}
	var reach Vec
	for i, axis := range r.Rotation.Axes() {
		reach = reach.Add(axis.abs().Scale(r.Half.at(i)))
	}
	return BoxFromCenter(r.Center, reach)
}

// Translate returns r moved by delta.
func (r RotatedBox) Translate(delta Vec) RotatedBox {
	r.Center = r.Center.Add(delta)
	return r
}

// Contains reports whether p is in r or on its sides.
func (r RotatedBox) Contains(p Vec) bool {
	reach := r.Half.Add(splat(r.tolerance(RotatedBox{Center: p})))
	return r.local(p).abs().atMost(reach) && r.Valid() && p.Valid()
}

// Overlaps reports whether r and o share any space.
func (r RotatedBox) Overlaps(o RotatedBox) bool {
	offset, tolerance := r.Center.Sub(o.Center), r.tolerance(o)
	mine, theirs := r.Rotation.Axes(), o.Rotation.Axes()
	axes, n := separatingAxes(&mine, &theirs)
	for _, axis := range axes[:n] {
		if math.Abs(offset.Dot(axis))-(halfProjection(&mine, r.Half, axis)+halfProjection(&theirs, o.Half, axis)) >= -tolerance {
			return false
		}
	}
	return r.Valid() && o.Valid()
}

// Separation returns the axis on which the projections of r and o are farthest apart,
// as a unit vector from o towards r, and the gap between the projections. The gap is
// negative, by the depth, exactly when the boxes overlap. If either is not valid,
// the axis is zero and the gap infinite.
func (r RotatedBox) Separation(o RotatedBox) (axis Vec, gap float64) {
	if !r.Valid() || !o.Valid() {
		return Vec{}, math.Inf(1)
	}
	s := r.projections(o)
	offset := r.Center.Sub(o.Center)
	gap = math.Inf(-1)
	for i, a := range s.axes[:s.n] {
		along := offset.Dot(a)
		if along <= 0 {
			a = a.Neg()
		}
		if g := math.Abs(along) - s.reach[i]; g >= gap {
			axis, gap = a, g
		}
	}
	if gap >= -r.tolerance(o) {
		gap = max(gap, 0)
	}
	return axis, gap
}

// Penetration returns the shortest move that frees r, if it overlaps o.
func (r RotatedBox) Penetration(o RotatedBox) (push Vec, ok bool) {
	if !r.Overlaps(o) {
		return Vec{}, false
	}
	normal, gap := r.Separation(o)
	return safePush(normal, -gap, func(push Vec) bool { return r.Translate(push).Overlaps(o) })
}

// Raycast returns where a point that moves by delta first enters r. A ray that
// runs along a side misses.
func (r RotatedBox) Raycast(from, delta Vec) (Hit, bool) {
	return RotatedBox{Center: from, Rotation: r.Rotation}.Sweep(delta, r)
}

// Sweep returns where r, moving by delta without spinning, first hits o.
func (r RotatedBox) Sweep(delta Vec, o RotatedBox) (Hit, bool) {
	if !r.Valid() || !o.Valid() || !delta.Valid() {
		return Hit{}, false
	}
	if r.Overlaps(o) {
		return finite(r.inside(o))
	}
	a, ok := r.arrive(r.Translate(delta), o, delta)
	if !ok {
		return Hit{}, false
	}
	f := safeFraction(a.time, func(s step) bool {
		return RotatedBox{s.move(r.Center, delta), r.Half, r.Rotation}.Overlaps(o)
	})
	return finite(Hit{Fraction: f, Point: r.Translate(delta.Scale(f)).touchPoint(o, delta), Normal: a.normal})
}

// nowhere returns a box that is not valid.
func nowhere() Box { return Box{splat(math.Inf(1)), splat(math.Inf(-1))} }

// relativeTolerance is the fraction of the coordinates by which rotated boxes may overlap and
// still only touch: a few hundred times their rounding error.
const relativeTolerance = 0x1p-44

func (r RotatedBox) tolerance(o RotatedBox) float64 {
	return float64(r.Center.abs().Add(r.Half).Add(o.Center.abs().Add(o.Half)).sum() * relativeTolerance)
}

// local returns p as seen from r, with r aligned and centred on the origin.
func (r RotatedBox) local(p Vec) Vec { return r.Rotation.Inverse().Apply(p.Sub(r.Center)) }

// halfProjection returns half the length of a box's projection on an axis. Any unit axis
// gives a true projection, so one made of near-parallel edges cannot mislead.
func halfProjection(axes *[dims]Vec, half, axis Vec) float64 {
	length := 0.0
	for i := range axes {
		length += float64(math.Abs(axes[i].Dot(axis)) * half.at(i))
	}
	return length
}

// projections lists the axes that can separate two boxes, and how far apart their
// centres are on each when the projections touch.
type projections struct {
	axes  [maxAxes]Vec
	reach [maxAxes]float64
	n     int
}

func (r RotatedBox) projections(o RotatedBox) (s projections) {
	mine, theirs := r.Rotation.Axes(), o.Rotation.Axes()
	s.axes, s.n = separatingAxes(&mine, &theirs)
	for i, axis := range s.axes[:s.n] {
		s.reach[i] = halfProjection(&mine, r.Half, axis) + halfProjection(&theirs, o.Half, axis)
	}
	return s
}

// inside returns the hit for a sweep that starts with r overlapping o.
func (r RotatedBox) inside(o RotatedBox) Hit {
	normal, _ := r.Separation(o)
	return Hit{Point: r.touchPoint(o, Vec{}), Normal: normal, StartedInside: true}
}

// arrive is [Box.arrive] for rotated boxes.
func (r RotatedBox) arrive(end, o RotatedBox, delta Vec) (arrival, bool) {
	s := r.projections(o)
	first, last := r.Center.Sub(o.Center), end.Center.Sub(o.Center)
	tolerance, endTolerance := r.tolerance(o), end.tolerance(o)
	a := arrival{time: -1}
	deep, leave := 0.0, math.Inf(1) // when all projections overlap by more than the tolerance
	for i, axis := range s.axes[:s.n] {
		if first.Dot(axis) < 0 {
			axis = axis.Neg()
		}
		gap, speed := first.Dot(axis)-s.reach[i], -delta.Dot(axis)
		apart := gap >= -tolerance
		if apart && last.Dot(axis)-s.reach[i] >= -endTolerance {
			return arrival{}, false
		}
		flat := s.reach[i] <= tolerance // no wall is too thin to stop a ray
		if speed > 0 && !flat {
			leave = min(leave, (first.Dot(axis)+s.reach[i]-tolerance)/speed)
		} else if speed < 0 && !apart {
			leave = min(leave, (gap+tolerance)/speed)
		}
		if !apart {
			continue
		}
		enter := 1.0 // with no speed, only rounding can have closed the gap
		if speed > 0 {
			enter, deep = max(gap, 0)/speed, max(deep, (gap+tolerance)/speed)
		}
		switch {
		case enter > a.time:
			a = arrival{time: enter, normal: axis}
		case enter == a.time:
			if a.ties++; speed <= -delta.Dot(a.normal) {
				a.normal = axis
			}
		}
	}
	return a, a.time >= 0 && (deep < leave || end.Overlaps(o))
}

// touchPoint returns a point amid what r and o share, once r has made a move
// whose rounding must be allowed for: the mean of the ends of each box's edges,
// cut to the other box.
func (r RotatedBox) touchPoint(o RotatedBox, moved Vec) Vec {
	margin := float64((r.tolerance(o) + float64(moved.abs().sum()*relativeTolerance)) / 8)
	mine, m := r.edgesIn(o, margin)
	theirs, n := o.edgesIn(r, margin)
	if m+n == 0 {
		return o.Center.Add(o.Rotation.Apply(BoxFromCenter(Vec{}, o.Half).nearest(o.local(r.Center))))
	}
	return o.Center.Add(mine.Add(r.Center.Sub(o.Center).Scale(m)).Add(theirs).over(m + n))
}

// edgesIn returns how many edges of r reach within margin of o, and the sum of
// the middles of those stretches, taken from the centre of r.
func (r RotatedBox) edgesIn(o RotatedBox, margin float64) (sum Vec, count float64) {
	toLocal, reach := o.Rotation.Inverse(), o.Half.Add(splat(margin))
	center := o.local(r.Center)
	for corner := range 1 << dims {
		start := r.corner(corner)
		from := center.Add(toLocal.Apply(start))
		for axis, direction := range r.Rotation.Axes() {
			if corner>>axis&1 != 0 {
				continue
			}
			edge := direction.Scale(2 * r.Half.at(axis))
			if enter, leave := clipSegment(from, toLocal.Apply(edge), reach); enter <= leave {
				sum = sum.Add(start.Add(edge.Scale((enter + leave) / 2)))
				count++
			}
		}
	}
	return sum, count
}

// corner returns the way from the centre to a corner. Its number has a bit set for
// each axis on whose positive side it is.
func (r RotatedBox) corner(number int) Vec {
	v := r.Half
	for axis := range dims {
		if number>>axis&1 == 0 {
			v = v.with(axis, -v.at(axis))
		}
	}
	return r.Rotation.Apply(v)
}

// clipSegment returns the stretch of a segment that is within reach of the origin
// on every axis.
func clipSegment(from, delta, reach Vec) (enter, leave float64) {
	leave = 1
	for axis := range dims {
		p, d, r := from.at(axis), delta.at(axis), reach.at(axis)
		if d != 0 {
			a, b := (-r-p)/d, (r-p)/d
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if math.Abs(p) > r {
			return 1, 0
		}
	}
	return enter, leave
}
