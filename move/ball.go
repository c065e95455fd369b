package move

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Ball is a circle that flies, bounces, slides and comes to rest. It has no spin.
// Without wind, a moving obstacle or a bounce above 1, it never gains energy.
type Ball struct {
	Position collide.Vec // of the centre
	Velocity collide.Vec
	Radius   float64 // 0 is a point

	// Bounce is the share of its speed into a surface that it gets back: 0 for
	// clay, 1 for the ball of a brick-breaker.
	Bounce float64

	// Friction is the speed along a surface that it loses for each unit by which the
	// surface changes its speed across. 0 slides for ever, and 0.3 suits a grenade.
	Friction float64

	// StopOnHit makes it a projectile, whose step ends at the first contact, with
	// no velocity.
	StopOnHit bool

	// Resting says that the last step left it lying still. It needs no waking: it
	// moves again as soon as its ground goes, or a force or its Velocity changes.
	Resting bool
}

// A Contact is a place where a ball met something.
type Contact struct {
	// Hit's Fraction is the share of the step that had gone, and its Normal the one
	// that the ball bounced about: the smooth one, unless the ball was only sliding.
	// Pixel is the solid pixel met, or zero for an obstacle.
	terrain.Hit

	Obstacle int         // its index in World.Obstacles, or −1 for the terrain
	Velocity collide.Vec // of the ball just before

	// Speed is how fast the two were closing. It is no more than about twice the
	// gravity while a ball only slides.
	Speed float64
}

// Circle returns the ball's shape.
func (b Ball) Circle() collide.Circle { return collide.Circle{Center: b.Position, Radius: b.Radius} }

// Step moves b through one step, and appends its contacts to dst in order. After a
// bounce it spends the rest of the step, for up to 32 contacts. A ball that goes on
// resting has none, unless it is a projectile.
//
// A ball that starts inside something has a contact with StartedInside. Unless it
// is a projectile it is then moved out, from terrain by up to its diameter and 4
// pixels; buried deeper, it rests. An obstacle that squeezes it against something
// else passes over it. A ball with a NaN, an infinity or a negative radius stays as it is.
func (b *Ball) Step(dst []Contact, w *World) []Contact {
	f := flight{ball: b, world: w, report: true}
	return f.step(dst)
}

// Predict appends to dst where b will be after each of the next steps, if the map
// stays as it is and the obstacles keep their speed: exactly, but for the rounding
// of where a moving obstacle is. It ends early once the ball
// rests or, with StopOnHit, hits. For the contacts, step a copy of the ball.
func (b Ball) Predict(dst []collide.Vec, w *World, steps int) []collide.Vec {
	for i := range steps {
		f := flight{ball: &b, world: w, start: float64(i)}
		f.step(nil)
		if dst = append(dst, b.Position); b.Resting || b.StopOnHit && f.contacts > 0 {
			break
		}
	}
	return dst
}
