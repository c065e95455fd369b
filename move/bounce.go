package move

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
)

// A ball's response to its contacts is a state machine. Each step starts in flight,
// and each contact picks the state of the next leg:
//
//	         too slow to leave           slides back into
//	           the surface              a surface it touches
//	flying  ------------------>  sliding  ----------------->  wedged
//	   ^                            |                           |
//	   +------- bounces off --------+------ bounces off, -------+
//	                                        or is crushed
//
// Flying, it follows its parabola. Sliding, it runs along one surface, with friction.
// Wedged, it touches several. If none of them moves, it stops. Otherwise it takes the
// nearest velocity that enters none: a platform slides away under a ball that a wall
// holds, and a piston lifts a ball over a step.
//
// Only when there is no such velocity, and no room a pixel to either side, is the ball
// crushed. The collider that is closing on it then passes over it for the rest of the step.
type ballState uint8

const (
	ballFlying ballState = iota
	ballSliding
	ballWedged
)

const (
	maxStalls = 4 // how often a ball may bounce on the spot before it must slide
	maxBlows  = 3 // how often in a step it may be struck before it stops bouncing
)

// A response is what a step remembers of its contacts.
type response struct {
	state ballState

	planes   [4]contactPlane // that the ball touches where it is, the latest last
	touching int
	friction float64 // of the latest

	stalls  int // contacts in a row with no move between them
	rattles int // the same, with no more than rattleGap

	wedgeVelocity collide.Vec
	squeezed      bool // wedgeVelocity is too high to keep: see squeezeOut

	pushed   bool        // it has met something that moves
	pusher   collider    // the latest such
	unpushed collide.Vec // its velocity before the first
	blows    int         // contacts with something that was closing on it

	passing [4]collider // that are passing over it
	crushes int
	tight   bool // it fits a gap exactly, so colliders see it smaller by tightFit

	withheld collide.Vec // see withhold
}

// A contactPlane is the tangent to a collider where the ball touches it.
type contactPlane struct {
	collider
	normal, velocity collide.Vec
	yields           bool // it is a body that the ball can push
}

func (p *contactPlane) moves() bool { return p.velocity != collide.Vec{} }

// closing returns the speed at which the plane advances along its normal.
func (p *contactPlane) closing() float64 { return p.velocity.Dot(p.normal) }

func (r *response) latest() *contactPlane { return &r.planes[r.touching-1] }

// touch records a contact, which came after a move and a time.
func (r *response) touch(plane *contactPlane, moved collide.Vec, elapsed float64) {
	planeMoved := plane.velocity.Scale(elapsed)
	progress := max(moved.Dot(moved), planeMoved.Dot(planeMoved))
	r.stalls, r.rattles = r.stalls+1, r.rattles+1
	// A ball that is pushed into a wedge creeps on at each contact, and so gets more leeway.
	if progress > rattleGap*rattleGap {
		r.stalls, r.touching, r.rattles = 0, 0, 0
	} else if progress > stillness*stillness && !r.pushed {
		r.stalls, r.touching = 0, 0
	}
	// A plane that is met again is replaced, and with no room so is the oldest.
	old := slices.IndexFunc(r.planes[:r.touching], func(p contactPlane) bool {
		return p.collider == plane.collider && p.normal.Dot(plane.normal) > 1-stillness
	})
	if old >= 0 || r.touching == len(r.planes) {
		r.forget(max(old, 0))
	}
	r.planes[r.touching] = *plane
	r.touching++
}

// takeOff forgets what the ball touches.
func (r *response) takeOff() { r.state, r.stalls, r.touching = ballFlying, 0, 0 }

func (r *response) forget(plane int) {
	copy(r.planes[plane:], r.planes[plane+1:r.touching])
	r.touching--
}

