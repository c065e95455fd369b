package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func ExampleMap_Paint() {
	m, err := terrain.New(200, 100, nil)
	if err != nil {
		log.Fatal(err)
	}
	floor := terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 50, 200, 100)), Material: terrain.Rock, Color: color.NRGBA{100, 100, 100, 255}}
	if _, err := m.Fill(floor); err != nil {
		log.Fatal(err)
	}
	hash := m.Hash()

	blood := terrain.Paint{Shape: bitmap.Disc(image.Pt(80, 50), 6), Color: color.NRGBA{160, 0, 0, 200}}
	change, err := m.Paint(blood)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Bounds, m.Image(change.Bounds).At(80, 52), m.Hash() == hash)
	// Output: (74,50)-(87,57) {147 21 21 255} true
}
