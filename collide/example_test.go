package collide_test

import (
	"fmt"
	"math"

	"github.com/crater2d/crater/collide"
)

func box(x, y, w, h float64) collide.Box {
	return collide.BoxFromSize(collide.Vec{X: x, Y: y}, collide.Vec{X: w, Y: h})
}

func ExampleBox_Sweep() {
	player := collide.BoxFromSize(collide.Vec{X: 0, Y: 0}, collide.Vec{X: 8, Y: 16})
	wall := collide.BoxFromSize(collide.Vec{X: 58, Y: -40}, collide.Vec{X: 1, Y: 100})

	delta := collide.Vec{X: 200}
	if hit, ok := player.Sweep(delta, wall); ok {
		player = player.Translate(delta.Scale(hit.Fraction))
		fmt.Println(hit.Fraction, hit.Normal, player.Overlaps(wall)) // 0.25 {-1 0} false
	}
	// Output: 0.25 {-1 0} false
}

func ExampleBox_Penetration() {
	player, floor := box(20, 87, 8, 16), box(0, 100, 64, 16)
	if push, ok := player.Penetration(floor); ok {
		fmt.Println(push, player.Translate(push).Overlaps(floor))
	}
	// Output: {0 -3} false
}

func ExampleCircle_SweepMovingBox() {
	ball, velocity := collide.Circle{Center: collide.Vec{X: 46, Y: 104}, Radius: 2}, collide.Vec{}
	paddle, paddleVelocity := box(0, 100, 40, 8), collide.Vec{X: 10}

	if hit, ok := ball.SweepMovingBox(velocity, paddle, paddleVelocity); ok {
		// Bounce as seen from the paddle, then add its velocity back.
		velocity = velocity.Sub(paddleVelocity).Bounce(hit.Normal).Add(paddleVelocity)
		fmt.Println(hit.Fraction, velocity) // 0.4 {20 0}
	}
	// Output: 0.4 {20 0}
}

func ExampleRotatedBox() {
	sword := box(0, 19, 40, 2).Rotate(collide.NewRotation(math.Pi / 4))
	bat := box(28, 4, 6, 6)

	fmt.Println(sword.Bounds().Overlaps(bat))                   // true
	fmt.Println(sword.Overlaps(bat.Rotate(collide.Rotation{}))) // false
	// Output:
	// true
	// false
}

func ExampleGroup() {
	names := []string{"head", "body", "shield"}
	knight := collide.NewGroup(box(-3, -24, 6, 6), box(-4, -18, 8, 18), box(6, -16, 2, 12))

	facingLeft := knight.Mirror().Translate(collide.Vec{X: 100, Y: 50})
	arrow := box(60, 40, 8, 1)
	if hit, ok := arrow.Group().Sweep(collide.Vec{X: 48}, facingLeft); ok {
		fmt.Println(names[hit.OtherPart], hit.Point) // shield {92 40.5}
	}
	// Output: shield {92 40.5}
}

func ExampleIndex() {
	var world collide.Index[string]
	player := world.Insert(box(0, 0, 8, 16), "player")
	world.Insert(box(30, 4, 4, 4), "coin")
	world.Insert(box(0, 16, 100, 8), "floor")

	world.Update(player, box(25, 0, 8, 16))
	for _, pair := range world.AppendPairs(nil) {
		_, a, _ := world.Get(pair[0])
		_, b, _ := world.Get(pair[1])
		fmt.Println(a, "meets", b) // player meets coin
	}
	// Output: player meets coin
}

func ExampleIndex_Raycast() {
	const (
		solid = 1 << iota
		enemy
		pickup
	)
	var world collide.Index[int]
	world.Insert(box(10, -2, 4, 4), pickup)
	world.Insert(box(50, -8, 8, 16), enemy)

	stopsShots := func(_ collide.ID, layer int) bool { return layer&(solid|enemy) != 0 }
	hit, ok := world.Raycast(collide.Vec{}, collide.Vec{X: 100}, stopsShots)
	fmt.Println(hit.Point, ok)
	// Output: {50 0} true
}

func ExampleIndex_Move() {
	var world collide.Index[string]
	player := world.Insert(box(0, 0, 8, 8), "player")
	world.Insert(box(0, 16, 16, 16), "floor")
	world.Insert(box(16, 16, 16, 16), "floor")
	world.Insert(box(26, 10, 4, 4), "coin")

	velocity := collide.Vec{X: 20, Y: 16}
	end, contacts, _ := world.Move(nil, player, velocity, func(_ collide.ID, kind string) collide.Response {
		if kind == "coin" {
			return collide.Pass
		}
		return collide.Slide
	})
	for _, c := range contacts {
		switch c.Response {
		case collide.Slide:
			velocity = velocity.Slide(c.Normal)
		case collide.Pass:
			world.Remove(c.ID)
		}
	}
	fmt.Println(end.Min, velocity, world.Len()) // {20 8} {20 0} 3
	// Output: {20 8} {20 0} 3
}

func ExampleIndex_CopyFrom() {
	var world, saved collide.Index[string]
	crate := world.Insert(box(0, 0, 8, 8), "crate")

	saved.CopyFrom(&world)
	world.Remove(crate)
	world.CopyFrom(&saved) // crate is live again
	fmt.Println(world.Get(crate))
	// Output: {{0 0} {8 8}} crate true
}
