package outline_test

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/internal/tool/boxfit"
	"github.com/crater2d/crater/outline"
)

// checkCover checks that boxes are a tight, ordered cover of m, and returns their air.
func checkCover(t failer, m *bitmap.Mask, boxes []image.Rectangle, limit int) int {
	t.Helper()
	air, missed := boxfit.Air(m, boxes)
	if missed > 0 || len(boxes) > limit {
		t.Fatalf("%d boxes for a limit of %d miss %d pixels of\n%v", len(boxes), limit, missed, m)
	}
	for _, b := range boxes {
		if b.Empty() || m.Crop(b).Extent() != b {
			t.Fatalf("box %v is not tight in\n%v", b, m)
		}
	}
	if !slices.IsSortedFunc(boxes, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) }) {
		t.Fatalf("boxes out of order: %v", boxes)
	}
	return air
}

func TestBoxesCoverEveryPixel(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, limit := drawMask(t, 140, 40), rapid.IntRange(1, 10).Draw(t, "limit")
		air := checkCover(t, m, outline.Boxes(m, limit), limit)
		// Later cuts depend on how ties are broken, but the first does not.
		if oneCut, _ := boxfit.Air(m, boxfit.StraightCuts(m, min(limit, 2))); air > oneCut {
			t.Fatalf("air %d, but %d after one straight cut", air, oneCut)
		}
	})
}

func TestExactBoxesCoverEachPixelOnce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m := drawMask(t, 200, 40)
		boxes, total := outline.ExactBoxes(m), 0
		for _, b := range boxes {
			total += b.Dx() * b.Dy()
		}
		if air := checkCover(t, m, boxes, m.Count()); air != 0 || total != m.Count() {
			t.Fatalf("air %d, and area %d for %d pixels", air, total, m.Count())
		}
		for _, limit := range []int{len(boxes), math.MaxInt} {
			if air := checkCover(t, m, outline.Boxes(m, limit), limit); air != 0 {
				t.Fatalf("air %d with a limit of %d, though %d boxes are exact", air, limit, len(boxes))
			}
		}
	})
}

func TestBoxesFindThePerfectFit(t *testing.T) {
	for _, test := range []struct {
		picture      string
		boxes, exact int
	}{
		{"###\n###", 1, 1},
		{".#.\n###\n.#.", 2, 3},
		{"#.#\n###\n#.#", 3, 3},
		{"####\n#..#\n#..#\n####", 4, 4},
		{".#.#.\n#####\n.#.#.\n#####\n.#.#.", 4, 8},
	} {
		m := parse(t, test.picture)
		if air := checkCover(t, m, outline.Boxes(m, test.boxes), test.boxes); air != 0 {
			t.Errorf("%d boxes leave air %d in\n%v", test.boxes, air, m)
		}
		checkCover(t, m, outline.ExactBoxes(m), test.exact)
	}
}

func TestLimitBelowOneIsOne(t *testing.T) {
	for _, limit := range []int{0, -1, math.MinInt} {
		checkCover(t, disc(5), outline.Boxes(disc(5), limit), 1)
	}
}

func TestManyBoxes(t *testing.T) {
	for _, m := range []*bitmap.Mask{disc(90), noise(80, 0.5)} {
		if few, many := checkCover(t, m, outline.Boxes(m, 8), 8), checkCover(t, m, outline.Boxes(m, 60), 60); many >= few {
			t.Errorf("60 boxes leave air %d, and 8 leave %d", many, few)
		}
	}
}

func TestBoxesOpenCaves(t *testing.T) {
	m := paint(image.Rect(0, 0, 400, 400), func(x, y int) bool {
		cave := (x%100-50)*(x%100-50)+(y%100-50)*(y%100-50) < 35*35
		return !cave && y >= x*7%4 && x >= y*7%4 // a ragged rim, where small gains never run out
	})
	one := checkCover(t, m, outline.Boxes(m, 1), 1)
	if air := checkCover(t, m, outline.Boxes(m, 100), 100); air > one/2 {
		t.Errorf("100 boxes leave air %d, and one leaves %d", air, one)
	}
}

func TestBoxesBeatStraightCutsOnRealSprites(t *testing.T) {
	breadth.OnlyFull(t)
	var ours, theirs int
	for i, m := range realMasks(t, "sprites/*.png") {
		air := checkCover(t, m, outline.Boxes(m, 8), 8)
		plain, _ := boxfit.Air(m, boxfit.StraightCuts(m, 8))
		if air > plain {
			t.Errorf("sprite %d: air %d, but straight cuts leave %d", i, air, plain)
		}
		ours, theirs = ours+air, theirs+plain
	}
	if share := float64(ours) / float64(theirs); share > 0.85 {
		t.Errorf("%.3f of the air that straight cuts leave, want at most 0.85", share)
	}
}

// The search is random, yet a game's client and server must get the same boxes.
func TestBoxesAreTheSameEverywhere(t *testing.T) {
	const want = "[(-21,-50)-(22,51) (-35,-44)-(36,45) (-44,-34)-(45,35) (-50,-21)-(51,22)]"
	if got := fmt.Sprint(outline.Boxes(disc(50), 4)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestGroupTurnsAboutThePivot(t *testing.T) {
	boxes := []image.Rectangle{image.Rect(0, 0, 4, 2), image.Rect(0, 2, 1, 6)}
	g := outline.Group(boxes, collide.Vec{X: 1, Y: 2}).Mirror().Translate(collide.Vec{X: 100})
	if got, want := g.PartBounds(0), collide.BoxFromRect(image.Rect(97, -2, 101, 0)); g.Len() != 2 || got != want {
		t.Errorf("%d parts, the first at %v; want 2, and %v", g.Len(), got, want)
	}
}

func BenchmarkBoxes(b *testing.B) {
	for _, limit := range []int{8, 64, 5000, 50000} {
		b.Run(fmt.Sprint(limit), func(b *testing.B) {
			benchmarkShapes(b, func(m *bitmap.Mask) { outline.Boxes(m, limit) })
		})
	}
}
