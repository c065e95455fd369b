package recipes_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func Example_conveyor() {
	const Belt terrain.Material = 3
	m := must(terrain.New(400, 200, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{Belt: {Name: "belt", Indestructible: true}},
	}))
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 180, 400, 186)), Material: Belt}))
	matter := map[terrain.Material]crater.Matter{Belt: {SurfaceSpeed: 1}}
	space := crater.NewSpace(m, &crater.Options{Gravity: gravity, Matter: matter})

	hero := must(space.AddWalker(move.Walker{Body: image.Rect(20, 164, 28, 180)}))
	crate := must(space.Add(crater.Body{Piece: block(10, 10), Position: collide.Vec{X: 100, Y: 175}}))
	for _, pace := range []float64{0, -1} {
		check(space.Walk(hero, pace))
		for range 100 {
			space.Step()
		}
		walker, _ := space.Walker(hero)
		body, _ := space.Body(crate)
		fmt.Printf("at pace %v the hero gets to x = %d, and the crate to %.0f\n", pace, walker.Body.Min.X, body.Position.X)
	}
	// Output:
	// at pace 0 the hero gets to x = 120, and the crate to 195
	// at pace -1 the hero gets to x = 120, and the crate to 295
}
