package move_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater/move"
)

func BenchmarkWalker(b *testing.B) {
	w := worldWhere(b, 0.15, func(x, y int) bool { return y >= 100-max(x-200, 0)/2 })
	for _, c := range []struct {
		name     string
		at       image.Point
		pace     float64
		grounded bool
	}{{"resting", image.Pt(50, 68), 0, true}, {"uphill", image.Pt(240, 41), 1, true}, {"falling", image.Pt(50, 10), 0, false}, {"buried", image.Pt(100, 134), 0, true}} {
		b.Run(c.name, func(b *testing.B) {
			start := move.Walker{Body: image.Rect(0, 0, 16, 32).Add(c.at), StepUp: 4, StepDown: 4, Grounded: c.grounded}
			for b.Loop() {
				k := start
				k.Step(w, c.pace)
			}
		})
	}
}
