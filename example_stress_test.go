package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A shelf grows from a wall until it cannot bear its own weight.
func ExampleSpace_Stress() {
	m, _ := terrain.New(300, 200, nil)
	_, _ = m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 20, 200)), Material: terrain.Rock})
	space := crater.NewSpace(m, &crater.Options{
		Gravity: collide.Vec{Y: 0.15},
		Matter:  map[terrain.Material]crater.Matter{terrain.Ground: {Density: 2.5, Strength: 1200, Toughness: 800}},
	})
	for length := 40; length <= 100; length += 30 {
		_, _ = m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(20, 50, 20+length, 58))})
		for range 6 {
			space.Step()
			for _, crack := range space.LastStep().Cracks {
				fmt.Println("at", length, "pixels it cracks at", crack.At)
			}
		}
		fmt.Printf("%.1f\n", space.Stress(20, 50))
	}
	// Output:
	// 0.2
	// 0.6
	// at 100 pixels it cracks at {20.5 50.5}
	// 0.0
}
