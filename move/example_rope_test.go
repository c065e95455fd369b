package move_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// cavern has a ceiling down to y = 20, with a stalactite at x = 120.
func cavern() *terrain.Map {
	m, err := terrain.New(300, 200, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y < 20 || x/10 == 12 && y < 70 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleRope() {
	m := cavern()
	world := &move.World{Map: m, Gravity: collide.Vec{Y: 0.15}}
	ball := move.Ball{Position: collide.Vec{X: 230, Y: 80}, Radius: 3}

	var rope move.Rope
	if !rope.Attach(m, ball.Position, collide.Vec{X: -160, Y: -120}, terrain.Filter{}) {
		fmt.Println("missed")
	}
	for range 70 {
		rope.StepBall(nil, world, &ball)
	}
	fmt.Printf("%.0f\n", rope.AppendPoints(nil)) // the anchor, each corner, and the ball
	// Output: [{150 20} {130 70} {87 87}]
}

func ExampleRope_StepWalker() {
	world := &move.World{Map: cavern(), Gravity: collide.Vec{Y: 0.15}}
	hero := move.Walker{Body: image.Rect(197, 140, 203, 150), AirControl: 0.05}
	var rope move.Rope
	rope.Attach(world.Map, hero.Box().Center(), collide.Vec{Y: -200}, terrain.Filter{})

	climbing, pace := true, 0.0
	for range 50 {
		if climbing {
			rope.Length -= 1.5
		}
		rope.StepWalker(world, &hero, pace)
	}
	fmt.Println(hero.Body, rope.Length)
	// Output: (197,66)-(203,76) 50
}
