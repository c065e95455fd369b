package outline_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/outline"
)

// tooThin reports whether two corners are under width apart, or one is under width/2 from its neighbours' line.
func tooThin(part outline.Ring, width float64) bool {
	for i, p := range part {
		chord := segment{part[(i+1)%len(part)], part[(i+len(part)-1)%len(part)]}
		if chord.side(p)/chord.b.Sub(chord.a).Len() < width/2 ||
			slices.ContainsFunc(part[:i], func(q collide.Vec) bool { return q.Sub(p).Len() < width }) {
			return true
		}
	}
	return len(part) < 3
}

// overhang returns how far the corners of one convex part reach outside another.
func overhang(part, other outline.Ring) (farthest float64) {
	for _, p := range part {
		nearest, outside := math.Inf(1), false
		for _, s := range segmentsOf(other) {
			nearest, outside = min(nearest, s.distance(p)), outside || s.side(p) < 0
		}
		if outside {
			farthest = max(farthest, nearest)
		}
	}
	return farthest
}

func TestThickenedPartsMeetTheRuleAndStayClose(t *testing.T) {
	const rounding = 1e-9
	seeded.Check(t, func(t *rapid.T) {
		parts := outline.ConvexParts(drawMask(t, 50, 40), drawConnectivity(t), drawTolerance(t))
		width := rapid.SampledFrom([]float64{0.8, 1, 2.5, 6}).Draw(t, "width")
		thick := outline.Thicken(parts, width)
		if len(thick) != len(parts) {
			t.Fatalf("%d parts became %d", len(parts), len(thick))
		}
		for i, part := range parts {
			if tooThin(thick[i], width-rounding) || len(thick[i]) > 8 {
				t.Fatalf("%v became %v", part, thick[i])
			}
			if !tooThin(part, width+rounding) && !slices.Equal(part, thick[i]) {
				t.Fatalf("%v was thick enough, but became %v", part, thick[i])
			}
			if moved := max(overhang(part, thick[i]), overhang(thick[i], part)); moved > 2*width {
				t.Fatalf("%v became %v, which is %v away", part, thick[i], moved)
			}
		}
	})
}

func TestThickenKeepsAThinBlade(t *testing.T) {
	parts := outline.ConvexParts(parse(t, "##########"), bitmap.Eight, 0)
	want := outline.Ring{{X: 0, Y: -1}, {X: 10, Y: -1}, {X: 10, Y: 2}, {X: 0, Y: 2}}
	if got := outline.Thicken(parts, 3); !slices.Equal(got[0], want) {
		t.Errorf("got %v, want %v", got[0], want)
	}
	for _, width := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if got := outline.Thicken(parts, width); !slices.Equal(got[0], outline.Ring{{}, {X: 10}, {X: 10, Y: 1}, {Y: 1}}) {
			t.Errorf("width %v gives %v", width, got)
		}
	}
}
