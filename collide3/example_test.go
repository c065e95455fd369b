package collide3_test

import (
	"fmt"
	"math"

	"github.com/crater2d/crater/collide3"
)

func ExampleSphere_SweepBox() {
	ball := collide3.Sphere{Center: collide3.Vec{Y: 5}, Radius: 1}
	floor := collide3.BoxFromCorners(collide3.Vec{X: -9, Y: -1, Z: -9}, collide3.Vec{X: 9, Z: 9})

	velocity := collide3.Vec{X: 2, Y: -8, Z: 4}
	if hit, ok := ball.SweepBox(velocity, floor); ok {
		fmt.Println(hit.Fraction, hit.Point, velocity.Bounce(hit.Normal))
	}
	// Output: 0.5 {1 0 2} {2 8 4}
}

func ExampleRotatedBox_Raycast() {
	door := collide3.RotatedBox{
		Center:   collide3.Vec{X: 10},
		Half:     collide3.Vec{X: 2, Y: 4, Z: 0.5},
		Rotation: collide3.NewRotation(collide3.Vec{Y: 1}, math.Pi/2),
	}
	hit, ok := door.Raycast(collide3.Vec{}, collide3.Vec{X: 19})
	fmt.Println(hit.Fraction, hit.Normal, ok)
	// Output: 0.5 {-1 0 0} true
}

func ExampleIndex_Move() {
	var world collide3.Index[string]
	unit := collide3.Vec{X: 1, Y: 1, Z: 1}
	for x := range 4 {
		world.Insert(collide3.BoxFromSize(collide3.Vec{X: float64(x), Y: -1}, unit), "block")
	}
	player := world.Insert(collide3.BoxFromSize(collide3.Vec{Y: 1}, unit), "player")

	end, contacts, _ := world.Move(nil, player, collide3.Vec{X: 3, Y: -2}, nil)
	fmt.Println(end.Min, contacts[0].Normal)
	// Output: {3 0 0} {0 1 0}
}

func ExampleSphere_SweepRotatedBox() {
	door := collide3.RotatedBox{
		Center:   collide3.Vec{X: 10},
		Half:     collide3.Vec{X: 2, Y: 4, Z: 0.5},
		Rotation: collide3.NewRotation(collide3.Vec{Y: 1}, math.Pi/2),
	}
	hit, _ := collide3.Sphere{Radius: 1}.SweepRotatedBox(collide3.Vec{X: 17}, door)
	sunk := collide3.Sphere{Center: collide3.Vec{X: 9}, Radius: 1}
	push, _ := sunk.PenetrationRotatedBox(door)
	fmt.Printf("%.2f %t %.2f\n", hit.Fraction, sunk.OverlapsRotatedBox(door), push.X)
	// Output: 0.50 true -0.50
}

func ExampleSphere_SweepGroup() {
	size := collide3.Vec{X: 4, Y: 1, Z: 4}
	stairs := collide3.NewGroup(collide3.BoxFromSize(collide3.Vec{}, size), collide3.BoxFromSize(collide3.Vec{X: 4, Y: 1}, size))
	ball := collide3.Sphere{Center: collide3.Vec{X: 6, Y: 7, Z: 2}, Radius: 1}
	hit, _ := ball.SweepGroup(collide3.Vec{Y: -8}, stairs)
	ball.Center.Y = 2.5
	push, _ := ball.PenetrationGroup(stairs)
	fmt.Printf("%.2f %t %.2f\n", hit.Fraction, ball.OverlapsGroup(stairs), push.Y)
	// Output: 0.50 true 0.50
}

// A ray down the seam between two blocks of a floor.
func ExampleIndex_Raycast_blocks() {
	var world collide3.Index[string]
	for x := range 2 {
		world.Insert(collide3.BoxFromSize(collide3.Vec{X: float64(x)}, collide3.Vec{X: 1, Y: 1, Z: 1}), "block")
	}
	from, down := collide3.Vec{X: 1, Y: 3, Z: 0.5}, collide3.Vec{Y: -4}
	hit, ok := world.Raycast(from, down, nil) // along the seam
	fmt.Println(ok, hit.Fraction)
	// Output: true 0.5
}

func ExampleIndex_AppendPairChanges() {
	var world collide3.Index[string]
	room := collide3.BoxFromSize(collide3.Vec{}, collide3.Vec{X: 4, Y: 4, Z: 4})
	trap := world.Insert(room, "armed")
	world.Insert(collide3.BoxFromSize(collide3.Vec{X: 1}, collide3.Vec{X: 1, Y: 2, Z: 1}), "player")
	for range 2 {
		began, ended := world.AppendPairChanges(nil, nil, func(a, b string) bool { return a == "armed" || b == "armed" })
		if len(began) > 0 {
			world.SetValue(trap, "sprung")
		}
		fmt.Println(len(began), "began,", len(ended), "ended")
	}
	// Output:
	// 1 began, 0 ended
	// 0 began, 1 ended
}
