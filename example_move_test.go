package crater_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func ExampleSpace_AddWalker() {
	ground, err := terrain.New(600, 150, nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := ground.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, 600, 150))}); err != nil {
		log.Fatal(err)
	}
	space := crater.NewSpace(ground, &crater.Options{Gravity: collide.Vec{Y: 0.15}})

	hero, err := space.AddWalker(move.Walker{Body: image.Rect(100, 60, 108, 76), StepUp: 4, StepDown: 4})
	if err != nil {
		log.Fatal(err)
	}
	if err := space.Walk(hero, 0.5); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		space.Step()
		if stride := space.Stride(hero); stride.Landed {
			fmt.Printf("lands at speed %.1f\n", stride.Speed)
		}
	}
	walker, _ := space.Walker(hero)
	fmt.Println("is at", walker.Body.Min)

	boulder := ground.CopyPiece(ground.Mask(image.Rect(0, 100, 30, 130), terrain.Filter{}))
	if _, err := space.Add(crater.Body{Piece: boulder, Position: collide.Vec{X: 60, Y: 78}, Velocity: collide.Vec{X: 8}}); err != nil {
		log.Fatal(err)
	}
	for range 10 {
		space.Step()
		for _, hit := range space.LastStep().WalkerHits {
			if hit.Walker == hero && hit.Speed > 4 {
				fmt.Printf("hit from x = %.0f\n", hit.Point.X)
			}
		}
	}
	walker, _ = space.Walker(hero)
	fmt.Println("thrown:", !walker.Grounded)
	// Output:
	// lands at speed 2.7
	// is at (121,84)
	// hit from x = 130
	// thrown: true
}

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

func ExampleSpace_World() {
	ground, err := terrain.New(300, 150, nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := ground.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, 300, 150))}); err != nil {
		log.Fatal(err)
	}
	space := crater.NewSpace(ground, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	square := ground.CopyPiece(ground.Mask(image.Rect(0, 100, 16, 116), terrain.Filter{}))
	id, err := space.Add(crater.Body{Piece: square, Position: collide.Vec{X: 50, Y: 92}})
	if err != nil {
		log.Fatal(err)
	}

	world := space.World()
	hero := move.Walker{Body: image.Rect(20, 84, 28, 100), StepUp: 4, StepDown: 4, Mass: 128}
	for range 100 {
		space.Step()
		hero.Step(&world, 1)
	}
	crate, _ := space.Body(id)
	fmt.Println("pushed past x = 120:", crate.Position.X > 120)
	// Output: pushed past x = 120: true
}

func ExampleSpace_World_ball() {
	m, err := terrain.New(400, 200, nil)
	if err != nil {
		log.Fatal(err)
	}
	space := crater.NewSpace(m, nil)
	sprite := image.NewPaletted(image.Rect(0, 0, 16, 16), color.Palette{color.White})
	crate, err := space.Add(crater.Body{Piece: terrain.PieceFromImage(sprite, terrain.Ground), Position: collide.Vec{X: 100, Y: 100}})
	if err != nil {
		log.Fatal(err)
	}

	world := space.World()
	ball := move.Ball{Position: collide.Vec{X: 50, Y: 100}, Velocity: collide.Vec{X: 4}, Radius: 3, Bounce: 1, Mass: 256}
	for range 20 {
		space.Step()
		for _, c := range ball.Step(nil, &world) {
			if c.Body == crate {
				fmt.Println("hit the crate at", c.Pixel)
			}
		}
	}
	body, _ := space.Body(crate)
	fmt.Println(ball.Velocity, body.Velocity)
	// Output:
	// hit the crate at (92,99)
	// {0 0} {4 0}
}

func ExampleSpace_World_lift() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	lift, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 108}, Velocity: collide.Vec{Y: -1}, Kinematic: true})
	check(err)
	world, hero := space.World(), move.Walker{Body: image.Rect(96, 84, 104, 100), Sense: true}
	var stride move.Stride
	for range 20 {
		space.Step()
		stride = hero.Step(&world, 0)
	}
	fmt.Println("on the lift:", stride.Ground.Body == lift, stride.Ground.Material == terrain.Ground, hero.Carried.Y)
	fmt.Println("hemmed in:", stride.Left.Met || stride.Right.Met || stride.Ceiling.Met)

	world.Bodies = move.Bodies{} // a ghost's world
	hero.Step(&world, 0)
	fmt.Println("a ghost stands on it:", hero.Grounded)
	// Output:
	// on the lift: true true -1
	// hemmed in: false
	// a ghost stands on it: false
}

// A client plays the sound of a landing at once, though the server has yet to get there.
func ExampleSpace_PredictWalker() {
	space := hallway()
	hero := must(space.AddWalker(move.Walker{Body: image.Rect(20, 90, 28, 104)}))
	for ahead := 1; ahead < 20; ahead++ {
		if forecast, _ := space.PredictWalker(hero, ahead, nil); forecast.Stride.Landed {
			fmt.Println("lands in", ahead, "steps, at", forecast.Walker.Body)
		}
	}
	// Output: lands in 15 steps, at (20,106)-(28,120)
}

// A rope that the game steps itself catches on a body, and is kept for a rollback.
func ExampleSpace_World_rope() {
	space := hallway()
	hook := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 200, Y: 40}, Kinematic: true}))
	world := space.World()

	var rope move.Rope
	rope.Shoot(&world, collide.Vec{X: 200, Y: 100}, collide.Vec{Y: -100}, terrain.Filter{})
	kept := must(rope.AppendBinary(nil))
	rope.Release()
	check(rope.UnmarshalBinary(kept))
	fmt.Printf("on the hook: %t, %.0f long\n", rope.Body(0) == hook, rope.Length)
	// Output: on the hook: true, 52 long
}
