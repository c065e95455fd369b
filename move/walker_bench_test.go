package move_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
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

// Free places are within its reach, but beyond the wall.
func BenchmarkWalkerStuckByAWall(b *testing.B) {
	for name, heap := range map[string]terrain.Material{"sand": grit, "ground": terrain.Ground} {
		w := patchwork(b, patch{image.Rect(0, 50, 100, 104), heap}, patch{image.Rect(0, 104, 128, 128), terrain.Ground}, patch{image.Rect(100, 0, 102, 104), terrain.Ground})
		b.Run(name, func(b *testing.B) {
			k := move.Walker{Body: image.Rect(92, 88, 100, 104)}
			for b.Loop() {
				k.Step(w, 0)
			}
		})
	}
}

func BenchmarkWalkerWithIndex(b *testing.B) {
	w := worldWhere(b, 0.15, groundFrom100)
	for i := range 1000 {
		w.Obstacles = append(w.Obstacles, solidBox(float64(i%32*150-2300), float64(i/32*150-2300), 16, 16, vec(1, 0)))
	}
	w, k := indexed(*w), move.Walker{Body: image.Rect(30, 68, 46, 100), StepUp: 4, StepDown: 4}
	for b.Loop() {
		k.Step(w, 0)
	}
}
