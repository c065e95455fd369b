package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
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

// A level is built by edits, as a server might send them, and then dug into.
func ExampleMap_Apply() {
	cave := terrain.Style{Backdrop: image.NewUniform(color.Black), BackdropBehindFills: true}
	m, err := terrain.New(200, 100, &terrain.Options{Style: cave})
	if err != nil {
		log.Fatal(err)
	}
	poster := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(poster, poster.Rect, image.White, image.Point{}, draw.Src)

	for _, edit := range []terrain.Edit{
		{Fill: &terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 50, 200, 100))}},
		{Paint: &terrain.Paint{Image: poster, Offset: image.Pt(20, 60)}},
		{Plot: &terrain.Plot{Pixels: []terrain.Pixel{{At: image.Pt(40, 60), Material: terrain.Rock}}}},
		{Carve: &terrain.Carve{Shape: bitmap.Rect(image.Rect(90, 51, 110, 70)), Thickness: 2}},
	} {
		if _, err := m.Apply(edit); err != nil {
			log.Fatal(err)
		}
	}
	picture := m.Image(m.Bounds())
	fmt.Println("poster:", picture.At(24, 64), "backdrop:", picture.At(100, 60), "thin roof:", m.Solid(100, 50))
	// Output: poster: {255 255 255 255} backdrop: {0 0 0 255} thin roof: false
}
