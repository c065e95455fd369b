package main

import (
	"fmt"
	"image"
	"log"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// stage returns a space with a floor of rock, and more rock in some rectangles.
func stage(rock ...image.Rectangle) *crater.Space {
	s := crater.NewSpace(must(terrain.New(bounds.Dx(), bounds.Dy(), stock.Terrain())), stock.Options())
	build(s, terrain.Rock, append(rock, image.Rect(0, 160, 300, 170))...)
	return s
}

func build(s *crater.Space, material terrain.Material, rects ...image.Rectangle) {
	for _, r := range rects {
		must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: material}))
	}
}

func put(s *crater.Space, material terrain.Material, shape bitmap.Shape, velocity collide.Vec) crater.ID {
	piece := &terrain.Piece{Mask: must(bitmap.FromShape(shape)), Materials: []terrain.Material{material}}
	return must(s.Add(crater.Body{Piece: piece, Position: collide.BoxFromRect(shape.Bounds()).Center(), Velocity: velocity}))
}

func run(s *crater.Space, steps int) *crater.Space {
	for range steps {
		s.Step()
	}
	return s
}

// runToCrack steps until something cracks, and then some more.
func runToCrack(s *crater.Space, more int) *crater.Space {
	for range 600 {
		if s.Step(); len(s.LastStep().Cracks) > 0 {
			return run(s, more)
		}
	}
	log.Fatal("nothing cracks in a scene that should show it")
	return nil
}

func gorge() *crater.Space { return stage(image.Rect(0, 90, 20, 160), image.Rect(280, 90, 300, 160)) }

// span returns a gorge with a parabola of stone over it.
func span(rise float64) *crater.Space {
	const thickness, half = 12, 130
	s := gorge()
	for x := 20; x < 280; x++ {
		along := (float64(x) - 149.5) / half
		bottom := 110 - int(rise*(1-along*along))
		build(s, stock.Stone, image.Rect(x, bottom-int(thickness*math.Hypot(1, 2*rise*along/half)), x+1, bottom))
	}
	return run(s, 10)
}

func peak(s *crater.Space) (most float64) {
	for p := range s.Map().Mask(bounds, terrain.Filter{}).Points() {
		most = max(most, s.Stress(p.X, p.Y))
	}
	return most
}

func stresses(out *sheet) {
	overhang := stage()
	build(overhang, stock.Stone, image.Rect(40, 50, 88, 160), image.Rect(88, 50, 238, 74))
	for i, s := range []*crater.Space{run(overhang, 10), span(0), span(65)} {
		out.add(s, fmt.Sprintf("%s: %.2f", [...]string{"An overhang", "A flat span", "An arch"}[i], peak(s)), true)
	}
}

func blastedArch(out *sheet) {
	s := span(65)
	out.add(s, "An arch is blasted", false)
	must(s.Blast(terrain.Blast{Center: image.Pt(75, 60), Radius: 14}, 0))
	out.add(runToCrack(s, 8), "", false)
	out.add(run(s, 100), "", false)
}

func truck(out *sheet) {
	s := stage(image.Rect(0, 70, 80, 160), image.Rect(280, 70, 300, 160))
	build(s, stock.Wood, image.Rect(80, 70, 280, 77))
	chassis := put(s, stock.Steel, bitmap.Rect(image.Rect(14, 50, 58, 57)), collide.Vec{})
	for _, x := range []int{20, 52} {
		hub, wheel := collide.Vec{X: float64(x) + 0.5, Y: 62.5}, put(s, stock.Dirt, bitmap.Disc(image.Pt(x, 62), 7), collide.Vec{})
		must(s.Join(crater.Joint{Kind: crater.Wheel, A: chassis, B: wheel, AtA: hub, AtB: hub, Motor: crater.Motor{Speed: 0.15, Max: 900}}))
	}
	out.add(run(s, 76), "A truck on a wooden bridge", true)
	out.add(runToCrack(s, 10), "", false)
	out.add(run(s, 40), "", false)
}

func thinnedDam(out *sheet) {
	s := stage()
	build(s, stock.Stone, image.Rect(130, 35, 162, 160))
	build(s, stock.Water, image.Rect(0, 40, 130, 160))
	must(s.Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(168, 130), 25)}))
	out.add(run(s, 10), "A dam is thinned", true)
	must(s.Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(162, 130), 25)}))
	out.add(runToCrack(s, 10), "", false)
	out.add(run(s, 18), "", false)
}
