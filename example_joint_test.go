package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A crate hangs on a rope, until the pixel that the rope is tied to is shot away.
func ExampleSpace_Join() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	_, err := space.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(210, 40, 300, 50))}) // a beam
	check(err)
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 280, Y: 108}})
	check(err)

	rope, err := space.Join(crater.Joint{
		Kind: crater.Link, Rope: true,
		A: 0, AtA: collide.Vec{X: 280, Y: 50}, // the map
		B: crate, AtB: collide.Vec{X: 280, Y: 100},
	})
	check(err)
	for range 60 {
		space.Step()
	}
	j, _ := space.Joint(rope)
	fmt.Printf("%.1f\n", j.Force.Len()) // 38.4, the crate's weight

	report, err := space.Blast(terrain.Blast{Center: image.Pt(280, 50), Radius: 4}, 0)
	check(err)
	for _, b := range report.Broken {
		fmt.Println(b.Joint == rope, b.Cause == crater.AnchorDestroyed) // true true
	}
	// Output:
	// 38.4
	// true true
}
