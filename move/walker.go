package move

import (
	"image"

	"github.com/crater2d/crater/collide"
)

// A Walker is an upright box that walks on the terrain, jumps, falls and is
// thrown. It keeps to whole pixels, and moves at most 16,384 of them a step on each
// axis. Down is always +y. It meets neither wind nor obstacles.
type Walker struct {
	Body image.Rectangle // if it is empty, the walker stays as it is

	// Velocity is that of a jump, a fall or a throw, and zero while it walks. Add to
	// it to throw the walker, or to steer it in the air.
	Velocity collide.Vec

	// Remainder is the part of a pixel that it has moved and Body does not show.
	Remainder collide.Vec

	// StepUp is the highest step that it climbs, and StepDown the deepest that it
	// goes down without falling, for each pixel walked or when its ground is dug
	// away. 0 is neither.
	StepUp, StepDown int

	// Bounce is the share of its speed that a wall or a ceiling gives back in flight.
	// With 0, a jump goes up along a wall and on over its top.
	Bounce float64

	// Skid is the share of its level velocity that it keeps over a step on the
	// ground. 0 stops it where it lands.
	Skid float64

	// Grounded says that the last step left it standing on something.
	Grounded bool
}

// A Stride reports what happened to a walker in one step.
type Stride struct {
	Blocked bool    // a wall, a high step or a low roof stopped it going sideways
	Landed  bool    // it came down on the ground
	Speed   float64 // how fast it was falling, if it landed
	Stuck   bool    // it is buried too deep to get out, and did not move
}

// Box returns the walker's shape.
func (k Walker) Box() collide.Box { return collide.BoxFromRect(k.Body) }

// Jump sets the velocity of a walker that is Grounded, and reports whether it was.
// A new walker is not, until its first step.
func (k *Walker) Jump(velocity collide.Vec) bool {
	if !k.Grounded {
		return false
	}
	k.Velocity, k.Grounded = velocity, false
	return true
}

// Step moves k through one step. On the ground it walks that many pixels to the
// right, or to the left if walk is negative; in the air, walk is ignored. It climbs
// a step only where it has the headroom, and at a ledge the step ends and it
// drops straight down. Off the map it falls for ever.
//
// A walker that starts inside the terrain first moves to the nearest free place,
// if there is one within its own width or height.
func (k *Walker) Step(w *World, walk float64) (s Stride) {
	if k.Body.Empty() {
		return s
	}
	if k.blocked(w, image.Point{}) {
		push, ok := w.Map.FreeBox(k.Box(), float64(max(k.Body.Dx(), k.Body.Dy())), w.Filter)
		if !ok {
			k.Velocity, k.Remainder, k.Grounded = collide.Vec{}, collide.Vec{}, true
			return Stride{Stuck: true}
		}
		k.Body = k.Body.Add(image.Pt(int(push.X), int(push.Y)))
	}
	if k.Grounded && k.Velocity.Y == 0 && w.Map != nil {
		k.stepDown(w) // its ground may have been dug away
	}
	if k.Velocity.Y < 0 || !k.supported(w) {
		return k.fly(w)
	}
	if !k.Grounded && k.Velocity.Y > 0 {
		s.Landed, s.Speed = true, k.Velocity.Y
	}
	k.Velocity.Y, k.Remainder.Y = 0, 0
	s.Blocked = k.walk(w, wholePixels(&k.Remainder.X, limit(walk)+limit(k.Velocity.X)))
	if s.Blocked {
		k.Velocity.X, k.Remainder.X = 0, 0
	}
	if k.Grounded {
		k.skid()
	}
	return s
}

func (k *Walker) blocked(w *World, offset image.Point) bool { return w.solidIn(k.Body.Add(offset)) }

func (k *Walker) supported(w *World) bool { return k.blocked(w, image.Pt(0, 1)) }

func (k *Walker) skid() {
	const slowest = 1.0 / 16
	if k.Velocity.X = limit(k.Velocity.X * min(share(k.Skid), 1)); -slowest < k.Velocity.X && k.Velocity.X < slowest {
		k.Velocity.X = 0
	}
}

// walk follows the ground for a distance or until it ends, and reports whether something stopped it.
func (k *Walker) walk(w *World, distance int) (blocked bool) {
	k.Grounded = true
	for step := sign(distance); distance != 0 && k.Grounded; distance -= step {
		rise := 0
		for k.blocked(w, image.Pt(step, -rise)) {
			if rise++; rise > k.StepUp || k.blocked(w, image.Pt(0, -rise)) {
				return true
			}
		}
		k.Body = k.Body.Add(image.Pt(step, -rise))
		k.Grounded = rise > 0 || k.stepDown(w)
	}
	return false
}

// stepDown puts the walker on the ground, if that is within StepDown.
func (k *Walker) stepDown(w *World) bool {
	for drop := range min(max(k.StepDown, 0), w.Map.Bounds().Dy()) + 1 {
		if k.blocked(w, image.Pt(0, drop+1)) {
			k.Body = k.Body.Add(image.Pt(0, drop))
			return true
		}
	}
	return false
}

func (k *Walker) fly(w *World) (s Stride) {
	delta := fall(&k.Velocity, &k.Remainder, w.Gravity)
	moved, stopped := w.travel(k.Body, delta, func(offset image.Point) bool { return k.blocked(w, offset) })
	k.Body = k.Body.Add(moved)
	if stopped.X != 0 {
		// Rising along a wall it keeps pressing on, or it could not jump onto a step that it stands against.
		if s.Blocked, k.Remainder.X = true, 0; share(k.Bounce) > 0 || k.Velocity.Y >= 0 {
			k.Velocity.X = 0 - float64(k.Velocity.X*share(k.Bounce))
		}
	}
	if stopped.Y < 0 {
		k.Velocity.Y, k.Remainder.Y = max(k.Velocity.Y, -k.Velocity.Y*share(k.Bounce)), 0
	}
	k.Grounded = k.Velocity.Y >= 0 && k.supported(w)
	if k.Grounded || stopped.Y > 0 {
		s.Landed, s.Speed = true, k.Velocity.Y
		k.Velocity.Y, k.Remainder.Y = 0, 0
		k.skid()
	}
	return s
}
