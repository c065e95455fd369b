package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// playShot fires a shell from the left, and plays the next five seconds.
func playShot(space *crater.Space, velocity collide.Vec) {
	world := space.World()
	shell := move.Ball{Position: collide.Vec{X: 20, Y: 170}, Velocity: velocity, StopOnHit: true}
	flying := true
	for range 300 {
		space.Step()
		if !flying {
			continue
		}
		for _, hit := range shell.Step(nil, &world) {
			_, err := space.Blast(terrain.Blast{Center: hit.Pixel, Radius: 24, Area: true}, 4)
			check(err)
			flying = false
		}
	}
}

// A bot wants to move a crate that shelters behind a pillar. It plays each of its
// shots on a fork, and then fires the best for real.
func ExampleSnapshot_Space() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	square, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 16, 16)))
	check(err)
	start := collide.Vec{X: 290, Y: 172}
	crate, err := space.Add(crater.Body{Piece: &terrain.Piece{Mask: square}, Position: start})
	check(err)
	score := func(s *crater.Space) float64 {
		if body, ok := s.Body(crate); ok {
			return body.Position.Sub(start).Len()
		}
		return 0
	}

	now := space.Snapshot()
	var best collide.Vec
	var bestScore float64
	for i := range 40 {
		shot := collide.NewRotation(-0.03 * float64(i)).Apply(collide.Vec{X: 8})
		fork := now.Space()
		playShot(fork, shot)
		if s := score(fork); s > bestScore {
			best, bestScore = shot, s
		}
	}
	playShot(space, best)

	fmt.Println("the crate moves:", bestScore > 10)
	fmt.Println("exactly as foreseen:", score(space) == bestScore)
	// Output:
	// the crate moves: true
	// exactly as foreseen: true
}
