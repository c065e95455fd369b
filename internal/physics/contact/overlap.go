package contact

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contour"
)

// This file deals with outlines that are too far inside each other for their
// edges to tell the way out: a body added in the wrong place, or built over. It
// asks the pixels instead.

// escapeDistances are the moves that are tried. A body that none of them frees is held fast.
var escapeDistances = [...]float64{1, 2, 3, 4, 6, 8, 12, 16, 24}

// probe notes a vertex that has no contact, yet is well inside the other outline.
func (f *Finder) probe(p *Pair, v *contour.Vertex, radius float64, s *side, in *contour.Cell) {
	at := s.pose.Apply(v.Probe)
	if !in.Solid(at) {
		return
	}
	if v.Probe == v.At && radius == 0 {
		// The vertex itself may be in a pixel that juts out of the fitted edge.
		const clear = 1.5
		for _, offset := range [...]collide.Vec{{X: clear}, {X: -clear}, {Y: clear}, {Y: -clear}} {
			if !in.Solid(at.Add(offset)) {
				return
			}
		}
	}
	if s.ofB {
		at = p.Pose.Apply(at)
	}
	f.buried = append(f.buried, at)
}

// resolveOverlap adds contacts that push A the shortest way out of B, and drops
// those that would stop it.
func (f *Finder) resolveOverlap(p *Pair) {
	// Next to a contact, a probe has only met a pixel that juts out.
	const near = 3.5
	f.buried = slices.DeleteFunc(f.buried, func(at collide.Vec) bool {
		return slices.ContainsFunc(f.points[f.first:], func(q Point) bool { return distanceSquared(q.OnB, at) < near*near })
	})
	if len(f.buried) == 0 {
		return
	}
	normal, depth, found := f.wayOut(p)
	kept := slices.DeleteFunc(f.points[f.first:], func(q Point) bool {
		return q.Separation < -surelyTouching && q.Normal.Dot(normal) <= 0
	})
	f.points = f.points[:f.first+len(kept)]
	var a side
	if found {
		for _, at := range f.buried {
			f.add(a.point(p, at, normal, -depth-largestAllowance))
		}
		return
	}
	// Two pins hold a body.
	for _, pin := range [...]collide.Vec{p.A.Bounds.Min, p.A.Bounds.Max} {
		for _, normal := range [...]collide.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			f.add(a.point(p, p.Pose.Apply(pin), normal, 0))
		}
	}
}

// wayOut tries moves of A in 16 directions, shortest first, until no probe of
// either outline is inside the other.
func (f *Finder) wayOut(p *Pair) (normal collide.Vec, depth float64, found bool) {
	const directions = 16
	// The cosine and sine of a sixteenth of a turn.
	turn := Pose{Axis: collide.Vec{X: 0.9238795325112867, Y: 0.3826834323650898}}

	f.gatherProbes(p)
	for _, distance := range escapeDistances {
		var best collide.Vec
		var free [directions]collide.Vec
		direction := p.Up
		for i := range free {
			if f.isFree(p, direction.Scale(distance)) {
				free[i] = direction
				if !found || direction.Dot(p.Up) > best.Dot(p.Up) {
					best, found = direction, true
				}
			}
			direction = turn.Rotate(direction)
		}
		if !found {
			continue
		}
		// The middle of the fan of free directions is the surface's normal.
		for _, direction := range free {
			if direction.Dot(best) > 0.1 {
				normal = normal.Add(direction)
			}
		}
		return normal.Unit(), distance, true
	}
	return collide.Vec{}, 0, false
}

// gatherProbes lists the probes of both outlines, in B's frame, that a tried move could bury.
func (f *Finder) gatherProbes(p *Pair) {
	f.probesA, f.probesB = f.probesA[:0], f.probesB[:0]
	f.cellsA = p.A.AppendCells(f.cellsA[:0], p.A.Bounds)
	for _, c := range f.cellsA {
		for i := range c.Vertices {
			f.probesA = append(f.probesA, p.Pose.Apply(c.Vertices[i].Probe))
		}
	}
	f.cellsB = p.B.AppendCells(f.cellsB[:0], contour.Grow(p.Pose.Bounds(p.A.Bounds), escapeDistances[len(escapeDistances)-1]))
	for _, c := range f.cellsB {
		for i := range c.Vertices {
			f.probesB = append(f.probesB, c.Vertices[i].Probe)
		}
	}
}

func (f *Finder) isFree(p *Pair, move collide.Vec) bool {
	for _, at := range f.probesA {
		if p.B.Solid(at.Add(move)) {
			return false
		}
	}
	origin := p.Pose.Origin.Add(move)
	for _, at := range f.probesB {
		if p.A.Solid(p.Pose.Unrotate(at.Sub(origin))) {
			return false
		}
	}
	return true
}
