package collide

import (
	"iter"
	"math"
)

// A Shape is any of this package's shapes as one type: a box, a circle, a rotated box, a
// capsule, a polygon, a group, or a compound of them. Any two can be tested against each
// other. No test, conversion or change of place allocates.
//
// Two shapes that have methods for each other give those methods' results. Others share
// the tolerance of [RotatedBox], so that they can rest on and slide along slanted sides.
//
// The zero value is not valid, and meets nothing. Under ==, a polygon, group or compound
// equals only copies of itself.
type Shape struct {
	// The fields are shared between kinds, to keep a Shape cheap to pass by value:
	//
	//	kind                      a       b       c
	//	box                       Min     Max
	//	circle                    Center          Radius, in X
	//	capsule                   A       B       Radius, in X
	//	rotated box               Center  Half    Rotation
	//	polygon, group, compound  origin  scale   rotation
	a, b, c  Vec
	kind     kind
	geometry *geometry // of a polygon, group or compound
}

type kind uint8

const (
	noKind kind = iota
	boxKind
	circleKind
	rotatedKind
	capsuleKind
	polygonKind
	groupKind // this kind and the next have several parts; those above are convex
	compoundKind
)

// A geometry is what never changes of a polygon, a group or a compound, about its own
// origin. Every placed copy shares it.
type geometry struct {
	bounds Box

	corners []Vec      // of a polygon, clockwise on a screen
	sides   []hullSide // of a polygon

	boxes []Box   // a group's parts, or the bounds of a compound's
	parts []Shape // of a compound; all are convex
}

// Shape returns b as a [Shape].
func (b Box) Shape() Shape { return Shape{a: b.Min, b: b.Max, kind: boxKind} }

// Shape returns c as a [Shape].
func (c Circle) Shape() Shape { return Shape{a: c.Center, c: Vec{X: c.Radius}, kind: circleKind} }

// Shape returns r as a [Shape].
func (r RotatedBox) Shape() Shape {
	return Shape{a: r.Center, b: r.Half, c: r.Rotation.x, kind: rotatedKind}
}

// Shape returns c as a [Shape].
func (c Capsule) Shape() Shape { return Shape{a: c.A, b: c.B, c: Vec{X: c.Radius}, kind: capsuleKind} }

// Shape returns p as a [Shape].
func (p Polygon) Shape() Shape {
	if p.geometry == nil {
		return Shape{}
	}
	return Shape{b: Vec{1, 1}, kind: polygonKind, geometry: p.geometry}
}

// Shape returns g as a [Shape], whose parts have the same numbers.
func (g Group) Shape() Shape {
	switch g.count {
	case 0:
		return Shape{}
	case 1:
		return g.partShape(0)
	}
	return Shape{g.origin, g.scale, g.rotation.x, groupKind, g.shared}
}

func (g *Group) partShape(i int) Shape {
	if g.isRotated() {
		return g.rotated(g.given(i)).Shape()
	}
	return g.aligned(g.given(i)).Shape()
}

func (s *Shape) box() Box            { return Box{s.a, s.b} }
func (s *Shape) circle() Circle      { return Circle{s.a, s.c.X} }
func (s *Shape) capsule() Capsule    { return Capsule{s.a, s.b, s.c.X} }
func (s *Shape) rotated() RotatedBox { return RotatedBox{s.a, s.b, Rotation{s.c}} }
func (s *Shape) rotation() Rotation  { return Rotation{s.c} }
func (s *Shape) convex() bool        { return s.kind < groupKind }

func (s *Shape) group() Group {
	return Group{shared: s.geometry, count: len(s.geometry.boxes), bounds: s.geometry.bounds, origin: s.a, scale: s.b, rotation: Rotation{s.c}}
}

// bIsPoint reports whether field b moves with the shape.
func (s *Shape) bIsPoint() bool { return s.kind == boxKind || s.kind == capsuleKind }

// Valid reports whether s is finite and has no negative size. A group is valid if one of
// its parts is.
func (s Shape) Valid() bool { return s.valid() }

