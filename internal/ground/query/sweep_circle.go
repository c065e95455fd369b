package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// SweepCircle is [Probe.SweepBox] for a circle. Against each run it casts the
// centre at their Minkowski sum: the run's box, grown by the radius and rounded.
func (p *Probe) SweepCircle(c collide.Circle, delta collide.Vec) (Hit, bool) {
	if !c.Valid() || !delta.Valid() {
		return Hit{}, false
	}
	// Most moves are short and far from anything.
	var area image.Rectangle
	if isShort(delta) {
		if area = p.near(sweptBounds(c.Bounds(), delta)); !p.occupied(area) {
			return Hit{}, false
		}
	}
	if p.pointlike(c) {
		return p.sweepSpeck(c, delta)
	}
	return p.sweepCircle(c, delta, area)
}

// isShort reports whether a move is short enough to test all of its bounds at once.
func isShort(delta collide.Vec) bool { return math.Abs(delta.X)+math.Abs(delta.Y) < store.TileSize }

func sweptBounds(b collide.Box, delta collide.Vec) collide.Box {
	// Branches on the signs would be mispredicted.
	half := delta.Scale(0.5)
	reach := collide.Vec{X: math.Abs(half.X), Y: math.Abs(half.Y)}
	return collide.Box{Min: b.Min.Add(half.Sub(reach)), Max: b.Max.Add(half.Add(reach))}
}

// sweepCircle may be given the area that a short move stays in.
func (p *Probe) sweepCircle(c collide.Circle, delta collide.Vec, area image.Rectangle) (Hit, bool) {
	bounds := c.Bounds()
	short, scale := shorten(bounds, delta)
	var s circleSweep
	s.Circle, s.delta, s.end, s.square = c, short, c.Center.Add(short), float64(c.Radius*c.Radius)
	if area.Empty() || area.Dy() > 24 {
		p.follow(bounds, short, s.meet)
	} else { // too few rows to be worth telling when the circle gets to each
		p.find(area, func(r run) bool { return s.meet(r) < 0 })
	}
	switch {
	case s.inside:
		return p.startedInside(bounds, delta, c.OverlapsBox), true
	case !s.first.met:
		return Hit{}, false
	}
	pixel := s.first.pixel
	met := run{pixel.Y, pixel.X, pixel.X + 1}
	fraction := retreat(float64(s.first.time*scale), bounds, delta, func(fraction float64) bool {
		plain, fused := advance(c.Center, delta, fraction)
		overlaps := func(r run) bool { return s.reaches(r.offset(plain)) || s.reaches(r.offset(fused)) }
		if overlaps(met) {
			return true
		}
		_, blocked := p.find(p.near(collide.Circle{Center: plain, Radius: c.Radius}.Bounds()), overlaps)
		return blocked
	})
	center := c.Center.Add(delta.Scale(fraction))
	pixel = p.uncover(pixel, center)
	point := clamp(center, pixelBox(pixel))
	normal := center.Sub(point).Unit()
	if normal == (collide.Vec{}) {
		normal = short.Neg().Unit()
	}
	return p.hit(fraction, point, normal, pixel), true
}

// uncover returns q, or the solid neighbour that is nearer to center. Rounding can
// let a circle meet the corner in a seam an instant before the side next to it.
func (p *Probe) uncover(q image.Point, center collide.Vec) image.Point {
	offset := run{q.Y, q.X, q.X + 1}.offset(center)
	if offset.X == 0 || offset.Y == 0 {
		return q
	}
	for _, step := range [...]image.Point{{X: int(math.Copysign(1, offset.X))}, {Y: int(math.Copysign(1, offset.Y))}} {
		if p.solid(q.Add(step)) {
			return q.Add(step)
		}
	}
	return q
}

