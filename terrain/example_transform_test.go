package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A girder is placed at any angle, if there is room for it.
func ExamplePiece_Rotate() {
	m, err := terrain.New(200, 100, nil)
	if err != nil {
		log.Fatal(err)
	}
	sprite := image.NewNRGBA(image.Rect(0, 0, 80, 6))
	draw.Draw(sprite, sprite.Rect, image.NewUniform(color.NRGBA{200, 60, 40, 255}), image.Point{}, draw.Src)
	girder, cursor := terrain.PieceFromImage(sprite, terrain.Rock), collide.Vec{X: 100, Y: 50}

	for _, angle := range []float64{math.Pi / 6, math.Pi / 2} {
		placed, err := girder.Rotate(collide.NewRotation(angle), girder.Centroid, cursor)
		if err != nil {
			log.Fatal(err)
		}
		if m.OverlapsMask(placed.Mask, image.Point{}, terrain.Filter{}) {
			fmt.Println("no room")
			continue
		}
		change, err := m.Stamp(terrain.Stamp{Piece: placed})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(change.Added, "of", girder.Area, "pixels")
	}
	// Output:
	// 480 of 480 pixels
	// no room
}

// One small wedge makes a ramp, a ramp that faces the other way, and an overhang.
func ExamplePiece_Scale() {
	wedge, err := bitmap.Parse(`
		#.
		##`)
	if err != nil {
		log.Fatal(err)
	}
	ramp, err := (&terrain.Piece{Mask: wedge}).Scale(image.Rect(0, 0, 6, 2))
	if err != nil {
		log.Fatal(err)
	}
	for _, flip := range []func() (*terrain.Piece, error){ramp.FlipX, ramp.FlipY} {
		flipped, err := flip()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(flipped.Mask)
	}
	// Output:
	// ...###
	// ######
	//
	// ######
	// ###...
}
