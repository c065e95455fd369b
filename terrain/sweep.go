package terrain

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/query"
)

// A Hit is the first contact of a ray or a moving shape with the terrain.
//
// Its Normal is the geometric one, which opposes the move: for bounces, see
// [Map.SmoothNormal]. After StartedInside, Normal is a guess at the way out,
// from the pixels under and around the shape.
type Hit struct {
	collide.Hit

	// Pixel is the solid pixel met. Of several met at once, a side comes before a
	// corner, then the nearest to the shape's centre, the topmost and the leftmost.
	Pixel    image.Point
	Material Material // of Pixel
}

// set copies a field at a time. A copy of the whole would stall the processor, as it
// reads in wide pieces what has just been written in narrow ones.
func (hit *Hit) set(h *query.Hit) {
	hit.Fraction, hit.StartedInside, hit.Material = h.Fraction, h.StartedInside, Material(h.Material)
	hit.Point, hit.Normal, hit.Pixel = h.Point, h.Normal, h.Pixel
}

func publicHit(h *query.Hit) (hit Hit) {
	hit.set(h)
	return hit
}

// SweepBox returns where b, moving by delta, first hits a pixel that f sees. It
// is exact at any speed, and follows the conventions of package collide: moved by
// the fraction, or by all of delta after a miss, b overlaps nothing. The normal
// is horizontal or vertical. A move that is not finite hits nothing. [Map.Sweep] takes
// any shape. To slide along what is hit, use [Map.MoveBox].
func (m *Map) SweepBox(b collide.Box, delta collide.Vec, f Filter) (hit Hit, ok bool) {
	p := query.Probe{State: m.state(), Filter: f.internal()}
	p.Resolve(p.Filter)
	h, ok := p.SweepBox(b, delta)
	if ok {
		hit.set(&h)
	}
	return hit, ok
}

// SweepCircle is [Map.SweepBox] for a circle. The normal runs from the point of
// contact to the centre, so it slants where the circle meets a pixel's corner.
// [Map.Sweep] takes any shape.
func (m *Map) SweepCircle(c collide.Circle, delta collide.Vec, f Filter) (hit Hit, ok bool) {
	p := query.Probe{State: m.state(), Filter: f.internal()}
	p.Resolve(p.Filter)
	h, ok := p.SweepCircle(c, delta)
	if ok {
		hit.set(&h)
	}
	return hit, ok
}

// A GroupHit is a [Hit] that says which part of a group or a compound met the terrain.
type GroupHit struct {
	Hit
	Part int
}

// SweepGroup is [Map.SweepBox] for a group that moves without spinning. For a
// rotated box, pass its Group. Where a slanted side meets a pixel's corner, the
// normal is that side's. [Map.Sweep] takes any shape.
func (m *Map) SweepGroup(g collide.Group, delta collide.Vec, f Filter) (GroupHit, bool) {
	h, part, ok := m.probe(&f).SweepGroup(&g, delta)
	return GroupHit{publicHit(&h), part}, ok
}

// Sweep is [Map.SweepGroup] for any shape. The hit's Part is 0 for a convex one. A box or a
// circle gives exactly what its own method does.
func (m *Map) Sweep(s collide.Shape, delta collide.Vec, f Filter) (GroupHit, bool) {
	h, part, ok := m.probe(&f).Sweep(s, delta)
	return GroupHit{publicHit(&h), part}, ok
}

// SmoothNormal returns the unit normal of the surface that the pixels at a hit
// stand for, where the hit's own is that of one pixel. Pass the query's filter.
//
// It follows the surface for about 10 pixels each way, but not round a sharp
// corner. So it is within 5° on a straight slope and on a disc of radius 20 or
// more, and exact on a horizontal or vertical face, however thin. It is the hit's own
// normal on the tip of a corner, on a speck, after StartedInside, and if the
// pixel has gone since.
//
// At a glancing hit, a move reflected in it may still head into the pixel:
// package move then reflects it in the hit's normal too.
func (m *Map) SmoothNormal(h Hit, f Filter) collide.Vec {
	return m.probe(&f).SmoothNormal(&query.Hit{Hit: h.Hit, Pixel: h.Pixel})
}
