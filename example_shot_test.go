package crater_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// hallway has a ceiling down to y = 20, and a floor from y = 120.
func hallway() *crater.Space {
	m, err := terrain.New(400, 160, &terrain.Options{MaterialAt: func(_, y int) terrain.Material {
		if y < 20 || y >= 120 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		log.Fatal(err)
	}
	return crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
}

func ExampleSpace_AddBall() {
	space, hero := hallway(), move.Walker{Body: image.Rect(20, 106, 28, 120)}
	heroID, err := space.AddWalker(hero)
	if err != nil {
		log.Fatal(err)
	}

	shell := crater.Ball{
		Ball:    move.Ball{Position: hero.Box().Center(), Velocity: collide.Vec{X: 4, Y: -3}, Radius: 2, StopOnHit: true},
		Shooter: crater.Thing{Walker: heroID},
	}
	aim := space.Predict(nil, shell, 600)
	if _, err := space.AddBall(shell); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		space.Step()
		for _, hit := range space.LastStep().BallHits {
			space.RemoveBall(hit.Ball)
			if _, err := space.Blast(terrain.Blast{Center: hit.Pixel, Radius: 12}, 3); err != nil {
				log.Fatal(err)
			}
		}
	}
	end := aim[len(aim)-1].Pixel()
	fmt.Println(end.X, space.Map().Solid(end.X, 125))
	// Output: 190 false
}

func ExampleSpace_AddSensor() {
	space := hallway()
	ball, err := space.AddBall(crater.Ball{Ball: move.Ball{Position: collide.Vec{X: 100, Y: 60}, Velocity: collide.Vec{X: 5, Y: -1}, Radius: 3}})
	if err != nil {
		log.Fatal(err)
	}

	goal, err := space.AddSensor(crater.Sensor{Shape: collide.Circle{Center: collide.Vec{X: 200, Y: 60}, Radius: 20}.Shape()})
	if err != nil {
		log.Fatal(err)
	}
	for step := range 60 {
		space.Step()
		for _, c := range space.LastStep().Entered {
			if c.Sensor == goal && c.Ball == ball {
				fmt.Println("goal at step", step)
			}
		}
	}
	// Output: goal at step 15
}

func ExampleSpace_ShootRope() {
	space := hallway()
	hero, err := space.AddWalker(move.Walker{Body: image.Rect(226, 73, 234, 87)})
	if err != nil {
		log.Fatal(err)
	}

	load := crater.Thing{Walker: hero}
	if caught, _ := space.ShootRope(load, collide.Vec{X: -160, Y: -120}, terrain.Filter{}); !caught {
		fmt.Println("missed")
	}
	for range 30 {
		_ = space.ReelRope(load, space.Rope(load).Length-1) // climb
		space.Step()
	}
	fmt.Printf("%.0f\n", space.Rope(load).AppendPoints(nil)) // the anchor, each corner, and the hero
	// Output: [{150 20} {172 86}]
}
