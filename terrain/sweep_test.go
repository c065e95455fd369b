package terrain_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

var everything terrain.Filter

// Each body moves three times, so that most sweeps after the first start in contact.
func checkSweeps(t *testing.T, rounds int, place func(*arena) body) {
	eachArena(t, rounds, func(t *rapid.T, s *arena) {
		b := place(s)
		for range 3 {
			b = s.checkSweep(t, b, s.delta())
			halves := b.bounds.Min.Scale(2)
			if off := math.Abs(halves.X-math.Round(halves.X)) + math.Abs(halves.Y-math.Round(halves.Y)); off > 0 && (s.grain != 0 || off < 1e-9) {
				s.grain = 0.1
			}
		}
	})
}

func TestRaysMatchTheReference(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.boxBody(collide.BoxFromSize(s.place(), collide.Vec{})) })
}

func TestBoxSweepsMatchTheReference(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.boxBody(s.box()) })
}

func TestCircleSweepsMatchTheReference(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.circleBody(collide.Circle{Center: s.place(), Radius: s.size()}) })
}

func TestGroupSweepsMatchTheReference(t *testing.T) {
	checkSweeps(t, 4, func(s *arena) body { return s.groupBody(s.group()) })
}

// A box's normal is that of a side open to the air, never of one in a seam.
func TestNormalsFaceTheAir(t *testing.T) {
	eachArena(t, 100, func(t *rapid.T, s *arena) {
		b, delta := s.box(), s.delta()
		hit, ok := s.m.SweepBox(b, delta, s.filter)
		if out := image.Pt(int(hit.Normal.X), int(hit.Normal.Y)); ok && !hit.StartedInside && s.seen(hit.Pixel.Add(out)) {
			t.Fatalf("%v by %v: %+v", b, delta, hit)
		}
	})
}

func mapWhere(t testing.TB, width, height int, solid func(x, y int) bool) *terrain.Map {
	return must(terrain.New(width, height, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if solid(x, y) {
			return terrain.Ground
		}
		return terrain.Air
	}}))(t)
}

func TestSweepCases(t *testing.T) {
	wall := mapWhere(t, 100, 10, func(x, _ int) bool { return x == 50 })
	floor := mapWhere(t, 200, 32, func(_, y int) bool { return y >= 16 })
	pinch, nook := parseModel(".#. #.. ...").build(t), parseModel("..# ..# ###").build(t)
	loose := parseModel(".#. #.. ...")
	loose.diagonal = false
	point := func(x, y float64) collide.Box { return xywh(x, y, 0, 0) }
	const miss = -1
	for _, c := range []struct {
		name     string
		m        *terrain.Map
		b        collide.Box
		delta    collide.Vec
		fraction float64
		normal   collide.Vec
		pixel    image.Point
	}{
		{"no tunnelling", wall, point(0.5, 5.5), vec(100, 0), 0.495, vec(-1, 0), image.Pt(50, 5)},
		{"along a seam", wall, point(0, 5), vec(100, 0), 0.5, vec(-1, 0), image.Pt(50, 4)},
		{"a line along a seam", wall, xywh(60, 5, 3, 0), vec(-18, 0), 0.5, vec(1, 0), image.Pt(50, 4)},
		{"into a seam at a slant", wall, point(48, 4), vec(4, 2), 0.5, vec(-1, 0), image.Pt(50, 5)},
		{"from outside the map", wall, point(-950, 5.5), vec(2000, 0), 0.5, vec(-1, 0), image.Pt(50, 5)},
		{"through a pinch", pinch, point(0.5, 0.5), vec(1, 1), 0.5, vec(0, -1), image.Pt(0, 1)},
		{"back through a pinch", pinch, point(1.5, 1.5), vec(-1, -1), 0.5, vec(0, 1), image.Pt(1, 0)},
		{"along the grid through a pinch", pinch, point(0, 1), vec(2, 0), 0.5, vec(-1, 0), image.Pt(1, 0)},
		{"ending on a pinch", pinch, point(0.5, 0.5), vec(0.5, 0.5), 1, vec(0, -1), image.Pt(0, 1)},
		{"a pinch with 4-connectivity", loose.build(t), point(0.5, 0.5), vec(1, 1), miss, vec(0, 0), image.Point{}},
		{"into a nook", nook, point(1, 0), vec(2, 4), 0.5, vec(-1, 0), image.Pt(2, 1)},
		{"along a surface", floor, point(-5, 16), vec(300, 0), miss, vec(0, 0), image.Point{}},
		{"sliding", floor, xywh(8, 8, 8, 8), vec(150, 0), miss, vec(0, 0), image.Point{}},
		{"no snag on a seam", floor, xywh(56, 8, 8, 8), vec(4, 1), 0, vec(0, -1), image.Pt(59, 16)},
		{"leaving", floor, xywh(8, 8, 8, 8), vec(3, -1), miss, vec(0, 0), image.Point{}},
		{"ending in touch", floor, xywh(8, 0, 8, 8), vec(3, 8), miss, vec(0, 0), image.Point{}},
		{"brushing a corner", wall, xywh(46, 8, 2, 2), vec(4, 4), miss, vec(0, 0), image.Point{}},
		{"standing still", floor, xywh(8, 8, 8, 8), vec(0, 0), miss, vec(0, 0), image.Point{}},
	} {
		hit, ok := c.m.SweepBox(c.b, c.delta, everything)
		if ok != (c.fraction != miss) || hit.StartedInside || hit.Normal != c.normal || hit.Pixel != c.pixel ||
			ok && (hit.Fraction > c.fraction || hit.Fraction < c.fraction-1e-15) {
			t.Errorf("%s: got %+v, %v", c.name, hit, ok)
		}
	}
}

