package rigid

import (
	"image"
	"math"
	"math/bits"
	"sync"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// MaxFriction is the most that a material has.
const MaxFriction = 100

// Matter is how a material behaves in a body, or under one.
type Matter struct{ Friction, Bounce, Density float64 }

// A Shape is a body's pixels and what follows from them. It never changes, so
// snapshots and goroutines share it.
type Shape struct {
	Piece         *terrain.Piece
	Center        collide.Vec // of mass, in the piece's coordinates
	Mass, Inertia float64
	Figure        *contour.Figure // with its origin at Center

	digest uint64 // of the pixels and their materials

	once  sync.Once
	local *terrain.Map
}

// NewShape measures a piece, which it keeps. The piece must have a pixel, and its
// mask's bounds must be its extent.
func (w *World) NewShape(p *terrain.Piece) *Shape {
	s := &Shape{Piece: p}
	s.measure(&w.matter)
	s.Figure = w.fitter.NewFigure(grid.Of(p.Mask), s.Center)
	return s
}

// measure sums each run's mass and moments, about the bounds' corner to keep them small.
func (s *Shape) measure(matter *[256]Matter) {
	corner := s.Piece.Mask.Bounds().Min
	var moment collide.Vec
	var second float64
	s.digest = mix.In(uint64(int64(corner.X)), uint64(int64(corner.Y)))
	EachRun(s.Piece, func(y, x0, x1 int, m terrain.Material) {
		length := float64(x1 - x0)
		mass := float64(length * matter[m].Density)
		middle := collide.Vec{X: float64(x0+x1-2*corner.X) / 2, Y: float64(y-corner.Y) + 0.5}
		s.Mass += mass
		moment = moment.Add(middle.Scale(mass))
		second += float64(mass * (middle.Dot(middle) + (float64(length*length)+1)/12))
		run := uint64(y-corner.Y)<<32 | uint64(x0-corner.X)
		s.digest = mix.In(s.digest, run^bits.RotateLeft64(uint64(x1-x0)<<8|uint64(m), 49))
	})
	center := collide.Vec{X: moment.X / s.Mass, Y: moment.Y / s.Mass}
	s.Center = center.Add(collide.VecFromPoint(corner))
	// The floor is a single pixel's, should rounding eat a far smaller body's inertia.
	s.Inertia = max(second-float64(s.Mass*center.Dot(center)), s.Mass/6)
}

// Corner returns the piece's coordinates of the top left of [Shape.Map].
func (s *Shape) Corner() image.Point { return s.Piece.Mask.Bounds().Min }

// Map returns the pixels as a map for queries, which build makes on the first call.
func (s *Shape) Map(build func(*terrain.Piece) *terrain.Map) *terrain.Map {
	s.once.Do(func() { s.local = build(s.Piece) })
	return s.local
}

// materialAt is materialNear for a point in the figure's frame.
func (s *Shape) materialAt(at, inwards collide.Vec) terrain.Material {
	if len(s.Piece.Materials) == 1 {
		return s.Piece.Materials[0]
	}
	return materialNear(at.Add(s.Center), inwards, s.Piece.Material)
}

// materialNear returns the material just under a point of a surface. It is Ground
// if the fitted surface strays too far from its pixels.
func materialNear(at, inwards collide.Vec, material func(x, y int) terrain.Material) terrain.Material {
	sideways := collide.Vec{X: -inwards.Y, Y: inwards.X}.Scale(0.75)
	for _, depth := range [...]float64{0.5, 1.25, 2} {
		under := at.Add(inwards.Scale(depth))
		for _, p := range [...]collide.Vec{under, under.Add(sideways), under.Sub(sideways)} {
			if m := material(int(math.Floor(p.X)), int(math.Floor(p.Y))); m != terrain.Air {
				return m
			}
		}
	}
	return terrain.Ground
}
