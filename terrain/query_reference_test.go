package terrain_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func xywh(x, y, w, h float64) collide.Box { return collide.BoxFromSize(vec(x, y), vec(w, h)) }

func boxOfPixel(p image.Point) collide.Box { return xywh(float64(p.X), float64(p.Y), 1, 1) }

// An arena is a map with a filter, and a source of queries on it.
type arena struct {
	*model
	m      *terrain.Map
	filter terrain.Filter
	random *rand.Rand
	grain  float64 // numbers are multiples of it, unless it is 0
}

// eachArena runs a check several times on each of many random arenas.
func eachArena(t *testing.T, rounds int, check func(*rapid.T, *arena)) {
	seeded.Check(t, func(t *rapid.T) {
		s := &arena{random: reference.Rand(t)}
		s.model = randomModel(s.random)
		if density := s.random.Float64(); density < 0.5 { // thin it out, so that shapes start free
			for p := range reference.Points(s.bounds) {
				if s.random.Float64() > density*density*2 {
					s.set(p, terrain.Air)
				}
			}
		}
		s.m = s.build(t)
		s.filter = []terrain.Filter{{}, {}, terrain.Except(terrain.Ground), terrain.Except(2, 4), terrain.Only(1, 3, 77)}[s.random.IntN(5)]
		for range rounds {
			s.grain = []float64{0, 0, 1, 0.5, 0.1}[s.random.IntN(5)]
			check(t, s)
		}
	})
}

func (s *arena) seen(p image.Point) bool { return s.filter.Sees(s.at(p)) }

func (s *arena) number(low, high float64) float64 {
	x := low + s.random.Float64()*(high-low)
	if s.grain != 0 {
		x = math.Round(x/s.grain) * s.grain
	}
	return x
}

func (s *arena) place() collide.Vec {
	return vec(s.number(-6, float64(s.bounds.Dx()+6)), s.number(-6, float64(s.bounds.Dy()+6)))
}

func (s *arena) size() float64 { return s.number(0, []float64{0, 1, 3, 3, 12}[s.random.IntN(5)]) }

func (s *arena) box() collide.Box { return collide.BoxFromSize(s.place(), vec(s.size(), s.size())) }

func (s *arena) delta() collide.Vec {
	reach := []float64{2, 8, 8, 30, 150}[s.random.IntN(5)]
	x, y := s.number(-reach, reach), s.number(-reach, reach)
	return []collide.Vec{{X: x}, {Y: y}, vec(x, x), vec(x, -x), vec(x, y), vec(x, y), vec(x, y)}[s.random.IntN(7)]
}

func (s *arena) group() collide.Group {
	parts := make([]collide.Box, 1+s.random.IntN(3))
	for i := range parts {
		parts[i] = xywh(s.number(-4, 4), s.number(-4, 4), 0.5+s.size(), 0.5+s.size())
	}
	angle := []float64{0, math.Pi / 2, math.Pi / 4, s.random.Float64() * 7}[s.random.IntN(4)]
	return collide.NewGroup(parts...).Rotate(collide.NewRotation(angle)).Translate(s.place())
}

// obstacles lists, as plain boxes, the terrain that a shape with bounds b may meet
// as it moves by delta. For a point or a line, more boxes cover the seams and pinches.
func (s *arena) obstacles(b collide.Box, delta collide.Vec) (boxes []collide.Box) {
	const speck = 0x1p-36
	size := b.Size()
	for p := range reference.Points(b.Union(b.Translate(delta)).Rect().Inset(-2).Intersect(s.bounds)) {
		x, y, here := float64(p.X), float64(p.Y), s.seen(p)
		if here {
			boxes = append(boxes, boxOfPixel(p))
		}
		if size.X > 0 && size.Y > 0 {
			continue
		}
		right, below, both := s.seen(p.Add(image.Pt(1, 0))), s.seen(p.Add(image.Pt(0, 1))), s.seen(p.Add(image.Pt(1, 1)))
		if here && right {
			boxes = append(boxes, xywh(x, y, 2, 1))
		}
		if here && below {
			boxes = append(boxes, xywh(x, y, 1, 2))
		}
		if here && right && below && both {
			boxes = append(boxes, xywh(x, y, 2, 2))
		}
		if s.diagonal && here == both && right == below && here != right {
			half := vec(speck, speck)
			if size.X > 0 {
				half.X = 0
			} else if size.Y > 0 {
				half.Y = 0
			}
			boxes = append(boxes, collide.BoxFromCenter(vec(x+1, y+1), half))
		}
	}
	return boxes
}

// A body is any shape, with the terrain's queries and collide's side by side.
type body struct {
	bounds      collide.Box
	overlapsBox func(collide.Box) bool
	sweepBox    func(collide.Vec, collide.Box) (collide.Hit, bool)
	overlaps    func() bool
	sweep       func(collide.Vec) (terrain.Hit, bool)
	moved       func(collide.Vec) body
}

