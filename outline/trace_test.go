package outline_test

import (
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/outline"
)

func TestRingHasAHole(t *testing.T) {
	polygons := outline.Trace(parse(t, "###\n#.#\n###"), bitmap.Eight, 0)
	want := []outline.Polygon{{
		Outer: outline.Ring{{X: 0, Y: 0}, {X: 3, Y: 0}, {X: 3, Y: 3}, {X: 0, Y: 3}},
		Holes: []outline.Ring{{{X: 1, Y: 1}, {X: 1, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 1}}},
	}}
	if !reflect.DeepEqual(polygons, want) {
		t.Fatalf("got %v", polygons)
	}
	if p := polygons[0]; p.Outer.Area() != 9 || p.Holes[0].Area() != -1 || p.Area() != 8 {
		t.Errorf("areas %v, %v and %v", p.Outer.Area(), p.Holes[0].Area(), p.Area())
	}
}

func TestDiagonalsFollowConnectivity(t *testing.T) {
	for _, test := range []struct {
		picture string
		c       bitmap.Connectivity
		areas   []float64
	}{
		{"#.\n.#", bitmap.Eight, []float64{2}},
		{"#.\n.#", bitmap.Four, []float64{1, 1}},
		{".#.\n#.#\n.#.", bitmap.Eight, []float64{5, -1}},
		{".#.\n#.#\n.#.", bitmap.Four, []float64{1, 1, 1, 1}},
		{"##.\n#.#\n###", bitmap.Eight, []float64{8, -1}},
		{"##.\n#.#\n###", bitmap.Four, []float64{7}},
	} {
		var areas []float64
		for _, r := range ringsOf(outline.Trace(parse(t, test.picture), test.c, 0)) {
			areas = append(areas, r.Area())
		}
		if !slices.Equal(areas, test.areas) {
			t.Errorf("connectivity %v of\n%s\ngives areas %v, want %v", test.c, test.picture, areas, test.areas)
		}
	}
}

func TestExactPolygonsAreThePieces(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, c := drawMask(t, 140, 30), drawConnectivity(t)
		polygons, pieces := outline.Trace(m, c, 0), m.Pieces(c)
		if len(polygons) != len(pieces) {
			t.Fatalf("%d polygons for %d pieces", len(polygons), len(pieces))
		}
		for i, piece := range pieces {
			checkEncloses(t, segmentsOf(ringsOf(polygons[i:i+1])...), m.Crop(piece.Bounds).Flood(piece.Start, c))
		}
		checkNoCrossing(t, segmentsOf(ringsOf(polygons)...), m)
	})
}

func checkSimplified(t failer, m *bitmap.Mask, c bitmap.Connectivity, tolerance float64) {
	t.Helper()
	exact, simple := ringsOf(outline.Trace(m, c, 0)), ringsOf(outline.Trace(m, c, tolerance))
	if len(simple) != len(exact) {
		t.Fatalf("%d rings became %d", len(exact), len(simple))
	}
	for i, r := range simple {
		if len(r) < 4 || r.Area()*exact[i].Area() <= 0 || r[0] != exact[i][0] {
			t.Fatalf("%v became %v", exact[i], r)
		}
		checkNear(t, segmentsOf(r), segmentsOf(exact[i]), tolerance)
		checkNear(t, segmentsOf(exact[i]), segmentsOf(r), tolerance)
	}
	checkNoCrossing(t, segmentsOf(simple...), m)
}

func TestSimplifiedRingsStayNearAndApart(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) { checkSimplified(t, drawMask(t, 70, 50), drawConnectivity(t), drawTolerance(t)) })
}

// Every arrangement of a few pixels, since the hard cases are small.
func TestAllSmallMasks(t *testing.T) {
	for pixels := range 1 << 12 {
		m := paint(image.Rect(0, 0, 4, 3), func(x, y int) bool { return pixels>>(4*y+x)&1 != 0 })
		for _, c := range []bitmap.Connectivity{bitmap.Eight, bitmap.Four} {
			checkSimplified(t, m, c, 2)
			checkParts(t, m, c, 2)
		}
	}
}

