package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// stockYard has the stock materials, and a floor of steel from y = 180.
func stockYard() *crater.Space {
	m := must(terrain.New(200, 200, stock.Terrain()))
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 180, 200, 200)), Material: stock.Steel}))
	return crater.NewSpace(m, stock.Options())
}

func crateOf(material terrain.Material) *terrain.Piece {
	crate := plainCrate()
	crate.Materials = []terrain.Material{material}
	return crate
}

// A game chooses its sounds by what meets, and by what breaks.
func ExampleReport_sounds() {
	space := stockYard()
	name := func(m terrain.Material) string { return space.Map().Substance(m).Name }
	must(space.Add(crater.Body{Piece: crateOf(stock.Wood), Position: collide.Vec{X: 30, Y: 160}}))
	jar := must(space.Add(crater.Body{Piece: crateOf(stock.Glass), Position: collide.Vec{X: 130, Y: 20}}))

	for broken := false; !broken; {
		space.Step()
		for _, c := range space.LastStep().Contacts {
			if c.Began && c.Speed > 1 {
				fmt.Printf("%s on %s at %.0f\n", name(c.MaterialA), name(c.MaterialB), c.Point)
				break // one sound a step is enough
			}
		}
		for _, crack := range space.LastStep().Cracks {
			fmt.Println(name(crack.Material), "breaks")
			broken = crack.Body == jar
		}
	}
	// Output:
	// wood on steel at {22 180}
	// glass on steel at {122 180}
	// glass breaks
}

// A press comes down on a crate, which has nowhere to go.
func ExampleReport_crushed() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 172}}))
	must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 150}, Velocity: collide.Vec{Y: 0.5}, Kinematic: true}))
	for range 30 {
		space.Step()
		for _, id := range space.LastStep().Crushed {
			space.Remove(id)
		}
	}
	fmt.Println(space.Len(), "body is left")
	// Output: 1 body is left
}

// One walker lands on another, and then a crate lands on both.
func ExampleWalkerHit() {
	space := stockYard()
	goblin := must(space.AddWalker(move.Walker{Body: image.Rect(96, 164, 104, 180)}))
	hero := must(space.AddWalker(move.Walker{Body: image.Rect(96, 120, 104, 136)}))
	crate := must(space.Add(crater.Body{Piece: crateOf(stock.Wood), Position: collide.Vec{X: 100, Y: 20}}))
	for bumped := false; !bumped; {
		space.Step()
		for _, hit := range space.LastStep().WalkerHits {
			switch {
			case hit.Walker == goblin && hit.Other == hero && hit.Normal.Y > 0.7: // from above
				fmt.Println("the goblin is stamped on")
				space.RemoveWalker(goblin)
			case hit.Walker == hero && hit.Body == crate:
				fmt.Println("the hero is hit by", space.Map().Substance(hit.Material).Name)
				bumped = true
			}
		}
	}
	// Output:
	// the goblin is stamped on
	// the hero is hit by wood
}

// A door is open while a crate is on its pad. Rubble does not count.
func ExampleCrossing() {
	const pad, crates, rubble = 7, 1, 2
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	must(space.AddSensor(crater.Sensor{Shape: collide.BoxFromRect(image.Rect(60, 178, 140, 180)).Shape(), Layers: crates, Ignore: rubble, Tag: pad}))
	must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 70, Y: 170}, Layers: rubble}))
	crate := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 120, Y: 150}}))

	for step := range 60 {
		if step == 40 {
			space.Remove(crate)
		}
		space.Step()
		for _, c := range space.LastStep().Entered {
			fmt.Println("opens:", c.Tag == pad, c.Thing == crater.Thing{Body: crate})
		}
		for _, c := range space.LastStep().Left {
			fmt.Println("shuts:", c.Tag == pad, c.Body == crate)
		}
	}
	// Output:
	// opens: true true
	// shuts: true true
}

// A grenade explodes when its fuse ends, unless it has been thrown off the map.
func ExampleSpentBall() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	throwers := map[crater.BallID]string{}
	for i, thrower := range []string{"red", "blue"} {
		throw := move.Ball{Position: collide.Vec{X: 50, Y: 150}, Velocity: collide.Vec{X: 1 - 5*float64(i), Y: -2}, Radius: 2}
		throwers[must(space.AddBall(crater.Ball{Ball: throw, Fuse: 60}))] = thrower
	}
	for range 60 {
		space.Step()
		for _, spent := range space.LastStep().Spent {
			if spent.Left {
				fmt.Println(throwers[spent.ID], "misses")
			} else {
				fmt.Printf("%s explodes at %.0f\n", throwers[spent.ID], spent.Ball.Position)
			}
		}
	}
	// Output:
	// blue misses
	// red explodes at {110 178}
}

// A rope lets go when the ground that it is tied to is shot away.
func ExampleReport_released() {
	space := hallway()
	climber := crater.Thing{Walker: must(space.AddWalker(move.Walker{Body: image.Rect(196, 50, 204, 64)}))}
	must(space.ShootRope(climber, collide.Vec{Y: -100}, terrain.Filter{}))
	must(space.Blast(terrain.Blast{Center: image.Pt(200, 19), Radius: 4}, 0))
	space.Step()
	for _, load := range space.LastStep().Released {
		fmt.Println("the climber falls:", load == climber)
	}
	// Output: the climber falls: true
}

// Embers cool to ash, and the step counts them.
func ExampleDecay() {
	const Ember, Ash terrain.Material = 3, 4
	m := must(terrain.New(20, 20, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{Ember: {Name: "ember"}, Ash: {Name: "ash"}},
		MaterialAt: func(_, _ int) terrain.Material { return Ember },
	}))
	space := must(crater.New(m, &crater.Options{Decays: []crater.Decay{{Of: Ember, Into: Ash, Chance: 0.1}}}))
	cooled := 0
	for range 200 {
		space.Step()
		for _, c := range space.LastStep().Conversions {
			if c.Of == Ember && c.Into == Ash {
				cooled += c.Pixels
			}
		}
	}
	fmt.Println(cooled, "pixels of ash")
	// Output: 400 pixels of ash
}

// A crate is delivered when it lies on the steel floor.
func ExampleSpace_BodyTouches() {
	space := stockYard()
	crate := must(space.Add(crater.Body{Piece: crateOf(stock.Wood), Position: collide.Vec{X: 100, Y: 160}}))
	for range 2 {
		touches, _ := space.BodyTouches(crate)
		fmt.Println("delivered:", touches.Of(stock.Steel) > 0)
		for range 60 {
			space.Step()
		}
	}
	// Output:
	// delivered: false
	// delivered: true
}

// A game that draws the particles itself gives each drop its streak.
func ExampleSpace_Streak() {
	space := stockYard()
	must(space.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(100, 10, 101, 11)), Material: stock.Water}))
	for range 30 {
		space.Step()
	}
	for drop := range space.Particles() {
		fmt.Print(drop.Position.Pixel())
		for pixel := range space.Streak(drop) {
			fmt.Print(" ", pixel)
		}
	}
	// Output: (100,75) (100,74) (100,73) (100,72) (100,71)
}
