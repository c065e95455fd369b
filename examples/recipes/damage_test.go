package recipes_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// damage returns what the latest step cost a walker that has a Mass and Sense.
func damage(space *crater.Space, id crater.WalkerID) float64 {
	const harmless, perSpeed, fatal = 4, 10, 100
	walker, _ := space.Walker(id)
	stride, jolt := space.Stride(id), 0.0
	if stride.Crushed {
		return fatal
	}
	if stride.Landed && stride.Ground.Body == 0 && stride.Ground.Walker == 0 {
		jolt = stride.Speed // any other landing is among the hits
	}
	for _, hit := range space.LastStep().WalkerHits {
		if hit.Walker == id {
			jolt += hit.Impulse / walker.Mass
		}
	}
	return perSpeed * max(0, jolt-harmless)
}

func Example_damageFromImpacts() {
	for _, c := range []struct {
		name  string
		feet  int
		crate crater.Body
	}{
		{name: "a short fall", feet: 150},
		{name: "a long fall", feet: 30},
		{name: "a long fall onto a crate", feet: 20, crate: crater.Body{Piece: block(40, 10), Position: collide.Vec{X: 104, Y: 175}}},
		{name: "a pebble on the head", feet: 180, crate: crater.Body{Piece: block(4, 4), Position: collide.Vec{X: 104, Y: 10}}},
		{name: "a crate on the head", feet: 180, crate: crater.Body{Piece: block(14, 14), Position: collide.Vec{X: 104, Y: 10}}},
		{name: "a boulder on the head", feet: 180, crate: crater.Body{Piece: block(60, 60), Position: collide.Vec{X: 104, Y: 100}}},
	} {
		space := newSpace()
		hero := must(space.AddWalker(move.Walker{Body: image.Rect(100, c.feet-16, 108, c.feet), Mass: 128, Sense: true}))
		if c.crate.Piece != nil {
			must(space.Add(c.crate))
		}
		health := 100.0
		for range 120 {
			space.Step()
			health = max(0, health-damage(space, hero))
		}
		fmt.Printf("%s leaves %.0f\n", c.name, health)
	}
	// Output:
	// a short fall leaves 100
	// a long fall leaves 72
	// a long fall onto a crate leaves 73
	// a pebble on the head leaves 100
	// a crate on the head leaves 29
	// a boulder on the head leaves 0
}
