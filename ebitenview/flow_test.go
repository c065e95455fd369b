package ebitenview_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// pegboard returns a map of pegs whose top half is half full of textured sand, and of water if asked.
func pegboard(width, height int, wet bool) *terrain.Map {
	const sand, water = 3, 4
	random, grains := rand.New(rand.NewPCG(1, 1)), image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		grains.SetNRGBA(i%16, i/16, color.NRGBA{uint8(200 + random.IntN(40)), 180, 100, 255})
	}
	materials := map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder, Texture: grains}}
	if wet {
		materials[water] = terrain.Substance{Phase: terrain.Liquid}
	}
	return must(terrain.New(width, height, &terrain.Options{Materials: materials, MaterialAt: func(x, y int) terrain.Material {
		switch dx, dy := (x+y/32*16)%32-16, y%32-16; {
		case dx*dx+dy*dy <= 16:
			return terrain.Rock
		case y >= height/2 || random.IntN(2) == 0:
			return terrain.Air
		}
		return sand + terrain.Material(random.IntN(len(materials)))
	}}))
}

func TestDrawFollowsLooseMatter(t *testing.T) {
	needGame(t)
	m := pegboard(300, 280, true)
	view := ebitenview.New(m, nil)
	for step := range 30 {
		m.Flow(step)
		got := shot(m.Bounds(), func(dst *ebiten.Image) { view.Draw(dst, ebitenview.Camera{}) })
		if string(got.Pix) != string(pictureOf(m).Pix) {
			t.Fatalf("after step %d the screen is not the map's picture", step)
		}
	}
}

// BenchmarkAvalanche measures the processor's part of a frame in which half a million
// grains move and all are in sight, beside that of the step alone.
func BenchmarkAvalanche(b *testing.B) {
	m, screen := pegboard(2048, 1024, false), ebiten.NewImage(2048, 1024)
	for step := range 200 {
		m.Flow(step)
	}
	start := m.Snapshot()
	for _, name := range []string{"step", "step and draw"} {
		b.Run(name, func(b *testing.B) {
			view := ebitenview.New(m, nil)
			for step := 0; b.Loop(); step++ {
				if step%100 == 0 {
					must(0, m.Restore(start))
				}
				if m.Flow(step); name != "step" {
					view.Draw(screen, ebitenview.Camera{})
				}
			}
			view.Deallocate()
		})
	}
}
