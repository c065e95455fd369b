package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

const (
	// leastRadius is what obstacles see of a point, which would otherwise slip along
	// the seam between two of them, or between one and the ground.
	leastRadius = 0x1p-20

	// tightFit is the overlap, in pixels, that is put down to rounding.
	tightFit = leastRadius / 4
)

// A collider names what a ball can meet: the terrain, an obstacle or a body.
type collider struct {
	obstacle int        // −1 if it is none
	body     collide.ID // 0 if it is none
}

func (c collider) isTerrain() bool { return c.obstacle < 0 && c.body == 0 }

// A ballSweep looks for the first contact of a move. Of equals that is the terrain's,
// then the first obstacle's, and then the first body's.
type ballSweep struct {
	delta collide.Vec
	end   float64 // the time when the move ends

	// fromInside makes a collider that the ball starts in a contact, ahead of all
	// others. Without it, such an obstacle or body is passed through.
	fromInside bool

	met bool
}

// beats reports whether a hit comes before the contact found so far.
func (s *ballSweep) beats(hit collide.Hit, first *Contact) bool {
	if hit.StartedInside {
		return s.fromInside && !first.StartedInside
	}
	return !s.met || hit.Fraction < first.Fraction
}

// sweep finds the first contact of a leg.
func (f *flight) sweep(c *Contact, delta collide.Vec) bool {
	return f.firstContact(c, ballSweep{delta: delta, end: f.until, fromInside: true})
}

// clip returns as much of a move that takes no time as is free, and the normal of what
// stops it, or zero.
func (f *flight) clip(move collide.Vec) (free, normal collide.Vec) {
	var c Contact
	if !f.firstContact(&c, ballSweep{delta: move, end: f.time}) {
		return move, collide.Vec{}
	}
	if c.Body != 0 {
		body := f.body(c.Body)
		c.Normal = body.At(f.time).Rotation.Apply(c.Normal)
	}
	return move.Scale(c.Fraction), c.Normal
}

// blocked reports whether a move that takes no time meets anything.
func (f *flight) blocked(move collide.Vec) bool {
	_, normal := f.clip(move)
	return normal != collide.Vec{}
}

func (f *flight) firstContact(c *Contact, s ballSweep) bool {
	w := f.world
	c.Obstacle = -1
	switch {
	case w.Map == nil:
	case f.firstHit != nil:
		c.Hit, s.met, f.firstHit = *f.firstHit, true, nil
	case f.state != ballFlying && s.delta == collide.Vec{}: // held still, and known to be clear
	case len(w.OneWay) == 0 && !w.bed().Any():
		c.Hit, s.met = w.Map.SweepCircle(f.ball.Circle(), s.delta, w.Filter)
	case len(w.OneWay) == 0:
		c.Hit, s.met = f.world.bed().SweepCircle(w.Map, f.ball.Circle(), s.delta, &w.Filter)
	default:
		solid, _ := w.filters()
		c.Hit, s.met = f.world.bed().SweepCircle(w.Map, f.ball.Circle(), s.delta, &solid)
		f.sweepPlatforms(c, &s)
	}
	if len(w.Obstacles) == 0 && w.Bodies == (Bodies{}) || c.StartedInside {
		return s.met
	}
	f.sweepObstacles(c, &s)
	if w.Bodies != (Bodies{}) {
		f.sweepBodies(c, &s)
	}
	// Rounding can leave a ball in the terrain short of where it would hit it.
	if s.met && (c.Obstacle >= 0 || c.Body != 0) && f.inTerrain(s.delta.Scale(c.Fraction)) {
		c.Fraction = 0
	}
	return s.met
}

// inTerrain reports whether the ball would overlap solid terrain after a move.
func (f *flight) inTerrain(delta collide.Vec) bool {
	solid, _ := f.world.filters()
	return f.world.Map != nil && f.world.bed().OverlapsCircle(f.world.Map, f.ball.Circle().Translate(delta), &solid)
}

// circleOf returns the ball as a collider sees it that knows no radius under least.
func (f *flight) circleOf(least float64) collide.Circle {
	circle := collide.Circle{Center: f.ball.Position, Radius: max(f.ball.Radius, least)}
	if f.tight {
		circle.Radius -= tightFit
	}
	return circle
}

// surroundings returns a box that holds a circle all through a move, with a pixel to spare.
func surroundings(c collide.Circle, delta collide.Vec) collide.Box {
	half := delta.Scale(0.5)
	return collide.BoxFromCenter(c.Center.Add(half), collide.Vec{X: math.Abs(half.X) + c.Radius + 1, Y: math.Abs(half.Y) + c.Radius + 1})
}

