package bitmap_test

import (
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/raster"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func inCapsule(p, a, b image.Point, radius int) bool {
	r2 := int64(radius) * int64(radius)
	if min(reference.Distance2(p, a), reference.Distance2(p, b)) <= r2 {
		return true
	}
	dx, dy, px, py := int64(b.X-a.X), int64(b.Y-a.Y), int64(p.X-a.X), int64(p.Y-a.Y)
	if along := px*dx + py*dy; along <= 0 || along >= reference.Distance2(a, b) {
		return false
	}
	cross, limit := big.NewInt(px*dy-py*dx), big.NewInt(r2)
	return cross.Mul(cross, cross).Cmp(limit.Mul(limit, big.NewInt(reference.Distance2(a, b)))) <= 0
}

func inPolygon(p image.Point, corners []image.Point) (inside bool) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if a.Y > b.Y {
			a, b = b, a
		}
		if a.Y <= p.Y && p.Y < b.Y && int64(2*(p.X-a.X)+1)*int64(b.Y-a.Y) >= int64(2*(p.Y-a.Y)+1)*int64(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}

// randomShape returns a shape and its definition. Some reach to the limit of ±2^24.
func randomShape(random *rand.Rand) (bitmap.Shape, func(image.Point) bool) {
	a, b, radius := randomPoint(random, 60), randomPoint(random, 60), random.IntN(30)
	if random.IntN(3) == 0 {
		a = randomPoint(random, 1<<24-60)
		b = b.Sub(a)
	}
	switch random.IntN(5) {
	case 0:
		r := image.Rectangle{a, b}
		return bitmap.Rect(r), func(p image.Point) bool { return p.In(r) }
	case 1:
		return bitmap.Disc(a, radius), func(p image.Point) bool { return inCapsule(p, a, a, radius) }
	case 2:
		return bitmap.Capsule(a, b, radius), func(p image.Point) bool { return inCapsule(p, a, b, radius) }
	case 3:
		m, set := randomMask(random)
		return bitmap.Stencil(m, a), func(p image.Point) bool { return set[p.Sub(a)] }
	}
	corners := []image.Point{a, b}
	for range random.IntN(6) * random.IntN(4) {
		corners = append(corners, randomPoint(random, 90))
	}
	return bitmap.Polygon(corners...), func(p image.Point) bool { return inPolygon(p, corners) }
}

func TestShapesMatchTheirDefinitions(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		shape, inside := randomShape(random)
		text, err := shape.MarshalText()
		var sent bitmap.Shape
		if err != nil || sent.UnmarshalText(text) != nil {
			t.Fatalf("%s does not survive as text: %v", text, err)
		}
		m := bitmap.New(image.Rect(-70, -40, 70, 40).Add(randomPoint(random, 20)))
		if err := m.Fill(sent); err != nil {
			t.Fatal(err)
		}
		checkPixels(t, string(text), m, reference.Where(m.Bounds(), inside))
		checkRasterAccess(t, random, raster.Of(&shape), m)
		if err := m.Fill(shape); err != nil || m.Count() != len(reference.Where(m.Bounds(), inside)) {
			t.Fatalf("filling %s again changes the mask: %v", text, err)
		}
		if !m.Extent().In(shape.Bounds()) {
			t.Fatalf("%s has pixels outside its bounds %v", text, shape.Bounds())
		}
	})
}

// checkRasterAccess compares what package terrain uses, on windows of want, with want's pixels.
func checkRasterAccess(t *rapid.T, random *rand.Rand, shape *raster.Shape, want *bitmap.Mask) {
	for range 10 {
		corner := randomPoint(random, 60)
		window := image.Rectangle{corner, corner.Add(image.Pt(random.IntN(140), random.IntN(40)))}.Intersect(want.Bounds())
		got := bitmap.New(window)
		if shape.Draw(grid.Of(got)); !got.Equal(want.Crop(window)) {
			t.Fatalf("drawn in %v:\n%v", window, got)
		}
		left, right := shape.Columns(window.Min.Y, window.Max.Y)
		if extent := got.Extent(); !extent.Empty() && (extent.Min.X < left || extent.Max.X > right) {
			t.Fatalf("the columns %d to %d do not hold %v", left, right, extent)
		}
	}
}

