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
