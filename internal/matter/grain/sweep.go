package grain

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/query"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// SweepCircle is [terrain.Map.SweepCircle] through the falling grains.
func (b Bed) SweepCircle(m *terrain.Map, c collide.Circle, delta collide.Vec, f *terrain.Filter) (terrain.Hit, bool) {
	hit, ok := m.SweepCircle(c, delta, *f)
	if ok && b.Falling(hit.Pixel.X, hit.Pixel.Y) {
		return b.sweepPast(m, c, delta, f, hit.Fraction)
	}
	return hit, ok
}

// OverlapsCircle is [terrain.Map.OverlapsCircle] without the falling grains.
func (b Bed) OverlapsCircle(m *terrain.Map, c collide.Circle, f *terrain.Filter) bool {
	if hit := m.OverlapsCircle(c, *f); !hit || b.pixels == nil {
		return hit
	}
	return m.OverlapsCircle(c, b.Firm(*f)) || b.overlapsLying(c, f)
}

// leastRadius is what single grains see of a point, which would slip between two of them.
const leastRadius = 0x1p-20

// sweepPast sweeps the rest of the map in one go, and the powder grain by grain from a fraction of the way.
func (b Bed) sweepPast(m *terrain.Map, c collide.Circle, delta collide.Vec, f *terrain.Filter, from float64) (terrain.Hit, bool) {
	first, found := m.SweepCircle(c, delta, b.Firm(*f))
	if first.StartedInside {
		return first, true
	}
	fat, onGrain := collide.Circle{Center: c.Center, Radius: max(c.Radius, leastRadius)}, false
	stride := max(c.Radius, 16) / max(delta.Len(), 1)
	for ; from <= 1 && !(found && first.Fraction < from); from += stride {
		part := c.Translate(delta.Scale(from)).Bounds()
		if !geom.Grow(part, 1).Overlaps(collide.BoxFromRect(m.Bounds())) || from+stride == from {
			break // it met a grain, so it has left the map
		}
		b.eachPowder(geom.Stretch(part, delta.Scale(min(stride, 1-from))), f, func(x, y int) {
			pixel := image.Pt(x, y)
			box := collide.BoxFromRect(geom.PixelRect(pixel))
			hit, ok := fat.SweepBox(delta, box)
			if hit.StartedInside && !c.OverlapsBox(box) {
				hit.StartedInside, ok = false, delta.Dot(hit.Normal) < 0
			}
			if ok && (!found || hit.Fraction < first.Fraction || hit.StartedInside && !first.StartedInside) && !b.Falling(x, y) {
				first, found, onGrain = terrain.Hit{Hit: hit, Pixel: pixel, Material: m.Material(x, y)}, true, true
			}
		})
	}
	if onGrain && !first.StartedInside {
		first.Fraction = floats.Retreat(first.Fraction, func(fraction float64) bool { return b.OverlapsCircle(m, c.Translate(delta.Scale(fraction)), f) })
	}
	return first, found
}

func (b Bed) overlapsLying(c collide.Circle, f *terrain.Filter) (found bool) {
	b.eachPowder(c.Bounds(), f, func(x, y int) {
		found = found || c.OverlapsBox(collide.BoxFromRect(geom.PixelRect(image.Pt(x, y)))) && !b.Falling(x, y)
	})
	return found
}

// eachPowder visits, once or twice, the grains that a filter sees in or beside a box.
func (b Bed) eachPowder(box collide.Box, f *terrain.Filter, visit func(x, y int)) {
	inside := func(v collide.Vec) collide.Vec {
		return collide.Vec{X: math.Min(math.Max(v.X, 0), float64(b.pixels.Width)), Y: math.Min(math.Max(v.Y, 0), float64(b.pixels.Height))}
	}
	filter, low, high := store.FilterOf(f).And(b.pixels.Powder), inside(box.Min), inside(box.Max)
	probe := query.Probe{State: &b.pixels.State, Filter: &filter}
	probe.EachInTriangle(low, collide.Vec{X: high.X, Y: low.Y}, high, visit)
	probe.EachInTriangle(low, collide.Vec{X: low.X, Y: high.Y}, high, visit)
}