// shapesAt returns every kind of sweep, for shapes that reach size each way from center.
func shapesAt(m *terrain.Map, center collide.Vec, size float64) map[string]body {
	s, b := &arena{m: m}, collide.BoxFromCenter(center, vec(size, size))
	shapes := map[string]body{"box": s.boxBody(b), "circle": s.circleBody(collide.Circle{Center: center, Radius: size}), "group": s.groupBody(b.Group())}
	shapes["rotated"] = s.groupBody(collide.RotatedBox{Center: center, Half: vec(size, size), Rotation: collide.NewRotation(math.Pi / 2)}.Group())
	shapes["capsule"] = s.shapeBody(collide.Capsule{A: center.Sub(vec(size/2, size/2)), B: center.Add(vec(size/2, size/2)), Radius: size / 2}.Shape())
	if size >= 0 {
		shapes["segment"] = s.shapeBody(collide.Capsule{A: b.Min, B: b.Max}.Shape())
	}
	return shapes
}

func TestEveryShapeSlidesAndHitsFlatGround(t *testing.T) {
	floor := mapWhere(t, 200, 32, func(_, y int) bool { return y >= 16 })
	for _, size := range []float64{0, 0.5, 3} {
		for name, b := range shapesAt(floor, vec(61, 16-size), size) {
			if hit, ok := b.sweep(vec(100, 0)); ok || b.overlaps() {
				t.Errorf("a %s of size %v snags: %+v", name, size, hit)
			}
			if hit, ok := b.sweep(vec(1, 4)); !ok || hit.Fraction != 0 || hit.StartedInside || hit.Normal != vec(0, -1) {
				t.Errorf("a %s of size %v heads in: %+v", name, size, hit)
			}
			if hit, _ := b.moved(vec(0, 1)).sweep(vec(5, 0)); !hit.StartedInside || hit.Normal != vec(0, -1) {
				t.Errorf("a sunken %s of size %v: %+v", name, size, hit)
			}
		}
	}
}

// However small, and however often it tries, nothing gets through a diagonal of single pixels.
func TestNothingSlipsThroughADiagonal(t *testing.T) {
	diagonal := mapWhere(t, 200, 200, func(x, y int) bool { return x+y == 199 })
	eachArena(t, 4, func(t *rapid.T, s *arena) {
		x := float64(50 + s.random.IntN(100))
		for _, size := range []float64{0, 1e-300, 1e-14, 1e-9, 0.3} {
			start := vec(x, 200-x).Sub(vec(s.number(1, 9), s.number(1, 9)))
			for name, b := range shapesAt(diagonal, start, size) {
				for range 4 {
					delta := vec(x, 200-x).Sub(b.bounds.Center()).Scale([]float64{1, 1, 2, 3.7, 1e9}[s.random.IntN(5)])
					if hit, ok := b.sweep(delta); ok {
						delta = delta.Scale(hit.Fraction)
					}
					b = b.moved(delta)
					if c := b.bounds.Min; b.overlaps() || c.X >= x && c.Y >= 200-x {
						t.Fatalf("a %s of size %v from %v got to %v", name, size, start, c)
					}
				}
			}
		}
	})
}

func TestWhatIsNotFiniteHitsNothing(t *testing.T) {
	m := mapWhere(t, 20, 20, func(int, int) bool { return true })
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, c := range [][3]collide.Vec{{vec(bad, 5), vec(1, 1), {X: 1}}, {vec(5, bad), {}, {}}, {vec(5, 5), vec(1, bad), {X: 1}}, {vec(5, 5), vec(1, 1), {X: bad}}, {vec(5, 5), vec(1, 1), {X: -1}}} {
			for name, b := range shapesAt(m, c[0], c[2].X) {
				if hit, ok := b.sweep(c[1]); ok || b.overlaps() && c[1].Valid() {
					t.Errorf("%s %v: %+v", name, c, hit)
				}
			}
		}
		if _, ok := m.FreeBox(xywh(bad, 0, 1, 1), 5, everything); ok || !m.LineOfSight(vec(5, 5), vec(bad, 5), everything) {
			t.Errorf("%v was taken for a place", bad)
		}
	}
}

