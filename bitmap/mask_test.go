package bitmap_test

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func randomPoint(random *rand.Rand, reach int) image.Point {
	return image.Pt(random.IntN(2*reach+1)-reach, random.IntN(2*reach+1)-reach)
}

// randomMask returns a mask and, built apart, the set of its pixels.
func randomMask(random *rand.Rand) (*bitmap.Mask, reference.Set) {
	size := []image.Point{{random.IntN(200), random.IntN(80)}, {64, 64}, {128, 3}, {20, 300}}[random.IntN(7)%4]
	m, set := bitmap.New(image.Rectangle{Max: size}.Add(randomPoint(random, 30))), reference.Set{}
	reference.Scribble(random, m.Bounds(), func(p image.Point, on bool) {
		m.Set(p.X, p.Y, on)
		if set[p] = true; !on {
			delete(set, p)
		}
	})
	return m, set
}

func checkPixels(t rapid.TB, what string, m *bitmap.Mask, want reference.Set) {
	t.Helper()
	got := reference.Set{}
	for p := range m.Points() {
		got[p] = m.Get(p.X, p.Y)
	}
	if !maps.Equal(got, want) || m.Count() != len(want) || m.Extent() != want.Bounds() {
		t.Fatalf("%s: %d pixels in %v, want %d in %v\n%v", what, m.Count(), m.Extent(), len(want), want.Bounds(), m)
	}
}

func TestCombiningAndOverlapMatchTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		a, inA := randomMask(random)
		b, inB := randomMask(random)
		if random.IntN(10) == 0 {
			b, inB = a, inA
		}
		offset := randomPoint(random, 1+random.IntN(90))
		both := reference.Where(a.Bounds(), func(p image.Point) bool { return inA[p] && inB[p.Sub(offset)] })

		if got := a.OverlapArea(b, offset); got != len(both) || a.Overlaps(b, offset) != (got > 0) {
			t.Fatalf("overlap area %d, overlaps %v, want %d", got, a.Overlaps(b, offset), len(both))
		}
		var first image.Point
		for p := range reference.Points(a.Bounds()) {
			if both[p] {
				first = p
				break
			}
		}
		if got, ok := a.FirstOverlap(b, offset); got != first || ok != (len(both) > 0) {
			t.Fatalf("first overlap %v %v, want %v", got, ok, first)
		}

		combined := func(op func(m, o *bitmap.Mask, offset image.Point)) *bitmap.Mask {
			m := a.Clone()
			if a == b {
				op(m, m, offset)
			} else {
				op(m, b, offset)
			}
			return m
		}
		checkPixels(t, "and", combined((*bitmap.Mask).And), both)
		checkPixels(t, "or", combined((*bitmap.Mask).Or),
			reference.Where(a.Bounds(), func(p image.Point) bool { return inA[p] || inB[p.Sub(offset)] }))
		checkPixels(t, "erase", combined((*bitmap.Mask).Erase),
			reference.Where(a.Bounds(), func(p image.Point) bool { return inA[p] && !both[p] }))
		checkPixels(t, "crop", a.Crop(b.Bounds()), reference.Where(b.Bounds(), func(p image.Point) bool { return inA[p] }))

		a.Shift(offset)
		checkPixels(t, "translate", a, reference.Where(a.Bounds(), func(p image.Point) bool { return inA[p.Sub(offset)] }))
		a.Clear()
		checkPixels(t, "clear", a, reference.Set{})
	})
}

func TestPiecesAndFloodMatchTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m, set := randomMask(random)
		c := bitmap.Connectivity(random.IntN(2))
		got, want := m.Pieces(c), set.Pieces(c == bitmap.Eight)
		if len(got) != len(want) {
			t.Fatalf("%d pieces, want %d", len(got), len(want))
		}
		for i, piece := range want {
			var x, y float64
			var last image.Point
			for p := range reference.Points(piece.Bounds()) {
				if piece[p] {
					x, y, last = x+float64(p.X)+0.5, y+float64(p.Y)+0.5, p
				}
			}
			p, n := got[i], float64(len(piece))
			if p.Area != len(piece) || p.Bounds != piece.Bounds() || !piece[p.Start] || p.Start.Y != p.Bounds.Min.Y ||
				math.Abs(p.CentroidX-x/n)+math.Abs(p.CentroidY-y/n) > 1e-9 {
				t.Fatalf("piece %d is %+v, want %d pixels in %v round (%v, %v)", i, p, len(piece), piece.Bounds(), x/n, y/n)
			}
			if i < 5 || len(piece) > 30 {
				checkPixels(t, "flood", m.Flood(last, c), piece)
			}
		}
		checkPixels(t, "flood from outside", m.Flood(m.Bounds().Max, c), reference.Set{})
	})
}

