package scenes

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Patch is a rectangle of one material.
type Patch struct {
	X0, Y0, X1, Y1 int
	Material       terrain.Material
}

// Patchwork returns a [Lagoon] with closed edges, in which later patches cover earlier ones.
func Patchwork(width, height int, patches ...Patch) *terrain.Map {
	return Lagoon(width, height, terrain.Edges{}, func(p image.Point) (m terrain.Material) {
		for _, r := range patches {
			if p.X >= r.X0 && p.X < r.X1 && p.Y >= r.Y0 && p.Y < r.Y1 {
				m = r.Material
			}
		}
		return m
	})
}

// A WaterScene is a hard case for liquid, and how many steps of it matter.
type WaterScene struct {
	Name  string
	Steps int
	Build func() *crater.Space
}

// WaterScenes returns those whose steps the benchmarks time.
func WaterScenes() []WaterScene {
	return []WaterScene{
		{"A lake of 1000 × 200 ripples", 300, ripplingLake},
		{"Its dam is gone", 400, burstLake},
		{"A blast under a shelf in a lake throws 5,600 grains", 300, blastUnderShelf},
		{"A slab of 800 × 200 falls into a lake", 250, slabIntoLake},
		{"500 crates fall into a lake", 200, func() *crater.Space { return cratesOver(Water) }},
		{"The same crates with no lake", 200, func() *crater.Space { return cratesOver(terrain.Air) }},
		{"A crate sinks in a sealed tank of 2048 × 400", 200, sealedTank},
		{"400,000 pixels fall through a cave", 500, floodedCave},
	}
}

func waterOptions() *crater.Options {
	return &crater.Options{Gravity: Gravity, Matter: map[terrain.Material]crater.Matter{Wood: {Density: 0.5}, Iron: {Density: 4}}}
}

func lakeOnLedge(more ...Patch) *crater.Space {
	patches := []Patch{{0, 260, 1010, 320, terrain.Rock}, {0, 60, 1000, 260, Water}}
	return crater.NewSpace(Patchwork(2048, 320, append(patches, more...)...), waterOptions())
}

func ripplingLake() *crater.Space {
	s := lakeOnLedge(Patch{1000, 40, 1010, 260, terrain.Rock}, Patch{500, 20, 520, 40, Water})
	for range 40 {
		s.Step()
	}
	return s
}

func burstLake() *crater.Space { return lakeOnLedge() }

func blastUnderShelf() *crater.Space {
	o := waterOptions()
	o.Debris = crater.Debris{Share: 0.5, Splash: 0.5, Powder: map[terrain.Material]terrain.Material{terrain.Ground: Sand}}
	s := crater.NewSpace(Patchwork(2048, 1024, Patch{0, 600, 2048, 900, Water}, Patch{0, 900, 2048, 1024, terrain.Ground}, Patch{0, 640, 1100, 660, terrain.Rock}), o)
	Must(s.Blast(terrain.Blast{Center: image.Pt(800, 900), Radius: 60}, 4))
	return s
}

func deepLake(top int, filling terrain.Material, more ...Patch) *crater.Space {
	patches := []Patch{{0, 1000, 2048, 1024, terrain.Rock}, {0, top, 2048, 1000, filling}}
	return crater.NewSpace(Patchwork(2048, 1024, append(patches, more...)...), waterOptions())
}

func blockOf(width, height int, m terrain.Material) *terrain.Piece {
	return &terrain.Piece{Mask: Must(bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, width, height)))), Materials: []terrain.Material{m}}
}

func slabIntoLake() *crater.Space {
	s := deepLake(600, Water)
	Must(s.Add(crater.Body{Piece: blockOf(800, 200, Iron), Position: collide.Vec{X: 1000, Y: 300}}))
	return s
}

func cratesOver(filling terrain.Material) *crater.Space {
	s, random := deepLake(700, filling), rand.New(rand.NewPCG(1, 2))
	crates := [...]*terrain.Piece{blockOf(16, 16, Wood), blockOf(16, 16, Iron)}
	for i := range 500 {
		at := collide.Vec{X: float64(400 + i%50*26), Y: float64(670 - i/50*26)}
		Must(s.Add(crater.Body{Piece: crates[random.IntN(2)], Position: at, Rotation: collide.NewRotation(random.Float64())}))
	}
	return s
}

func sealedTank() *crater.Space {
	s := deepLake(600, Water, Patch{0, 580, 2048, 600, terrain.Rock})
	Must(s.Add(crater.Body{Piece: blockOf(16, 16, Iron), Position: collide.Vec{X: 300, Y: 760}}))
	return s
}

func wave(angle, shift float64) float64 { return math.Sin(float64(angle) + float64(shift)) }

func floodedCave() *crater.Space {
	return crater.NewSpace(Shore(2048, 1024, terrain.Edges{}, func(p image.Point) terrain.Material {
		x, y := float64(p.X), float64(p.Y)
		switch {
		case wave(x*0.021, 2*math.Sin(y*0.013))+wave(y*0.03, 2*math.Sin(x*0.009))+float64(0.3*wave(x*0.07, y*0.05)) > 0.3:
			return terrain.Rock
		case p.Y < 325:
			return Water
		}
		return terrain.Air
	}), waterOptions())
}
