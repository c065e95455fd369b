// Package solids is how package move sees the rigid bodies of a space.
// Lengths are in pixels and time is in steps.
//
// Balls and walkers step after the bodies have, so each body's motion in that step
// is already known. Time runs from 0, where a body was, to 1, where it is now.
package solids

import (
	"image"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Pose places a body's own frame in the world.
type Pose struct {
	Center   collide.Vec // the centre of mass, in the body's frame
	Position collide.Vec // the centre of mass, in the world
	Rotation collide.Rotation
}

// ToLocal returns a point of the world in the body's frame.
func (p Pose) ToLocal(point collide.Vec) collide.Vec {
	return p.Rotation.Inverse().Apply(point.Sub(p.Position)).Add(p.Center)
}

// ToWorld returns a point of the body's frame in the world.
func (p Pose) ToWorld(point collide.Vec) collide.Vec {
	return p.Rotation.Apply(point.Sub(p.Center)).Add(p.Position)
}

// Layers has a bit for each layer that a thing is in, where 0 means 1, and for each that it ignores.
type Layers struct{ In, Ignore uint32 }

// Meet reports whether neither of two things ignores the other.
func (l Layers) Meet(o Layers) bool { return l.Ignore&max(o.In, 1) == 0 && o.Ignore&max(l.In, 1) == 0 }

// A Solid is a rigid body made of pixels.
type Solid struct {
	ID   collide.ID   // never 0
	Map  *terrain.Map // its pixels, in its own frame
	Pose              // where it is now

	Corner image.Point // where the origin of its frame is in its piece

	// Delta and Turn, in radians, are how it moved in the latest step.
	Delta collide.Vec
	Turn  float64

	// Velocity and Spin are how it will start the next step, after every push so far.
	Velocity collide.Vec
	Spin     float64

	InvMass, InvInertia float64 // 0 if nothing can push it

	Layers Layers
	Asleep bool
}

// At returns the pose at a time from 0 to 1 in the latest step.
func (s *Solid) At(time float64) Pose {
	pose, back := s.Pose, time-1
	pose.Position = pose.Position.Add(s.Delta.Scale(back))
	if s.Turn != 0 && back != 0 {
		pose.Rotation = pose.Rotation.Then(collide.NewRotation(float64(s.Turn * back)))
	}
	return pose
}

// VelocityAt returns the velocity of the body at an offset from its centre of mass.
func (s *Solid) VelocityAt(arm collide.Vec) collide.Vec {
	return s.Velocity.Add(collide.Vec{X: -arm.Y, Y: arm.X}.Scale(s.Spin))
}

// InvMassAt returns how much a unit impulse along a unit direction, at an offset
// from the centre of mass, changes that point's speed in that direction.
func (s *Solid) InvMassAt(arm, direction collide.Vec) float64 {
	lever := arm.Cross(direction)
	return s.InvMass + float64(float64(lever*lever)*s.InvInertia)
}

// A Source owns bodies. Its methods allocate nothing.
type Source interface {
	// Next returns the body with the lowest ID above after, of those that may have
	// touched area at some time in the latest step.
	Next(area collide.Box, after collide.ID) (Solid, bool)

	// Covers reports whether the middle of a pixel of the map is now in a body.
	Covers(x, y int) bool

	// Body returns the body with an ID, wherever it is.
	Body(id collide.ID) (Solid, bool)

	// WalkerAt returns the box of an owned walker that holds a point. No liquid is in that.
	WalkerAt(p collide.Vec) (collide.Box, bool)

	// ApplyImpulse applies an impulse at an offset from a body's centre of mass, and wakes it.
	ApplyImpulse(id collide.ID, arm, impulse collide.Vec)

	// ApplyWeight is ApplyImpulse for a steady load. It neither wakes a body nor
	// keeps it awake, and does nothing to one that sleeps.
	ApplyWeight(id collide.ID, arm, force collide.Vec)
}

// A Set hides a Source, so that a public type can be defined as one without
// exporting any of this package. The zero value has no bodies.
type Set struct {
	source Source
	viewer Viewer
	viewed bool
	guide  *Guide
	belts  *[256]float64
}

// A Viewer is a ball or the load of a rope, which does not meet everything.
type Viewer struct {
	Layers Layers

	// It passes through a body, and an obstacle of its world, counted from 1. 0 is none.
	Body     collide.ID
	Obstacle int
}

// For returns the set whose Near yields only what v meets, unless s is already for a viewer.
func (s Set) For(v Viewer) Set {
	if !s.viewed {
		s.viewer, s.viewed = v, true
	}
	return s
}

// MeetsObstacle reports whether the set's viewer meets the obstacle with an index.
func (s Set) MeetsObstacle(i int, l Layers) bool {
	return i+1 != s.viewer.Obstacle && s.viewer.Layers.Meet(l)
}

// NewSet returns the set of a source's bodies.
func NewSet(source Source) Set { return Set{source: source} }

// WithBelts returns the set with the surface speed of each material, in the bodies and in the map.
func (s Set) WithBelts(speeds *[256]float64) Set {
	s.belts = speeds
	return s
}

// Belts returns nil if no material is a conveyor belt.
func (s Set) Belts() *[256]float64 { return s.belts }

// Source returns the set's source, or nil if it has none.
func (s Set) Source() Source { return s.source }

// Near yields, in order of ID, the bodies that may have touched area in the latest step.
func (s Set) Near(area collide.Box) iter.Seq[Solid] {
	return func(yield func(Solid) bool) {
		if s.source == nil {
			return
		}
		for solid, ok := s.source.Next(area, 0); ok; solid, ok = s.source.Next(area, solid.ID) {
			if (!s.viewed || solid.ID != s.viewer.Body && s.viewer.Layers.Meet(solid.Layers)) && !yield(solid) {
				return
			}
		}
	}
}
