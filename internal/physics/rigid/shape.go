package rigid

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contour"
)

// The limits of a material.
const (
	MaxFriction = 100
	MaxRolling  = 1
)

// Matter is how a material behaves in a body, or under one.
type Matter struct{ Friction, Bounce, Density, Rolling, SurfaceSpeed float64 }

// Pixels say what a body or the ground is made of.
type Pixels interface {
	// Material returns Air where there is nothing to meet.
	Material(x, y int) store.Material
}

// A Shape is a body's pixels and what follows from them. It never changes, so
// snapshots and goroutines share it.
type Shape struct {
	Pixels Pixels
	Sole   store.Material // of all its pixels, or Air if they differ

	// Figure is in the pixels' coordinates. Its centre is that of mass, but for a kinematic body's.
	Figure        *contour.Figure
	Mass, Inertia float64

	Smooth bool // the figure leaves out the notches in the pixels
	Mover  bool // see movers.go

	// Basis, unless it is nil, is an earlier shape whose figure, mass and inertia this one still
	// has. Their pixels differ only in Lag, which decides nothing.
	Basis *Shape
	Lag   image.Rectangle

	Digest uint64 // of all that
}

// Fitted returns the shape whose pixels the figure was fitted to.
func (s *Shape) Fitted() *Shape {
	if s.Basis != nil {
		return s.Basis
	}
	return s
}

// materialNear returns the material just under a point of a surface. It is Ground
// if the fitted surface strays too far from its pixels.
func materialNear(pixels Pixels, at, inwards collide.Vec) store.Material {
	sideways := geom.Perpendicular(inwards).Scale(0.75)
	for _, depth := range [...]float64{0.5, 1.25, 2} {
		under := at.Add(inwards.Scale(depth))
		for _, p := range [...]collide.Vec{under, under.Add(sideways), under.Sub(sideways)} {
			if m := pixels.Material(int(math.Floor(p.X)), int(math.Floor(p.Y))); m != store.Air {
				return m
			}
		}
	}
	// At a spike the normal may pass beside it.
	pixel := at.Pixel()
	for ring := range 4 {
		for k := range max(8*ring, 1) {
			along := k/4 - ring
			p := pixel.Add([...]image.Point{{along, -ring}, {ring, along}, {-along, ring}, {-ring, -along}}[k%4])
			if m := pixels.Material(p.X, p.Y); m != store.Air {
				return m
			}
		}
	}
	return store.Ground
}
