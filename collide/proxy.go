package collide

import "math"

// Every convex shape is a proxy: the convex hull of some points, its core, widened by a
// radius. That is Erin Catto's representation in Box2D. One set of tests on two proxies
// serves every pair of shapes.
//
// The tests use the separating axis theorem. Project both shapes onto a unit axis, and the
// gap between the projections is never more than the distance between the shapes. The
// largest gap over all axes is that distance or, if negative, the depth of the overlap. It
// lies on the normal of a side, or on the line between the two nearest corners:
//
//	   side against corner        corner against corner
//
//	      \     /                    ---+
//	       \   /                        |
//	         +                       ---+
//	         |  axis                      \  axis
//	    -----------                         +---
//	                                        |
//
// No axis can overstate the gap, so one that rounding has bent does no harm.

// A proxy is a convex shape in the form that the tests use. Its points and sides are in its
// own coordinates, so that a polygon of any size is placed without copying them.
type proxy struct {
	origin, x, y Vec // its origin and axes
	radius       float64
	magnitude    float64 // of its coordinates, for the tolerance

	polygon               *geometry // if nil, the points and sides are these:
	ownPoints             [4]Vec
	ownSides              [2]hullSide
	pointCount, sideCount int
}

// A hullSide is a unit normal, with the core's projection onto it. It stands for two opposite
// sides, unless low is −Inf.
type hullSide struct {
	normal    Vec
	low, high float64
}

// set fills a zero proxy from a valid, convex shape.
func (p *proxy) set(s *Shape) {
	p.x, p.y = Vec{X: 1}, Vec{Y: 1}
	switch s.kind {
	case boxKind:
		p.setBox(s.box())
	case rotatedKind:
		p.place(s.a, s.rotation(), 1)
		p.setBox(Box{s.b.Neg(), s.b})
	case polygonKind:
		p.place(s.a, s.rotation(), s.b.X)
		p.polygon = s.geometry
		p.magnitude += s.geometry.bounds.magnitude()
	case circleKind:
		p.setCapsule(s.a, s.a, s.c.X)
	default:
		p.setCapsule(s.a, s.b, s.c.X)
	}
}

func (p *proxy) place(origin Vec, r Rotation, mirror float64) {
	x := r.xAxis()
	p.origin, p.x, p.y, p.magnitude = origin, x.Scale(mirror), x.perpendicular(), origin.abs().sum()
}

func (p *proxy) setBox(b Box) {
	p.ownPoints[0], p.ownPoints[1] = b.Min, Vec{b.Max.X, b.Min.Y}
	p.ownPoints[2], p.ownPoints[3] = b.Max, Vec{b.Min.X, b.Max.Y}
	p.ownSides[0], p.ownSides[1] = hullSide{Vec{X: 1}, b.Min.X, b.Max.X}, hullSide{Vec{Y: 1}, b.Min.Y, b.Max.Y}
	p.pointCount, p.sideCount = 4, 2
	p.magnitude += b.magnitude()
}

// setCapsule treats the segment as a rectangle of no width, so that it has ends too.
func (p *proxy) setCapsule(a, b Vec, radius float64) {
	p.ownPoints[0], p.ownPoints[1], p.pointCount = a, b, 1
	p.radius, p.magnitude = radius, Box{a, b}.magnitude()+radius
	if a != b {
		along := b.Sub(a).Unit()
		across := along.perpendicular()
		p.ownSides[0], p.ownSides[1] = hullSide{along, a.Dot(along), b.Dot(along)}, hullSide{across, a.Dot(across), a.Dot(across)}
		p.pointCount, p.sideCount = 2, 2
	}
}

func (p *proxy) points() []Vec {
	if p.polygon != nil {
		return p.polygon.corners
	}
	return p.ownPoints[:p.pointCount]
}

func (p *proxy) sides() []hullSide {
	if p.polygon != nil {
		return p.polygon.sides
	}
	return p.ownSides[:p.sideCount]
}

func (p *proxy) directionToWorld(v Vec) Vec { return p.x.Scale(v.X).Add(p.y.Scale(v.Y)) }
func (p *proxy) directionToLocal(v Vec) Vec { return Vec{v.Dot(p.x), v.Dot(p.y)} }
func (p *proxy) toWorld(v Vec) Vec          { return p.origin.Add(p.directionToWorld(v)) }
func (p *proxy) toLocal(v Vec) Vec          { return p.directionToLocal(v.Sub(p.origin)) }

