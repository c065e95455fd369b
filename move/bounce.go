package move

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// maxStalls is how often a ball may bounce on the spot before something else is tried.
const maxStalls = 4

// respond changes the ball's velocity for a contact, and fills in its normal and speed.
func (f *flight) respond(c *Contact) {
	b, w := f.ball, f.world
	var surfaceVelocity collide.Vec
	if c.Obstacle >= 0 {
		surfaceVelocity = w.Obstacles[c.Obstacle].Delta
	}
	face, velocity := c.Normal, b.Velocity.Sub(surfaceVelocity)
	// A slower bounce would be over within about a step, and look like jitter.
	least := float64(2 * max(-f.force.Dot(face), 0))
	if c.Obstacle < 0 && -velocity.Dot(face) > least {
		if smooth := w.Map.SmoothNormal(c.Hit, w.Filter); velocity.Dot(smooth) < 0 {
			c.Normal = smooth
		}
	}
	c.Speed = max(-velocity.Dot(c.Normal), 0)
	if b.StopOnHit {
		b.Velocity, f.time = collide.Vec{}, 1
		return
	}
	f.shoved = f.shoved || c.StartedInside || surfaceVelocity != collide.Vec{}
	if c.StartedInside && !f.escape(c) {
		return
	}

	bounce, friction := b.Bounce, b.Friction
	if s, ok := w.Surfaces[c.Material]; ok {
		bounce, friction = float64(bounce*s.BounceScale), float64(friction*s.FrictionScale)
	}
	bounce, friction = share(bounce), share(friction)
	// A paddle that closes on a wall would otherwise pump the ball up without end.
	if f.stalls > maxStalls || c.Obstacle+1 == f.pusher && surfaceVelocity.Dot(face) > 0 {
		bounce = 0
	}
	velocity = rebound(velocity, c.Normal, bounce, friction, least)
	if c.Normal != face {
		velocity = rebound(velocity, face, bounce, friction, least)
	}
	if surfaceVelocity != (collide.Vec{}) {
		if f.pusher == 0 {
			f.unpushed = c.Velocity
		}
		f.pusher = c.Obstacle + 1
	} else if f.rattles >= maxStalls && f.pusher == 0 && velocity.Dot(face) > least+slack {
		velocity, f.rattles, f.stalls = outOfGap(velocity, face, f.normal), 0, 0
	}
	f.depart(face, surfaceVelocity, velocity, friction)
}

// outOfGap turns a ball that rattles between two faces towards where they open, or
// along them. Bouncing its way there could take any number of steps.
func outOfGap(velocity, face, opposite collide.Vec) collide.Vec {
	along := collide.Vec{X: -face.Y, Y: face.X}
	way := face.Add(opposite)
	if way.Len() < stillness {
		opens := along.Dot(opposite)
		if math.Abs(opens) < clearance {
			opens = along.Dot(velocity)
		}
		way = along.Scale(math.Copysign(1, opens))
	}
	return way.Unit().Scale(velocity.Len())
}

// depart sets the ball off from a face, at a velocity relative to it.
func (f *flight) depart(face, surfaceVelocity, velocity collide.Vec, friction float64) {
	earlier, earlierVelocity, wasSliding := f.normal, f.surfaceVelocity, f.sliding
	left := 1 - f.time
	// If the next leg would not get off the face, it runs along it.
	away := velocity.Add(f.force.Scale(left / 2)).Dot(face)
	f.sliding = away <= (math.Abs(velocity.X)+math.Abs(velocity.Y))*clearance || f.stalls > maxStalls
	if f.sliding {
		velocity = velocity.Slide(face)
	}
	f.normal, f.surfaceVelocity, f.friction = face, surfaceVelocity, friction
	f.ball.Velocity = velocity.Add(surfaceVelocity)
	if !f.sliding || !wasSliding || f.stalls == 0 {
		return
	}
	// Wedged, if sliding along this face leads back into the one before.
	_, delta := f.slide(left)
	if delta.Sub(earlierVelocity.Scale(left)).Dot(earlier) >= 0 && f.stalls <= 2*maxStalls {
		return
	}
	if f.pusher != 0 && f.crusher == 0 { // the obstacle passes over, as if it had never met the ball
		f.ball.Velocity, f.crusher, f.sliding, f.stalls = f.unpushed, f.pusher, false, 0
		return
	}
	f.ball.Velocity, f.time = collide.Vec{}, 1
}

// escape moves a ball out of what it started inside, and reports whether it is
// then against a face that it should respond to.
func (f *flight) escape(c *Contact) bool {
	b, w := f.ball, f.world
	if c.Obstacle >= 0 {
		if f.leave(c.Obstacle) && f.stalls <= maxStalls {
			return true
		}
		f.crusher, f.sliding = c.Obstacle+1, false
		return false
	}
	push, ok := w.unburyCircle(b.Circle(), float64(2*b.Radius)+4)
	if b.Position = b.Position.Add(push); !ok {
		b.Velocity, f.time = collide.Vec{}, 1
	}
	return false
}

// rebound returns a velocity after an impact on a surface, if it heads into it.
// A bounce slower than least is left out.
func rebound(velocity, normal collide.Vec, bounce, friction, least float64) collide.Vec {
	in := -velocity.Dot(normal)
	if in <= 0 {
		return velocity
	}
	out := float64(in * bounce)
	if out < least {
		out = 0
	}
	along := collide.Vec{X: -normal.Y, Y: normal.X}
	speed := velocity.Dot(along)
	speed = math.Copysign(max(math.Abs(speed)-float64(friction*(in+out)), 0), speed)
	return along.Scale(speed).Add(normal.Scale(out))
}

// share makes a factor safe to use: NaN and the negative are 0, and the absurd is merely huge.
func share(factor float64) float64 {
	if factor > 0 {
		return min(factor, 1<<20)
	}
	return 0
}
