// Fire draws the manual's pictures of the stock materials, as fire.png and reactions.png in the folder given.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

const zoom, gap = 2, 4

var dusk = image.NewUniform(color.RGBA{44, 50, 78, 255})

type scene struct{ *crater.Space }

func newScene(width, height int) scene {
	return scene{crater.NewSpace(scenes.Must(terrain.New(width, height, stock.Terrain())), stock.Options())}
}

func (s scene) with(m terrain.Material, x0, y0, x1, y1 int) scene {
	scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x0, y0, x1, y1)), Material: m, Replace: true}))
	return s
}

func (s scene) withCrate(m terrain.Material, side int, x, y float64) scene {
	piece := scenes.Block(side, side)
	piece.Materials = []terrain.Material{m}
	scenes.Must(s.Add(crater.Body{Piece: piece, Position: collide.Vec{X: x, Y: y}}))
	return s
}

// after steps the scene on, and draws it.
func (s scene) after(steps int) *image.RGBA {
	for range steps {
		s.Step()
	}
	layer, frame := image.NewRGBA(s.Map().Bounds()), image.NewRGBA(s.Map().Bounds())
	s.Draw(layer)
	draw.Draw(frame, frame.Rect, dusk, image.Point{}, draw.Src)
	draw.Draw(frame, frame.Rect, layer, image.Point{}, draw.Over)
	return frame
}

func tower() []*image.RGBA {
	s := newScene(150, 170).with(stock.Dirt, 0, 156, 150, 170)
	for _, x := range []int{42, 102} {
		s.with(stock.Wood, x, 70, x+7, 156)
	}
	s.with(stock.Wood, 36, 112, 115, 118).with(stock.Wood, 36, 68, 115, 75).with(stock.BurningWood, 48, 150, 49, 156).with(stock.BurningWood, 102, 153, 103, 156)
	s.withCrate(stock.Stone, 14, 82, 61).withCrate(stock.Wood, 16, 62, 104).withCrate(stock.Wood, 16, 56, 60).withCrate(stock.Wood, 18, 74, 147)
	return []*image.RGBA{s.after(150), s.after(130), s.after(200)}
}

func trials() []*image.RGBA {
	tank := func(m terrain.Material) scene {
		return newScene(110, 110).with(stock.Dirt, 0, 102, 110, 110).with(m, 12, 97, 98, 102).with(m, 12, 62, 17, 97).with(m, 93, 62, 98, 97)
	}
	return []*image.RGBA{
		tank(stock.Steel).with(stock.Water, 17, 82, 93, 97).with(stock.Oil, 17, 72, 93, 82).with(stock.BurningOil, 30, 72, 34, 73).after(130),
		tank(stock.Stone).with(stock.Lava, 17, 76, 93, 97).with(stock.Water, 30, 56, 70, 74).after(50),
		tank(stock.Glass).with(stock.Acid, 17, 74, 40, 97).with(stock.Acid, 70, 74, 93, 97).with(stock.Stone, 40, 50, 70, 97).after(100),
		newScene(110, 110).with(stock.Dirt, 0, 102, 110, 110).with(stock.Ice, 76, 66, 102, 102).with(stock.Gunpowder, 38, 72, 62, 102).
			with(stock.Gunpowder, 4, 100, 38, 102).with(stock.BurningGunpowder, 4, 100, 7, 102).after(48),
	}
}

// write saves frames of one size side by side, and enlarged.
func write(name string, frames []*image.RGBA) {
	size := frames[0].Rect.Size().Mul(zoom)
	sheet := image.NewRGBA(image.Rect(0, 0, len(frames)*(size.X+gap)-gap, size.Y))
	for i, frame := range frames {
		for y := range size.Y {
			for x := range size.X {
				sheet.SetRGBA(i*(size.X+gap)+x, y, frame.RGBAAt(x/zoom, y/zoom))
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(name, file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: fire FOLDER")
	}
	write(filepath.Join(os.Args[1], "fire.png"), tower())
	write(filepath.Join(os.Args[1], "reactions.png"), trials())
}
