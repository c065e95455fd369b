package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// paintLevel returns hills with a brick gate on them, under a transparent sky.
func paintLevel() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for x := range width {
		surface := 270 + int(18*math.Cos(float64(x-width/2)/42))
		for y := range height {
			pillar := y >= 130 && (x >= 262 && x < 280 || x >= 360 && x < 378)
			lintel := y >= 114 && y < 130 && x >= 250 && x < 390
			switch {
			case y >= surface+6:
				img.Set(x, y, color.RGBA{uint8(128 + (y-surface)/16%2*14), 88, 52, 255})
			case y >= surface:
				img.Set(x, y, color.RGBA{90, 170, 60, 255})
			case (pillar || lintel) && (y%6 == 0 || (x+y/6*6)%12 == 0):
				img.Set(x, y, color.RGBA{214, 200, 180, 255})
			case pillar || lintel:
				img.Set(x, y, color.RGBA{170, 74, 58, 255})
			}
		}
	}
	return img
}

// addCrates stacks a pyramid on the gate.
func (g *game) addCrates() error {
	sprite := image.NewRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(sprite, sprite.Rect, image.NewUniform(color.RGBA{120, 80, 30, 255}), image.Point{}, draw.Src)
	draw.Draw(sprite, sprite.Rect.Inset(2), image.NewUniform(color.RGBA{225, 175, 90, 255}), image.Point{}, draw.Src)
	crate := terrain.PieceFromImage(sprite, terrain.Ground)
	for row := range 4 {
		for i := range 4 - row {
			at := collide.Vec{X: float64(293 + 9*row + 18*i), Y: float64(106 - 16*row)}
			if _, err := g.space.Add(crater.Body{Piece: crate, Position: at}); err != nil {
				return err
			}
		}
	}
	return nil
}
