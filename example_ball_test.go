package crater_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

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
