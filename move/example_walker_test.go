package move_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func ExampleWalker() {
	world := &move.World{Map: meadow(), Gravity: collide.Vec{Y: 0.15}}
	walker := move.Walker{Body: image.Rect(150, 60, 156, 70), StepUp: 4, StepDown: 4}
	pace := 0.5
	for range 200 {
		stride := walker.Step(world, pace)
		if stride.Landed {
			fmt.Printf("lands at speed %.1f\n", stride.Speed)
		}
		if stride.Blocked {
			fmt.Println("turns at", walker.Body.Max.X)
			pace = -pace
		}
	}
	// Output:
	// lands at speed 3.1
	// turns at 200
}

func ExampleKnockback() {
	world := &move.World{Map: meadow(), Gravity: collide.Vec{Y: 0.15}}
	walker := move.Walker{Body: image.Rect(50, 90, 56, 100)}
	blast := collide.Vec{X: 47, Y: 103}
	walker.Velocity = walker.Velocity.Add(move.Knockback(blast, walker.Box().Center(), 40, 5))
	for !walker.Grounded {
		walker.Step(world, 0)
	}
	fmt.Println(walker.Body)
	// Output:
	// (142,90)-(148,100)
}

func ExampleFallingPiece() {
	m := meadow()
	world := &move.World{Map: m, Gravity: collide.Vec{Y: 0.15}}
	if _, err := m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(190, 70, 210, 90))}); err != nil {
		log.Fatal(err)
	}
	var falling []move.FallingPiece
	for _, island := range m.Islands(terrain.Anchors{}) {
		if _, err := m.Detach(island); err != nil {
			log.Fatal(err)
		}
		falling = append(falling, move.FallingPiece{Piece: island})
	}

	for len(falling) > 0 {
		still := falling[:0]
		for _, p := range falling {
			switch p.Step(world) {
			case move.Falling:
				still = append(still, p)
			case move.Landed:
				if _, err := m.Stamp(p.Stamp()); err != nil {
					log.Fatal(err)
				}
				fmt.Println("settled at", p.Bounds())
			case move.Lost:
			}
		}
		falling = still
	}
	// Output: settled at (200,40)-(204,90)
}
