package collide

import (
	"math"
	"slices"
)

// A Group is a shape made of several boxes, its parts. They are given around an
// origin, which Translate moves and about which the group rotates, mirrors and
// scales. Those methods return a new Group without allocating, and the parts
// never change, so make one Group for a sprite and place copies of it.
//
// While neither of two groups is rotated, their parts are tested as [Box] values,
// and otherwise as [RotatedBox] values. The zero value has no parts, and meets
// nothing.
type Group struct {
	_        [0]func() // == would not compare the parts, so it is not allowed
	shared   *geometry // holds the parts; nil when the only part is bounds
	count    int
	bounds   Box // of the parts, as given
	origin   Vec
	scale    Vec
	rotation Rotation
}

// NewGroup returns a group of a copy of parts, with its origin at zero. Parts may
// overlap each other. One that is not valid keeps its number and meets nothing.
func NewGroup(parts ...Box) Group {
	g := Group{count: len(parts), bounds: nowhere(), scale: splat(1)}
	for _, part := range parts {
		g.bounds = g.bounds.Union(part)
	}
	g.shared = &geometry{bounds: g.bounds, boxes: slices.Clone(parts)}
	return g
}

// Group returns b as a group of one part, to test against other groups. It does
// not allocate.
func (b Box) Group() Group { return Group{count: 1, bounds: b, scale: splat(1)} }

// Group returns r as a group of one part, with its origin at the centre, to test
// against other groups. It does not allocate.
func (r RotatedBox) Group() Group {
	return BoxFromCenter(Vec{}, r.Half).Group().Rotate(r.Rotation).Translate(r.Center)
}

// Len returns the number of parts.
func (g Group) Len() int { return g.count }

// Part returns part i where it now is. It is not valid if there is no such part.
func (g Group) Part(i int) RotatedBox { return g.rotated(g.given(i)) }

// PartBounds returns the aligned box around part i. While g is not rotated, that
// is exactly the part. It is not valid if there is no such part.
func (g Group) PartBounds(i int) Box { return g.around(g.given(i)) }

// Bounds returns an aligned box around all the parts: the smallest, unless g is
// rotated. It is not valid if no part is.
func (g Group) Bounds() Box {
	if g.count == 0 {
		return nowhere()
	}
	bounds := g.around(g.bounds)
	if g.isRotated() && bounds.Valid() {
		// Rounding must not leave a part's corner outside.
		margin := splat(float64(bounds.Min.abs().Add(bounds.Max.abs()).Add(g.origin.abs()).sum() * relativeTolerance))
		return Box{bounds.Min.Sub(margin), bounds.Max.Add(margin)}
	}
	return bounds
}

// Origin returns where the origin of g now is.
func (g Group) Origin() Vec { return g.origin }

// Rotation returns how g is rotated.
func (g Group) Rotation() Rotation { return g.rotation }

// Translate returns g moved by delta.
func (g Group) Translate(delta Vec) Group {
	g.origin = g.origin.Add(delta)
	return g
}

// Rotate returns g rotated further about its origin.
func (g Group) Rotate(r Rotation) Group {
	g.rotation = g.rotation.Then(r)
	return g
}

// Scale returns g stretched from its origin, by a factor for each of its own
// axes, which rotate with it. A negative factor also flips that axis.
func (g Group) Scale(factors Vec) Group {
	g.scale = g.scale.times(factors)
	return g
}

// Mirror returns g with left and right swapped about its origin. A group that
// aimed up and to the right then aims up and to the left.
func (g Group) Mirror() Group {
	g.scale.X, g.rotation = -g.scale.X, g.rotation.mirrored()
	return g
}

// Contains reports whether some part contains p.
func (g Group) Contains(p Vec) bool {
	for i := range g.count {
		if part := g.given(i); g.isRotated() && g.rotated(part).Contains(p) || !g.isRotated() && g.aligned(part).Contains(p) {
			return true
		}
	}
	return false
}

// Overlaps reports whether some part of g overlaps some part of o.
func (g Group) Overlaps(o Group) bool {
	found := false
	g.eachOverlap(&o, func(int, int) bool {
		found = true
		return false
	})
	return found
}

// AppendPairs appends the numbers of each part of g and part of o that overlap,
// in order of the first and then the second.
func (g Group) AppendPairs(dst [][2]int, o Group) [][2]int {
	g.eachOverlap(&o, func(i, j int) bool {
		dst = append(dst, [2]int{i, j})
		return true
	})
	return dst
}

// Penetration returns a move that frees all of g, if it overlaps o: the shortest
// that runs along an axis of either group.
//
// Its work is limited. A direction is given up after 65,536 tests of two parts' bounds,
// and 16 more for each part, which takes groups of a hundred or more parts deep in each
// other. If all are given up, the move is the shortest that separates the groups' bounds.
func (g Group) Penetration(o Group) (push Vec, ok bool) {
	if !g.Overlaps(o) {
		return Vec{}, false
	}
	normal, depth := g.exit(&o)
	return finitePush(normal.Scale(depth))
}

// A GroupHit is a [Hit] that says which parts met.
type GroupHit struct {
	Hit
	Part      int // of the group whose method was called
	OtherPart int // of the other group; 0 for a ray
}

