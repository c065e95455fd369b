package crater

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Filter chooses what a query sees. The zero value sees the map and every body.
type Filter struct {
	Materials terrain.Filter // in the map and in bodies
	Ignore    uint32         // passes through the bodies in any of these layers
}

func (f *Filter) sees(b *rigid.Body) bool { return f.Ignore&max(b.Layers, 1) == 0 }

// A Hit is where a ray or a moving shape first meets a space. All of it is in the
// map's coordinates: for a body, Pixel holds the middle of the pixel that was hit.
type Hit struct {
	terrain.Hit
	Body ID // 0 for the map
}

// before orders hits: by time, then a start inside first, then by ID.
func (h *Hit) before(o *Hit) bool {
	switch {
	case h.Fraction != o.Fraction:
		return h.Fraction < o.Fraction
	case h.StartedInside != o.StartedInside:
		return h.StartedInside
	}
	return h.Body < o.Body
}

// Raycast returns where a point that moves by delta first enters a solid pixel of
// the map or of a body, by the rules of [terrain.Map.Raycast]. Of things that are
// hit at the same time, the map comes first, and then the lowest ID.
//
// The first query to reach a body allocates a map of its pixels. Later ones allocate nothing.
func (s *Space) Raycast(from, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := s.terrain.Raycast(from, delta, f.Materials)
	return s.castAtBodies(Hit{Hit: hit}, found, collide.Box{Min: from, Max: from}, delta, &f,
		func(b placed, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool) {
			return m.Raycast(b.toLocal(from.Add(moved)), delta, f.Materials)
		})
}

// Sweep is [Space.Raycast] for a shape. Moved by the hit's fraction, it overlaps nothing.
func (s *Space) Sweep(shape collide.Shape, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := s.terrain.Sweep(shape, delta, f.Materials)
	return s.castAtBodies(Hit{Hit: hit.Hit}, found, shape.Bounds(), delta, &f,
		func(b placed, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool) {
			hit, found := m.Sweep(b.shapeToLocal(shape.Translate(moved)), delta, f.Materials)
			return hit.Hit, found
		})
}

// A cast runs a query on the map of a body's pixels. The query's start is moved in
// the space's coordinates, and delta is in the body's.
type cast func(b placed, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool)

// castAtBodies returns the earliest of a hit on the map and those on the bodies.
func (s *Space) castAtBodies(first Hit, found bool, bounds collide.Box, delta collide.Vec, f *Filter, run cast) (Hit, bool) {
	path := delta
	if found {
		path = delta.Scale(first.Fraction)
	}
	s.bodies.Along(bounds, path, func(b *rigid.Body) {
		if !f.sees(b) {
			return
		}
		body, m := place(b), b.Shape.Map(s.mapOf)
		local, ok := run(body, m, collide.Vec{}, body.pose.Unrotate(delta))
		if !ok {
			return
		}
		hit := Hit{Hit: local, Body: b.ID}
		hit.Point, hit.Normal = body.pose.Apply(local.Point), body.pose.Rotate(local.Normal)
		hit.Pixel = body.pose.Apply(middleOf(local.Pixel)).Pixel()
		// The change of frame rounds, so the end of the move may be just inside.
		hit.Fraction = floats.Retreat(local.Fraction, func(fraction float64) bool {
			_, inside := run(body, m, delta.Scale(fraction), collide.Vec{})
			return inside
		})
		if !found || hit.before(&first) {
			first, found = hit, true
		}
	})
	return first, found
}

// AppendOverlapping appends what a shape overlaps: 0 for the map, and then the
// bodies in order of ID. It allocates as [Space.Raycast] does.
func (s *Space) AppendOverlapping(dst []ID, shape collide.Shape, f Filter) []ID {
	first := len(dst)
	if s.terrain.Overlaps(shape, f.Materials) {
		dst = append(dst, 0)
	}
	s.bodies.Near(shape.Bounds(), func(b *rigid.Body) {
		if body := place(b); f.sees(b) && b.Shape.Map(s.mapOf).Overlaps(body.shapeToLocal(shape), f.Materials) {
			dst = append(dst, b.ID)
		}
	})
	slices.Sort(dst[first:])
	return dst
}
