package workloads

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater/collide"
)

// A TileScene is a grid of 400 × 200 cells of 16 pixels, about 24,000 of them solid.
type TileScene struct {
	Name  string
	Tiles []collide.Box
	Air   []collide.Vec // the corners of the other cells
}

// TileScenes returns one with caves, and one with scattered tiles.
func TileScenes() []TileScene {
	random := rand.New(rand.NewPCG(1, 2))
	scenes := []TileScene{{Name: "caves"}, {Name: "scattered"}}
	for i := range 400 * 200 {
		x, y := float64(i%400), float64(i/400)
		corner := collide.Vec{X: x, Y: y}.Scale(16)
		for k, solid := range []bool{math.Sin(x/7+2*math.Sin(y/11))+math.Sin(y/5+2*math.Sin(x/13)) > 0.51, random.Float64() < 0.3} {
			if s := &scenes[k]; solid {
				s.Tiles = append(s.Tiles, collide.BoxFromSize(corner, collide.Vec{X: 16, Y: 16}))
			} else {
				s.Air = append(s.Air, corner)
			}
		}
	}
	return scenes
}

// Rays start anywhere in the air, and go in any direction.
func (s TileScene) Rays(length float64) [][2]collide.Vec {
	random := rand.New(rand.NewPCG(3, 4))
	rays := make([][2]collide.Vec, 4000)
	for i := range rays {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		rays[i][0] = s.Air[random.IntN(len(s.Air))].Add(collide.Vec{X: 1 + 14*random.Float64(), Y: 1 + 14*random.Float64()})
		rays[i][1] = collide.Vec{X: cos, Y: sin}.Scale(length)
	}
	return rays
}

func tileWorkloads() (all []Workload) {
	for _, s := range TileScenes() {
		for _, length := range []float64{100, 500, 2000} {
			all = append(all, Workload{fmt.Sprintf("tiles, %s: ray of %g", s.Name, length), func(image.Image) Job { return s.castRays(length) }})
		}
		all = append(all, Workload{fmt.Sprintf("tiles, %s: pairs with 100 movers", s.Name), func(image.Image) Job { return s.listPairs() }})
	}
	return all
}

func (s TileScene) index() *collide.Index[int] {
	index := new(collide.Index[int])
	for i, b := range s.Tiles {
		index.Insert(b, i)
	}
	return index
}

func (s TileScene) castRays(length float64) Job {
	index, rays := s.index(), s.Rays(length)
	return Job{len(rays), func() {}, func() (digest int) {
		for _, ray := range rays {
			if hit, ok := index.Raycast(ray[0], ray[1], nil); ok {
				digest += 1 + int(1000*hit.Fraction)
			}
		}
		return digest
	}}
}

func (s TileScene) listPairs() Job {
	const frames = 20
	index, paths := s.index(), s.Rays(2)[:100]
	ids := make([]collide.ID, len(paths))
	for i := range ids {
		ids[i] = index.Insert(collide.Box{}, i)
	}
	var pairs [][2]collide.ID
	return Job{frames, func() {}, func() (digest int) {
		for frame := range frames {
			for i, path := range paths {
				index.Update(ids[i], collide.BoxFromSize(path[0].Add(path[1].Scale(float64(frame))), collide.Vec{X: 12, Y: 14}))
			}
			pairs = index.AppendPairs(pairs[:0])
			digest += len(pairs)
		}
		return digest
	}}
}
