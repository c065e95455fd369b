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
