package scenes

import (
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// HeapFloor is the y of the floor of a [Heap].
const HeapFloor = 700

// Heap returns ten rows of tilted crates that are about to fall 330 pixels, into a bin whose floor and walls are 1 pixel thick.
// About half of them are some times as dense as the others, which have a density of 0.5.
func Heap(crates int, ratio float64, seed uint64) *crater.Space {
	const (
		rows, pitch, room = 10, 26, 100
		light, dense      = terrain.Material(3), terrain.Material(4)
	)
	columns := (crates + rows - 1) / rows
	width := columns*pitch + 2*room
	bin := Map(width, HeapFloor+1, func(x, y int) bool { return y == HeapFloor || x == 0 || x == width-1 })
	s := crater.NewSpace(bin, &crater.Options{Gravity: Gravity, Matter: map[terrain.Material]crater.Matter{light: {Density: 0.5}, dense: {Density: ratio / 2}}})
	random := rand.New(rand.NewPCG(seed, 2))
	for i := range crates {
		crate := Block(16, 16)
		crate.Materials = []terrain.Material{light + terrain.Material(random.IntN(2))}
		at := collide.Vec{X: float64(room + i%columns*pitch), Y: float64(HeapFloor - 330 - i/columns*pitch)}
		Must(s.Add(crater.Body{Piece: crate, Position: at, Rotation: collide.NewRotation(random.Float64())}))
	}
	return s
}
