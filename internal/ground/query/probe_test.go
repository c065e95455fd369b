package query

import (
	"image"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// The broad phase must offer every pixel that the box passes over, and nothing but seen pixels.
func TestFollowMissesNoPixelOnThePath(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m, filter := bytemap.Random(random), store.Only(store.Ground, 3)
		p := Probe{&m.Store().State, &filter}
		vec := func(size float64) collide.Vec {
			return collide.Vec{X: random.Float64() * size, Y: random.Float64() * size}
		}
		b, delta := collide.BoxFromCenter(vec(150), vec(4)), vec(300).Sub(collide.Vec{X: 150, Y: 150})
		offered := reference.Set{}
		p.follow(b, delta, func(r run) float64 {
			for x := r.from; x < r.to; x++ {
				offered[image.Pt(x, r.y)] = true
			}
			return 1
		})
		for q := range reference.Points(m.Bounds()) {
			seen := m.At(q) == store.Ground || m.At(q) == 3
			if _, met := b.Sweep(delta, pixelBox(q)); offered[q] && !seen || seen && met && !offered[q] {
				t.Fatalf("pixel %v: seen %v, met %v, offered %v", q, seen, met, offered[q])
			}
		}
	})
}

// These are the four cases in the overview of sweep_box.go.
func TestRaysAtCornersPinchesAndSeams(t *testing.T) {
	up, left := collide.Vec{Y: -1}, collide.Vec{X: -1}
	for _, c := range []struct {
		name, art   string
		from, delta collide.Vec
		time        float64
		normal      collide.Vec
		onlyEight   bool
	}{
		{"a corner in a floor", ".. ##", collide.Vec{}, collide.Vec{X: 2, Y: 2}, 0.5, up, false},
		{"a corner in a wall", ".# .#", collide.Vec{}, collide.Vec{X: 2, Y: 2}, 0.5, left, false},
		{"a pinch", ".# #.", collide.Vec{}, collide.Vec{X: 2, Y: 2}, 0.5, up, true},
		{"a seam", ".# .#", collide.Vec{Y: 1}, collide.Vec{X: 4}, 0.25, left, false},
		{"ending on a pinch", ".# #.", collide.Vec{}, collide.Vec{X: 1, Y: 1}, 1, up, true},
	} {
		for _, diagonal := range []bool{true, false} {
			m := bytemap.Parse(c.art)
			m.Diagonal = diagonal
			p := Probe{&m.Store().State, new(store.Filter)}
			hit, ok := p.SweepBox(collide.Box{Min: c.from, Max: c.from}, c.delta)
			if ok != (diagonal || !c.onlyEight) || ok && (hit.Normal != c.normal || hit.Fraction > c.time || hit.Fraction < c.time-1e-9) {
				t.Errorf("%s, diagonal %v: %+v, %v", c.name, diagonal, hit, ok)
			}
		}
	}
}
