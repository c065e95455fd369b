package outline_test

import (
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/outline"
)

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parse(t failer, picture string) *bitmap.Mask {
	t.Helper()
	m, err := bitmap.Parse(picture)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

// drawMask draws a scribble of up to width by height pixels, at any origin.
func drawMask(t *rapid.T, width, height int) *bitmap.Mask {
	random := reference.Rand(t)
	r := image.Rect(0, 0, 1+random.IntN(width), 1+random.IntN(height))
	m := bitmap.New(r.Add(image.Pt(random.IntN(200)-100, random.IntN(200)-100)))
	reference.Scribble(random, m.Bounds(), func(p image.Point, on bool) { m.Set(p.X, p.Y, on) })
	return m
}

func drawConnectivity(t *rapid.T) bitmap.Connectivity {
	return rapid.SampledFrom([]bitmap.Connectivity{bitmap.Eight, bitmap.Four}).Draw(t, "connectivity")
}

func drawTolerance(t *rapid.T) float64 {
	return rapid.SampledFrom([]float64{1, 0, 0.5, 0.75, 1.5, 3, 10, math.Inf(1)}).Draw(t, "tolerance")
}

func paint(r image.Rectangle, solid func(x, y int) bool) *bitmap.Mask {
	m := bitmap.New(r)
	for p := range reference.Points(r) {
		m.Set(p.X, p.Y, solid(p.X, p.Y))
	}
	return m
}

func noise(size int, density float64) *bitmap.Mask {
	random := rand.New(rand.NewPCG(1, 1))
	return paint(image.Rect(0, 0, size, size), func(int, int) bool { return random.Float64() < density })
}

func disc(radius int) *bitmap.Mask {
	return paint(image.Rect(-radius, -radius, radius+1, radius+1), func(x, y int) bool { return x*x+y*y <= radius*radius })
}

// realMasks loads the real pictures that match a pattern.
func realMasks(tb testing.TB, pattern string) (masks []*bitmap.Mask) {
	tb.Helper()
	names, err := filepath.Glob(realdata.Path(tb, pattern))
	if err != nil || len(names) == 0 {
		tb.Fatalf("no %s: %v", pattern, err)
	}
	for _, name := range names {
		f, err := os.Open(name)
		if err != nil {
			tb.Fatal(err)
		}
		img, err := png.Decode(f)
		_ = f.Close()
		if err != nil {
			tb.Fatal(err)
		}
		masks = append(masks, bitmap.FromImage(img, 128))
	}
	return masks
}

type segment struct{ a, b collide.Vec }

func ringsOf(polygons []outline.Polygon) (rings []outline.Ring) {
	for _, p := range polygons {
		rings = append(append(rings, p.Outer), p.Holes...)
	}
	return rings
}

func segmentsOf(rings ...outline.Ring) (segments []segment) {
	for _, r := range rings {
		for i, p := range r {
			segments = append(segments, segment{p, r[(i+1)%len(r)]})
		}
	}
	return segments
}

func (s segment) side(p collide.Vec) float64 { return s.b.Sub(s.a).Cross(p.Sub(s.a)) }

func (s segment) distance(p collide.Vec) float64 {
	d := s.b.Sub(s.a)
	along := max(0, min(1, p.Sub(s.a).Dot(d)/d.Dot(d)))
	return p.Sub(s.a.Add(d.Scale(along))).Len()
}

// windings returns how often the segments wind around a point of each pixel. The
// point is just off the centre, so that it lies on no segment.
func windings(segments []segment) map[image.Point]int {
	crossings := map[int]map[int]int{}
	left, right := math.MaxInt, math.MinInt
	for _, s := range segments {
		for y := int(min(s.a.Y, s.b.Y)); y < int(max(s.a.Y, s.b.Y)); y++ {
			x := int(math.Ceil(s.a.X + (s.b.X-s.a.X)*(float64(y)+0.5-s.a.Y)/(s.b.Y-s.a.Y) - 0.500001))
			if crossings[y] == nil {
				crossings[y] = map[int]int{}
			}
			crossings[y][x] += int(math.Copysign(1, s.a.Y-s.b.Y))
			left, right = min(left, x), max(right, x)
		}
	}
	counts := map[image.Point]int{}
	for y, row := range crossings {
		for x, n := left, 0; x <= right; x++ {
			if n += row[x]; n != 0 {
				counts[image.Pt(x, y)] = n
			}
		}
	}
	return counts
}

// checkEncloses checks that the segments wind once around the pixels of m, and no others.
func checkEncloses(t failer, segments []segment, m *bitmap.Mask) {
	t.Helper()
	counts := windings(segments)
	for p, n := range counts {
		if n != 1 || !m.Get(p.X, p.Y) {
			t.Fatalf("pixel %v is wound around %d times in\n%v", p, n, m)
		}
	}
	if len(counts) != m.Count() {
		t.Fatalf("%d pixels are enclosed, not %d, in\n%v", len(counts), m.Count(), m)
	}
}

// checkNoCrossing checks that segments have a length and meet only end to end,
// two at a point, or four where pixels of m meet diagonally.
func checkNoCrossing(t failer, segments []segment, m *bitmap.Mask) {
	t.Helper()
	starts := map[collide.Vec]int{}
	near := map[image.Point][]segment{}
	for _, s := range segments {
		x, y := int(s.a.X), int(s.a.Y)
		pinch := m.Get(x, y) == m.Get(x-1, y-1) && m.Get(x-1, y) == m.Get(x, y-1) && m.Get(x, y) != m.Get(x-1, y)
		if starts[s.a]++; s.a == s.b || starts[s.a] > 2 || starts[s.a] > 1 && !pinch {
			t.Fatalf("segment %v has no length, or others start there too, in\n%v", s, m)
		}
		buckets := image.Rect(x>>2, y>>2, int(s.b.X)>>2, int(s.b.Y)>>2)
		buckets.Max = buckets.Max.Add(image.Pt(1, 1))
		for p := range reference.Points(buckets) {
			for _, o := range near[p] {
				if s.meets(o) || o.meets(s) {
					t.Fatalf("%v meets %v in\n%v", s, o, m)
				}
			}
			near[p] = append(near[p], s)
		}
	}
	for p, n := range windings(segments) {
		if n != 1 {
			t.Fatalf("pixel %v is wound around %d times in\n%v", p, n, m)
		}
	}
}

// meets reports whether o crosses s, ends on its middle, or is the same.
func (s segment) meets(o segment) bool {
	holds := func(p collide.Vec) bool { return s.side(p) == 0 && s.a.Sub(p).Dot(s.b.Sub(p)) < 0 }
	return s.side(o.a)*s.side(o.b) < 0 && o.side(s.a)*o.side(s.b) < 0 ||
		holds(o.a) || holds(o.b) || s == o || s == segment{o.b, o.a}
}

// checkNear checks that the ends and middle of each of these lie near one of those.
func checkNear(t failer, these, those []segment, tolerance float64) {
	t.Helper()
	last := 0
	for _, s := range these {
		for _, p := range []collide.Vec{s.a, s.a.Add(s.b).Scale(0.5)} {
			for tried := 0; those[last].distance(p) > tolerance+1e-9; last = (last + 1) % len(those) {
				if tried++; tried > len(those) {
					t.Fatalf("%v is over %v from the other outline", p, tolerance)
				}
			}
		}
	}
}
