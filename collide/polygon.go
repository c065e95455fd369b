package collide

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxCorners is the most points that a polygon may be given.
const maxCorners = 256

// A Polygon is convex, and never changes. To place, test or draw it, take its
// [Polygon.Shape]. The zero value has no corners, and meets nothing.
type Polygon struct{ geometry *geometry }

// NewPolygon returns the convex polygon with these corners, which go round it in either
// direction. A point that repeats the one before, or lies on a straight side to within
// rounding, is dropped. It is an error if the outline is concave, crosses itself or has
// no area, if a point is not finite, or if there are more than 256 points.
func NewPolygon(points ...Vec) (Polygon, error) {
	if len(points) > maxCorners {
		return Polygon{}, fmt.Errorf("collide: a polygon has at most %d points, not %d", maxCorners, len(points))
	}
	for i, p := range points {
		if !(p.abs().sum() <= 1e300) {
			return Polygon{}, fmt.Errorf("collide: point %d of the polygon, %v, is not finite or is too large", i, p)
		}
	}
	corners := dropRedundant(slices.Clone(points))
	if err := makeClockwise(corners); err != nil {
		return Polygon{}, err
	}
	g := &geometry{corners: corners, sides: make([]hullSide, len(corners)), bounds: boundsOf(corners)}
	for i, p := range corners {
		normal := corners[(i+1)%len(corners)].Sub(p).Unit().perpendicular().Neg()
		_, high := project(corners, normal)
		g.sides[i] = hullSide{normal, math.Inf(-1), high}
	}
	return Polygon{g}, nil
}

// dropRedundant removes the points that add nothing to an outline, until there are none.
func dropRedundant(points []Vec) []Vec {
	for i, kept := 0, 0; kept < len(points) && len(points) > 2; {
		n := len(points)
		if i %= n; liesBetween(points[(i+n-1)%n], points[i], points[(i+1)%n]) {
			points, kept = slices.Delete(points, i, i+1), 0
		} else {
			i, kept = i+1, kept+1
		}
	}
	return points
}

// liesBetween reports whether p is on the segment from a to b, to within rounding.
func liesBetween(a, p, b Vec) bool {
	slack := float64(a.abs().upper(b.abs()).greatest() * (relativeTolerance / 16))
	along := b.Sub(a).Unit()
	return BoxFromCorners(a, b).grown(slack).touches(Box{p, p}) && math.Abs(along.Cross(p.Sub(a))) <= slack
}

// makeClockwise checks that an outline is convex, and reverses it if it runs
// anticlockwise on a screen. The first corner stays first.
func makeClockwise(corners []Vec) error {
	n := len(corners)
	if n < 3 {
		return errors.New("collide: a polygon needs 3 points that are not in a line; for a segment, use a Capsule")
	}
	edge := func(i int) Vec { return corners[(i+1)%n].Sub(corners[i%n]).Unit() }
	area := 0.0
	for i := range n {
		area += corners[i].Sub(corners[0]).Cross(corners[(i+1)%n].Sub(corners[0]))
	}
	if area < 0 {
		slices.Reverse(corners[1:])
	}
	laps := 0
	for i := range n {
		in, out := edge(i), edge(i+1)
		if !(in.Cross(out) > 0) {
			return fmt.Errorf("collide: the polygon is not convex at %v; cut it into parts for NewCompound", corners[(i+1)%n])
		}
		if in.Y < 0 && out.Y >= 0 {
			laps++
		}
	}
	if laps != 1 {
		return errors.New("collide: the polygon's outline crosses itself")
	}
	return nil
}

func boundsOf(points []Vec) Box {
	bounds := nowhere()
	for _, p := range points {
		bounds = bounds.join(Box{p, p})
	}
	return bounds
}

// perpendicular returns v rotated a quarter turn, clockwise on a screen.
func (v Vec) perpendicular() Vec { return Vec{0 - v.Y, v.X} }
