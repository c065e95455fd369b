package recipes_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// HitPoints has an entry for each body that can be destroyed.
type HitPoints map[crater.ID]float64

func (points HitPoints) hurt(id crater.ID, speed float64) {
	const harmless, perSpeed = 2, 10
	if _, ok := points[id]; ok && speed > harmless {
		points[id] -= float64(perSpeed * (speed - harmless))
	}
}

// update takes off the latest step's blows and shots, and removes the bodies that they finish.
func (points HitPoints) update(space *crater.Space) (destroyed []crater.Body) {
	for contact := range space.Contacts() {
		if contact.Began {
			points.hurt(contact.A, contact.Speed)
			points.hurt(contact.B, contact.Speed)
		}
	}
	for _, hit := range space.LastStep().BallHits {
		points.hurt(hit.Body, hit.Speed)
	}
	for _, id := range slices.Sorted(maps.Keys(points)) {
		if body, ok := space.Body(id); !ok {
			delete(points, id)
		} else if points[id] <= 0 {
			destroyed = append(destroyed, body)
			space.Remove(id)
			delete(points, id)
		}
	}
	return destroyed
}

func Example_hitPointsOnBodies() {
	space := newSpace()
	barrel := must(space.Add(crater.Body{Piece: block(16, 20), Position: collide.Vec{X: 200, Y: 70}}))
	game := crater.Game[HitPoints]{Space: space, State: HitPoints{barrel: 100}}
	play := func() {
		for range 60 {
			space.Step()
			for _, body := range game.State.update(space) {
				fmt.Printf("it bursts at y = %.0f\n", body.Position.Y)
			}
		}
	}
	play()
	fmt.Printf("the fall leaves %.0f\n", game.State[barrel])

	before := must(game.Snapshot())
	must(space.AddBall(crater.Ball{Ball: move.Ball{Position: collide.Vec{X: 150, Y: 168}, Velocity: collide.Vec{X: 12}, Radius: 2}}))
	play()
	fmt.Println("bodies after a shot:", space.Len())

	check(game.Restore(before))
	fmt.Printf("a rollback gives it %.0f again\n", game.State[barrel])
	// Output:
	// the fall leaves 65
	// it bursts at y = 170
	// bodies after a shot: 0
	// a rollback gives it 65 again
}
