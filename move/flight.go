package move

import (
	"math"

	"github.com/crater2d/crater/collide"
)

const (
	maxContacts = 32

	// stillness is the move, in pixels, that counts as none.
	stillness = 0x1p-16

	// slack is the move, in pixels, under which a ball between two faces is rattling.
	slack = 1.0 / 64

	// clearance is the angle at which a slide leaves its surface, and the gap kept
	// from a moving one, so that rounding cannot turn the slide into a hit.
	clearance = 0x1p-30

	// leastRadius is what obstacles see of a point, which would otherwise slip along
	// the seam between two of them, or between one and the ground.
	leastRadius = 0x1p-20
)

// A flight is one step of a ball, made of straight legs between contacts.
type flight struct {
	ball   *Ball
	world  *World
	report bool    // whether to append contacts
	start  float64 // how many steps the obstacles have already made

	force    collide.Vec // gravity and wind
	time     float64     // the share of the step that has gone
	contacts int
	stalls   int // contacts in a row with no move between them
	rattles  int // the same, with no more than slack

	// The latest contact.
	normal, surfaceVelocity collide.Vec
	friction                float64
	sliding                 bool

	shoved  bool // by a moving obstacle, or out of something
	pusher  int  // 1 + the latest moving obstacle met
	crusher int  // 1 + the obstacle that is passing over the ball

	unpushed collide.Vec // the velocity before the first moving obstacle was met
}

func (f *flight) step(dst []Contact) []Contact {
	b, w := f.ball, f.world
	f.force = w.Gravity.Add(w.Wind)
	if !b.Circle().Valid() || !b.Velocity.Add(f.force).Valid() {
		return dst
	}
	from, wasStill, known := b.Position, b.Velocity == collide.Vec{}, len(dst)
	for f.time < 1 && f.contacts < maxContacts {
		dst = f.leg(dst)
	}
	if f.pusher != 0 {
		f.time = 1
		f.leave(f.pusher - 1)
	}
	moved := b.Position.Sub(from)
	resting := wasStill && b.Velocity == collide.Vec{} && moved.Dot(moved) < stillness*stillness
	if resting && !f.shoved && !b.StopOnHit {
		b.Position = from // or rounding would make it tremble
	}
	if resting && b.Resting && !b.StopOnHit {
		dst = dst[:known]
	}
	b.Resting = resting
	return dst
}

// leg moves the ball to its next contact and responds, or to the end of the step.
func (f *flight) leg(dst []Contact) []Contact {
	b, left := f.ball, 1-f.time
	// The chord of the parabola, so that whole steps land on it exactly.
	change := f.force.Scale(left)
	delta := b.Velocity.Add(change.Scale(0.5)).Scale(left)
	if f.sliding {
		change, delta = f.slide(left)
	}
	var c Contact
	if !f.sweep(&c, delta, left) {
		b.Position, b.Velocity, f.time = b.Position.Add(delta), b.Velocity.Add(change), 1
		return dst
	}
	moved := delta.Scale(c.Fraction)
	b.Position = b.Position.Add(moved)
	b.Velocity = b.Velocity.Add(change.Scale(c.Fraction))
	f.time += float64(left * c.Fraction)
	if f.stalls++; moved.Dot(moved) > stillness*stillness {
		f.stalls = 0
	}
	if f.rattles++; moved.Dot(moved) > slack*slack {
		f.rattles = 0
	}
	c.Fraction, c.Velocity = f.time, b.Velocity
	f.respond(&c)
	if f.contacts++; f.report {
		dst = append(dst, c)
	}
	return dst
}

