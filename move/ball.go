package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Ball is a circle that flies, bounces, slides and comes to rest. It has no spin.
// Without wind, something that moves or a bounce above 1, it never gains energy.
type Ball struct {
	Position collide.Vec // of the centre
	Velocity collide.Vec
	Radius   float64 // 0 is a point

	// Bounce is the fraction of its speed into a surface that it gets back: 0 for
	// clay, 1 for the ball of a brick-breaker. Above 1 it gains speed, up to 16,384
	// pixels a step.
	Bounce float64

	// Friction is the speed along a surface that it loses for each unit by which the
	// surface changes its speed across. 0 slides for ever, and 0.3 suits a grenade.
	Friction float64

	// Mass is what it pushes World.Bodies with, where a pixel of density 1 has mass 1.
	// With 0 it bounces off them and leaves them as they are. With more, its step
	// changes the space that they are in.
	Mass float64

	// StopOnHit makes it a projectile, whose step ends at the first contact, with
	// no velocity.
	StopOnHit bool

	// Resting says that the last step left it lying still. It needs no waking: it
	// moves again as soon as its ground goes, or a force or its Velocity changes.
	Resting bool

	// Layers has a bit for each layer that it is in; 0 means 1. It and its rope pass through a
	// body or an obstacle if either has one of the other's layers in Ignore.
	Layers uint32 `json:",omitzero"`
	Ignore uint32 `json:",omitzero"`
}

// A Contact is a place where a ball met something.
type Contact struct {
	// Hit's Fraction is the part of the step that had gone, and its Normal the one
	// that the ball bounced about: the smooth one, unless the ball was only sliding.
	// Pixel is the solid pixel met, or zero for an obstacle. For a body it is where
	// in the world the body's pixel was. Point is set for all three, so aim a blast at that.
	terrain.Hit

	Obstacle int         // its index in World.Obstacles, or −1 for the terrain or a body
	Body     collide.ID  // the ID of one of World.Bodies, or 0
	Velocity collide.Vec // of the ball just before

	// Speed is how fast the two were closing. It is no more than about twice the
	// gravity while a ball only slides.
	Speed float64
}

// Circle returns the ball's shape.
func (b Ball) Circle() collide.Circle { return collide.Circle{Center: b.Position, Radius: b.Radius} }

// reach returns how far a buried ball moves to get out.
func (b Ball) reach() float64 { return float64(2*b.Radius) + 4 }

// Step moves b through one step, and appends its contacts to dst in order. After a
// bounce it spends the rest of the step, for up to 32 contacts. A ball that goes on
// resting has none, unless it is a projectile. It passes through falling grains.
//
// A ball that starts inside something has a contact with StartedInside. Unless it
// is a projectile it is then moved out: from terrain by up to its diameter and 4
// pixels, through nothing but what buries it. With no such way out, it rests.
// An obstacle or a body that closes on another surface passes over the ball, if the
// ball has no way out. A ball with a NaN, an infinity or a negative radius stays as it is.
//
// A ball that rattles in a gap of its own width leaves along the gap, at the same speed. A
// frictionless ball can rest on a gentle slope, because the tops of the pixels are horizontal. A
// resting ball tests its ground in every step, which costs more than flying does.
func (b *Ball) Step(dst []Contact, w *World) []Contact {
	// Most steps meet nothing, and need no more than one sweep of the map.
	var firstHit *terrain.Hit
	if !b.Resting && w.Map != nil && len(w.Obstacles) == 0 && len(w.OneWay) == 0 && w.Bodies == (Bodies{}) {
		force := w.Gravity.Add(w.Wind)
		delta, velocity := b.Velocity.Add(force.Scale(0.5)), b.Velocity.Add(force)
		hit, met := w.Map.SweepCircle(b.Circle(), delta, w.Filter)
		if met {
			if !w.bed().Any() { // or it may be a falling grain
				firstHit = &hit
			}
		} else if velocity != (collide.Vec{}) && velocity.Valid() && b.Circle().Valid() {
			b.Position, b.Velocity = b.Position.Add(delta), velocity
			return dst
		}
	}
	var f flight // filled in place, as a literal would be copied
	f.ball, f.world, f.firstHit = b, w, firstHit
	return f.step(dst)
}

// Predict appends to dst where b will be after each of the next steps, if the map
// and the bodies stay as they are and the obstacles keep their speed: exactly, but
// for the rounding of where a moving obstacle is. It ends early once the ball rests
// or, with StopOnHit, hits. It pushes nothing. For the contacts, step a copy of the ball.
func (b Ball) Predict(dst []collide.Vec, w *World, steps int) []collide.Vec {
	var ahead lookahead
	if w.Index != nil {
		for _, o := range w.Obstacles {
			if o.Delta.Valid() {
				ahead.fastest = max(ahead.fastest, math.Abs(o.Delta.X), math.Abs(o.Delta.Y))
			}
		}
	}
	for i := range steps {
		ahead.steps = float64(i)
		f := flight{ball: &b, world: w, ahead: &ahead}
		f.step(nil)
		dst = append(dst, b.Position)
		if b.Resting || b.StopOnHit && f.contacts > 0 {
			break
		}
	}
	return dst
}