// respond changes the ball's velocity and state for a contact, and completes the contact.
func (f *flight) respond(c *Contact, moved collide.Vec, elapsed float64) {
	b := f.ball
	f.giveBack()
	var previous collide.Vec
	if f.touching > 0 {
		previous = f.latest().normal
	}
	plane := f.describe(c)
	c.Speed = max(-b.Velocity.Sub(plane.velocity).Dot(c.Normal), 0)
	if b.StopOnHit {
		f.embed(c)
		f.halt()
		return
	}
	f.displaced = f.displaced || c.StartedInside || plane.moves()
	if (c.StartedInside || c.Body != 0) && !f.escape(plane.collider) {
		return
	}
	f.touch(&plane, moved, elapsed)

	law := impactLaw{bounce: b.Bounce, friction: b.Friction, slowest: f.slowestBounce(plane.normal)}
	if s, ok := f.world.Surfaces[c.Material]; ok {
		law.bounce, law.friction = float64(law.bounce*s.BounceScale.factor()), float64(law.friction*s.FrictionScale.factor())
	}
	law.bounce, law.friction = nonNegative(law.bounce), nonNegative(law.friction)
	if plane.closing() > 0 {
		f.blows++
	}
	// A paddle that closes on a wall would otherwise pump the ball up without end.
	again := f.pushed && f.pusher == plane.collider && plane.closing() > 0
	if again || f.stalls > maxStalls || f.blows > maxBlows {
		law.bounce = 0
	}
	velocity := f.impact(c, f.latest(), law)

	if plane.moves() {
		if !f.pushed {
			f.unpushed = c.Velocity
		}
		f.pushed, f.pusher = true, plane.collider
	} else if f.rattles >= maxStalls && !f.pushed && velocity.Dot(plane.normal) > law.slowest+rattleGap {
		velocity, f.rattles, f.stalls = outOfGap(velocity, plane.normal, previous), 0, 0
	}
	f.friction = law.friction
	f.depart(velocity, f.pushed && f.touching > 1 && law.bounce == 0)
	if b.Mass > 0 {
		f.withhold(velocity.Add(plane.velocity), law)
	}
}

// slowestBounce returns the least speed at which a ball leaves a surface. A slower
// bounce would be over within about a step, and look like jitter.
func (f *flight) slowestBounce(normal collide.Vec) float64 {
	return float64(2 * max(-f.force.Dot(normal), 0))
}

// halt ends the step, with no velocity.
func (f *flight) halt() { f.ball.Velocity, f.withheld, f.time = collide.Vec{}, collide.Vec{}, 1 }

// depart sets the ball off from the latest plane, at a velocity relative to it, and
// picks the next state. One that is cornered does not try bouncing its way out.
func (f *flight) depart(velocity collide.Vec, cornered bool) {
	plane, left, wasFlying := f.latest(), f.until-f.time, f.state == ballFlying && !cornered
	away := velocity.Add(f.force.Scale(left / 2)).Dot(plane.normal)
	if away > (math.Abs(velocity.X)+math.Abs(velocity.Y))*clearance && f.stalls <= maxStalls && !cornered {
		f.state, f.ball.Velocity = ballFlying, velocity.Add(plane.velocity)
		return
	}
	f.state, f.ball.Velocity = ballSliding, velocity.Slide(plane.normal).Add(plane.velocity)
	if wasFlying || f.stalls == 0 || left <= 0 {
		return
	}
	_, delta := f.slide(left)
	enters := func(p contactPlane) bool { return delta.Sub(p.velocity.Scale(left)).Dot(p.normal) < 0 }
	if f.stalls > 2*maxStalls || slices.ContainsFunc(f.planes[:f.touching-1], enters) {
		// What the ball would do without the planes: its slide, and its fall into the latest.
		fall := float64(f.force.Dot(plane.normal) * (left / 2))
		f.wedge(delta.Scale(1 / left).Add(plane.normal.Scale(fall)))
	}
}

// An impactLaw says what an impact does to a velocity.
type impactLaw struct {
	bounce, friction float64 // the coefficients of restitution and of friction
	slowest          float64 // a slower bounce is left out
}

// apply returns a velocity, relative to a surface, after an impact about its smooth
// normal. What then still heads into the pixel bounces off that too.
func (l impactLaw) apply(velocity, smooth, geometric collide.Vec) collide.Vec {
	after := l.rebound(velocity, smooth)
	if smooth != geometric {
		after = l.rebound(after, geometric)
	}
	// A bounce above 1 would otherwise grow the speed until it overflows.
	if l.bounce > 1 {
		if speed, most := after.Len(), max(velocity.Len(), maxSpeed); speed > most {
			after = after.Scale(most / speed)
		}
	}
	return after
}

func (l impactLaw) rebound(velocity, normal collide.Vec) collide.Vec {
	in := -velocity.Dot(normal)
	if in <= 0 {
		return velocity
	}
	out := float64(in * l.bounce)
	if out < l.slowest {
		out = 0
	}
	along := perpendicular(normal)
	speed := velocity.Dot(along)
	speed = math.Copysign(max(math.Abs(speed)-float64(l.friction*(in+out)), 0), speed)
	return along.Scale(speed).Add(normal.Scale(out))
}

// outOfGap turns a ball that rattles between two surfaces towards where they open, or
// along them. Bouncing its way there could take any number of steps.
func outOfGap(velocity, normal, opposite collide.Vec) collide.Vec {
	along := perpendicular(normal)
	way := normal.Add(opposite)
	if way.Len() < stillness {
		opens := along.Dot(opposite)
		if math.Abs(opens) < clearance {
			opens = along.Dot(velocity)
		}
		way = along.Scale(math.Copysign(1, opens))
	}
	return way.Unit().Scale(velocity.Len())
}
