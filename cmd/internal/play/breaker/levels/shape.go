package levels

import (
	"math"

	"github.com/crater2d/crater/collide"
)

type vec = collide.Vec

func v(x, y float64) vec { return vec{X: x, Y: y} }

// A shape gives about how far a point is outside it, and a negative number inside.
type shape struct {
	bounds   collide.Box
	distance func(p vec) float64
}

func disc(x, y, radius float64) shape { return ellipse(x, y, radius, radius) }

func ellipse(x, y, rx, ry float64) shape {
	return shape{collide.BoxFromCenter(v(x, y), v(rx, ry)), func(p vec) float64 {
		q := v((p.X-x)/rx, (p.Y-y)/ry)
		if slope := v(q.X/rx, q.Y/ry).Len(); slope > 0 {
			return q.Len() * (q.Len() - 1) / slope
		}
		return -min(rx, ry)
	}}
}

func box(left, top, right, bottom, corner float64) shape {
	b := collide.Box{Min: v(left, top), Max: v(right, bottom)}
	return shape{b, func(p vec) float64 {
		x, y := max(left-p.X, p.X-right)+corner, max(top-p.Y, p.Y-bottom)+corner
		return v(max(x, 0), max(y, 0)).Len() + min(max(x, y), 0) - corner
	}}
}

// points pairs up coordinates.
func points(xy ...float64) (out []vec) {
	for i := 0; i < len(xy); i += 2 {
		out = append(out, v(xy[i], xy[i+1]))
	}
	return out
}

// rounded cuts the corners of a closed path until it is a curve. A point given twice stays sharp.
func rounded(path []vec) []vec {
	for range 3 {
		var cut []vec
		for i, a := range path {
			if step := path[(i+1)%len(path)].Sub(a).Scale(0.25); step == (vec{}) {
				cut = append(cut, a, a)
			} else {
				cut = append(cut, a.Add(step), a.Add(step.Scale(3)))
			}
		}
		path = cut
	}
	return path
}

func blob(xy ...float64) shape { return outlined(rounded(points(xy...))) }

func polygon(xy ...float64) shape { return outlined(points(xy...)) }

func outlined(path []vec) shape {
	return shape{around(path, 0), func(p vec) float64 {
		nearest, sign, a := math.Inf(1), 1.0, path[len(path)-1]
		for _, b := range path {
			if square, _ := toSegment(p, a, b); square < nearest {
				nearest = square
			}
			if (a.Y > p.Y) != (b.Y > p.Y) && (b.Sub(a).Cross(p.Sub(a)) > 0) == (b.Y > a.Y) {
				sign = -sign
			}
			a = b
		}
		return sign * math.Sqrt(nearest)
	}}
}

func line(radius float64, xy ...float64) shape { return limb(points(xy...), radius, radius) }

// limb is a stroke along a path that tapers from one radius to another.
func limb(path []vec, from, to float64) shape {
	taper := (to - from) / float64(len(path)-1)
	return shape{around(path, max(from, to)), func(p vec) float64 {
		nearest := math.Inf(1)
		for i, b := range path[1:] {
			square, along := toSegment(p, path[i], b)
			if d := math.Sqrt(square) - from - taper*(float64(i)+along); d < nearest {
				nearest = d
			}
		}
		return nearest
	}}
}

// toSegment returns the squared distance from p to a segment, and how far along that is.
func toSegment(p, a, b vec) (square, along float64) {
	p, b = p.Sub(a), b.Sub(a)
	if reach, whole := p.Dot(b), b.Dot(b); reach >= whole {
		along = 1
	} else if reach > 0 {
		along = reach / whole
	}
	p = p.Sub(b.Scale(along))
	return p.Dot(p), along
}

func around(path []vec, margin float64) collide.Box {
	b := collide.Box{Min: path[0], Max: path[0]}
	for _, p := range path {
		b = b.Union(collide.BoxFromCenter(p, v(margin, margin)))
	}
	return b
}

func (s shape) plus(others ...shape) shape {
	for _, o := range others {
		first := s.distance
		s = shape{s.bounds.Union(o.bounds), func(p vec) float64 { return min(first(p), o.distance(p)) }}
	}
	return s
}

func (s shape) minus(o shape) shape {
	return shape{s.bounds, func(p vec) float64 { return max(s.distance(p), -o.distance(p)) }}
}

func (s shape) within(o shape) shape {
	both, _ := s.bounds.Intersection(o.bounds)
	return shape{both, func(p vec) float64 { return max(s.distance(p), o.distance(p)) }}
}
