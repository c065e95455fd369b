package recipes_test

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// sees reports whether nothing lies between two walkers' centres.
func sees(space *crater.Space, enemy, player crater.WalkerID) bool {
	from, _ := space.Walker(enemy)
	to, _ := space.Walker(player)
	eye := from.Box().Center()
	hit, _ := space.Raycast(eye, to.Box().Center().Sub(eye), crater.Filter{SkipWalker: enemy})
	return hit.Walker == player
}

// A Leg is a walk or a jump, and the steps that it takes.
type Leg struct {
	Pace, Jump float64
	Steps      int
}

// findWay searches breadth first for legs that take a walker into the goal.
func findWay(space *crater.Space, id crater.WalkerID, goal image.Rectangle) ([]Leg, bool) {
	type place struct {
		walker move.Walker
		way    []Leg
	}
	start, _ := space.Walker(id)
	start.Mass = 0 // so that the copies push nothing
	world, seen := space.World(), map[image.Point]bool{}
	for queue := []place{{walker: start}}; len(queue) > 0 && len(seen) < 2000; queue = queue[1:] {
		if queue[0].walker.Body.Overlaps(goal) {
			return queue[0].way, true
		}
		for _, leg := range []Leg{{Pace: -1}, {Pace: 1}, {Pace: -1, Jump: 3}, {Pace: 1, Jump: 3}} {
			w := queue[0].walker
			if leg.Jump > 0 {
				w.Jump(collide.Vec{X: leg.Pace, Y: -leg.Jump})
			}
			for ; leg.Steps < 8 || !w.Grounded && leg.Steps < 120; leg.Steps++ {
				w.Step(&world, leg.Pace)
			}
			if cell := w.Body.Min.Div(4); w.Grounded && !seen[cell] {
				seen[cell] = true
				queue = append(queue, place{w, append(slices.Clip(queue[0].way), leg)})
			}
		}
	}
	return nil, false
}

func Example_enemy() {
	// The player is behind a wall that is too high to jump, except from a ledge on the enemy's other side.
	space := newSpace(image.Rect(200, 135, 210, 180), image.Rect(150, 156, 175, 180))
	enemy := must(space.AddWalker(move.Walker{Body: image.Rect(186, 164, 194, 180), StepUp: 4, StepDown: 4}))
	player := must(space.AddWalker(move.Walker{Body: image.Rect(320, 164, 328, 180)}))
	space.Step()
	fmt.Println("it sees the player:", sees(space, enemy, player))

	goal := image.Rect(290, 164, 310, 180)
	way, found := findWay(space, enemy, goal)
	for _, leg := range way {
		if leg.Jump > 0 {
			must(space.Jump(enemy, collide.Vec{X: leg.Pace, Y: -leg.Jump}))
		}
		check(space.Walk(enemy, leg.Pace))
		for range leg.Steps {
			space.Step()
		}
	}
	check(space.Walk(enemy, 0))

	walker, _ := space.Walker(enemy)
	fmt.Println("it finds a way:", found, "and arrives:", walker.Body.Overlaps(goal))
	fmt.Println("it sees the player:", sees(space, enemy, player))
	_, found = findWay(space, enemy, image.Rect(0, 0, 400, 20))
	fmt.Println("it finds a way to the sky:", found)
	// Output:
	// it sees the player: false
	// it finds a way: true and arrives: true
	// it sees the player: true
	// it finds a way to the sky: false
}
