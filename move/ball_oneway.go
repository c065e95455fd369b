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
	_, oneWay := f.world.filters()
	p := platforms{terrain: f.world.Map, oneWay: &oneWay, ground: &f.world.Filter}
	ball, end := f.ball.Circle(), 1.0
	if s.met {
		end = c.Fraction
	}
	hit, ok, passed := p.sweepTop(ball, s.delta, end)
	if ok {
		c.Hit, s.met, end = hit, true, hit.Fraction
	}
	if !passed || ball.Radius <= soleRadius {
		return
	}
	sole := collide.Circle{Center: ball.Center.Add(collide.Vec{Y: ball.Radius - soleRadius}), Radius: soleRadius - soleGap}
	if hit, ok, _ = p.sweepTop(sole, s.delta, end); ok {
		if closing := -s.delta.Dot(hit.Normal); closing > 0 {
			hit.Fraction = max(hit.Fraction-soleGap/closing, 0)
		}
		c.Hit, s.met = hit, true
	}
}

// sweepTop returns where a circle comes down on the platforms from outside them, if that
// is before the fraction end of its move. passed says that it goes through some first.
func (p platforms) sweepTop(c collide.Circle, delta collide.Vec, end float64) (hit terrain.Hit, ok, passed bool) {
	pixel := 1 / delta.Len()
	// After each hit that does not count, the sweep starts again a little further on.
	for gone := 0.0; gone < end; passed = true {
		if hit, ok = p.terrain.SweepCircle(c.Translate(delta.Scale(gone)), delta.Scale(1-gone), *p.oneWay); !ok {
			break
		}
		if gone > 0 { // stay short of it, whatever the rounding of the two moves
			hit.Fraction = gone + float64(hit.Fraction*(1-gone)) - float64(pixel*tightFit)
		}
		if p.isTop(&hit) {
			return hit, hit.Fraction < end, passed
		}
		gone = hit.Fraction + max(pixel, 0x1p-12)
	}
	return hit, false, passed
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
