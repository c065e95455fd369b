package recipes_test

import (
	"image"
	"image/draw"
	"log"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

var gravity = collide.Vec{Y: 0.15}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// newSpace returns a space of 400 × 200 pixels, with walls that stand on a floor at y = 180.
func newSpace(walls ...image.Rectangle) *crater.Space {
	m := must(terrain.New(400, 200, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y >= 180 || slices.ContainsFunc(walls, image.Pt(x, y).In) {
			return terrain.Ground
		}
		return terrain.Air
	}}))
	return crater.NewSpace(m, &crater.Options{Gravity: gravity})
}

// block stands in for a game's sprite.
func block(width, height int) *terrain.Piece {
	sprite := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(sprite, sprite.Rect, image.White, image.Point{}, draw.Src)
	return terrain.PieceFromImage(sprite, terrain.Ground)
}
