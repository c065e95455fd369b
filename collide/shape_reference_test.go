package collide

import (
	"cmp"
	"math"
	"slices"
)

// A model is a Shape beside a plain description of it, made without the code under test.
type model struct {
	Shape
	parts []modelPart
}

// A modelPart is all within radius of the convex hull of points.
type modelPart struct {
	points []Vec
	radius float64
}

func (m model) mapped(s Shape, f func(Vec) Vec) model {
	moved := model{Shape: s}
	for _, part := range m.parts {
		points := slices.Clone(part.points)
		for i, p := range points {
			points[i] = f(p)
		}
		moved.parts = append(moved.parts, modelPart{points, part.radius})
	}
	return moved
}

func boxModel(b Box) modelPart {
	return modelPart{points: []Vec{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}}}
}

// convexHull is Andrew's monotone chain.
func convexHull(points []Vec) (hull []Vec) {
	points = slices.Clone(points)
	slices.SortFunc(points, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	if points = slices.Compact(points); len(points) == 1 {
		return points
	}
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-1])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// signedDistance is negative, by the depth, where p is inside a part whose points are a hull.
func (m modelPart) signedDistance(p Vec) float64 {
	least, angle := math.Inf(1), 0.0
	for i, a := range m.points {
		b := m.points[(i+1)%len(m.points)]
		nearest := a
		if edge := b.Sub(a); a != b {
			nearest = a.Add(edge.Scale(min(max(p.Sub(a).Dot(edge)/edge.Dot(edge), 0), 1)))
		}
		least = min(least, math.Hypot(p.X-nearest.X, p.Y-nearest.Y))
		angle += math.Atan2(a.Sub(p).Cross(b.Sub(p)), a.Sub(p).Dot(b.Sub(p)))
	}
	if math.Abs(angle) > 4 {
		least = -least
	}
	return least - m.radius
}

// A region is the moves of one model that leave it overlapping another: a Minkowski
// difference for each pair of parts.
type region []modelPart

func regionOf(a, b model) (r region) {
	for _, mine := range a.parts {
		for _, theirs := range b.parts {
			var differences []Vec
			for _, p := range mine.points {
				for _, q := range theirs.points {
					differences = append(differences, q.Sub(p))
				}
			}
			r = append(r, modelPart{convexHull(differences), mine.radius + theirs.radius})
		}
	}
	return r
}

// gap returns the distance between the models after a move, or the depth of their deepest parts.
func (r region) gap(move Vec) float64 {
	least := math.Inf(1)
	for _, part := range r {
		least = min(least, part.signedDistance(move))
	}
	return least
}

// leastGap returns the least gap during a move. For each pair of parts it is convex in time.
func (r region) leastGap(delta Vec) float64 {
	least := math.Inf(1)
	for _, part := range r {
		at := func(f float64) float64 { return part.signedDistance(delta.Scale(f)) }
		from, to := 0.0, 1.0
		for range 40 {
			if a, b := from+(to-from)*0.49, from+(to-from)*0.51; at(a) < at(b) {
				to = b
			} else {
				from = a
			}
		}
		least = min(least, at(from))
	}
	return least
}

func (m model) distanceTo(part int, p Vec) float64 {
	return modelPart{convexHull(m.parts[part].points), m.parts[part].radius}.signedDistance(p)
}

// modelKinds make a shape of each kind about a point. Those before "group" are convex.
var modelKinds = []string{"box", "circle", "rotated", "capsule", "segment", "point", "polygon", "group", "compound"}

func (s source) modelAt(kind string, at Vec) model {
	box, radius := BoxFromSize(at, s.vec(0.6, 4)), s.number(0.6, 2)
	switch kind {
	case "box":
		return model{box.Shape(), []modelPart{boxModel(box)}}
	case "circle":
		return model{Circle{at, radius}.Shape(), []modelPart{{[]Vec{at}, radius}}}
	case "point":
		return model{Capsule{A: at, B: at}.Shape(), []modelPart{{[]Vec{at}, 0}}}
	case "segment", "capsule":
		c := Capsule{at, at.Add(s.vec(-4, 4)), radius * float64(bit(kind == "capsule"))}
		return model{c.Shape(), []modelPart{{[]Vec{c.A, c.B}, c.Radius}}}
	case "rotated":
		r := box.Rotate(s.rotation())
		corners := r.Corners()
		return model{r.Shape(), []modelPart{{points: corners[:]}}}
	case "polygon":
		for {
			points := make([]Vec, 3+s.IntN(6))
			for i := range points {
				points[i] = at.Add(s.vec(-3, 3))
			}
			if p, err := NewPolygon(convexHull(points)...); err == nil {
				return model{p.Shape(), []modelPart{{points: points}}}
			}
		}
	case "group":
		g := s.group()
		m := model{Shape: g.Translate(at.Sub(g.Origin())).Shape()}
		for i := range g.Len() {
			corners := g.Translate(at.Sub(g.Origin())).Part(i).Corners()
			m.parts = append(m.parts, modelPart{points: corners[:]})
		}
		return m
	}
	var m model
	var shapes []Shape
	for range 1 + s.IntN(4) {
		part := s.modelAt(modelKinds[s.IntN(7)], s.vec(-3, 3))
		shapes, m.parts = append(shapes, part.Shape), append(m.parts, part.parts...)
	}
	compound, err := NewCompound(shapes...)
	if err != nil {
		panic(err)
	}
	return m.mapped(compound.Translate(at), at.Add)
}

// model returns a shape of any kind, which may have been mirrored, rotated and moved.
func (s source) model() model {
	m := s.modelAt(modelKinds[s.IntN(len(modelKinds))], s.point())
	for s.IntN(3) == 0 {
		pivot, r, delta := s.point(), s.rotation(), s.vec(-1, 1)
		switch s.IntN(3) {
		case 0:
			m = m.mapped(m.Mirror(pivot.X), func(p Vec) Vec { return Vec{2*pivot.X - p.X, p.Y} })
		case 1:
			m = m.mapped(m.Rotate(r, pivot), func(p Vec) Vec { return r.Apply(p.Sub(pivot)).Add(pivot) })
		default:
			m = m.mapped(m.Translate(delta), delta.Add)
		}
	}
	return m
}
