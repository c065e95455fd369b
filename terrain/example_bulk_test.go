package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func ExampleMap_Plot() {
	const grass = 3
	m, err := terrain.New(100, 100, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{grass: {Name: "grass"}}})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(50, 100), 30)}); err != nil {
		log.Fatal(err)
	}
	area, green := m.Bounds(), color.NRGBA{60, 160, 50, 255}
	var cells []terrain.Material // keep both from step to step
	var pixels []terrain.Pixel

	cells = m.AppendMaterials(cells[:0], area)
	pixels = pixels[:0]
	for i := range len(cells) - area.Dx() {
		if cells[i] == terrain.Air && cells[i+area.Dx()] == terrain.Ground {
			at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			pixels = append(pixels, terrain.Pixel{At: at, Material: grass, Color: green})
		}
	}
	change, err := m.Plot(terrain.Plot{Pixels: pixels})
	fmt.Println(change.Added, err)
	// Output: 59 <nil>
}

func ExampleMap_IslandsSince() {
	m, err := terrain.New(200, 100, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []int{50, 150} { // two towers
		if _, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x-5, 0, x+5, 100))}); err != nil {
			log.Fatal(err)
		}
	}
	tick := m.Snapshot()
	for _, x := range []int{50, 150} {
		if _, err := m.Blast(terrain.Blast{Center: image.Pt(x, 60), Radius: 10}); err != nil {
			log.Fatal(err)
		}
	}
	islands, err := m.IslandsSince(tick, terrain.Anchors{})
	fmt.Println(len(islands), "in the tick, and", len(m.Islands(terrain.Anchors{})), "from its last blast;", err)
	// Output: 2 in the tick, and 1 from its last blast; <nil>
}
