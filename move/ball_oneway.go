package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	// soleRadius is that of the lowest part of a ball, which still meets one-way
	// terrain while the rest of the ball is passing through some.
	soleRadius = 0.25

	// soleGap is kept between the sole and what it lands on, or rounding could put
	// it inside, from where it would fall through.
	soleGap = 1.0 / 1024
)

// sweepPlatforms looks for the top of one-way terrain, before any contact found so far.
func (f *flight) sweepPlatforms(c *Contact, s *ballSweep) {
	if passed := f.sweepTop(c, s, f.ball.Circle(), 0); passed && f.ball.Radius > soleRadius {
		f.sweepTop(c, s, f.sole(), soleGap)
	}
	// A point that slides down a wall only grazes the platform that adjoins it. The seam
	// between them stops it when both are swept together.
	if f.ball.Radius == 0 && s.delta.X == 0 && s.delta.Y > 0 {
		hit, ok := f.world.Map.Raycast(f.ball.Position, s.delta, f.world.Filter)
		if ok && !hit.StartedInside && s.beats(hit.Hit, c) {
			c.Hit, s.met = hit, true
		}
	}
}

// sole returns the lowest part of the ball, less soleGap.
func (f *flight) sole() collide.Circle {
	radius := min(f.ball.Radius, soleRadius)
	return collide.Circle{Center: f.ball.Position.Add(collide.Vec{Y: f.ball.Radius - radius}), Radius: max(radius-soleGap, 0)}
}

// sweepTop makes a contact where a circle comes down to within a gap of one-way terrain,
// from outside it. It reports whether the circle passes through some on the way.
func (f *flight) sweepTop(c *Contact, s *ballSweep, circle collide.Circle, gap float64) (passed bool) {
	_, oneWay := f.world.filters()
	m := f.world.Map
	end, pixel := 1.0, 1/s.delta.Len()
	if s.met {
		end = c.Fraction
	}
	// While it is in a platform, or after a hit that does not count, it looks again a little further on.
	skip := max(float64(pixel*max(circle.Radius/16, 1)), 0x1p-12)
	for gone := 0.0; gone < end; gone, passed = gone+skip, true {
		from := circle.Translate(s.delta.Scale(gone))
		if m.OverlapsCircle(from, oneWay) { // far cheaper than a sweep from inside
			continue
		}
		hit, ok := m.SweepCircle(from, s.delta.Scale(1-gone), oneWay)
		if !ok {
			break
		}
		if gone > 0 { // stay short of it, whatever the rounding of the two moves
			hit.Fraction = gone + float64(hit.Fraction*(1-gone)) - float64(pixel*tightFit)
		}
		if gone = hit.Fraction; gone < end && (platforms{terrain: m, oneWay: &oneWay, ground: &f.world.Filter}).isTop(&hit) {
			if closing := -s.delta.Dot(hit.Normal); closing > 0 {
				hit.Fraction = max(hit.Fraction-gap/closing, 0)
			}
			c.Hit, s.met = hit, true
			break
		}
	}
	return passed
}

// isTop reports whether a hit is on a face that looks upwards, or on a riser.
func (p platforms) isTop(hit *terrain.Hit) bool {
	if hit.StartedInside || hit.Normal.Y != 0 {
		return !hit.StartedInside && hit.Normal.Y < 0
	}
	direction := 1
	if hit.Normal.X > 0 {
		direction = -1
	}
	return p.rise(hit.Pixel.Sub(image.Pt(direction, 0)), direction) > 0
}
