package sim

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Filter chooses what a query sees.
type Filter struct {
	Materials  terrain.Filter
	Ignore     uint32
	Skip       ID
	SkipWalker WalkerID
}

func (f *Filter) sees(b *rigid.Body) bool { return f.Ignore&max(b.Layers, 1) == 0 && b.ID != f.Skip }

// A Hit is where a ray or a moving shape first meets a space, in the map's coordinates.
type Hit struct {
	terrain.Hit
	Body   ID
	Walker WalkerID
}

// before orders hits: by time, then a start inside first, then the map, the bodies and the walkers, each by ID.
func (h *Hit) before(o *Hit) bool {
	switch {
	case h.Fraction != o.Fraction:
		return h.Fraction < o.Fraction
	case h.StartedInside != o.StartedInside:
		return h.StartedInside
	case h.Walker != o.Walker:
		return h.Walker < o.Walker
	}
	return h.Body < o.Body
}

// mapOf returns a body's pixels as a map, so that the same code queries them as does the terrain, and where that lies.
func mapOf(b *rigid.Body) (*terrain.Map, geom.Pose) {
	m, corner := SpriteOf(b).Map()
	return m, b.Pose.Shifted(collide.VecFromPoint(corner).Sub(b.Shape.Figure.Center))
}

func shapeIn(frame *geom.Pose, shape collide.Shape) collide.Shape {
	return shape.Translate(frame.Origin.Neg()).Rotate(frame.Rotation().Inverse(), collide.Vec{})
}

// Raycast returns where a point that moves by delta first enters a solid pixel of the map or of a body.
func (s *Space) Raycast(from, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := s.terrain.Raycast(from, delta, f.Materials)
	point := collide.Box{Min: from, Max: from}
	first, found := s.castAtWalkers(Hit{Hit: hit}, found, point, delta, &f, func(b collide.Box) (collide.Hit, bool) { return b.Raycast(from, delta) })
	return s.castAtBodies(first, found, point, delta, &f,
		func(frame geom.Pose, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool) {
			return m.Raycast(frame.ToLocal(from.Add(moved)), delta, f.Materials)
		})
}

// Sweep is [Space.Raycast] for a shape. Moved by the hit's fraction, it overlaps nothing.
func (s *Space) Sweep(shape collide.Shape, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := s.terrain.Sweep(shape, delta, f.Materials)
	first, found := s.castAtWalkers(Hit{Hit: hit.Hit}, found, shape.Bounds(), delta, &f, func(b collide.Box) (collide.Hit, bool) {
		hit, found := shape.Sweep(delta, b.Shape())
		return hit.Hit, found
	})
	return s.castAtBodies(first, found, shape.Bounds(), delta, &f,
		func(frame geom.Pose, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool) {
			hit, found := m.Sweep(shapeIn(&frame, shape.Translate(moved)), delta, f.Materials)
			return hit.Hit, found
		})
}

// A cast runs a query on the map of a body's pixels. The query's start is moved in
// the space's coordinates, and delta is in the body's.
type cast func(frame geom.Pose, m *terrain.Map, moved, delta collide.Vec) (terrain.Hit, bool)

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
		m, frame := mapOf(b)
		local, ok := run(frame, m, collide.Vec{}, frame.Unrotate(delta))
		if !ok {
			return
		}
		hit := Hit{Hit: local, Body: b.ID}
		hit.Point, hit.Normal = frame.Apply(local.Point), frame.Rotate(local.Normal)
		hit.Pixel = frame.Apply(geom.Middle(local.Pixel)).Pixel()
		// The change of frame rounds, so the end of the move may be just inside.
		hit.Fraction = floats.Retreat(local.Fraction, func(fraction float64) bool {
			_, inside := run(frame, m, delta.Scale(fraction), collide.Vec{})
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
		if !f.sees(b) {
			return
		}
		if m, frame := mapOf(b); m.Overlaps(shapeIn(&frame, shape), f.Materials) {
			dst = append(dst, b.ID)
		}
	})
	slices.Sort(dst[first:])
	return dst
}
