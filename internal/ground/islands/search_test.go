package islands_test

import (
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

var ample = islands.Limits{Islands: 1 << 20, Pixels: 1 << 40}

func areas(r islands.Result) (list []int) {
	for _, g := range r.Islands {
		list = append(list, g.Count())
	}
	return list
}

func TestUnanchoredMatchesALabellingOfTheMap(t *testing.T) {
	var search islands.Search
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		a := islands.Anchors{NoRock: random.IntN(2) == 0, NoBottom: random.IntN(2) == 0, Left: random.IntN(3) == 0}
		for range random.IntN(5) {
			a.Points = append(a.Points, image.Pt(random.IntN(200)-20, random.IntN(200)-20))
		}
		want := slices.DeleteFunc(reference.Where(m.Bounds(), m.Solid).Pieces(m.Diagonal), func(piece reference.Set) bool {
			for p := range piece {
				if !a.NoRock && m.At(p) == store.Rock || !a.NoBottom && p.Y == m.Height-1 || a.Left && p.X == 0 || slices.Contains(a.Points, p) {
					return true
				}
			}
			return false
		})
		search.Begin(&m.Store().State, a)
		got := search.Unanchored(ample)
		if len(got.Islands) != len(want) || got.Omitted != 0 {
			t.Fatalf("%d pieces, want %d", len(got.Islands), len(want))
		}
		for i, g := range got.Islands {
			if !maps.Equal(bytemap.SetOf(g), want[i]) || g.Rect() != want[i].Bounds() {
				t.Fatalf("piece %d is in %v, want %v", i, g.Rect(), want[i].Bounds())
			}
		}
	})
}

// A bar across 40 tiles has lost one pixel. The search must follow it to its anchor, however far.
func TestACutBarKeepsTheEndThatIsHeld(t *testing.T) {
	const width, cut = 2560, 1000
	for _, c := range []struct {
		name    string
		anchors islands.Anchors
		rock    bool // whether the lost pixel was
		want    []int
	}{
		{name: "a platform keeps its larger part", want: []int{cut}},
		{name: "held by the left edge", anchors: islands.Anchors{Left: true}, want: []int{width - cut - 1}},
		{name: "held by a far point", anchors: islands.Anchors{Points: []image.Point{{1, 0}}}, want: []int{width - cut - 1}},
		{name: "held at both ends", anchors: islands.Anchors{Left: true, Points: []image.Point{{width - 1, 0}}}},
		{name: "held by what was lost", rock: true, want: []int{cut, width - cut - 1}},
	} {
		m := bytemap.New(width, 2, true)
		for x := range width {
			m.Set(image.Pt(x, 0), store.Ground)
		}
		m.Set(image.Pt(cut, 0), store.Air)
		var search islands.Search
		search.Begin(&m.Store().State, c.anchors)
		place, lost := image.Pt(cut/64, 0), &store.Plane{1 << (cut % 64)}
		search.AddRemoved(place, lost)
		if c.rock {
			search.AddRemovedRock(place, lost)
		}
		if got := areas(search.AfterCut(ample)); !slices.Equal(got, c.want) {
			t.Errorf("%s: islands of %v pixels, want %v", c.name, got, c.want)
		}
	}
}

func TestLimitsKeepTheLargestThatFit(t *testing.T) {
	state := &bytemap.Parse("##.####.#.### .............").Store().State
	for limits, want := range map[islands.Limits][]int{
		{Islands: 4, Pixels: 10}: {2, 4, 1, 3},
		{Islands: 2, Pixels: 10}: {4, 3},
		{Islands: 4, Pixels: 6}:  {2, 4},
		{Islands: 4, Pixels: 3}:  {3},
	} {
		var search islands.Search
		search.Begin(state, islands.Anchors{})
		if got := search.Unanchored(limits); !slices.Equal(areas(got), want) || got.Omitted != 4-len(want) {
			t.Errorf("%+v: islands of %v pixels and %d omitted, want %v", limits, areas(got), got.Omitted, want)
		}
	}
}