func (s *Shape) valid() bool {
	switch s.kind {
	case noKind:
		return false
	case boxKind:
		return s.box().Valid()
	case circleKind, capsuleKind:
		return s.capsule().valid()
	case rotatedKind:
		return s.rotated().Valid()
	}
	return s.a.Valid() && s.b.Valid() && s.c.Valid() && s.geometry.bounds.Valid()
}

// Bounds returns an aligned box around s: the smallest, unless s is a rotated group. It is
// not valid if s is not.
func (s Shape) Bounds() Box {
	if !s.valid() {
		return nowhere()
	}
	bounds := nowhere()
	switch s.kind {
	case boxKind:
		return s.box()
	case circleKind:
		return s.circle().Bounds()
	case rotatedKind:
		return s.rotated().Bounds()
	case capsuleKind:
		return s.capsule().bounds()
	case groupKind:
		return s.group().Bounds()
	case polygonKind:
		for p := range s.Corners() {
			bounds = bounds.join(Box{p, p})
		}
	default:
		for i := range s.geometry.parts {
			bounds = bounds.join(s.part(i).Bounds())
		}
	}
	return bounds
}

// Translate returns s moved by delta.
func (s Shape) Translate(delta Vec) Shape {
	s.a = s.a.Add(delta)
	if s.bIsPoint() {
		s.b = s.b.Add(delta)
	}
	return s
}

// stepped is Translate by a part of a move, rounded as the step says.
func (s *Shape) stepped(by step, delta Vec) Shape {
	moved := *s
	moved.a = by.move(s.a, delta)
	if s.bIsPoint() {
		moved.b = by.move(s.b, delta)
	}
	return moved
}

// Rotate returns s rotated about a pivot. A box becomes a rotated box, unless r is zero.
// Each call rounds, so keep the original and place it afresh each frame.
func (s Shape) Rotate(r Rotation, pivot Vec) Shape {
	if r == (Rotation{}) {
		return s
	}
	if s.kind == boxKind {
		if !s.valid() {
			return s
		}
		s = s.box().Rotate(Rotation{}).Shape()
	}
	s.a = r.Apply(s.a.Sub(pivot)).Add(pivot)
	switch s.kind {
	case noKind:
		return Shape{}
	case circleKind:
	case capsuleKind:
		s.b = r.Apply(s.b.Sub(pivot)).Add(pivot)
	default:
		s.c = s.rotation().Then(r).x
	}
	return s
}

// Mirror returns s with left and right swapped about the vertical line at x.
func (s Shape) Mirror(x float64) Shape {
	reflect := func(from float64) float64 { return float64(x) - (float64(from) - float64(x)) }
	s.a.X = reflect(s.a.X)
	switch s.kind {
	case noKind:
		return Shape{}
	case circleKind:
	case boxKind:
		s.a.X, s.b.X = reflect(s.b.X), s.a.X
	case capsuleKind:
		s.b.X = reflect(s.b.X)
	case rotatedKind:
		s.c = s.rotation().mirrored().x
	default:
		s.b.X, s.c = -s.b.X, s.rotation().mirrored().x
	}
	return s
}

// Corners returns the corners of a convex shape, clockwise on a screen: the shape is all
// that lies within [Shape.Radius] of them and the space between them. A circle has one
// and a capsule two. A shape that has several parts, or is not valid, has none.
func (s Shape) Corners() iter.Seq[Vec] {
	return func(yield func(Vec) bool) { s.eachCorner(yield) }
}

func (s Shape) eachCorner(yield func(Vec) bool) {
	if !s.convex() || !s.valid() {
		return
	}
	var p proxy
	p.set(&s)
	points := p.points()
	for i := range points {
		if p.x.Cross(p.y) < 0 { // mirrored
			i = len(points) - 1 - i
		}
		if !yield(p.toWorld(points[i])) {
			return
		}
	}
}

// Radius returns the radius of a circle or a capsule, and 0 for any other shape.
func (s Shape) Radius() float64 {
	if s.kind == circleKind || s.kind == capsuleKind {
		return s.c.X
	}
	return 0
}

// magnitude returns the size of the numbers that place b: its rounding errors grow with that.
func (b Box) magnitude() float64 {
	return max(math.Abs(b.Min.X), math.Abs(b.Max.X)) + max(math.Abs(b.Min.Y), math.Abs(b.Max.Y))
}