func TestSlantingShapesAreNarrowInEachBandAndDrawWithoutAllocating(t *testing.T) {
	a, b, thickness := image.Pt(0, 0), image.Pt(20480, 4096), image.Pt(0, 6)
	for _, s := range []bitmap.Shape{bitmap.Capsule(a, b, 3), bitmap.Polygon(a, b, b.Add(thickness), thickness)} {
		shape := raster.Of(&s)
		left, right := shape.Columns(1000, 1064)
		if right-left > 5*(64+6)+10 {
			t.Errorf("64 rows span the columns %d to %d", left, right)
		}
		band := grid.New(image.Rect(left, 1000, right, 1064))
		if n := testing.AllocsPerRun(3, func() { band.Reset(band.Rect()); shape.Draw(band) }); n != 0 || band.Count() < 64*30 {
			t.Errorf("%v allocations to draw %d pixels", n, band.Count())
		}
	}
}

func TestInvalidShapesNameTheCause(t *testing.T) {
	for cause, shape := range map[string]bitmap.Shape{
		"radius -1":       bitmap.Disc(image.Point{}, -1),
		"(0,16777217)":    bitmap.Polygon(image.Pt(0, 0), image.Pt(5, 5), image.Pt(0, 1<<24+1)),
		"nil mask":        bitmap.Stencil(nil, image.Point{}),
		"16385 corners":   bitmap.Polygon(make([]image.Point, 16385)...),
		"too many pixels": bitmap.Disc(image.Point{}, 1<<24),
	} {
		if _, err := bitmap.FromShape(shape); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestDecodingStopsAtTheLimitOnCorners(t *testing.T) {
	var s bitmap.Shape
	polygon := func(corners int) []byte { return []byte("polygon" + strings.Repeat(" 1 22", corners)) }
	if err := s.UnmarshalText(polygon(16384)); err != nil {
		t.Fatal(err)
	}
	var allocations []float64
	for _, text := range [][]byte{polygon(16385), polygon(1_000_000)} {
		allocations = append(allocations, testing.AllocsPerRun(1, func() {
			if err := s.UnmarshalText(text); err == nil || !strings.Contains(err.Error(), "16384 corners") {
				t.Errorf("got %v, want an error that states the limit", err)
			}
		}))
	}
	if allocations[1] > 1.1*allocations[0] {
		t.Errorf("a longer text costs more to refuse: %v allocations", allocations)
	}
}

func FuzzShapeText(f *testing.F) {
	for _, text := range []string{"disc 1 2 3", "rect 0 0 4 4", "capsule 0 0 9 4 2", "polygon 0 0 9 0 4 7", "stencil 1 1 0 0 3 2 Kg=="} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var first, second bitmap.Shape
		if first.UnmarshalText(text) != nil {
			return
		}
		again, err := first.MarshalText()
		if err != nil || second.UnmarshalText(again) != nil {
			t.Fatalf("%q came back as %q: %v", text, again, err)
		}
		a, b := bitmap.New(image.Rect(-9, -9, 70, 20)), bitmap.New(image.Rect(-9, -9, 70, 20))
		if a.Fill(first) != nil || b.Fill(second) != nil || !a.Equal(b) {
			t.Fatalf("%q and %q draw differently", text, again)
		}
	})
}

func BenchmarkFillPolygon(b *testing.B) {
	var comb []image.Point
	for x := range 1000 {
		comb = append(comb, image.Pt(4*x, x%2*2048))
	}
	for name, corners := range map[string][]image.Point{
		"comb of 1000 corners": comb,
		"slanting beam":        {{0, 0}, {4096, 2042}, {4096, 2048}, {0, 6}},
		"small triangle":       {{3, 0}, {50, 20}, {10, 40}},
	} {
		m, shape := bitmap.New(image.Rect(0, 0, 4096, 2048)), bitmap.Polygon(corners...)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := m.Fill(shape); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
