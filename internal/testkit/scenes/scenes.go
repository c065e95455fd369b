// Package scenes builds the named rigid-body scenes that tests and benchmarks
// share. Each is the same on every platform.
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

// Gravity is that of every scene.
var Gravity = collide.Vec{Y: 0.15}

// Must panics on an error, which in a scene is a mistake.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Map returns a map without a picture, of Ground where solid says so.
func Map(width, height int, solid func(x, y int) bool) *terrain.Map {
	return Must(terrain.New(width, height, &terrain.Options{
		NoPicture: true,
		Materials: map[terrain.Material]terrain.Substance{3: {}, 4: {}},
		MaterialAt: func(x, y int) terrain.Material {
			if solid(x, y) {
				return terrain.Ground
			}
			return terrain.Air
		},
	}))
}

// Floor returns a map that is solid from a row down.
func Floor(width, height, top int) *terrain.Map {
	return Map(width, height, func(_, y int) bool { return y >= top })
}

// Piece returns a piece of Ground, with its top left at (0, 0).
func Piece(width, height int, solid func(x, y int) bool) *terrain.Piece {
	mask := bitmap.New(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			mask.Set(x, y, solid(x, y))
		}
	}
	return &terrain.Piece{Mask: mask}
}

// Block returns a rectangle.
func Block(width, height int) *terrain.Piece {
	return Piece(width, height, func(int, int) bool { return true })
}

// Disc returns the pixels whose centres lie in a circle.
func Disc(diameter int) *terrain.Piece {
	return Piece(diameter, diameter, func(x, y int) bool {
		dx, dy := 2*x+1-diameter, 2*y+1-diameter
		return dx*dx+dy*dy <= diameter*diameter
	})
}

// Rock returns a lumpy piece about size pixels across, which is often not convex.
func Rock(random *rand.Rand, size int) *terrain.Piece {
	const lumps = 9
	corners := make([]image.Point, lumps)
	for i := range corners {
		radius := float64(size) * (0.34 + float64(0.3*random.Float64()))
		corner := collide.NewRotation(2 * math.Pi * (float64(i) + float64(0.6*random.Float64())) / lumps).Apply(collide.Vec{X: radius})
		corners[i] = image.Pt(int(math.Round(corner.X)), int(math.Round(corner.Y)))
	}
	mask := Must(bitmap.FromShape(bitmap.Polygon(corners...)))
	return &terrain.Piece{Mask: mask.Flood(image.Point{}, bitmap.Four)}
}

// Crate is the side of the crates in a stack.
const Crate = 16

// Tower stacks crates on a floor, and returns the top one.
func Tower(height int, o *crater.Options) (*crater.Space, crater.ID) {
	floor := Crate * (height + 2)
	s := crater.NewSpace(Floor(400, floor+20, floor), o)
	var top crater.ID
	for row := range height {
		top = Must(s.Add(crater.Body{Piece: Block(Crate, Crate), Position: collide.Vec{X: 200, Y: float64(floor - Crate*row - Crate/2)}}))
	}
	return s, top
}

// Pyramid stacks rows of crates that abut, and returns the top one.
func Pyramid(rows int, o *crater.Options) (*crater.Space, crater.ID) {
	floor := Crate * (rows + 2)
	s := crater.NewSpace(Floor(Crate*rows+200, floor+20, floor), o)
	var top crater.ID
	for row := range rows {
		for column := range rows - row {
			at := image.Pt(100+Crate*column+Crate/2*(row+1), floor-Crate*row-Crate/2)
			top = Must(s.Add(crater.Body{Piece: Block(Crate, Crate), Position: collide.VecFromPoint(at)}))
		}
	}
	return s, top
}

// Pile returns a bowl, and rocks about 20 pixels across to drop into it. More rocks
// get a wider bowl, so the pile is as deep whatever their number.
func Pile(rocks int, seed uint64) (*terrain.Map, []crater.Body) {
	const (
		rows, spacing = 15, 28
		rim, height   = 20, 720
		curve         = 200 // the radius of the bowl's corners
	)
	columns := (rocks + rows - 1) / rows
	width := max(columns*spacing+4*rim, 2*(curve+rim))
	m := Map(width, height, func(x, y int) bool {
		dx, dy := max(rim+curve-min(x, width-1-x), 0), max(y-(height-rim-curve), 0)
		return dx*dx+dy*dy > curve*curve
	})
	random := rand.New(rand.NewPCG(seed, 1))
	bodies := make([]crater.Body, rocks)
	for i := range bodies {
		at := image.Pt((width-(columns-1)*spacing)/2+i%columns*spacing, height-rim-curve-i/columns*spacing)
		bodies[i] = crater.Body{Piece: Rock(random, 20), Position: collide.VecFromPoint(at), Rotation: collide.NewRotation(float64(6 * random.Float64()))}
	}
	return m, bodies
}

// Fill returns a space with bodies in it.
func Fill(m *terrain.Map, bodies []crater.Body, o *crater.Options) *crater.Space {
	s := crater.NewSpace(m, o)
	for _, b := range bodies {
		Must(s.Add(b))
	}
	return s
}
