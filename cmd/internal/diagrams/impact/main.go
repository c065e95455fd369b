// Impact draws the manual's picture of things that break, as the PNG file given. Each
// column is one scene: as it starts, and some steps later.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

const width, height, gap = 160, 130, 4

// A scene is a space, and what to do to it.
type scene struct {
	*crater.Space
	steps int
	blast *terrain.Blast
}

func newScene(steps int, material terrain.Material, walls ...image.Rectangle) scene {
	return scene{Space: crater.NewSpace(scenes.Glassworks(width, height, material, walls...), scenes.BrittleOptions()), steps: steps}
}

func (s scene) with(p *terrain.Piece, m terrain.Material, b crater.Body) scene {
	b.Piece, p.Materials = p, []terrain.Material{m}
	scenes.Must(s.Add(b))
	return s
}

func moving(x, y, speedX, speedY float64) crater.Body {
	return crater.Body{Position: collide.Vec{X: x, Y: y}, Velocity: collide.Vec{X: speedX, Y: speedY}}
}

func allScenes() []scene {
	tilted := moving(80, 45, 0, 6)
	tilted.Rotation = collide.NewRotation(0.3)
	notched := scenes.Piece(130, 8, func(x, y int) bool { return x < 84 || x > 88 || y < 4 })
	blasted := newScene(0, scenes.Glass, image.Rect(0, 50, width, 110))
	blasted.blast = &terrain.Blast{Center: image.Pt(80, 50), Radius: 16}
	return []scene{
		newScene(20, terrain.Air).with(scenes.Block(56, 56), scenes.Glass, moving(80, 45, 0, 4)),
		newScene(22, terrain.Air).with(scenes.Block(44, 44), scenes.Granite, tilted),
		newScene(19, terrain.Ground, image.Rect(8, 70, 24, 110), image.Rect(136, 70, 152, 110)).
			with(notched, scenes.Timber, moving(80, 66, 0, 0)).with(scenes.Disc(14), scenes.Granite, moving(68, 18, 0, 3)),
		newScene(13, scenes.Glass, image.Rect(70, 10, 75, 110)).with(scenes.Disc(12), scenes.Steel, moving(24, 44, 8, 0)),
		blasted,
	}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: impact FILE.png")
	}
	all := allScenes()
	sheet := image.NewRGBA(image.Rect(0, 0, len(all)*(width+gap)-gap, 2*height+gap))
	for column, s := range all {
		for row := range 2 {
			frame := image.NewRGBA(s.Map().Bounds())
			s.Draw(frame)
			place := frame.Rect.Add(image.Pt(column*(width+gap), row*(height+gap)))
			draw.Draw(sheet, place, image.NewUniform(color.RGBA{242, 246, 250, 255}), image.Point{}, draw.Src)
			draw.Draw(sheet, place, frame, image.Point{}, draw.Over)
			if s.blast != nil {
				scenes.Must(s.Blast(*s.blast, 0))
			}
			for range s.steps {
				s.Step()
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
