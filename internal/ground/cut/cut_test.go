package cut_test

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// slowCut is the two-radius rule in area mode, by flood fills of the whole map.
func slowCut(m *bytemap.Map, inner, outer func(image.Point) bool) reference.Set {
	ground := func(p image.Point) bool { return m.Solid(p) && m.At(p) != store.Rock }
	beyond := reference.Where(m.Bounds(), func(p image.Point) bool { return ground(p) && !outer(p) })
	held := reference.Flood(beyond, m.Diagonal, func(p image.Point) bool { return ground(p) && !inner(p) })
	start := reference.Where(m.Bounds(), func(p image.Point) bool { return ground(p) && inner(p) })
	return reference.Flood(start, m.Diagonal, func(p image.Point) bool { return ground(p) && !held[p] })
}

func TestOneCutterServesManyBlasts(t *testing.T) {
	var c cut.Cutter
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		s, radius := &m.Store().State, 10*random.IntN(3)
		b := cut.Blast{Center: image.Pt(random.IntN(m.Width), random.IntN(m.Height)), Radius: radius, Outer: radius + 9, Area: true}
		within := func(r int) func(image.Point) bool {
			return func(p image.Point) bool { return reference.Distance2(p, b.Center) <= int64(r*r) }
		}
		c.Blast(s, &b, b.Window(s))
		want := slowCut(m, within(b.Radius), within(b.Outer))
		if got := bytemap.SetOf(c.Removed()); !maps.Equal(got, want) || !want.Bounds().In(c.RemovedBounds()) {
			t.Fatalf("removed %d pixels in %v, want %d in %v", len(got), c.RemovedBounds(), len(want), want.Bounds())
		}
	})
}

func TestACarveTakesShortScrapsAndSparesWhatIsTooHard(t *testing.T) {
	s := &bytemap.Parse("########5###..").Store().State
	v := cut.Carve{Shape: bitmap.Rect(image.Rect(6, 0, 10, 1)), Margin: 3, Power: 4}
	var c cut.Cutter
	c.Carve(s, &v, v.Window(s))
	want := []image.Point{{6, 0}, {7, 0}, {9, 0}, {10, 0}, {11, 0}}
	if got := slices.Collect(c.Removed().Points()); !slices.Equal(got, want) || !c.HitRock() {
		t.Errorf("removed %v, HitRock %v", got, c.HitRock())
	}
}

func TestCrumbsAreMeasuredAcrossTheirFarthestPixels(t *testing.T) {
	var starts []image.Point
	cut.EachCrumb(&bytemap.Parse("###.#...R ....#.... .....#.#R").Store().State, 2, func(p grid.Piece, pixels *grid.Grid) {
		if pixels.Count() == p.Area {
			starts = append(starts, p.Start)
		}
	})
	if want := []image.Point{{0, 0}, {7, 2}}; !slices.Equal(starts, want) {
		t.Errorf("crumbs at %v, want %v", starts, want)
	}
}

func TestPackedPixelsComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var packed cut.Packed
	places, planes := []image.Point{{16383, 0}}, []store.Plane{*store.FullPlane}
	for range 200 {
		var plane store.Plane
		reference.Scribble(random, store.TileBounds(image.Point{}), func(p image.Point, on bool) {
			if on {
				plane[p.Y] ^= 1 << p.X
			}
		})
		places, planes = append(places, image.Pt(random.IntN(300), random.IntN(300))), append(planes, plane)
	}
	for i := range places {
		packed.Add(places[i], &planes[i])
	}
	i := 0
	packed.Each(new(store.Plane), func(place image.Point, pixels *store.Plane) {
		if place != places[i] || *pixels != planes[i] {
			t.Fatalf("tile %d came back wrong", i)
		}
		i++
	})
	if i != len(places) {
		t.Errorf("%d tiles of %d came back", i, len(places))
	}
}
