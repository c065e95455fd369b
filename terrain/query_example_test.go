package terrain_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const pond terrain.Material = 3

// hillside is level at y = 80 up to x = 100, and then climbs at 45°. A pond lies on it up to x = 30.
func hillside() *terrain.Map {
	m, err := terrain.New(160, 100, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{pond: {Name: "water"}},
		MaterialAt: func(x, y int) terrain.Material {
			switch {
			case y >= min(80, 180-x):
				return terrain.Ground
			case x < 30 && y >= 70:
				return pond
			}
			return terrain.Air
		},
	})
	if err != nil {
		panic(err)
	}
	return m
}

func ExampleMap_Raycast() {
	m := hillside()
	from, delta := collide.Vec{X: 20.5}, collide.Vec{Y: 100}
	for _, f := range []terrain.Filter{{}, terrain.Except(pond)} {
		if hit, ok := m.Raycast(from, delta, f); ok {
			fmt.Println(hit.Fraction, hit.Pixel, m.Substance(hit.Material).Name)
		}
	}
	// Output:
	// 0.7 (20,70) water
	// 0.8 (20,80) ground
}

func ExampleMap_SweepBox() {
	m := hillside()
	box := collide.BoxFromRect(image.Rect(50, 50, 58, 60))
	delta := collide.Vec{X: 10, Y: 40}
	if hit, ok := m.SweepBox(box, delta, terrain.Filter{}); ok {
		delta = delta.Scale(hit.Fraction)
	}
	box = box.Translate(delta)
	fmt.Println(box, m.OverlapsBox(box, terrain.Filter{}))
	// Output: {{55 70} {63 80}} false
}

func ExampleMap_SmoothNormal() {
	m := hillside()
	velocity := collide.Vec{Y: 100}
	if hit, ok := m.Raycast(collide.Vec{X: 130.5}, velocity, terrain.Filter{}); ok {
		smooth := m.SmoothNormal(hit, terrain.Filter{})
		fmt.Printf("%.1f %.1f\n", hit.Normal, smooth)
	}
	// Output: {0.0 -1.0} {-0.7 -0.7}
}

func ExampleMap_FreeBox() {
	m := hillside()
	box := collide.BoxFromRect(image.Rect(50, 73, 58, 83))
	if push, ok := m.FreeBox(box, 16, terrain.Filter{}); ok {
		box = box.Translate(push)
	}
	fmt.Println(box)
	// Output: {{50 70} {58 80}}
}

func ExampleMap_OverlapArea() {
	m := hillside()
	sprite, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 4, 8)))
	if err != nil {
		panic(err)
	}
	wet := m.OverlapArea(sprite, image.Pt(10, 65), terrain.Only(pond))
	fmt.Println(wet, "of", sprite.Count())
	// Output: 12 of 32
}

func ExampleMap_GroundBelow() {
	fmt.Println(hillside().GroundBelow(120, 0, terrain.Filter{}))
	// Output: (120,60) true
}

func ExampleMap_LineOfSight() {
	m, eye := hillside(), collide.Vec{X: 50, Y: 70}
	fmt.Println(m.LineOfSight(eye, collide.Vec{X: 150, Y: 10}, terrain.Filter{}))
	fmt.Println(m.LineOfSight(eye, collide.Vec{X: 170, Y: 70}, terrain.Filter{}))
	// Output:
	// true
	// false
}
