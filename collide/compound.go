package collide

import (
	"errors"
	"fmt"
)

// maxParts is the most parts that a compound may have.
const maxParts = 4096

// NewCompound returns one shape made of several, which may overlap. They keep their
// places, and are numbered in order; a group or a compound gives all of its parts. It is
// an error if there are none, if one is not valid, or if there are more than 4,096.
func NewCompound(parts ...Shape) (Shape, error) {
	g := &geometry{bounds: nowhere()}
	for i, s := range parts {
		if len(g.parts)+s.Len() > maxParts {
			return Shape{}, fmt.Errorf("collide: a compound has at most %d parts", maxParts)
		}
		for k := range max(s.Len(), 1) {
			part := s.Part(k)
			bounds := part.Bounds()
			if !bounds.Valid() {
				return Shape{}, fmt.Errorf("collide: shape %d of the compound is not valid", i)
			}
			g.parts, g.boxes, g.bounds = append(g.parts, part), append(g.boxes, bounds), g.bounds.join(bounds)
		}
	}
	if len(g.parts) == 0 {
		return Shape{}, errors.New("collide: a compound needs at least one part")
	}
	return Shape{b: Vec{1, 1}, kind: compoundKind, geometry: g}, nil
}

// Len returns the number of convex parts of s: 1 unless it is a group or a compound, and 0
// for the zero Shape.
func (s Shape) Len() int { return s.count() }

func (s *Shape) count() int {
	switch {
	case s.kind == noKind:
		return 0
	case s.convex():
		return 1
	}
	return len(s.geometry.boxes)
}

// Part returns convex part i of s, where it now is. It is not valid if there is no such part.
func (s Shape) Part(i int) Shape {
	if i < 0 || i >= s.count() {
		return Shape{}
	}
	return s.part(i)
}

func (s *Shape) part(i int) Shape {
	switch s.kind {
	case groupKind:
		g := s.group()
		return g.partShape(i)
	case compoundKind:
		part := s.geometry.parts[i]
		if s.b.X < 0 {
			part = part.Mirror(0)
		}
		return part.Rotate(s.rotation(), Vec{}).Translate(s.a)
	}
	return *s
}

// A boundsMapper maps boxes from a geometry's coordinates to bounds that surely hold them
// where the shape now is. It is cheaper than placing the parts themselves.
type boundsMapper struct {
	origin, x, y Vec // x and y are the axes, scaled
	margin       float64
}

func (s *Shape) boundsMapper() boundsMapper {
	axes := s.rotation().Axes()
	size := s.a.abs().sum() + float64(s.geometry.bounds.magnitude()*s.b.abs().greatest())
	return boundsMapper{s.a, axes[0].Scale(s.b.X), axes[1].Scale(s.b.Y), float64(size * relativeTolerance)}
}

func (p *boundsMapper) around(b Box) Box {
	center, half := b.Center(), b.half()
	reach := p.x.abs().Scale(half.X).Add(p.y.abs().Scale(half.Y)).Add(splat(p.margin))
	return BoxFromCenter(p.origin.Add(p.x.Scale(center.X)).Add(p.y.Scale(center.Y)), reach)
}

// looseBounds returns a box that holds a valid shape, with room for rounding.
func (s *Shape) looseBounds() Box {
	switch {
	case s.kind == boxKind:
		return s.box()
	case s.geometry != nil:
		p := s.boundsMapper()
		return p.around(s.geometry.bounds)
	}
	bounds := s.Bounds()
	return bounds.grown(float64(bounds.magnitude() * relativeTolerance))
}

// eachPartIn visits the valid parts of s whose bounds may touch an area, with those
// bounds. It stops, and returns false, when visit does.
func (s *Shape) eachPartIn(area Box, visit func(i int, part Shape, bounds Box) bool) bool {
	if s.convex() {
		bounds := s.looseBounds()
		return !bounds.touches(area) || visit(0, *s, bounds)
	}
	place := s.boundsMapper()
	if !place.around(s.geometry.bounds).touches(area) {
		return true
	}
	for i, b := range s.geometry.boxes {
		if bounds := place.around(b); bounds.touches(area) && b.Valid() && !visit(i, s.part(i), bounds) {
			return false
		}
	}
	return true
}

// eachNear visits, until told to stop, the pairs of parts that may touch when s is moved
// by any vector in a box. Both shapes must be valid.
func (s *Shape) eachNear(moves Box, o *Shape, visit func(i, j int, mine, theirs Shape) bool) {
	// A sum is rounded by less than this.
	moves = Box{moves.Min.Sub(moves.Min.abs().Scale(relativeTolerance)), moves.Max.Add(moves.Max.abs().Scale(relativeTolerance))}
	swept := func(b Box) Box { return Box{b.Min.Add(moves.Min), b.Max.Add(moves.Max)} }
	if s.convex() {
		o.eachPartIn(swept(s.looseBounds()), func(j int, theirs Shape, _ Box) bool { return visit(0, j, *s, theirs) })
		return
	}
	other := o.looseBounds()
	s.eachPartIn(Box{other.Min.Sub(moves.Max), other.Max.Sub(moves.Min)}, func(i int, mine Shape, bounds Box) bool {
		if o.convex() {
			return visit(i, 0, mine, *o)
		}
		return o.eachPartIn(swept(bounds), func(j int, theirs Shape, _ Box) bool { return visit(i, j, mine, theirs) })
	})
}

// firstOverlap returns the lowest numbers of two parts that overlap.
func (s *Shape) firstOverlap(o *Shape) (part, otherPart int, ok bool) {
	if s.convex() && o.convex() {
		return 0, 0, s.overlapsConvex(o)
	}
	if !s.valid() || !o.valid() {
		return 0, 0, false
	}
	s.eachNear(Box{}, o, func(i, j int, mine, theirs Shape) bool {
		part, otherPart, ok = i, j, mine.overlapsConvex(&theirs)
		return !ok
	})
	return part, otherPart, ok
}
