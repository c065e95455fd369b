package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func ExampleMap_Flow() {
	const Sand, Water terrain.Material = 3, 4
	m, err := terrain.New(200, 100, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{
		Sand:  {Name: "sand", Phase: terrain.Powder},
		Water: {Name: "water", Phase: terrain.Liquid},
	}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range []terrain.Fill{
		{Shape: bitmap.Rect(image.Rect(0, 0, 50, 40)), Material: Water},
		{Shape: bitmap.Disc(image.Pt(140, 20), 15), Material: Sand},
	} {
		if _, err := m.Fill(f); err != nil {
			log.Fatal(err)
		}
	}
	step := 0
	for m.Flow(step) > 0 { // a game calls it once a tick
		step++
	}
	surface, _ := m.GroundBelow(20, 0, terrain.Only(Water))
	_, solid := m.GroundBelow(20, 0, terrain.Filter{})
	fmt.Println(m.Count(terrain.Only(Water)), "pixels of water,", 100-surface.Y, "deep; solid:", solid)
	// Output: 2000 pixels of water, 17 deep; solid: false
}

func ExampleMap_Spilled() {
	const Water terrain.Material = 3
	m, err := terrain.New(100, 50, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{Water: {Phase: terrain.Liquid}},
		OpenEdges: terrain.Edges{Left: true, Right: true, Bottom: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(40, 0, 60, 10)), Material: Water}); err != nil {
		log.Fatal(err)
	}
	lost := 0
	for step := 0; m.Flow(step) > 0; step++ {
		lost += m.Spilled(Water)
	}
	fmt.Println(lost, "pixels spilled")
	// Output: 200 pixels spilled
}

// Smoke is drawn as a cloud, and leaves by the top of the map.
func ExampleSubstance_gas() {
	const Smoke terrain.Material = 3
	m, err := terrain.New(100, 50, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{
			Smoke: {Phase: terrain.Gas, Color: color.NRGBA{128, 128, 128, 255}, Core: color.NRGBA{40, 40, 40, 255}},
		},
		OpenEdges: terrain.Edges{Top: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(40, 40, 60, 50)), Material: Smoke}); err != nil {
		log.Fatal(err)
	}
	for step := range 500 {
		m.Flow(step)
	}
	fmt.Println(m.Count(terrain.Only(Smoke)), "pixels are left")
	// Output: 0 pixels are left
}
