package cover

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// drains is the reference implementation: a search for a way out by steps down and sideways.
func drains(body *grid.Grid, p image.Point, seen map[image.Point]bool) bool {
	if !p.In(body.Rect()) {
		return true
	}
	if seen[p] || body.Get(p.X, p.Y) {
		return false
	}
	seen[p] = true
	return drains(body, p.Add(image.Pt(0, 1)), seen) || drains(body, p.Add(image.Pt(-1, 0)), seen) || drains(body, p.Add(image.Pt(1, 0)), seen)
}

func TestAHoldIsWhatDoesNotDrain(t *testing.T) {
	holds := 0
	seeded.Check(t, func(t *rapid.T) {
		body, number := grid.New(image.Rect(-3, 2, 80, 9)), func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		for range 16 {
			x := number(-3, 79)
			body.SetRun(number(2, 8), x, x+number(1, 70)>>number(0, 4))
		}
		var held grid.Grid
		found := findHolds(&held, body)
		for i := range 83 * 7 {
			p := image.Pt(i%83-3, i/83+2)
			want := !body.Get(p.X, p.Y) && !drains(body, p, map[image.Point]bool{})
			if (found && held.Get(p.X, p.Y)) != want {
				t.Fatalf("%v should be held: %v", p, want)
			}
			if want {
				holds++
			}
		}
	})
	if holds < seeded.Cases() {
		t.Errorf("only %d pixels were held", holds)
	}
}