// sweepSpeck sweeps a circle too small to tell from its centre.
func (p *Probe) sweepSpeck(c collide.Circle, delta collide.Vec) (Hit, bool) {
	if p.overlapsCircle(c) {
		return p.startedInside(c.Bounds(), delta, c.OverlapsBox), true
	}
	hit, ok := p.sweepBox(collide.Box{Min: c.Center, Max: c.Center}, delta)
	if c.Radius == 0 {
		return hit, ok
	}
	if end := c.Translate(delta); !ok {
		if !p.overlapsCircle(end) {
			return Hit{}, false
		}
		hit = p.startedInside(end.Bounds(), delta, end.OverlapsBox)
		hit.Fraction, hit.Normal, hit.StartedInside = 1, delta.Neg().Unit(), false
	}
	hit.Fraction = retreat(hit.Fraction, c.Bounds(), delta, func(fraction float64) bool {
		plain, fused := advance(c.Center, delta, fraction)
		return p.overlapsCircle(collide.Circle{Center: plain, Radius: c.Radius}) || p.overlapsCircle(collide.Circle{Center: fused, Radius: c.Radius})
	})
	return hit, true
}

// A circleSweep finds the first pixel that a moving circle meets.
type circleSweep struct {
	collide.Circle
	delta, end collide.Vec
	square     float64 // of the radius
	first      impact
	inside     bool
}

func (s *circleSweep) reaches(offset collide.Vec) bool { return offset.Dot(offset) < s.square }

func (s *circleSweep) meet(r run) (until float64) {
	first, last := r.offset(s.Center), r.offset(s.end)
	if s.inside || s.reaches(first) {
		s.inside = true
		return -1
	}
	endsInside := s.reaches(last)
	if !endsInside && last.Dot(s.delta) <= 0 && first.Dot(s.delta) <= 0 {
		return s.first.until() // the end is the nearest that they get
	}
	time, ok := s.touch(r, first, last)
	if !ok || time > 1 {
		time, ok = 1, endsInside
	}
	if ok && time <= s.first.until() {
		center := s.Center.Add(s.delta.Scale(time))
		pixel := r.nearest(center.X)
		s.first.offer(impact{met: true, time: time, distance: squaredDistance(center, pixel), pixel: pixel})
	}
	return s.first.until()
}

// touch returns when the circle first cuts into r, given its offsets from r at
// the start and the end.
func (s *circleSweep) touch(r run, first, last collide.Vec) (time float64, ok bool) {
	timeX, okX := closing(first.X, last.X, s.delta.X, s.Radius)
	timeY, okY := closing(first.Y, last.Y, s.delta.Y, s.Radius)
	if !okX || !okY || first.Dot(s.delta) >= 0 {
		return 0, false
	}
	if time = timeX; timeY > timeX {
		time = timeY
	}
	// The circle's bounds reach r at that time, and so does the circle, unless at a corner.
	offset := r.offset(s.Center.Add(s.delta.Scale(time)))
	if offset.X == 0 || offset.Y == 0 {
		return time, offset.Dot(s.delta) < 0 && math.Abs(offset.X+offset.Y) < 2*s.Radius
	}
	corner := collide.Vec{X: float64(r.from), Y: float64(r.y)}
	if offset.X > 0 {
		corner.X = float64(r.to)
	}
	if offset.Y > 0 {
		corner.Y++
	}
	offset = s.Center.Sub(corner)
	approach, aside := -offset.Dot(s.delta), offset.Cross(s.delta)
	room := float64(s.delta.Dot(s.delta)*s.square) - float64(aside*aside)
	if !(approach > 0 && room > 0) {
		return 0, false
	}
	if corner := (approach - math.Sqrt(room)) / s.delta.Dot(s.delta); corner > time {
		time = corner
	}
	return time, true
}

// closing returns when an offset that goes from first to last gets under radius.
func closing(first, last, speed, radius float64) (time float64, ok bool) {
	switch {
	case first >= radius:
		return (first - radius) / math.Abs(speed), last < radius
	case first <= -radius:
		return (-first - radius) / math.Abs(speed), last > -radius
	}
	return 0, true
}
