package collide_test

import (
	"fmt"
	"math"

	"github.com/crater2d/crater/collide"
)

func ExampleShape() {
	ball := collide.Circle{Center: collide.Vec{X: 40, Y: -20}, Radius: 5}.Shape()
	ramp, err := collide.NewPolygon(collide.Vec{X: 0, Y: 60}, collide.Vec{X: 80, Y: 0}, collide.Vec{X: 80, Y: 60})
	if err != nil {
		panic(err) // the points are not convex
	}
	if hit, ok := ball.Sweep(collide.Vec{Y: 100}, ramp.Shape()); ok {
		fmt.Printf("%.4f %.1f\n", hit.Fraction, hit.Normal) // 0.4375 {-0.6 -0.8}
	}
	fmt.Printf("%.0f\n", ball.Distance(ramp.Shape())) // 35
	// Output:
	// 0.4375 {-0.6 -0.8}
	// 35
}

func ExampleShape_Rotate() {
	// Define a shape once, about (0, 0), and place a copy each frame.
	blade := collide.Capsule{B: collide.Vec{X: 30}, Radius: 2}.Shape()
	raised := blade.Rotate(collide.NewRotation(-math.Pi/2), collide.Vec{}).Translate(collide.Vec{X: 100, Y: 50})
	fmt.Println(raised.Bounds()) // {{98 18} {102 52}}
	// Output: {{98 18} {102 52}}
}

func ExampleNewCompound() {
	handle := collide.Capsule{B: collide.Vec{X: 30}, Radius: 1}
	hammer, err := collide.NewCompound(handle.Shape(), box(30, -6, 8, 12).Shape())
	if err != nil {
		panic(err)
	}
	hit, _ := hammer.Raycast(collide.Vec{X: 34, Y: -20}, collide.Vec{Y: 40})
	fmt.Println(hit.Part, hit.Point)
	// Output: 1 {34 -6}
}

func ExampleShape_Penetration() {
	floor := collide.NewGroup(box(0, 100, 50, 10), box(50, 100, 50, 10)).Shape()
	hero := collide.Capsule{A: collide.Vec{X: 20, Y: 87}, B: collide.Vec{X: 20, Y: 99}, Radius: 4}.Shape()
	if push, ok := hero.Penetration(floor); ok {
		hero = hero.Translate(push)
	}
	fmt.Printf("%.0f %t\n", hero.Bounds().Max.Y, hero.Overlaps(floor))
	// Output: 100 false
}

// A sprite turns to face left, and its hit shape with it.
func ExampleShape_Mirror() {
	spear := collide.Capsule{A: collide.Vec{X: 100}, B: collide.Vec{X: 130}, Radius: 2}.Shape()
	target := collide.Vec{X: 75}
	fmt.Println(spear.Contains(target), spear.Mirror(100).Contains(target))
	// Output: false true
}

func ExampleShape_Part() {
	key, err := collide.NewCompound(collide.Circle{Radius: 4}.Shape(), box(4, -1, 12, 2).Shape())
	if err != nil {
		panic(err)
	}
	for i := range key.Len() {
		fmt.Println(key.Part(i).String())
	}
	fmt.Println(key.Part(2).Valid())
	// Output:
	// circle 0 0 4
	// box 4 -1 16 1
	// false
}
