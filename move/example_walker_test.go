package move_test

import (
	"fmt"
	"image"
	"log"
	"slices"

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

func ExampleWalker_platformer() {
	world := &move.World{Map: meadow(), Gravity: collide.Vec{Y: 0.15}}
	hero := move.Walker{
		Body: image.Rect(20, 70, 28, 86), StepUp: 4, StepDown: 4,
		MaxSlope: 1.2, EvenSpeed: true, Grip: 0.3, AirControl: 0.15, Sense: true,
	}
	var stride move.Stride
	for !stride.Right.Met {
		stride = hero.Step(world, 1.5)
	}
	fmt.Println("wall at", hero.Body.Max.X, "and ground with normal", stride.Ground.Normal.Y)
	// Output: wall at 200 and ground with normal -1
}

func ExampleWalker_lift() {
	world := &move.World{Gravity: collide.Vec{Y: 0.15}}
	hero := move.Walker{Body: image.Rect(20, 84, 28, 100)}
	world.Obstacles = []move.Obstacle{
		{Box: collide.BoxFromRect(image.Rect(0, 100, 40, 104)), Delta: collide.Vec{Y: -0.5}}, // a lift
		{Box: collide.BoxFromRect(image.Rect(0, 0, 40, 50))},                                 // a roof
	}
	for !hero.Step(world, 0).Crushed {
		for i, o := range world.Obstacles {
			world.Obstacles[i].Box = o.Box.Translate(o.Delta)
		}
	}
	fmt.Println("crushed at", hero.Body)
	// Output: crushed at (20,50)-(28,66)
}

func ExampleWalker_crowd() {
	world := &move.World{Map: meadow(), Gravity: collide.Vec{Y: 0.15}, Obstacles: make([]move.Obstacle, 2)}
	crowd := []*move.Walker{{Body: image.Rect(20, 80, 26, 90), Tag: 1}, {Body: image.Rect(20, 90, 26, 100), Tag: 2}}
	paces := map[int]float64{2: 1}
	for range 50 {
		slices.SortStableFunc(crowd, func(a, b *move.Walker) int { return b.Body.Max.Y - a.Body.Max.Y })
		for i, k := range crowd {
			world.Obstacles[i] = move.Obstacle{Box: k.Box(), Tag: k.Tag}
		}
		for i, k := range crowd {
			k.Step(world, paces[k.Tag])
			world.Obstacles[i].Delta = k.Box().Min.Sub(world.Obstacles[i].Box.Min)
		}
	}
	fmt.Println(crowd[0].Body, "carries", crowd[1].Body)
	// Output: (70,90)-(76,100) carries (70,80)-(76,90)
}

func ExampleWorld_index() {
	world := &move.World{Gravity: collide.Vec{Y: 0.15}}
	for x := 0; x < 16_000; x += 16 {
		world.Obstacles = append(world.Obstacles, move.Obstacle{Box: collide.BoxFromRect(image.Rect(x, 100, x+16, 116))})
	}
	world.Index = new(collide.Index[int])
	ids := make([]collide.ID, len(world.Obstacles))
	for i, o := range world.Obstacles {
		ids[i] = world.Index.Insert(o.Bounds(), i)
	}

	const lift = 7
	world.Obstacles[lift].Delta = collide.Vec{Y: -30}
	world.Index.Update(ids[lift], world.Obstacles[lift].Bounds())

	hero := move.Walker{Body: image.Rect(116, 84, 124, 100), Sense: true}
	fmt.Println(hero.Step(world, 0).Ground.Obstacle, hero.Body)
	// Output: 7 (116,54)-(124,70)
}

func ExampleKnockback() {
	world := &move.World{Map: meadow(), Gravity: collide.Vec{Y: 0.15}}
	walker := move.Walker{Body: image.Rect(50, 90, 56, 100), Grounded: true}
	blast := collide.Vec{X: 43, Y: 95}
	walker.Throw(move.Knockback(blast, walker.Box().Center(), 40, 5))
	for !walker.Grounded {
		walker.Step(world, 0)
	}
	fmt.Println(walker.Body)
	// Output:
	// (147,90)-(153,100)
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
