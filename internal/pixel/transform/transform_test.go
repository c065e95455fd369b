package transform_test

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/transform"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func randomRect(random *rand.Rand) image.Rectangle {
	size := image.Pt(1+random.IntN(140), 1+random.IntN(140))
	return image.Rectangle{Max: size}.Add(image.Pt(random.IntN(200)-100, random.IntN(200)-100))
}

func randomGrid(random *rand.Rand) *grid.Grid {
	g := grid.New(randomRect(random))
	reference.Scribble(random, g.Rect(), func(p image.Point, on bool) { g.Set(p.X, p.Y, on) })
	return g
}

func randomVec(random *rand.Rand) collide.Vec {
	return collide.Vec{X: 300*random.Float64() - 150, Y: 300*random.Float64() - 150}
}

// origins returns where each set pixel of a result came from, by carrying the pixels' own coordinates along.
func origins(t rapid.TB, src *grid.Grid, r transform.Result) map[image.Point]image.Point {
	var places []image.Point
	var colors []uint8
	for p := range reference.Points(src.Rect()) {
		places, colors = append(places, p), append(colors, uint8(p.X), uint8(p.Y), 7, 255)
	}
	moved := transform.Gather(r, transform.Layers[image.Point]{Values: places, Colors: colors})

	found, i := map[image.Point]image.Point{}, 0
	for p := range reference.Points(r.Mask.Rect()) {
		var want [4]uint8
		if from := moved.Values[i]; r.Mask.Get(p.X, p.Y) {
			found[p], want = from, [4]uint8{uint8(from.X), uint8(from.Y), 7, 255}
		}
		if got := [4]uint8(moved.Colors[4*i:]); got != want {
			t.Fatalf("the colour at %v is %v, want %v", p, got, want)
		}
		i++
	}
	if len(found) != r.Mask.Count() {
		t.Fatalf("%d pixels are set outside the bounds", r.Mask.Count()-len(found))
	}
	return found
}

func TestFlipsAndScalingMatchTheirDefinitions(t *testing.T) {
	under := func(i, from, to int) int { // ⌊(i + ½)·from/to⌋
		centre := new(big.Rat).Add(big.NewRat(int64(i), 1), big.NewRat(1, 2))
		centre.Mul(centre, big.NewRat(int64(from), int64(to)))
		return int(new(big.Int).Div(centre.Num(), centre.Denom()).Int64())
	}
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		src, scaled := randomGrid(random), randomRect(random)
		r := src.Rect()
		columns, rows := map[int]int{}, map[int]int{}
		for i := range 140 {
			columns[scaled.Min.X+i] = r.Min.X + under(i, r.Dx(), scaled.Dx())
			rows[scaled.Min.Y+i] = r.Min.Y + under(i, r.Dy(), scaled.Dy())
		}
		check := func(name string, got transform.Result, bounds image.Rectangle, origin func(x, y int) image.Point) {
			if got.Mask.Rect() != bounds {
				t.Fatalf("%s has bounds %v, want %v", name, got.Mask.Rect(), bounds)
			}
			found := origins(t, src, got)
			for p := range reference.Points(bounds) {
				want := origin(p.X, p.Y)
				if from, set := found[p]; set != src.Get(want.X, want.Y) || set && from != want {
					t.Fatalf("%s: %v is from %v (set: %v), want %v", name, p, from, set, want)
				}
			}
		}
		check("FlipX", transform.FlipX(src), r, func(x, y int) image.Point { return image.Pt(r.Max.X-1-(x-r.Min.X), y) })
		check("FlipY", transform.FlipY(src), r, func(x, y int) image.Point { return image.Pt(x, r.Max.Y-1-(y-r.Min.Y)) })
		check("Scale", transform.Scale(src, scaled), scaled, func(x, y int) image.Point { return image.Pt(columns[x], rows[y]) })
	})
}

// misses rotates src, checks that the mapping is one-to-one, and returns how far each pixel is from its exact place.
func misses(t rapid.TB, src *grid.Grid, angle float64, pivot, to collide.Vec) []collide.Vec {
	got, err := transform.Rotate(src, collide.NewRotation(angle), pivot, to)
	if err != nil {
		t.Fatal(err)
	}
	if got.Mask.Rect() != got.Mask.Extent() || got.Mask.Count() != src.Count() {
		t.Fatalf("%d pixels in %v, with bounds %v; want %d", got.Mask.Count(), got.Mask.Extent(), got.Mask.Rect(), src.Count())
	}
	var all []collide.Vec
	unused := src.Clone()
	sin, cos := math.Sincos(angle)
	for p, from := range origins(t, src, got) {
		if !unused.Get(from.X, from.Y) {
			t.Fatalf("%v is from %v, which is clear or already used", p, from)
		}
		unused.Set(from.X, from.Y, false)
		x, y := float64(from.X)+0.5-pivot.X, float64(from.Y)+0.5-pivot.Y
		all = append(all, collide.Vec{X: float64(p.X) + 0.5 - (to.X + x*cos - y*sin), Y: float64(p.Y) + 0.5 - (to.Y + x*sin + y*cos)})
	}
	return all
}

func TestRotationMovesEachPixelNearItsExactPlace(t *testing.T) {
	var sum, count float64
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		angle, to := 14*random.Float64()-7, randomVec(random)
		if random.IntN(4) == 0 {
			angle = float64(random.IntN(8)) * math.Pi / 4
		}
		if random.IntN(4) == 0 {
			to = to.Scale(1e5)
		}
		for _, miss := range misses(t, randomGrid(random), angle, randomVec(random), to) {
			distance := math.Hypot(miss.X, miss.Y)
			if distance >= 1.12 {
				t.Fatalf("at %v radians a pixel is off by %v", angle, miss)
			}
			sum, count = sum+distance, count+1
		}
	})
	// Rounding each pixel alone, which loses some, would average 0.38.
	if mean := sum / count; mean > 0.47 {
		t.Errorf("pixels are off by %v on average", mean)
	}
}

func TestRotationNearAQuarterTurnRoundsToTheNearestPixel(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		tilt := float64(random.IntN(3)-1) * 0.01 * random.Float64()
		for _, miss := range misses(t, randomGrid(random), float64(random.IntN(4))*math.Pi/2+tilt, randomVec(random), randomVec(random)) {
			if max(math.Abs(miss.X), math.Abs(miss.Y)) > 0.5+1e-9+3*math.Abs(tilt) {
				t.Fatalf("at a tilt of %v a pixel is off by %v", tilt, miss)
			}
		}
	})
}
