package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// A Walker is a character: an axis-aligned box that walks, jumps, falls and is
// thrown. It keeps to whole pixels, and moves itself by at most 16,384 of them a
// step on each axis. Down is always +y. It meets the terrain, rigid bodies and
// obstacles. Wind does not blow it.
//
// A negative or NaN setting acts as 0.
type Walker struct {
	// Body is the pixels that it covers. The walker stays as it is if that is empty,
	// has a side of over 16,384 pixels, or reaches beyond ±2^30.
	Body image.Rectangle

	// Velocity is that of a jump, a fall or a throw. On the ground it is relative to
	// the ground, and is zero unless the walker skids or has a Grip.
	Velocity collide.Vec

	// Remainder is the part of a pixel that it has moved and Body does not show.
	Remainder collide.Vec

	// StepUp is the highest step that it climbs, and StepDown the deepest that it
	// goes down without falling, for each pixel walked or when its ground is dug
	// away. 0 is neither.
	StepUp, StepDown int

	// Bounce is the fraction of its speed that a wall or a ceiling gives back in
	// flight. With 0, a jump goes up along a wall and on over its top.
	Bounce float64

	// Skid is the fraction of its horizontal velocity that it keeps over a step on
	// the ground. 0 stops it where it lands. With a Grip it is not used.
	Skid float64

	// Grounded says that the last step left it standing on something.
	Grounded bool

	// MaxSlope is the steepest slope that it walks up, as rise over run: 1 is 45°.
	// It slides down steeper ones, and cannot jump from them. Single steps of up to
	// StepUp are still climbed. 0 is no limit.
	//
	// Ground is too steep when, within 48 pixels, it rises more than StepUp above the steepest allowed
	// line. So a short bump counts as a step, and a slope within StepUp/48 of the limit may be climbed.
	MaxSlope float64

	// EvenSpeed measures the distance walked along the ground, not horizontally.
	EvenSpeed bool

	// Grip is the most by which its speed on the ground changes in a step, times the
	// FrictionScale of the ground's material. Velocity.X is then its walking speed.
	// With 0 it starts and stops at once, on every material.
	Grip float64

	// AirControl is the most by which its horizontal speed in the air changes in a
	// step, towards the pace given to Step. With 0 the pace is ignored in the air.
	AirControl float64

	// DropThrough makes it fall through one-way platforms. One step is enough to
	// leave the one that it stands on.
	DropThrough bool

	// Sense makes Step report what it touches, in the Touch fields of the Stride.
	Sense bool

	// Tag, unless it is 0, makes it pass through the obstacles with the same Tag, such
	// as the one that stands for it. It also lifts tagged obstacles on its head.
	Tag int

	// Mass is what it weighs on rigid bodies, where a pixel of density 1 has mass 1.
	// It pushes them with a force of half its Mass. With 0 a plain value moves no
	// body, and a walker that a crater.Space owns has the mass of its area.
	Mass float64

	// Carried is the velocity of the obstacle, body or conveyor belt that it stands on, or that it
	// jumped from. Step sets it.
	Carried collide.Vec

	// Buoyancy makes it a swimmer. It is the part of its weight that liquid bears when it is wholly
	// under: with 1 it hovers, and with 1.25 it floats with a fifth of it dry. Liquid then slows it,
	// its pace steers it, and it can jump from there. With 0, liquid does nothing to it.
	Buoyancy float64 `json:",omitzero"`

	// Submerged is how deep a swimmer was in liquid as its last step began, from 0 to 1. Step sets it.
	Submerged float64 `json:",omitzero"`

	// Layers has a bit for each layer that it is in; 0 means 1. It passes through a body, an
	// obstacle or another walker if either has one of the other's layers in Ignore.
	Layers uint32 `json:",omitzero"`
	Ignore uint32 `json:",omitzero"`
}

// A WalkerID names a walker that a crater.Space owns. 0 is none.
type WalkerID uint64

// A Stride reports what happened to a walker in one step.
type Stride struct {
	Blocked bool    // a wall, a high step, a steep slope or a low roof stopped it going sideways
	Landed  bool    // it came down on the ground
	Speed   float64 // how fast it was falling towards the ground, if it landed
	Stuck   bool    // it is buried in the terrain with no way out, and did not move

	// Crushed says that a solid obstacle or a heavy body left it no room. It stays
	// where it was squeezed, which is never in the terrain, and the obstacle or body
	// passes over it. Every step reports this until it can get out.
	Crushed bool

	// What it touches at the end of the step, if the walker has Sense. Left and Right
	// are walls: a slope or a step that it can walk up is not one.
	Ground, Ceiling, Left, Right Touch
}

// Box returns the walker's shape.
func (k Walker) Box() collide.Box { return collide.BoxFromRect(k.Body) }