func TestHugeNumbersAreClipped(t *testing.T) {
	m := mapWhere(t, 100, 100, func(x, _ int) bool { return x == 50 })
	for _, far := range []float64{1e6, 1e12, 1e18, 1e70, 1e300, math.MaxFloat64} {
		for name, b := range shapesAt(m, vec(10, 50.5), 2) {
			hit, ok := b.sweep(vec(far, far/8))
			if gone := hit.Fraction * far; !ok || math.Abs(gone-38) > 1e-9 || hit.Normal != vec(-1, 0) || b.moved(vec(far, far/8).Scale(hit.Fraction)).overlaps() {
				t.Errorf("a %s that moves %v: %+v", name, far, hit)
			}
		}
		for _, size := range []float64{0, 2} {
			for name, b := range shapesAt(m, vec(-far/4, 50.5), size) {
				hit, ok := b.sweep(vec(far/2, 0))
				inRange := far < 1e75 && (!slices.Contains([]string{"rotated", "capsule", "segment"}, name) || far <= 1e12) // see collide.RotatedBox
				if end := b.moved(vec(far/2, 0).Scale(hit.Fraction)); inRange && (!ok || end.bounds.Center().X > 50 || hit.Fraction < 0.499) {
					t.Errorf("a %s of size %v from %v away: %+v", name, size, far/4, hit)
				}
			}
		}
		for name, b := range shapesAt(m, vec(0, 0), min(far, 1e70)) {
			if hit, _ := b.sweep(vec(far, -far)); !hit.StartedInside || !hit.Normal.Valid() || hit.Pixel.X != 50 {
				t.Errorf("a %s of size %v: %+v", name, far, hit)
			}
		}
		if push, ok := m.FreeBox(xywh(0, 0, min(far, 1e70), 500), math.Inf(1), everything); !ok || push != vec(51, 0) {
			t.Errorf("a box %v wide is freed by %v", far, push)
		}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	w := newModel(150, 100)
	for i := range w.pixels[150*50:] {
		w.pixels[150*50+i] = terrain.Material(1 + i%150/8)
	}
	m, mask := w.build(t), must(bitmap.FromShape(bitmap.Disc(image.Point{}, 9)))(t)
	g := collide.NewGroup(xywh(0, 0, 5, 2), xywh(0, 0, 2, 5)).Rotate(collide.NewRotation(1))
	compound := must(collide.NewCompound(g.Shape(), collide.Capsule{B: vec(3, 4)}.Shape(), collide.Circle{Radius: 2}.Shape()))(t)
	contacts := make([]terrain.Contact, 0, 64)
	for _, f := range []terrain.Filter{everything, terrain.Except(2)} {
		for _, at := range []collide.Vec{vec(60, 20), vec(60, 52)} {
			b, c, down := collide.BoxFromSize(at, vec(4, 4)), collide.Circle{Center: at, Radius: 3}, vec(9, 70)
			if n := testing.AllocsPerRun(3, func() {
				hit, _ := m.Raycast(at, down, f)
				m.SmoothNormal(hit, f)
				m.SweepBox(b, down, f)
				m.SweepCircle(c, down, f)
				m.SweepGroup(g.Translate(at), down, f)
				m.OverlapsRotatedBox(g.Translate(at).Part(0), f)
				m.OverlapArea(mask, b.Rect().Min, f)
				m.FreeBox(b, 20, f)
				m.FreeCircle(c, 20, f)
				m.FreeGroup(g.Translate(at), 20, f)
				m.FreeMask(mask, b.Rect().Min, 20, f)
				m.Sweep(compound.Translate(at), down, f)
				m.Free(compound.Translate(at), 20, f)
				m.MoveBox(contacts, b, down, f, func(material terrain.Material) collide.Response { return collide.Response(material % 5) })
				m.GroundBelow(60, 0, f)
				m.LineOfSight(at, down, f)
			}); n != 0 {
				t.Errorf("%v allocations at %v", n, at)
			}
		}
	}
}

// Under the race detector, this also shows that queries write nothing shared.
func TestSweepsFromManyGoroutines(t *testing.T) {
	m := parseModel("........ ..3..R.. #3R#3R##").build(t)
	answer := func() string {
		hit, _ := m.SweepCircle(collide.Circle{Center: vec(3, -2), Radius: 0.4}, vec(1, 9), terrain.Except(3))
		return fmt.Sprint(hit, m.SmoothNormal(hit, terrain.Except(3)))
	}
	want, got := answer(), make(chan string)
	for range 8 {
		go func() { got <- answer() }()
	}
	for range 8 {
		if s := <-got; s != want {
			t.Errorf("got %s, want %s", s, want)
		}
	}
}
