package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// A source makes shapes that lie near each other. On a coarse grid they touch and
// tie all the time; off it, and far from the origin, they test rounding.
type source struct {
	*rand.Rand
	grid   float64 // 0 for none
	origin Vec
}

// forAll checks a property on 100 sources, several times on each.
func forAll(t *testing.T, times int, property func(*rapid.T, source)) {
	t.Helper()
	seeded.Check(t, func(t *rapid.T) {
		s := source{
			Rand:   rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
			grid:   rapid.SampledFrom([]float64{1, 0, 0.1}).Draw(t, "grid"),
			origin: splat(rapid.SampledFrom([]float64{0, 1000, -1e6}).Draw(t, "origin")),
		}
		for range times {
			property(t, s)
		}
	})
}

// slack is an error that rounding cannot reach and a fault would.
func (s source) slack() float64 { return 1e-9 + 1e-11*math.Abs(s.origin.X) }

func (s source) number(low, high float64) float64 {
	x := low + float64((high-low)*s.Float64())
	if s.grid == 0 {
		return x
	}
	return float64(math.Round(x/s.grid) * s.grid)
}

func (s source) vec(low, high float64) (v Vec) {
	for axis := range dims {
		v = v.with(axis, s.number(low, high))
	}
	return v
}

func (s source) point() Vec     { return s.origin.Add(s.vec(-4, 4)) }
func (s source) box() Box       { return BoxFromSize(s.point(), s.vec(0.6, 5)) }
func (s source) circle() Circle { return Circle{s.point(), s.number(0.6, 3)} }

func (s source) delta() Vec {
	delta := s.vec(-10, 10)
	for axis := range dims {
		if s.IntN(5) == 0 {
			delta = delta.with(axis, 0)
		}
	}
	return delta
}

func (s source) rotated() RotatedBox { return s.box().Rotate(s.rotation()) }

func (s source) group() Group {
	parts := make([]Box, 1+s.IntN(4))
	for i := range parts {
		parts[i] = BoxFromSize(s.vec(-3, 2), s.vec(0.6, 2))
	}
	g := NewGroup(parts...).Translate(s.point())
	switch s.IntN(5) {
	case 0:
		return g.Rotate(s.rotation())
	case 1:
		return g.Mirror().Scale(s.vec(0.6, 2))
	}
	return g
}

func near(a, b Vec, slack float64) bool { return a.Sub(b).Len() <= slack }

// cube returns the box from low to high on every axis.
func cube(low, high float64) Box { return Box{splat(low), splat(high)} }

// xy returns a vector in the plane of the first two axes.
func xy(x, y float64) Vec { return Vec{X: x, Y: y} }

// xywh returns a box by position and size, 2 deep on any further axis.
func xywh(x, y, w, h float64) Box {
	return Box{splat(-1).with(0, x).with(1, y), splat(1).with(0, x+w).with(1, y+h)}
}
