package query

import "github.com/crater2d/crater/collide"

// Sweep is [Probe.SweepBox] for any shape, and says which part hit.
func (p *Probe) Sweep(s collide.Shape, delta collide.Vec) (hit Hit, part int, ok bool) {
	bounds := s.Bounds()
	if !bounds.Valid() || !delta.Valid() {
		return Hit{}, 0, false
	}
	if isBox(s, bounds) {
		hit, ok = p.SweepBox(bounds, delta)
		return hit, 0, ok
	}
	if c, isCircle := asCircle(s); isCircle {
		hit, ok = p.SweepCircle(c, delta)
		return hit, 0, ok
	}
	if isShort(delta) && !p.occupied(p.near(sweptBounds(bounds, delta))) {
		return Hit{}, 0, false
	}
	if i, ok := p.firstOverlap(s); ok {
		return p.shapeInside(s.Part(i), delta), i, true
	}
	short, scale := shorten(bounds, delta)
	end := s.Translate(short)
	var first contact
	for i := range s.Len() {
		if first.offer(p.convexContact(s.Part(i), end.Part(i), short)) {
			part = i
		}
	}
	if !first.met {
		if part, ok = p.firstOverlap(end); !ok {
			return Hit{}, 0, false
		}
		inside := p.shapeInside(end.Part(part), delta) // only by rounding
		first = contact{impact{met: true, time: 1, pixel: inside.Pixel, normal: delta.Neg().Unit()}, inside.Point, false}
	}
	fraction := retreat(float64(first.time*scale), bounds, delta, func(fraction float64) bool {
		moved := s.Translate(delta.Scale(fraction))
		return first.ofBox && first.passed(padSpeck(moved.Part(part).Bounds()), delta) || p.Overlaps(moved)
	})
	return p.hit(fraction, first.point, first.normal, first.pixel), part, true
}

// isSpeck reports whether a shape is more than a point, but small enough to pass where two
// pixels meet at a corner without overlapping either.
func isSpeck(bounds collide.Box) bool {
	return bounds.Min != bounds.Max && bounds.Size().Len() <= 4*maxTolerance
}

// padSpeck adds a few last bits to the bounds of a speck, so that it stops short of such a corner.
func padSpeck(bounds collide.Box) collide.Box {
	if !isSpeck(bounds) {
		return bounds
	}
	return grown(bounds, float64(magnitude(bounds)*0x1p-51))
}

func (p *Probe) shapeInside(part collide.Shape, delta collide.Vec) Hit {
	return p.startedInside(part.Bounds(), delta, func(b collide.Box) bool { return part.Overlaps(b.Shape()) })
}

// A contact is an impact, with its point.
type contact struct {
	impact
	point collide.Vec
	ofBox bool // the part is an aligned box or a speck, whose bounds must stay on their side of the pixel
}

// offer keeps the earlier of c and o.
func (c *contact) offer(o contact) (taken bool) {
	if taken = c.impact.offer(o.impact); taken {
		*c = o
	}
	return taken
}

func (p *Probe) boxContact(b, end collide.Box, delta collide.Vec) contact {
	a := p.boxImpact(b, end, delta)
	return contact{a, a.touchPoint(b.Translate(delta.Scale(a.time))), false}
}

// convexContact finds when and where a convex shape, which overlaps nothing, meets the
// terrain on its way to end.
func (p *Probe) convexContact(s, end collide.Shape, delta collide.Vec) (first contact) {
	bounds := s.Bounds()
	if !bounds.Valid() {
		return first
	}
	if isBox(s, bounds) || isFlat(bounds) {
		first = p.boxContact(bounds, end.Bounds(), delta)
		first.ofBox = true
		return first
	}
	if c, ok := asCircle(s); ok {
		hit, ok := p.SweepCircle(c, delta)
		return contactAt(hit, ok, c.Center, delta)
	}
	ends, center := endsOf(s, bounds), bounds.Center()
	bands := newSweepBands(ends[1].Sub(ends[0]), delta)
	fit(bands[:], s, bounds)
	p.follow(bounds, delta, func(r run) float64 {
		if !bands.miss(r, delta.Scale(first.until())) {
			hit, ok := s.Sweep(delta, r.box().Shape())
			first.offer(contactAt(Hit{Hit: hit.Hit, Pixel: r.nearest(hit.Point.X)}, ok && hit.Normal.Dot(delta) < 0, center, delta))
		}
		return first.until()
	})
	if first.met {
		first.normal = p.acrossSeam(first.point, first.normal, delta)
	}
	if bands[0].thin() {
		lastTips := trimmed(endsOf(end, end.Bounds()))
		for _, tip := range trimmed(ends) {
			// The ends of a speck may have changed places.
			last := lastTips[0]
			if moved := tip.Add(delta); lastTips[1].Sub(moved).Len() < last.Sub(moved).Len() {
				last = lastTips[1]
			}
			first.offer(p.boxContact(pointBox(tip), pointBox(last), delta))
		}
		first.ofBox = isSpeck(bounds)
	}
	return first
}

// contactAt returns the contact for a hit, if ok, of a shape that starts at center.
func contactAt(hit Hit, ok bool, center, delta collide.Vec) contact {
	distance := squaredDistance(center.Add(delta.Scale(hit.Fraction)), hit.Pixel)
	return contact{impact{met: ok, time: hit.Fraction, distance: distance, pixel: hit.Pixel, normal: hit.Normal}, hit.Point, false}
}
