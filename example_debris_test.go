package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// Ground crumbles to sand, some in flight and some round the crater. Every pixel is accounted for.
func ExampleDebris() {
	const sand terrain.Material = 3
	m, err := terrain.New(200, 100, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}},
		MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 50) },
	})
	check(err)
	space := crater.NewSpace(m, &crater.Options{
		Gravity: collide.Vec{Y: 0.15},
		Debris:  crater.Debris{Share: 0.5, Loosen: 3, Powder: map[terrain.Material]terrain.Material{terrain.Ground: sand}},
	})
	report, err := space.Blast(terrain.Blast{Center: image.Pt(100, 50), Radius: 10}, 2)
	check(err)

	flying := 0
	for p := range space.Particles() {
		if p.Color == m.Substance(terrain.Ground).Color { // it keeps its look until it lands
			flying++
		}
	}
	fmt.Println(report.AddedOf(sand) == flying+m.Count(terrain.Only(sand)))
	fmt.Println(report.RemovedOf(terrain.Ground) == 200*50-m.Count(terrain.Only(terrain.Ground)))
	fmt.Println(report.Removed-report.Added == 200*50-m.Count(terrain.Filter{})-flying)
	// Output:
	// true
	// true
	// true
}

// Bodies fall through a net, which the filter hides from them.
func ExampleOptions_filter() {
	const net terrain.Material = 3
	m, err := terrain.New(100, 100, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{net: {Name: "net"}},
		MaterialAt: func(_, y int) terrain.Material {
			return map[int]terrain.Material{50: net, 90: terrain.Rock}[y]
		},
	})
	check(err)
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}, Filter: terrain.Except(net)})
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 50, Y: 20}})
	check(err)
	for range 100 {
		space.Step()
	}
	body, _ := space.Body(crate)
	fmt.Printf("rests at y = %.0f\n", body.Bounds().Max.Y)
	// Output: rests at y = 90
}
