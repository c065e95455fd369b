package outline_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/outline"
)

func checkParts(t failer, m *bitmap.Mask, c bitmap.Connectivity, tolerance float64) {
	t.Helper()
	parts, rings := outline.ConvexParts(m, c, tolerance), ringsOf(outline.Trace(m, c, tolerance))
	var missing float64
	for _, r := range rings {
		missing += r.Area()
	}
	for _, part := range parts {
		missing -= part.Area()
		if len(part) < 3 || len(part) > 8 {
			t.Fatalf("part %v has %d points", part, len(part))
		}
		for _, s := range segmentsOf(part) {
			for _, p := range part {
				if p != s.a && p != s.b && s.side(p) <= 0 {
					t.Fatalf("part %v is not strictly convex in\n%v", part, m)
				}
			}
		}
	}
	if missing != 0 || !maps.Equal(windings(segmentsOf(parts...)), windings(segmentsOf(rings...))) {
		t.Fatalf("the parts do not fill the polygons (area %v is missing) of\n%v", missing, m)
	}
}

func TestPartsFillThePolygons(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) { checkParts(t, drawMask(t, 70, 50), drawConnectivity(t), drawTolerance(t)) })
}

func TestPartsAreFew(t *testing.T) {
	for picture, most := range map[string]int{"####\n####": 1, "#..\n#..\n###": 2, "###\n#.#\n###": 4, "#.\n.#": 2} {
		if parts := outline.ConvexParts(parse(t, picture), bitmap.Eight, 0); len(parts) > most {
			t.Errorf("%d parts for\n%s", len(parts), picture)
		}
	}
	if parts := outline.ConvexParts(disc(40), bitmap.Eight, 1.5); len(parts) > 6 {
		t.Errorf("%d parts for a disc", len(parts))
	}
}

func TestPartsAreNotThin(t *testing.T) {
	wavy := paint(image.Rect(0, 0, 400, 60), func(x, y int) bool {
		return math.Abs(float64(y-30)) < 15+8*math.Sin(float64(x)/9+float64(y/30))
	})
	for _, part := range outline.ConvexParts(wavy, bitmap.Eight, 1) {
		var perimeter float64
		for _, s := range segmentsOf(part) {
			perimeter += s.b.Sub(s.a).Len()
		}
		if width := 2 * part.Area() / perimeter; width < 0.5 {
			t.Errorf("part %v is %.2f wide", part, width)
		}
	}
}

func BenchmarkConvexParts(b *testing.B) {
	benchmarkShapes(b, func(m *bitmap.Mask) { outline.ConvexParts(m, bitmap.Eight, 1) })
}