// project returns the range that some points cover on an axis.
func project(points []Vec, axis Vec) (low, high float64) {
	low = points[0].Dot(axis)
	negatedHigh := -low // on amd64, min is cheaper than max
	for _, point := range points[1:] {
		along := point.Dot(axis)
		low, negatedHigh = min(low, along), min(negatedHigh, -along)
	}
	return low, -negatedHigh
}

// project returns the range that p's core covers on an axis.
func (p *proxy) project(axis Vec) (low, high float64) {
	low, high = project(p.points(), p.directionToLocal(axis))
	offset := p.origin.Dot(axis)
	return low + offset, high + offset
}

// A proxyPair is two proxies under test. Normals point from b towards a.
type proxyPair struct {
	a, b      proxy
	radius    float64 // the sum of both
	tolerance float64 // the depth up to which an overlap counts as a touch
}

// set fills a zero pair from two valid, convex shapes.
func (p *proxyPair) set(a, b *Shape) {
	p.a.set(a)
	p.b.set(b)
	p.radius = p.a.radius + p.b.radius
	p.tolerance = float64((p.a.magnitude + p.b.magnitude) * relativeTolerance)
}

// gaps returns the gap with a on the positive side of an axis, and that with a on the
// negative side.
func (p *proxyPair) gaps(axis Vec) (ahead, behind float64) {
	aLow, aHigh := p.a.project(axis)
	bLow, bHigh := p.b.project(axis)
	return aLow - bHigh - p.radius, bLow - aHigh - p.radius
}

func (p *proxyPair) sideCount() int { return len(p.a.sides()) + len(p.b.sides()) }

// sideGaps is gaps for the normal of a side. Those of a are numbered first.
func (p *proxyPair) sideGaps(i int) (axis Vec, ahead, behind float64) {
	owner, other := &p.a, &p.b
	if n := len(owner.sides()); i >= n {
		owner, other, i = other, owner, i-n
	}
	s := &owner.sides()[i]
	axis = owner.directionToWorld(s.normal)
	offset := owner.origin.Dot(axis)
	low, high := other.project(axis)
	ahead, behind = low-(s.high+offset)-p.radius, (s.low+offset)-high-p.radius
	if owner == &p.a {
		return axis, behind, ahead
	}
	return axis, ahead, behind
}

// cornerOffset returns the shortest vector from a corner of b to one of a, with a moved by shift.
func (p *proxyPair) cornerOffset(shift Vec) Vec {
	var best Vec
	least := math.Inf(1)
	for _, mine := range p.a.points() {
		mine = p.b.toLocal(p.a.toWorld(mine).Add(shift))
		for _, theirs := range p.b.points() {
			if offset := mine.Sub(theirs); offset.Dot(offset) < least {
				best, least = offset, offset.Dot(offset)
			}
		}
	}
	return p.b.directionToWorld(best)
}

// cornerGap returns the axis along an offset between corners, and the gap on it. Corners
// that coincide give the axis that points up, as circles do.
func (p *proxyPair) cornerGap(offset Vec) (axis Vec, gap float64) {
	axis = Vec{Y: -1}
	if offset != (Vec{}) {
		axis = offset.Unit()
	}
	gap, _ = p.gaps(axis)
	return axis, gap
}

// overlaps reports whether no axis separates the two.
func (p *proxyPair) overlaps() bool {
	coresApart := p.sideCount() == 0
	for i := range p.sideCount() {
		_, ahead, behind := p.sideGaps(i)
		if !(ahead < -p.tolerance && behind < -p.tolerance) {
			return false
		}
		coresApart = coresApart || ahead > -p.radius || behind > -p.radius
	}
	if !coresApart || p.radius == 0 && p.sideCount() > 0 {
		return true
	}
	_, gap := p.cornerGap(p.cornerOffset(Vec{}))
	return gap < -p.tolerance
}

// separation returns the axis with the largest gap, and that gap. Of equal sides it takes
// the last, and then the negative direction.
func (p *proxyPair) separation() (normal Vec, gap float64) {
	gap = math.Inf(-1)
	for i := range p.sideCount() {
		axis, ahead, behind := p.sideGaps(i)
		if ahead >= gap {
			normal, gap = axis, ahead
		}
		if behind >= gap {
			normal, gap = axis.Neg(), behind
		}
	}
	if gap > -p.radius || p.sideCount() == 0 { // the cores are apart, so corners may be nearest
		if axis, g := p.cornerGap(p.cornerOffset(Vec{})); g > gap {
			return axis, g
		}
	}
	return normal, gap
}