// Jump sets the velocity of a walker that is Grounded, or at least a quarter Submerged,
// and reports whether it was. A new walker is neither, until its first step. The velocity of a platform that
// carries it sideways or up is added.
func (k *Walker) Jump(velocity collide.Vec) bool {
	if !k.Grounded && !(k.Submerged >= treading) {
		return false
	}
	k.Velocity = velocity
	k.takeOff()
	return true
}

// Throw adds a velocity, such as a [Knockback], to the walker's. One that is
// Grounded also leaves the ground, rising at least half as fast as it is thrown
// sideways, so that friction does not stop it at once.
func (k *Walker) Throw(velocity collide.Vec) {
	k.Velocity = k.Velocity.Add(velocity)
	if lift := min(k.Velocity.Y, -math.Abs(velocity.X)/2); k.Grounded && lift < 0 {
		k.Velocity.Y = lift
		k.takeOff()
	}
}

func (k *Walker) takeOff() {
	k.Grounded = false
	if k.Carried != (collide.Vec{}) {
		k.Velocity = k.Velocity.Add(collide.Vec{X: k.Carried.X, Y: min(k.Carried.Y, 0)})
	}
}

// Step moves k through one step. First obstacles and bodies make their moves, which
// carry and push it. Then it walks that many pixels to the right, or to the left if
// walk is negative; in the air, walk only steers it, by its AirControl. It climbs a
// step only where it has the headroom, and at a ledge the step ends and it drops.
// Off the map it falls for ever.
//
// A walker that starts inside something first moves to the nearest free place within
// its own width or height, if it can get there through nothing but what buries it.
//
//   - It leaves the pixels that it overlaps, but never takes its centre into indestructible ones.
//   - It passes through powder, unless that is indestructible, and goes straight up if half its
//     height is enough.
//   - It never enters another material that it does not overlap.
//   - Through more of a material that it overlaps, it goes up or sideways in the heap that its
//     centre is in, but not through a part that stands out from the heap or lies beyond a gap. A
//     wall and a heap with no gap or step between them are one heap. It goes sideways only if the
//     heap also ends within its width or height behind it.
//
// With no such place it stays where it is, and is Stuck in terrain or Crushed in an obstacle or a
// body.
func (k *Walker) Step(w *World, walk float64) Stride {
	if !k.canStep() {
		return Stride{}
	}
	var s stepper // filled in place, as a literal would be copied
	s.Walker, s.world, s.pace, s.wasGrounded = k, w, limit(walk), k.Grounded
	s.beginFor(k)
	s.gravity = s.sound()
	switch {
	case s.restsOnBody():
	case s.getFree() && s.ride():
		s.move()
	default:
		k.Velocity, k.Remainder, k.Carried = collide.Vec{}, collide.Vec{}, collide.Vec{}
		k.Grounded = s.stride.Stuck || s.supports(k.Body)
	}
	if g := s.guide(); g != nil {
		s.noteFooting(g)
	}
	if k.Sense {
		s.sense()
	}
	return s.stride
}

// canStep reports whether Body is small enough to bound a step's work.
func (k *Walker) canStep() bool {
	const longestSide = 1 << 14
	return inRange(k.Body) && k.Body.Dx() <= longestSide && k.Body.Dy() <= longestSide
}

// A stepper is one step of a walker.
type stepper struct {
	*Walker
	vicinity
	pace        float64
	gravity     collide.Vec // less buoyancy
	wasGrounded bool
	stride      Stride

	pushed  image.Point // how far obstacles and bodies moved it
	stoodOn collide.ID  // the body that it started on, or 0
	settled bool        // obstacles and bodies have made their moves without it
	nudging bool        // a way out may lead only a little to the side
}

// move makes the walker's own move, among things that have finished theirs.
func (s *stepper) move() {
	if s.DropThrough {
		if s.platformUnder(s.Body) && !s.solidUnder(s.Body) {
			s.Body = s.Body.Add(down)
		}
		s.dropping = true
	}
	standing := false
	if s.Submerged > 0 && s.gravity.Y < 0 && !(s.Velocity.Y > 0) { // it floats off
		s.Grounded = false
	} else if s.Grounded && s.Velocity.Y == 0 { // its ground may have been dug away
		s.Body, standing = s.stepDown(s.Body, s.StepDown)
	} else if !(s.Velocity.Y < 0) || s.pushed.Y < 0 && s.Velocity.Y > s.groundVelocity().Y {
		standing = !s.isAfloat() && s.supports(s.Body) // a lift may catch up with a walker that is still rising
	}
	if s.Grounded && !standing {
		if s.guide() != nil { // the momentum that a body gave it is its own
			s.Velocity = s.Velocity.Add(s.Carried)
		}
		s.Carried = collide.Vec{}
	}
	from, sinking := s.Body.Min, limit(s.Carried.Y)
	switch {
	case !standing:
		s.fly()
	case s.downhill() != 0:
		s.slide()
	default:
		s.walk()
	}
	if s.actsOnBodies() {
		s.actOnBodies(s.Body.Min != from, sinking)
	}
}
