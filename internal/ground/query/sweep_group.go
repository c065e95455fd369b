package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// SweepGroup is [Probe.SweepBox] for a group, and says which part hit.
func (p *Probe) SweepGroup(g *collide.Group, delta collide.Vec) (hit Hit, part int, ok bool) {
	bounds := g.Bounds()
	if !bounds.Valid() || !delta.Valid() {
		return Hit{}, 0, false
	}
	if i, ok := p.overlappingPart(g); ok {
		return p.partInside(g, i, delta), i, true
	}
	short, scale := shorten(bounds, delta)
	end := g.Translate(short)
	var first impact
	var point collide.Vec
	for i := range g.Len() {
		if a, at := p.partImpact(g, &end, i, short); first.offer(a) {
			part, point = i, at
		}
	}
	if !first.met {
		return Hit{}, 0, false
	}
	fraction := retreat(float64(first.time*scale), bounds, delta, func(fraction float64) bool {
		_, fused := advance(g.Origin(), delta, fraction)
		for _, moved := range [...]collide.Group{g.Translate(delta.Scale(fraction)), g.Translate(g.Origin().Neg()).Translate(fused)} {
			if _, ok := p.overlappingPart(&moved); ok || !isRotated(g) && first.passed(moved.PartBounds(part), delta) {
				return true
			}
		}
		return false
	})
	return p.hit(fraction, point, first.normal, first.pixel), part, true
}

func (p *Probe) partInside(g *collide.Group, i int, delta collide.Vec) Hit {
	if !isRotated(g) {
		return p.startedInside(g.PartBounds(i), delta, nil)
	}
	part := g.Part(i)
	return p.startedInside(part.Bounds(), delta, func(b collide.Box) bool { return part.Overlaps(b.Rotate(collide.Rotation{})) })
}

// partImpact finds when and where part i of g meets the terrain on its way to end.
func (p *Probe) partImpact(g, end *collide.Group, i int, delta collide.Vec) (first impact, point collide.Vec) {
	bounds := g.PartBounds(i)
	if !bounds.Valid() {
		return first, point
	}
	offerBox := func(b, end collide.Box) {
		if a := p.boxImpact(b, end, delta); first.offer(a) {
			point = a.touchPoint(b.Translate(delta.Scale(a.time)))
		}
	}
	if !isRotated(g) {
		offerBox(bounds, end.PartBounds(i))
		return first, point
	}
	part, last := g.Part(i), end.Part(i)
	p.follow(bounds, delta, func(r run) float64 {
		if hit, ok := part.Sweep(delta, r.rotatedBox()); ok {
			pixel := r.nearest(hit.Point.X)
			center := part.Center.Add(delta.Scale(hit.Fraction))
			if first.offer(impact{true, hit.Fraction, 0, squaredDistance(center, pixel), pixel, hit.Normal}) {
				point = hit.Point
			}
		}
		return first.until()
	})
	if first.met {
		first.normal = p.acrossSeam(point, first.normal, delta)
	}
	if tips, ok := needle(part); ok {
		lastTips, _ := needle(last)
		for k, tip := range tips {
			offerBox(collide.Box{Min: tip, Max: tip}, collide.Box{Min: lastTips[k], Max: lastTips[k]})
		}
	}
	if !first.met && p.OverlapsRotatedBox(last) { // only by rounding
		hit := p.partInside(end, i, delta)
		return impact{met: true, time: 1, pixel: hit.Pixel, normal: delta.Neg().Unit()}, hit.Point
	}
	return first, point
}

// acrossSeam returns the normal of a flat side if point is on a seam of one, where
// a pixel taken alone has a corner. Otherwise it returns normal.
func (p *Probe) acrossSeam(point, normal, delta collide.Vec) collide.Vec {
	q := image.Pt(clampToInt(math.Round(point.X), 0, p.Width), clampToInt(math.Round(point.Y), 0, p.Height))
	if point.Sub(collide.VecFromPoint(q)).Len() > maxTolerance {
		return normal
	}
	var flat collide.Vec
	switch p.around(q) {
	case downLeft | downRight:
		flat.Y = -1
	case upLeft | upRight:
		flat.Y = 1
	case upRight | downRight:
		flat.X = -1
	case upLeft | downLeft:
		flat.X = 1
	}
	if flat.Dot(delta) < 0 {
		return flat
	}
	return normal
}
