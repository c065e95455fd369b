package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
)

// This file tells when two outlines are too far inside each other for contacts to
// part them. There are four signs:
//
//	a buried vertex    a buried edge    crossed edges    one surface under another
//	   +------+           .-----.            | |            ==============
//	+--|-+    |        ---|-----|---     ----+-+----        ==============
//	|  +-|----+           '-----'            | |
//
// The last three are dearer to look for, and find what is too thin to bury a vertex.

// How far, in pixels, edges must be inside for an overlap to begin, and for it to go on.
// The second is less, so that a body is not let go before contacts can bear it.
const (
	deepEdges    = 1
	shallowEdges = 0.4
)

// isWellInside reports whether a cell is solid at a point, and at a distance on every side of it.
func isWellInside(c *contour.Cell, at collide.Vec, clear float64) bool {
	return c.Solid(at) && c.Solid(at.Add(collide.Vec{X: clear})) && c.Solid(at.Sub(collide.Vec{X: clear})) &&
		c.Solid(at.Add(collide.Vec{Y: clear})) && c.Solid(at.Sub(collide.Vec{Y: clear}))
}

// isBuried reports whether a vertex, placed by a pose, is well inside a cell's pixels.
func isBuried(v *contour.Vertex, radius float64, pose *geom.Pose, in *contour.Cell) bool {
	// A vertex that has no probe may be in a pixel that juts out of the fitted edge.
	at := pose.Apply(v.Probe)
	return in.Solid(at) && (v.Probe != v.At || radius > 0 || isWellInside(in, at, 1.5))
}

// appendEdgeOverlaps appends the places, in B's frame, where the edges of a cell of each
// outline are inside each other by a depth. For a speck, its centre tells more.
func (p *Pair) appendEdgeOverlaps(dst []collide.Vec, a *contour.Cell, pose, inverse *geom.Pose, b *contour.Cell, depth float64) []collide.Vec {
	if at := pose.Apply(p.A.Center); a.Solid(p.A.Center) && isWellInside(b, at, depth) {
		dst = append(dst, at)
	}
	first := len(dst)
	dst = appendBuriedEdges(dst, b, inverse, a, depth)
	for i := first; i < len(dst); i++ {
		dst[i] = pose.Apply(dst[i])
	}
	return appendCrossings(appendBuriedEdges(dst, a, pose, b, depth), a, pose, b, depth)
}

// appendBuriedEdges appends the points along a cell's edges, placed by a pose, that are well inside another.
func appendBuriedEdges(dst []collide.Vec, from *contour.Cell, pose *geom.Pose, in *contour.Cell, depth float64) []collide.Vec {
	const spacing, jut = 3, 0.75
	for i := range from.Edges {
		e := &from.Edges[i]
		start, end := pose.Apply(e.At(e.Low)), pose.Apply(e.At(e.High))
		if !in.Touches(geom.Stretch(collide.Box{Min: start, Max: start}, end.Sub(start))) {
			continue
		}
		samples := math.Ceil((e.High - e.Low) / spacing)
		for k, stride := 0.5, end.Sub(start).Scale(1/samples); k < samples; k++ {
			if at := start.Add(stride.Scale(k)); isWellInside(in, at, depth+jut) {
				dst = append(dst, at)
			}
		}
	}
	return dst
}

// appendCrossings appends the places, in b's frame, where edges cross or run one under the other.
func appendCrossings(dst []collide.Vec, a *contour.Cell, pose *geom.Pose, b *contour.Cell, depth float64) []collide.Vec {
	area := geom.Grow(b.Bounds, 1)
	for i := range a.Edges {
		e := a.Edges[i]
		e.Normal = pose.Rotate(e.Normal)
		e.Offset += e.Normal.Dot(pose.Origin)
		shift := e.Normal.Cross(pose.Origin)
		e.Low, e.High = e.Low+shift, e.High+shift
		from, to := e.At(e.Low), e.At(e.High)
		if floats.Max(from.X, to.X) < area.Min.X || floats.Min(from.X, to.X) > area.Max.X || floats.Max(from.Y, to.Y) < area.Min.Y || floats.Min(from.Y, to.Y) > area.Max.Y {
			continue
		}
		for j := range b.Edges {
			other := &b.Edges[j]
			start, end := other.Normal.Dot(from)-other.Offset, other.Normal.Dot(to)-other.Offset
			if e.Normal.Dot(other.Normal) > 0.95 {
				if at, ok := sharedSurface(&e, other, from, to); ok && b.Solid(at) && a.Solid(pose.ToLocal(at)) {
					dst = append(dst, at)
				}
			} else if (start < 0) != (end < 0) {
				at, sine := from.Add(to.Sub(from).Scale(start/(start-end))), math.Abs(e.Normal.Cross(other.Normal))
				if passesThrough(&e, at, sine, depth) && passesThrough(other, at, sine, depth) {
					dst = append(dst, at)
				}
			}
		}
	}
	return dst
}

// passesThrough reports whether an edge goes well beyond another on both sides, given
// where their lines meet and the sine of their angle. A vertex that has only sunk in does not.
func passesThrough(e *contour.Edge, at collide.Vec, sine, beyond float64) bool {
	const steep = 0.4
	reaches := func(length, turn float64) bool {
		return float64(length*sine) > beyond || length >= 0 && turn == 0 && sine > steep // it goes on in the next cell
	}
	along := e.Normal.Cross(at)
	return reaches(along-e.Low, e.LowTurn) && reaches(e.High-along, e.HighTurn)
}

// sharedSurface returns a point under two edges that face the same way, if they run
// side by side. The first goes from one point to another.
func sharedSurface(e, other *contour.Edge, from, to collide.Vec) (collide.Vec, bool) {
	const shortest, furthest, under = 0.9, 3, 0.5
	low, high := floats.Max(other.Low, other.Normal.Cross(from)), floats.Min(other.High, other.Normal.Cross(to))
	at := other.At(float64((low + high) * 0.5))
	height := e.Normal.Dot(at) - e.Offset
	return at.Sub(e.Normal.Scale(floats.Max(height, 0) + under)), high-low >= shortest && math.Abs(height) < furthest
}

// overlapsAt reports whether a pair would show any of the signs if A were moved.
func (f *Finder) overlapsAt(p *Pair, move collide.Vec) bool {
	pose := geom.Pose{Origin: p.Pose.Origin.Add(move), Axis: p.Pose.Axis}
	inverse := pose.Inverse()
	buries := func(from *contour.Cell, pose *geom.Pose, in *contour.Cell) bool {
		for i := range from.Vertices {
			if isBuried(&from.Vertices[i], from.Radius, pose, in) {
				return true
			}
		}
		return false
	}
	return !f.eachCellPair(p.A, p.B, &pose, &inverse, 0, func(a, b *contour.Cell) bool {
		if buries(a, &pose, b) || buries(b, &inverse, a) {
			return false
		}
		f.overlaps = p.appendEdgeOverlaps(f.overlaps[:0], a, &pose, &inverse, b, deepEdges)
		return len(f.overlaps) == 0
	})
}