func TestOverlapAtWordBoundariesAndFarOffsets(t *testing.T) {
	row, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 64, 1)))
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range map[int]int{0: 64, 63: 1, -63: 1, 64: 0, -64: 0, math.MaxInt: 0, math.MinInt: 0} {
		if got := row.OverlapArea(row, image.Pt(x, 0)); got != want {
			t.Errorf("offset %d: overlap %d, want %d", x, got, want)
		}
	}
}

func TestOverlapOfSpritesAtEveryOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sprinkled := func(size image.Point) (*bitmap.Mask, []image.Point) {
		m := bitmap.New(image.Rectangle{Max: size}.Add(randomPoint(random, 3)))
		for p := range reference.Points(m.Bounds()) {
			m.Set(p.X, p.Y, random.IntN(40) == 0)
		}
		return m, slices.Collect(m.Points())
	}
	for _, sizes := range [][2]image.Point{{{64, 64}, {64, 64}}, {{130, 37}, {20, 70}}, {{9, 300}, {64, 290}}} {
		a, inA := sprinkled(sizes[0])
		b, inB := sprinkled(sizes[1])
		want := map[image.Point]int{}
		for _, p := range inA {
			for _, q := range inB {
				want[p.Sub(q)]++
			}
		}
		for offset := range reference.Points(image.Rectangle{sizes[1].Mul(-1), sizes[0]}.Inset(-8)) {
			if got := a.OverlapArea(b, offset); got != want[offset] || a.Overlaps(b, offset) != (got > 0) {
				t.Fatalf("sizes %v at %v: area %d, want %d", sizes, offset, got, want[offset])
			}
		}
		for _, far := range []image.Point{{0, math.MaxInt}, {math.MinInt, math.MinInt}, {math.MaxInt, 0}} {
			if a.Overlaps(b, far) {
				t.Errorf("they overlap at %v", far)
			}
		}
	}
}

func TestZeroMaskIsEmpty(t *testing.T) {
	var m bitmap.Mask
	m.Set(0, 0, true)
	m.Or(&m, image.Point{})
	if m.Count() != 0 || m.Overlaps(&m, image.Point{}) || m.Pieces(bitmap.Eight) != nil || m.String() != "" ||
		!m.Equal(bitmap.New(image.Rect(3, 3, 3, 9))) {
		t.Errorf("the zero mask holds something: %q", m.String())
	}
}

// The methods are found by reflection, so that a new one is covered too.
func TestNilMaskActsAsAnEmptyOne(t *testing.T) {
	disc := bitmap.Disc(image.Point{}, 3)
	call := func(method reflect.Method, empty *bitmap.Mask, asReceiver bool) string {
		args := make([]reflect.Value, method.Type.NumIn())
		for i := range args {
			args[i] = reflect.Zero(method.Type.In(i))
			for _, value := range []any{empty, disc, image.Rect(0, 0, 2, 2), true} {
				if reflect.TypeOf(value) == method.Type.In(i) {
					args[i] = reflect.ValueOf(value)
				}
			}
		}
		if !asReceiver {
			args[0] = reflect.ValueOf(maskOf(t, disc))
		}
		var outcome []any
		for _, v := range append(method.Func.Call(args), args[0]) {
			if points, ok := v.Interface().(iter.Seq[image.Point]); ok {
				v = reflect.ValueOf(slices.Collect(points))
			}
			outcome = append(outcome, v.Interface())
		}
		return fmt.Sprint(outcome...)
	}
	masks := reflect.TypeFor[*bitmap.Mask]()
	for i := range masks.NumMethod() {
		method := masks.Method(i)
		for _, asReceiver := range []bool{true, false} {
			got, want := call(method, nil, asReceiver), call(method, new(bitmap.Mask), asReceiver)
			if decodes := method.Name == "UnmarshalText" || method.Name == "GobDecode"; decodes && asReceiver {
				want = "bitmap: cannot decode into a nil mask "
			}
			if got != want {
				t.Errorf("%s gives %q, want %q", method.Name, got, want)
			}
		}
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	m, _ := bitmap.FromShape(bitmap.Disc(image.Pt(0, 0), 70))
	o := m.Clone()
	if n := testing.AllocsPerRun(10, func() {
		m.Overlaps(o, image.Pt(9, 9))
		m.OverlapArea(o, image.Pt(9, 9))
		m.FirstOverlap(o, image.Pt(9, 9))
		m.Or(o, image.Point{})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
