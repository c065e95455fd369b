package collide3

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// OverlapsGroup reports whether c overlaps some part of g.
func (c Sphere) OverlapsGroup(g Group) bool {
	_, ok := c.firstOverlap(&g)
	return ok
}

// PenetrationGroup returns a move that frees c from all of g, if they overlap. Where leaving
// the deepest part is enough, that is the shortest move. Otherwise it is the shortest that it
// finds by leaving one part after another, or by going along an axis of g.
func (c Sphere) PenetrationGroup(g Group) (push Vec, ok bool) {
	if !c.OverlapsGroup(g) {
		return Vec{}, false
	}
	return finitePush(c.pushOutOf(&g))
}

// SweepGroup returns where c, moving by delta, first hits g. OtherPart is the part that it
// meets, the lowest of equals. If they start overlapping, the normal is that of
// [Sphere.PenetrationGroup].
func (c Sphere) SweepGroup(delta Vec, g Group) (GroupHit, bool) {
	if !c.Valid() || !delta.Valid() {
		return GroupHit{}, false
	}
	if i, ok := c.firstOverlap(&g); ok {
		return GroupHit{Hit{Point: g.nearest(i, c.Center), Normal: c.pushOutOf(&g).Unit(), StartedInside: true}, 0, i}.finite()
	}
	first, i, ok := c.arriveAtGroup(delta, &g)
	if !ok {
		return GroupHit{}, false
	}
	f := safeFraction(first.time, func(s step) bool { return Sphere{s.move(c.Center, delta), c.Radius}.OverlapsGroup(g) })
	return GroupHit{Hit{Fraction: f, Point: g.nearest(i, c.Center.Add(delta.Scale(f))), Normal: first.normal}, 0, i}.finite()
}

func (g *Group) nearest(i int, p Vec) Vec {
	if g.isRotated() {
		return g.Part(i).nearest(p)
	}
	return g.PartBounds(i).nearest(p)
}

// eachPartNear visits, until told to stop, the valid parts of g that c may touch as it moves by delta.
func (c Sphere) eachPartNear(delta Vec, g *Group, visit func(i int) bool) {
	reach := c.Bounds().join(c.Translate(delta).Bounds())
	margin := reach.Min.abs().Add(reach.Max.abs()).Scale(relativeTolerance)
	if reach = (Box{reach.Min.Sub(margin), reach.Max.Add(margin)}); !reach.touches(g.Bounds()) {
		return
	}
	for i := range g.count {
		if b := g.around(g.given(i)); reach.touches(b) && b.Valid() && !visit(i) {
			return
		}
	}
}

func (c Sphere) overlapsPart(g *Group, i int) bool {
	if g.isRotated() {
		return c.OverlapsRotatedBox(g.Part(i))
	}
	return c.OverlapsBox(g.PartBounds(i))
}

func (c Sphere) firstOverlap(g *Group) (part int, ok bool) {
	c.eachPartNear(Vec{}, g, func(i int) bool {
		part, ok = i, c.overlapsPart(g, i)
		return !ok
	})
	return part, ok
}

func (c Sphere) arriveAtGroup(delta Vec, g *Group) (first arrival, part int, ok bool) {
	first.time = math.Inf(1)
	c.eachPartNear(delta, g, func(i int) bool {
		var a arrival
		var met bool
		if g.isRotated() {
			a, met = c.arriveAtRotated(delta, g.Part(i))
		} else {
			a, met = c.arriveAtBox(delta, g.PartBounds(i), Vec{})
		}
		if met && a.before(first) {
			first, part, ok = a, i, true
		}
		return true
	})
	return first, part, ok
}

// pushOutOf returns a move that frees c, which overlaps g.
func (c Sphere) pushOutOf(g *Group) Vec {
	// Leaving the deepest part, again and again, finds the way out of a corner too.
	const mostSteps = 8
	var push Vec
	steps := 0
	for ; steps < mostSteps; steps++ {
		i, normal, depth := c.Translate(push).deepestPart(g)
		if i < 0 {
			break
		}
		push = push.Add(normal.Scale(floats.Extend(depth, func(d float64) bool {
			return c.Translate(push.Add(normal.Scale(d))).overlapsPart(g, i)
		})))
	}
	if steps == 1 {
		return push
	}
	if c.Translate(push).OverlapsGroup(*g) {
		push = splat(math.Inf(1))
	}
	for _, axis := range g.rotation.Axes() {
		for _, direction := range [...]Vec{axis, axis.Neg()} {
			if along := c.pushFromOutside(g, direction); along.Dot(along) < push.Dot(push) {
				push = along
			}
		}
	}
	return push
}

// deepestPart returns the part of g that c overlaps most, or −1, and the way out of it.
func (c Sphere) deepestPart(g *Group) (part int, normal Vec, depth float64) {
	part, depth = -1, -1
	c.eachPartNear(Vec{}, g, func(i int) bool {
		if !c.overlapsPart(g, i) {
			return true
		}
		n, d := c.exit(g.PartBounds(i))
		if g.isRotated() {
			n, d = c.exitRotated(g.Part(i))
		}
		if d > depth {
			part, normal, depth = i, n, d
		}
		return true
	})
	return part, normal, depth
}

// pushFromOutside sweeps c back towards its place from beyond g, and returns the move at which it stops.
func (c Sphere) pushFromOutside(g *Group, direction Vec) Vec {
	span := g.Bounds().join(c.Bounds()).Size().sum()
	far := direction.Scale(span)
	if a, _, ok := c.Translate(far).arriveAtGroup(far.Neg(), g); ok {
		span = float64(span * (1 - a.time))
	}
	return direction.Scale(floats.Extend(span, func(d float64) bool { return c.Translate(direction.Scale(d)).OverlapsGroup(*g) }))
}
