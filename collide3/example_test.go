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
