package recipes_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// drive moves a kinematic body towards a stop, and reports whether it is there.
func drive(space *crater.Space, lift crater.ID, stop collide.Vec, speed float64) bool {
	body, _ := space.Body(lift)
	way := stop.Sub(body.Position)
	check(space.SetVelocity(lift, way.Unit().Scale(min(speed, way.Len())), 0))
	return way.Len() < 0.01
}

func Example_lift() {
	space := newSpace()
	stops := []collide.Vec{{X: 100, Y: 170}, {X: 100, Y: 60}, {X: 200, Y: 60}}
	lift := must(space.Add(crater.Body{Piece: block(48, 6), Position: stops[0], Kinematic: true}))
	hero := must(space.AddWalker(move.Walker{Body: image.Rect(84, 151, 92, 167)}))
	crate := must(space.Add(crater.Body{Piece: block(10, 10), Position: collide.Vec{X: 108, Y: 162}}))

	for next := 1; next < len(stops); {
		if drive(space, lift, stops[next], 0.5) {
			walker, _ := space.Walker(hero)
			body, _ := space.Body(crate)
			fmt.Printf("stop %d: the hero is at %v, and the crate at %.0f\n", next, walker.Body.Min, body.Position)
			next++
		}
		space.Step()
	}
	// Output:
	// stop 1: the hero is at (84,41), and the crate at {108 52}
	// stop 2: the hero is at (184,41), and the crate at {205 52}
}