// slide returns the change of velocity and the move, along the latest contact's
// surface, over the time left.
func (f *flight) slide(left float64) (change, delta collide.Vec) {
	along := collide.Vec{X: -f.normal.Y, Y: f.normal.X}
	speed := f.ball.Velocity.Sub(f.surfaceVelocity).Dot(along)
	pull, grip := f.force.Dot(along), float64(f.friction*max(-f.force.Dot(f.normal), 0))
	direction := speed
	if speed == 0 {
		direction = pull
	}
	end := speed + float64((pull-math.Copysign(grip, direction))*left)
	lasts := left
	if end*direction <= 0 && grip > 0 { // friction stops it before it can turn back
		if lasts = 0; speed != 0 {
			lasts = float64(left * (speed / (speed - end)))
		}
		end = 0
	}
	distance := float64(float64((speed+end)/2) * lasts)
	delta = along.Scale(distance).Add(f.surfaceVelocity.Scale(left))
	if f.surfaceVelocity != (collide.Vec{}) {
		delta = delta.Add(f.normal.Scale(clearance))
	} else if f.normal.X != 0 && f.normal.Y != 0 {
		delta = delta.Add(f.normal.Scale(math.Abs(distance) * clearance))
	}
	return along.Scale(end).Add(f.surfaceVelocity).Sub(f.ball.Velocity), delta
}

// body returns the ball as obstacles see it.
func (f *flight) body() collide.Circle {
	return collide.Circle{Center: f.ball.Position, Radius: max(f.ball.Radius, leastRadius)}
}

// obstacle returns where obstacle i is now.
func (f *flight) obstacle(i int) collide.Box {
	o := &f.world.Obstacles[i]
	return o.Box.Translate(o.Delta.Scale(f.start + f.time))
}

// sweep finds the first contact of a move that takes the time left. Of equals it
// is the terrain's, and then the first obstacle's.
func (f *flight) sweep(c *Contact, delta collide.Vec, left float64) (met bool) {
	w, circle := f.world, f.ball.Circle()
	if c.Obstacle = -1; w.Map != nil {
		c.Hit, met = w.Map.SweepCircle(circle, delta, w.Filter)
	}
	for i := range w.Obstacles {
		if i+1 == f.crusher || c.StartedInside {
			continue
		}
		o := &w.Obstacles[i]
		box, boxDelta := f.obstacle(i), o.Delta.Scale(left)
		if farApart(circle, delta.Sub(boxDelta), box) {
			continue
		}
		hit, ok := f.body().SweepMovingBox(delta, box, boxDelta)
		if ok && (!met || hit.Fraction < c.Fraction || hit.StartedInside) {
			*c, met = Contact{Obstacle: i}, true
			c.Hit.Hit, c.Material = hit, o.Material
		}
	}
	// Rounding can leave a ball in the terrain short of where it would hit it.
	if met && c.Obstacle >= 0 && w.Map != nil && w.Map.OverlapsCircle(circle.Translate(delta.Scale(c.Fraction)), w.Filter) {
		c.Fraction = 0
	}
	return met
}

// farApart is a cheap test that a move surely leaves c clear of b.
func farApart(c collide.Circle, delta collide.Vec, b collide.Box) bool {
	x, y := c.Radius+math.Abs(delta.X)+1, c.Radius+math.Abs(delta.Y)+1
	return c.Center.X+x < b.Min.X || c.Center.X-x > b.Max.X || c.Center.Y+y < b.Min.Y || c.Center.Y-y > b.Max.Y
}

// leave moves the ball out of obstacle i, as far as all else lets it, and reports
// whether it is clear.
func (f *flight) leave(i int) bool {
	w, circle := f.world, f.ball.Circle()
	push, inside := f.body().PenetrationBox(f.obstacle(i))
	if !inside {
		return true
	}
	push = push.Add(push.Unit().Scale(clearance))
	fraction := 1.0
	for k := range w.Obstacles {
		if hit, ok := f.body().SweepBox(push, f.obstacle(k)); ok && !hit.StartedInside {
			fraction = min(fraction, hit.Fraction)
		}
	}
	if push = push.Scale(fraction); w.Map != nil {
		if hit, ok := w.Map.SweepCircle(circle, push, w.Filter); ok {
			push = push.Scale(hit.Fraction)
		}
	}
	f.ball.Position = circle.Center.Add(push)
	return !f.body().OverlapsBox(f.obstacle(i))
}
