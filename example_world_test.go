package crater_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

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
