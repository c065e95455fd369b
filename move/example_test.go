package move_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// meadow has ground from y = 100, and a tower 4 pixels wide at x = 200.
func meadow() *terrain.Map {
	m, err := terrain.New(300, 150, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y >= 100 || x/4 == 50 && y >= 20 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleBall() {
	m := meadow()
	world := &move.World{Map: m, Gravity: collide.Vec{Y: 0.15}}
	grenade := move.Ball{
		Position: collide.Vec{X: 20, Y: 50}, Velocity: collide.Vec{X: 3, Y: -2},
		Radius: 3, Bounce: 0.5, Friction: 0.3,
	}
	var contacts []move.Contact
	for step := 0; step < 600 && !grenade.Resting; step++ {
		contacts = grenade.Step(contacts[:0], world)
		for _, c := range contacts {
			if c.Speed > 2 {
				fmt.Println("clonk at", c.Pixel)
			}
		}
	}
	fmt.Printf("rests at %.0f\n", grenade.Position)
	// Output:
	// clonk at (145,100)
	// clonk at (175,100)
	// rests at {178 97}
}

func ExampleBall_projectile() {
	m := meadow()
	world := &move.World{Map: m, Gravity: collide.Vec{Y: 0.15}, Wind: collide.Vec{X: -0.01}}
	shell := move.Ball{Position: collide.Vec{X: 20, Y: 90}, Velocity: collide.Vec{X: 4, Y: -3}, StopOnHit: true}
	aim := shell.Predict(nil, world, 600)

	var contacts []move.Contact
	for range aim {
		contacts = shell.Step(contacts[:0], world)
	}
	if len(contacts) > 0 {
		change, err := m.Blast(terrain.Blast{Center: contacts[0].Pixel, Radius: 12, Area: true})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(aim), "steps to", contacts[0].Pixel, "and", change.Removed, "pixels gone")
	}
	// Output:
	// 44 steps to (183,100) and 233 pixels gone
}

func ExampleObstacle() {
	world := &move.World{Obstacles: []move.Obstacle{{Box: collide.BoxFromRect(image.Rect(0, 100, 40, 108))}}}
	paddle := &world.Obstacles[0]
	ball := move.Ball{Position: collide.Vec{X: 45, Y: 95}, Velocity: collide.Vec{Y: 4}, Radius: 2, Bounce: 1}

	paddle.Delta = collide.Vec{X: 10}
	for _, c := range ball.Step(nil, world) {
		fmt.Println("obstacle", c.Obstacle, "at", c.Fraction)
	}
	paddle.Box = paddle.Box.Translate(paddle.Delta)
	fmt.Println(ball.Position, ball.Velocity)
	// Output:
	// obstacle 0 at 0.75
	// {45 97} {0 -4}
}

// A hit box stops shots, but for those of its own side. Walkers pass through it.
func ExampleTargets() {
	const red, blue = 1, 2
	box := collide.BoxFromRect(image.Rect(40, 84, 50, 100))
	for _, stops := range []move.Targets{move.Everything, move.BallsOnly} {
		world := &move.World{Map: meadow(), Obstacles: []move.Obstacle{{Box: box, Stops: stops, Layers: red, Ignore: red}}, Gravity: collide.Vec{Y: 0.15}}
		hits := func(side uint32) bool {
			shot := move.Ball{Position: collide.Vec{X: 30, Y: 90}, Velocity: collide.Vec{X: 15}, Radius: 1, Layers: side}
			return len(shot.Step(nil, world)) > 0
		}
		walker := move.Walker{Body: image.Rect(20, 90, 26, 100), Layers: blue}
		for range 60 {
			walker.Step(world, 1)
		}
		fmt.Printf("red hits: %t, blue hits: %t, a walker gets to x = %d\n", hits(red), hits(blue), walker.Body.Max.X)
	}
	// Output:
	// red hits: false, blue hits: true, a walker gets to x = 40
	// red hits: false, blue hits: true, a walker gets to x = 86
}

// Nothing bounces on mud.
func ExampleSurface() {
	world := &move.World{Map: meadow(), Surfaces: map[terrain.Material]move.Surface{terrain.Ground: {BounceScale: move.None}}}
	ball := move.Ball{Position: collide.Vec{X: 50, Y: 95}, Velocity: collide.Vec{Y: 4}, Radius: 2, Bounce: 0.8}
	ball.Step(nil, world)
	fmt.Println(ball.Velocity.Len())
	// Output: 0
}