// Raycast returns where a point that moves by delta first enters a part, or the seam
// between parts that touch.
func (g Group) Raycast(from, delta Vec) (GroupHit, bool) {
	for _, axis := range g.rotation.Axes() {
		// A seam lies along the boxes' sides, so any other ray needs no search for one.
		if g.count > 1 && math.Abs(delta.Dot(axis)) < delta.Len()*0x1p-20 {
			return castMerged(g.castAtParts, from, delta, g.Bounds(), g.rotation)
		}
	}
	return g.castAtParts(from, delta)
}

func (g *Group) castAtParts(from, delta Vec) (GroupHit, bool) {
	hit, ok := RotatedBox{Center: from, Rotation: g.rotation}.Group().Sweep(delta, *g)
	hit.Part, hit.OtherPart = hit.OtherPart, 0
	return hit, ok
}

// Sweep returns where g, moving by delta without spinning, first hits o. Of parts
// that meet at the same time, sides come before corners, and then lower numbers.
// If the groups start overlapping, the normal is that of [Group.Penetration].
func (g Group) Sweep(delta Vec, o Group) (hit GroupHit, ok bool) {
	if !delta.Valid() {
		return GroupHit{}, false
	}
	rotated := g.isRotated() || o.isRotated()
	g.eachOverlap(&o, func(i, j int) bool {
		hit, ok = GroupHit{g.aligned(g.given(i)).inside(o.aligned(o.given(j))), i, j}, true
		if rotated {
			hit.Hit = g.Part(i).inside(o.Part(j))
		}
		hit.Normal, _ = g.exit(&o)
		return false
	})
	if ok {
		return hit.finite()
	}

	end, first := g.Translate(delta), arrival{time: math.Inf(1)}
	g.eachNear(&end, &o, func(i, j int, mine, theirs Box) bool {
		var a arrival
		var met bool
		if rotated {
			a, met = g.rotated(mine).arrive(end.rotated(mine), o.rotated(theirs), delta)
		} else {
			a, met = g.aligned(mine).arrive(end.aligned(mine), o.aligned(theirs), o.aligned(theirs), delta)
		}
		if met && a.before(first) {
			first, hit.Part, hit.OtherPart, ok = a, i, j, true
		}
		return true
	})
	if !ok {
		return GroupHit{}, false
	}
	hit.Normal = first.normal
	hit.Fraction = safeFraction(first.time, func(s step) bool {
		end.origin = s.move(g.origin, delta)
		return end.Overlaps(o)
	})
	end = g.Translate(delta.Scale(hit.Fraction))
	if rotated {
		hit.Point = end.Part(hit.Part).touchPoint(o.Part(hit.OtherPart), delta)
	} else {
		hit.Point = end.PartBounds(hit.Part).touchPoint(o.PartBounds(hit.OtherPart), first.axis, first.normal)
	}
	return hit.finite()
}

func (h GroupHit) finite() (GroupHit, bool) {
	if _, ok := finite(h.Hit); !ok {
		return GroupHit{}, false
	}
	return h, true
}

func (g *Group) isRotated() bool { return g.rotation != Rotation{} }

// given returns part i as it was given.
func (g *Group) given(i int) Box {
	switch {
	case i < 0 || i >= g.count:
		return nowhere()
	case g.shared == nil:
		return g.bounds
	}
	return g.shared.boxes[i]
}

// aligned places a box as if g were not rotated.
func (g *Group) aligned(b Box) Box {
	if !b.Valid() {
		return nowhere()
	}
	return BoxFromCorners(b.Min.times(g.scale), b.Max.times(g.scale)).Translate(g.origin)
}

func (g *Group) rotated(b Box) RotatedBox {
	if !b.Valid() {
		return RotatedBox{Half: splat(-1)}
	}
	center := g.rotation.Apply(b.Center().times(g.scale)).Add(g.origin)
	return RotatedBox{center, b.half().times(g.scale.abs()), g.rotation}
}

// around returns the bounds of a box once placed.
func (g *Group) around(b Box) Box {
	if g.isRotated() {
		return g.rotated(b).Bounds()
	}
	return g.aligned(b)
}

// eachNear visits, until told to stop, the pairs of valid parts whose bounds
// touch at some time while g moves to end.
func (g *Group) eachNear(end, o *Group, visit func(i, j int, mine, theirs Box) bool) {
	swept := func(b Box) Box {
		if end == g {
			return g.around(b)
		}
		return g.around(b).join(end.around(b))
	}
	other := o.Bounds()
	if !swept(g.bounds).touches(other) {
		return
	}
	for i := range g.count {
		mine := g.given(i)
		reach := swept(mine)
		if !reach.touches(other) || !g.around(mine).Valid() {
			continue
		}
		for j := range o.count {
			theirs := o.given(j)
			if b := o.around(theirs); reach.touches(b) && b.Valid() && !visit(i, j, mine, theirs) {
				return
			}
		}
	}
}

// eachOverlap visits the pairs of parts that overlap, until told to stop.
func (g *Group) eachOverlap(o *Group, visit func(i, j int) bool) {
	g.eachNear(g, o, func(i, j int, mine, theirs Box) bool { return !g.partsOverlap(mine, o, theirs) || visit(i, j) })
}

func (g *Group) partsOverlap(mine Box, o *Group, theirs Box) bool {
	if g.isRotated() || o.isRotated() {
		return g.rotated(mine).Overlaps(o.rotated(theirs))
	}
	return g.aligned(mine).Overlaps(o.aligned(theirs))
}
