package collide

import (
	"cmp"
	"math"
)

// AppendOverlappingShape appends the boxes that overlap s, in order. They are those for
// which [Shape.Overlaps] is true.
func (x *Index[T]) AppendOverlappingShape(dst []ID, s Shape, keep func(ID, T) bool) []ID {
	start := len(dst)
	x.tree.searchShape(&s, func(id ID) {
		if x.keeps(keep, id) {
			dst = append(dst, id)
		}
	})
	sortIDs(dst[start:])
	return dst
}

// SweepShape is [Index.Sweep] for any shape: it returns where s, moving by delta without
// spinning, first hits a box. Moved by the fraction, it overlaps none, unless it started
// inside one. part is the part of s that hits, and 0 for a convex shape.
//
// Boxes that are hit within a rounding error of each other count as hit at the same time.
// A side that no other box covers then comes first, so that s does not snag on a seam.
// keep may be asked about any box near the path, and more than once.
func (x *Index[T]) SweepShape(s Shape, delta Vec, keep func(ID, T) bool) (hit IndexHit, part int, ok bool) {
	if s.kind == boxKind {
		hit, ok = x.Sweep(s.box(), delta, keep)
		return hit, 0, ok
	}
	if !s.valid() || !delta.Valid() {
		return IndexHit{}, 0, false
	}
	first, id := x.tree.sweepShape(&s, delta, func(id ID) bool { return x.keeps(keep, id) })
	return IndexHit{first.Hit, id}, first.Part, id != 0
}

// searchShape visits the boxes that overlap s.
func (t *tree) searchShape(s *Shape, visit func(ID)) {
	if !s.valid() {
		return
	}
	t.search(s.looseBounds().clip(everywhere()), func(slot int32) {
		if o := t.boxes[slot].Shape(); s.overlaps(&o) {
			visit(t.id(slot))
		}
	})
}

// sweepShape returns the first hit of a valid shape, and the ID of the box, or 0 for none.
func (t *tree) sweepShape(s *Shape, delta Vec, keep func(ID) bool) (first GroupHit, firstID ID) {
	bounds := s.looseBounds().clip(everywhere())
	var ray slabRay
	ray.aim(bounds, delta)
	eachHit := func(visit func(ID, GroupHit)) {
		t.cast(&ray, func(slot int32) {
			if hit, ok := s.Sweep(delta, t.boxes[slot].Shape()); ok && keep(t.id(slot)) {
				visit(t.id(slot), hit)
			}
		})
	}

	// Hits whose fractions differ by no more than window are at the same time.
	tolerance := float64((bounds.magnitude()+delta.abs().sum())*slabMargin) + tiny
	window := min(tolerance/delta.abs().sum(), 1)
	earliest, runnerUp := math.Inf(1), math.Inf(1)
	eachHit(func(id ID, hit GroupHit) {
		runnerUp = min(runnerUp, max(earliest, hit.Fraction))
		if hit.Fraction < earliest {
			first, firstID, earliest = hit, id, hit.Fraction
			ray.shorten(earliest + window)
		}
	})
	if firstID == 0 {
		return GroupHit{}, 0
	}

	if runnerUp <= earliest+window {
		best := math.MaxInt
		eachHit(func(id ID, hit GroupHit) {
			if hit.Fraction > earliest+window {
				return
			}
			rank := t.rank(hit.Hit, tolerance, keep)
			if cmp.Or(cmp.Compare(rank, best), cmp.Compare(hit.Fraction, first.Fraction), cmp.Compare(id, firstID)) < 0 {
				first, firstID, best = hit, id, rank
			}
		})
	}

	// Each fraction is safe for its own box. Rounding may still reach into another.
	first.Fraction = safeFraction(earliest, func(by step) (blocked bool) {
		moved := s.stepped(by, delta)
		t.searchShape(&moved, func(id ID) { blocked = blocked || keep(id) })
		return blocked
	})
	return first, firstID
}

// rank orders hits at the same time, lowest first. At a seam in a flat wall, the corners and
// the hidden sides of the boxes have normals that are not the wall's.
func (t *tree) rank(hit Hit, tolerance float64, keep func(ID) bool) int {
	const inside, outerSide, corner, hiddenSide = 0, 1, 2, 3
	switch {
	case hit.StartedInside:
		return inside
	case hit.Normal.X != 0 && hit.Normal.Y != 0:
		return corner
	}
	rank := outerSide
	t.search(BoxFromCenter(hit.Point.Add(hit.Normal.Scale(2*tolerance)), splat(tolerance)), func(slot int32) {
		if keep(t.id(slot)) {
			rank = hiddenSide
		}
	})
	return rank
}
