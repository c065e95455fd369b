package stock_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func check[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func Example() {
	m, err := terrain.New(320, 180, stock.Terrain())
	if err != nil {
		log.Fatal(err)
	}
	space := crater.NewSpace(m, stock.Options())

	check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(150, 120, 158, 180)), Material: stock.Wood}))
	check(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(150, 176), 3), Material: stock.BurningWood, Replace: true}))
	for range 1200 {
		space.Step()
	}
	fmt.Println("the post stands:", m.Solid(154, 140))
	// Output: the post stands: false
}

func Example_extended() {
	const Moss terrain.Material = 3
	ground, options := stock.Terrain(), stock.Options()
	ground.Materials[Moss] = terrain.Substance{Name: "moss"}
	options.Reactions = append(options.Reactions,
		crater.Reaction{Of: stock.Stone, Beside: stock.Water, Into: Moss, BesideInto: stock.Water, Chance: 0.01},
		crater.Reaction{Of: Moss, Beside: stock.Fire, Into: stock.BurningWood, BesideInto: stock.Fire, Chance: 0.2},
	)

	ground.MaterialAt = func(_, y int) terrain.Material { return []terrain.Material{stock.Water, stock.Stone}[y/10] }
	space := check(crater.New(check(terrain.New(50, 20, ground)), options))
	grown := 0
	for range 2000 {
		space.Step()
		grown += space.LastStep().AddedOf(Moss)
	}
	fmt.Println(grown, "pixels of moss")
	// Output: 50 pixels of moss
}

func Example_touches() {
	m := check(terrain.New(50, 50, stock.Terrain()))
	check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 40, 50, 50)), Material: stock.BurningWood}))
	space := crater.NewSpace(m, stock.Options())
	player, health := check(space.AddWalker(move.Walker{Body: image.Rect(20, 26, 28, 40)})), 100

	touches, _ := space.WalkerTouches(player)
	health -= touches.Of(stock.Fire) + touches.Of(stock.BurningWood) + 5*touches.Of(stock.Lava)

	fmt.Println(health)
	// Output: 92
}

func Example_painted() {
	m, _, err := level.Load("painted.png", "", &level.Options{Terrain: *stock.Terrain(), MatchColors: true})
	if err != nil {
		log.Fatal(err)
	}
	crater.NewSpace(m, stock.Options()).Step()
}

// Lava creeps where water runs. With a lower viscosity, it runs too.
func Example_viscosity() {
	for _, viscosity := range []float64{20, 0.3} {
		options := stock.Options()
		lava := options.Matter[stock.Lava]
		lava.Viscosity = viscosity
		options.Matter[stock.Lava] = lava

		m := check(terrain.New(300, 40, stock.Terrain()))
		check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 20, 30, 40)), Material: stock.Lava}))
		space := crater.NewSpace(m, options)
		for range 40 {
			space.Step()
		}
		fmt.Println("has reached x = 70:", m.Material(70, 39) == stock.Lava)
	}
	// Output:
	// has reached x = 70: false
	// has reached x = 70: true
}

// A swimmer knows how deep it is.
func Example_swimming() {
	m := check(terrain.New(60, 100, stock.Terrain()))
	check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 40, 60, 100)), Material: stock.Water}))
	space := crater.NewSpace(m, stock.Options())
	id := check(space.AddWalker(move.Walker{Body: image.Rect(26, 20, 34, 36), Buoyancy: 1.25}))
	for range 600 {
		space.Step()
	}
	swimmer, _ := space.Walker(id)
	fmt.Printf("%.1f of it is under water\n", swimmer.Submerged)
	// Output: 0.8 of it is under water
}

// Water puts a fire out, and leaves charcoal.
func Example_quenched() {
	m := check(terrain.New(60, 60, stock.Terrain()))
	check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 50, 60, 60)), Material: stock.BurningWood}))
	check(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 20, 60, 50)), Material: stock.Water}))
	space := crater.NewSpace(m, stock.Options())
	for range 600 {
		space.Step()
	}
	fmt.Println("burns:", m.Count(terrain.Only(stock.BurningWood)) > 0, "charred:", m.Count(terrain.Only(stock.Charcoal)) > 0)
	// Output: burns: false charred: true
}