// obstacleBox returns where obstacle i is now. Of a one-way platform it is only the top.
func (f *flight) obstacleBox(i int) collide.Box {
	o, time := &f.world.Obstacles[i], f.time
	if f.ahead != nil {
		time += f.ahead.steps
	}
	box := o.Box.Translate(o.Delta.Scale(time))
	if o.OneWay && box.Valid() {
		box.Max.Y = box.Min.Y
	}
	return box
}

func (f *flight) sweepObstacles(c *Contact, s *ballSweep) {
	w, steps := f.world, 1.0 // that the obstacles will have made when this one ends
	if f.ahead != nil {
		steps += f.ahead.steps
	}
	area := surroundings(f.ball.Circle(), s.delta)
	if w.Index == nil {
		for i := range w.Obstacles { // a call for each would cost more than the test
			if o := &w.Obstacles[i]; mayReach(o.Box.Min.X, o.Box.Max.X, o.Delta.X*steps, area.Min.X, area.Max.X) &&
				mayReach(o.Box.Min.Y, o.Box.Max.Y, o.Delta.Y*steps, area.Min.Y, area.Max.Y) {
				f.sweepObstacle(c, s, i)
			}
		}
		return
	}
	if f.ahead != nil { // the index has them where they were in the first step
		area = surroundings(collide.Circle{Center: f.ball.Position, Radius: f.ball.Radius + float64(f.ahead.steps*f.ahead.fastest)}, s.delta)
	}
	w.eachObstacle(area, func(i int) { f.sweepObstacle(c, s, i) })
}

// mayReach is a cheap test of whether a range, moving up to a distance, can meet another.
func mayReach(low, high, distance, otherLow, otherHigh float64) bool {
	distance = math.Abs(distance)
	return low-distance <= otherHigh && high+distance >= otherLow
}

func (f *flight) sweepObstacle(c *Contact, s *ballSweep, i int) {
	o, circle := &f.world.Obstacles[i], f.circleOf(leastRadius)
	if f.passes(collider{obstacle: i}) || !f.bodies().MeetsObstacle(i, solids.Layers{In: o.Layers, Ignore: o.Ignore}) {
		return
	}
	box, boxDelta := f.obstacleBox(i), o.Delta.Scale(s.end-f.time)
	hit, ok := circle.SweepMovingBox(s.delta, box, boxDelta)
	if hit.StartedInside && barelyOverlaps(circle, box) {
		hit.StartedInside, ok = false, s.delta.Sub(boxDelta).Dot(hit.Normal) < 0
	}
	if !ok || o.OneWay && (hit.Normal.Y >= 0 || hit.StartedInside) {
		return
	}
	// An index lists obstacles in no set order.
	ties := i < c.Obstacle && hit.Fraction == c.Fraction && hit.StartedInside == c.StartedInside
	if ties || s.beats(hit, c) {
		*c, s.met = Contact{Hit: terrain.Hit{Hit: hit, Material: o.Material}, Obstacle: i}, true
	}
}

// barelyOverlaps reports whether c is in b by no more than rounding, as it may be when
// b has moved with it.
func barelyOverlaps(c collide.Circle, b collide.Box) bool {
	push, _ := c.PenetrationBox(b)
	return push.Len() < 2*tightFit
}

// describe returns the plane of a contact. If the ball strikes pixels, rather than
// slides on them, it gives the contact their smooth normal.
func (f *flight) describe(c *Contact) contactPlane {
	w := f.world
	plane := contactPlane{collider: collider{c.Obstacle, c.Body}, normal: c.Normal}
	switch {
	case c.Obstacle >= 0:
		plane.velocity = w.Obstacles[c.Obstacle].Delta
	case c.Body != 0:
		f.describeBody(c, &plane)
	case f.strikes(&plane):
		filter := w.Filter
		if len(w.OneWay) > 0 {
			if solid, _ := w.filters(); solid.Sees(c.Material) {
				filter = solid
			}
		}
		if smooth := w.Map.SmoothNormal(c.Hit, filter); f.ball.Velocity.Dot(smooth) < 0 {
			c.Normal = smooth
		}
	}
	return plane
}

// strikes reports whether the ball meets a plane faster than the force alone presses it on.
func (f *flight) strikes(p *contactPlane) bool {
	return -f.ball.Velocity.Sub(p.velocity).Dot(p.normal) > f.slowestBounce(p.normal)
}
