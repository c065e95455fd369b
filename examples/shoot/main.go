// Shoot loads a level, fires one shot down into it, and says what that destroyed.
//
//	go run ./cmd/crater demo --level-out level.png
//	go run ./examples/shoot
package main

import (
	"fmt"
	"log"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func main() {
	if err := shoot(); err != nil {
		log.Fatal(err)
	}
}

func shoot() error {
	m, _, err := level.Load("level.png", "", nil) // what is transparent is air
	if err != nil {
		return err
	}
	from, shot := collide.Vec{X: 100, Y: 0}, collide.Vec{X: 60, Y: 400}
	if hit, ok := m.Raycast(from, shot, terrain.Filter{}); ok {
		change, err := m.Blast(terrain.Blast{Center: hit.Pixel, Radius: 30})
		fmt.Println(change.Removed, "pixels gone;", len(m.Islands(terrain.Anchors{})), "pieces cut off")
		return err
	}
	return nil
}