func (s *arena) boxBody(b collide.Box) body {
	return body{
		b, b.Overlaps, b.Sweep,
		func() bool { return s.m.OverlapsBox(b, s.filter) },
		func(d collide.Vec) (terrain.Hit, bool) {
			if b.Min == b.Max {
				return s.m.Raycast(b.Min, d, s.filter)
			}
			return s.m.SweepBox(b, d, s.filter)
		},
		func(d collide.Vec) body { return s.boxBody(b.Translate(d)) },
	}
}

func (s *arena) circleBody(c collide.Circle) body {
	return body{
		c.Bounds(), c.OverlapsBox, c.SweepBox,
		func() bool { return s.m.OverlapsCircle(c, s.filter) },
		func(d collide.Vec) (terrain.Hit, bool) { return s.m.SweepCircle(c, d, s.filter) },
		func(d collide.Vec) body { return s.circleBody(c.Translate(d)) },
	}
}

func (s *arena) groupBody(g collide.Group) body {
	return body{
		g.Bounds(),
		func(b collide.Box) bool { return g.Overlaps(b.Group()) },
		func(d collide.Vec, b collide.Box) (collide.Hit, bool) {
			hit, ok := g.Sweep(d, b.Group())
			return hit.Hit, ok
		},
		func() bool { return s.m.OverlapsGroup(g, s.filter) },
		func(d collide.Vec) (terrain.Hit, bool) {
			hit, ok := s.m.SweepGroup(g, d, s.filter)
			if reach := g.PartBounds(hit.Part).Translate(d.Scale(hit.Fraction)); ok && !(collide.Circle{Center: hit.Point, Radius: 1e-6}).OverlapsBox(reach) && !hit.StartedInside {
				hit.Material = terrain.Air // the wrong part: fail the check of the material
			}
			return hit.Hit, ok
		},
		func(d collide.Vec) body { return s.groupBody(g.Translate(d)) },
	}
}

func (s *arena) slowOverlaps(b body) bool {
	for _, o := range s.obstacles(b.bounds, collide.Vec{}) {
		if b.overlapsBox(o) {
			return true
		}
	}
	return false
}

func (s *arena) slowSweep(b body, delta collide.Vec) (fraction float64, ok bool) {
	fraction = 1
	for _, o := range s.obstacles(b.bounds, delta) {
		if hit, met := b.sweepBox(delta, o); met {
			fraction, ok = min(fraction, hit.Fraction), true
		}
	}
	return fraction, ok
}

// checkSweep compares a sweep with the reference implementation, checks the conventions, and returns where the body stops.
func (s *arena) checkSweep(t *rapid.T, b body, delta collide.Vec) body {
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%v by %v, grain %v: "+format, append([]any{b.bounds, delta, s.grain}, args...)...)
	}
	t.Helper()
	inside := b.overlaps()
	hit, ok := b.sweep(delta)
	// Tenths land within rounding of ties, which two exact methods may settle differently.
	if s.grain != 0.1 {
		if inside != s.slowOverlaps(b) {
			fail("overlaps is %v", inside)
		}
		if want, met := s.slowSweep(b, delta); ok != met || ok && math.Abs(hit.Fraction-want)*delta.Len() > 1e-6 {
			fail("got %+v %v, want fraction %v %v", hit, ok, want, met)
		}
	}
	if hit.StartedInside != inside || inside && hit.Fraction != 0 {
		fail("overlaps is %v, but the hit is %+v", inside, hit)
	}
	if !ok {
		hit.Fraction = 1
	} else {
		onPixel := collide.Circle{Center: hit.Point, Radius: 1e-6}.OverlapsBox(boxOfPixel(hit.Pixel))
		if !s.seen(hit.Pixel) || hit.Material != s.at(hit.Pixel) || !onPixel || math.Abs(hit.Normal.Len()-1) > 1e-12 {
			fail("malformed %+v", hit)
		}
	}
	if inside {
		return b
	}
	end := b.moved(delta.Scale(hit.Fraction))
	if end.overlaps() || end.bounds.Size().X*end.bounds.Size().Y > 0 && s.slowOverlaps(end) {
		fail("ends inside after %+v %v", hit, ok)
	}
	if !ok {
		return end
	}
	if hit.Normal.Dot(delta) > 0 || hit.Normal.Dot(delta) == 0 && s.grain != 0.1 {
		fail("the normal of %+v does not oppose the move", hit)
	}
	if !(collide.Circle{Center: hit.Point, Radius: 1e-6}).OverlapsBox(end.bounds) {
		fail("%+v is not on the shape", hit)
	}
	return end
}