func TestRealShapes(t *testing.T) {
	for _, m := range append(realMasks(t, "sprites/*.png"), realMasks(t, "levels/warmux-leafs.png")...) {
		m = m.Crop(image.Rect(0, 0, 700, 700))
		checkSimplified(t, m, bitmap.Eight, 1.5)
		checkParts(t, m, bitmap.Eight, 1.5)
	}
}

func TestSimplifyingDropsSteps(t *testing.T) {
	square := image.Rect(0, 0, 500, 500)
	for _, test := range []struct {
		name string
		m    *bitmap.Mask
		most int
	}{
		{"disc", disc(100), 48},
		{"slope", paint(square, func(x, y int) bool { return 3*y > x+100 }), 6},
		{"1-pixel diagonal", paint(square, func(x, y int) bool { return x == y }), 8},
	} {
		if r := outline.Trace(test.m, bitmap.Eight, 1)[0].Outer; len(r) > test.most {
			t.Errorf("%s keeps %d points, want at most %d", test.name, len(r), test.most)
		}
	}
}

func TestLongComb(t *testing.T) {
	checkSimplified(t, comb(2000), bitmap.Eight, 1)
}

func comb(width int) *bitmap.Mask {
	return paint(image.Rect(0, 0, width, 8), func(x, y int) bool { return y > 3 || x%2 == 0 })
}

func TestOddInput(t *testing.T) {
	for _, m := range []*bitmap.Mask{new(bitmap.Mask), bitmap.New(image.Rect(3, 3, 90, 9))} {
		if outline.Trace(m, bitmap.Eight, 1) != nil || outline.ConvexParts(m, bitmap.Eight, 1) != nil ||
			outline.Boxes(m, 1) != nil || outline.Boxes(m, 0) != nil || outline.Boxes(m, 8) != nil || outline.ExactBoxes(m) != nil {
			t.Errorf("a clear mask of %v has shapes", m.Bounds())
		}
	}
	m := disc(9)
	for _, tolerance := range []float64{math.NaN(), -1, math.Inf(-1)} {
		if !reflect.DeepEqual(outline.Trace(m, bitmap.Eight, tolerance), outline.Trace(m, bitmap.Eight, 0)) {
			t.Errorf("tolerance %v is not exact", tolerance)
		}
	}
	near := outline.Trace(m, bitmap.Eight, 1)[0]
	m.Shift(image.Pt(1<<29-10, 9-1<<29))
	if far := outline.Trace(m, bitmap.Eight, 1)[0]; far.Area() != near.Area() {
		t.Errorf("area %v far away, %v near the origin", far.Area(), near.Area())
	}
}

func BenchmarkTrace(b *testing.B) {
	benchmarkShapes(b, func(m *bitmap.Mask) { outline.Trace(m, bitmap.Eight, 1) })
}

func benchmarkShapes(b *testing.B, job func(*bitmap.Mask)) {
	for _, shape := range []struct {
		name string
		m    *bitmap.Mask
	}{
		{"disc64", disc(32)},
		{"disc512", disc(255)},
		{"noise512", noise(512, 0.5)},
		{"dust512", noise(512, 0.002)},
		{"sieve512", noise(512, 0.99)},
		{"hatch512", paint(image.Rect(0, 0, 512, 512), func(x, y int) bool { return (x+y)%3 == 0 })},
		{"comb32768", comb(32768)},
	} {
		b.Run(shape.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				job(shape.m)
			}
		})
	}
}

func TestNilMaskHasNoShapes(t *testing.T) {
	for name, shapes := range map[string]int{
		"Trace":       len(outline.Trace(nil, bitmap.Eight, 1)),
		"ConvexParts": len(outline.ConvexParts(nil, bitmap.Four, 0)),
		"one box":     len(outline.Boxes(nil, 1)),
		"Boxes":       len(outline.Boxes(nil, 5)),
		"ExactBoxes":  len(outline.ExactBoxes(nil)),
	} {
		if shapes != 0 {
			t.Errorf("%s gives %d shapes", name, shapes)
		}
	}
}
