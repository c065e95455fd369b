package determinism

import (
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
)

// These calls inline, so on arm64 and amd64 v3 the products could fuse with the library's sums.
func TestACallersProductIsRoundedFirst(t *testing.T) {
	const dt = 1.0 / 60
	v, v3 := collide.Vec{X: 0.1, Y: 0.7}, collide3.Vec{Z: 0.7}
	for i := range 1000 {
		s := float64(i)
		rounded := product(s, dt)
		for name, ok := range map[string]bool{
			"Vec.Add":       v.Add(collide.Vec{Y: s * dt}).Y == v.Y+rounded,
			"Vec.Sub":       v.Sub(collide.Vec{Y: s * dt}).Y == v.Y-rounded,
			"Box.Translate": collide.Box{Min: v, Max: v}.Translate(collide.Vec{X: s * dt}).Min.X == v.X+rounded,
			"Vec.Valid":     collide.Vec{X: s * dt}.Valid(),
			"Circle.Valid":  collide.Circle{Center: collide.Vec{X: s * dt}}.Valid(),
			"3D Vec.Add":    v3.Add(collide3.Vec{Z: s * dt}).Z == v3.Z+rounded,
			"3D Vec.Valid":  collide3.Vec{X: s * dt}.Valid(),
			"Sphere.Valid":  collide3.Sphere{Center: collide3.Vec{X: s * dt}}.Valid(),
		} {
			if !ok {
				t.Fatalf("%s fused with %v × dt", name, s)
			}
		}
	}
}

//go:noinline
func product(x, y float64) float64 { return x * y }
