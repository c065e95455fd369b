// Minimal is the smallest game with destructible ground: hold the mouse button
// to dig, and steer the ball down with the holes.
package main

import (
	"image"
	"image/color"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const width, height = 640, 480

type game struct {
	world move.World
	view  *ebitenview.View
	ball  move.Ball
}

func (g *game) Update() (err error) {
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		_, err = g.world.Map.Blast(terrain.Blast{Center: image.Pt(ebiten.CursorPosition()), Radius: 24})
	}
	if g.ball.Radius == 0 || g.ball.Position.Y > height { // Drop a new ball.
		g.ball = move.Ball{Position: collide.Vec{X: width / 2}, Radius: 9, Bounce: 0.6}
	}
	g.ball.Step(nil, &g.world)
	return err
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{150, 200, 240, 255})
	g.view.Draw(screen, ebitenview.Camera{}) // Uploads only what has changed.
	vector.FillCircle(screen, float32(g.ball.Position.X), float32(g.ball.Position.Y), 9, color.White, true)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

// hills paints the level. Any picture with a transparent sky will do.
func hills() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for x := range width {
		top := 200 + int(50*math.Sin(float64(x)/48))
		for y := top; y < height; y++ {
			img.Set(x, y, color.RGBA{uint8(130 + (y-top)/24%2*16), 86, 50, 255})
			if y < top+10 {
				img.Set(x, y, color.RGBA{90, 170, 60, 255})
			}
		}
	}
	return img
}

func main() {
	ground, err := terrain.FromImage(hills(), &terrain.Options{Style: terrain.Style{ScorchWidth: 5}})
	if err != nil {
		log.Fatal(err)
	}
	g := &game{world: move.World{Map: ground, Gravity: collide.Vec{Y: 0.2}}, view: ebitenview.New(ground, nil)}
	ebiten.SetWindowTitle("Click to dig")
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
