package move

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// A ball is swept against a rigid body in the body's own frame, where its pixels are a
// map at rest. If the body rotates, a straight leg is a curve in that frame, and the
// sweep follows the curve's chord. The step is cut into substeps short enough to keep
// the two within chordError, and what overlap remains is pushed out at each contact.

const (
	chordError  = 1.0 / 16 // in pixels
	maxSubsteps = 64

	// leastBodyRadius is what bodies see of a smaller ball. It is well above chordError,
	// so the ball's centre stays outside them, and shows which way is out.
	leastBodyRadius = 0.25

	// ejectReach is how far, beyond its diameter, a ball moves to get out of a body.
	ejectReach = 32
)

// substeps is advance for a world with bodies.
func (f *flight) substeps(dst []Contact) []Contact {
	count := f.substepCount()
	for i := 1.0; i <= count && f.time < 1; i++ {
		f.takeOff()
		dst = f.advance(dst, i/count)
		if f.time < f.until { // out of contacts
			break
		}
	}
	f.giveBack()
	return dst
}

func (f *flight) substepCount() float64 {
	if f.ahead != nil {
		return 1
	}
	b, count := f.ball, 1.0
	speed := b.Velocity.Len() + f.force.Len()
	for body := range f.bodies().Near(surroundings(collide.Circle{Center: b.Position, Radius: b.Radius + speed}, collide.Vec{})) {
		// A chord strays from its curve by an eighth of the acceleration along it, here
		// centrifugal and Coriolis, and a body can bat the ball at twice its own speed.
		turn, travel := math.Abs(body.Turn), body.Delta.Len()
		rim := float64(turn * (b.Position.Sub(body.Position).Len() + travel))
		acceleration := float64(turn * (float64(2*(speed+travel)) + float64(4*rim)))
		count = max(count, math.Sqrt(acceleration/(8*chordError)), 16*turn)
	}
	return math.Ceil(min(count, maxSubsteps))
}

// bodies returns those that the ball meets.
func (f *flight) bodies() solids.Set { return f.world.Bodies.meeting(f.ball.Layers, f.ball.Ignore) }

// body returns a body that the ball touches.
func (f *flight) body(id collide.ID) solids.Solid {
	body, _ := f.world.Bodies.set().Source().Next(surroundings(f.ball.Circle(), collide.Vec{}), id-1)
	f.freeze(&body)
	return body
}

// freeze holds a body still for a prediction, as its next moves are not known.
func (f *flight) freeze(body *solids.Solid) {
	if f.ahead != nil {
		*body = solids.Solid{ID: body.ID, Map: body.Map, Pose: body.Pose}
	}
}

// localCircle returns the ball in the frame of a body with this pose.
func (f *flight) localCircle(pose solids.Pose) collide.Circle {
	circle := f.circleOf(leastBodyRadius)
	circle.Center = pose.ToLocal(circle.Center)
	return circle
}

// sweepBodies leaves the hit of a contact with a body in that body's frame.
func (f *flight) sweepBodies(c *Contact, s *ballSweep) {
	w := f.world
	for body := range f.bodies().Near(surroundings(f.ball.Circle(), s.delta)) {
		if f.passes(collider{-1, body.ID}) {
			continue
		}
		f.freeze(&body)
		circle := f.localCircle(body.At(f.time))
		if !s.fromInside && body.Map.OverlapsCircle(circle, w.Filter) { // far cheaper than a sweep from inside
			continue
		}
		delta := body.At(s.end).ToLocal(f.ball.Position.Add(s.delta)).Sub(circle.Center)
		if hit, ok := body.Map.SweepCircle(circle, delta, w.Filter); ok && s.beats(hit.Hit, c) {
			*c, s.met = Contact{Hit: hit, Obstacle: -1, Body: body.ID}, true
		}
	}
}

// describeBody moves a contact from its body's frame to the world, and fills in its plane.
func (f *flight) describeBody(c *Contact, plane *contactPlane) {
	body, left := f.body(c.Body), f.until-f.time
	if body.ID != c.Body {
		return
	}
	pose := body.At(f.time)
	circle := f.localCircle(pose)
	if offset := circle.Center.Sub(c.Point); c.StartedInside && offset != (collide.Vec{}) {
		c.Normal = offset.Unit()
		c.StartedInside = circle.Radius-offset.Len() > 2*chordError // any less is only the sweep's error
	}

	// The plane is as it will be when the substep ends, and moves along the chord that
	// takes it there. A ball that slides on it then has a straight path in the body's frame.
	end := body.At(f.until)
	plane.normal, plane.velocity = end.Rotation.Apply(c.Normal), body.Delta
	if body.Turn != 0 {
		arm := circle.Center.Sub(body.Center)
		swing := perpendicular(pose.Rotation.Apply(arm)).Scale(body.Turn)
		if left > stillness {
			swing = end.Rotation.Apply(arm).Sub(pose.Rotation.Apply(arm)).Scale(1 / left)
		}
		plane.velocity = plane.velocity.Add(swing)
	}

	normal := plane.normal
	if f.strikes(plane) {
		smooth := pose.Rotation.Apply(body.Map.SmoothNormal(c.Hit, f.world.Filter))
		if f.ball.Velocity.Sub(plane.velocity).Dot(smooth) < 0 {
			normal = smooth
		}
	}
	middle := collide.VecFromPoint(c.Pixel).Add(collide.Vec{X: 0.5, Y: 0.5})
	c.Hit = terrain.Hit{
		Hit:   collide.Hit{Fraction: c.Fraction, Point: pose.ToWorld(c.Point), Normal: normal, StartedInside: c.StartedInside},
		Pixel: pose.ToWorld(middle).Pixel(), Material: c.Material,
	}
}

// bodyPenetration is penetration for a body. With the ball's centre inside it, no way
// out is known, and the length is infinite.
func (f *flight) bodyPenetration(id collide.ID) (normal collide.Vec, depth float64) {
	body := f.body(id)
	if body.ID != id {
		return collide.Vec{}, 0
	}
	pose := body.At(f.time)
	circle := f.localCircle(pose)
	if body.Map.OverlapsCircle(collide.Circle{Center: circle.Center, Radius: leastRadius}, f.world.Filter) {
		return collide.Vec{}, math.Inf(1)
	}
	hit, inside := body.Map.SweepCircle(circle, collide.Vec{}, f.world.Filter)
	offset := circle.Center.Sub(hit.Point)
	if !inside {
		return collide.Vec{}, 0
	}
	return pose.Rotation.Apply(offset.Unit()), max(circle.Radius-offset.Len(), math.SmallestNonzeroFloat64)
}

// eject moves a ball that is deep in a body straight to the nearest free place, in one of
// a few directions, that nothing else bars the way to. It reports whether there is one.
// A ball that already rests in the body tries fewer directions, as it may stay for long.
func (f *flight) eject(id collide.ID) bool {
	const sixteenth = math.Pi / 8 // of a turn
	b, body := f.ball, f.body(id)
	if body.ID != id {
		return false
	}
	pose := body.At(f.time)
	circle := f.localCircle(pose)
	circle.Radius += tightFit // stay clear of it, whatever the rounding

	directions, turn := 16, collide.NewRotation(sixteenth)
	if b.Resting {
		directions, turn = 4, collide.NewRotation(4*sixteenth)
	}
	var best collide.Vec
	way, reach := pose.Rotation.Inverse().Apply(collide.Vec{Y: -1}), float64(2*b.Radius)+ejectReach
	for range directions {
		if distance := exitDistance(body.Map, f.world.Filter, circle, way, reach); distance < reach {
			if push := pose.Rotation.Apply(way).Scale(distance); !f.inTerrain(push) && !f.inBodies(push) && !f.blocked(push) {
				best, reach = push, distance
			}
		}
		way = turn.Apply(way)
	}
	b.Position = b.Position.Add(best)
	return best != collide.Vec{}
}

// exitDistance returns how far a circle must go in a direction to be clear of a map's
// pixels, or reach or more if that is not enough.
func exitDistance(m *terrain.Map, filter terrain.Filter, c collide.Circle, way collide.Vec, reach float64) float64 {
	stride := max(c.Radius, 2)
	for distance := stride; distance < reach+stride; distance += stride {
		if moved := c.Translate(way.Scale(distance)); !m.OverlapsCircle(moved, filter) {
			hit, _ := m.SweepCircle(moved, way.Scale(-stride), filter)
			return distance - float64(hit.Fraction*stride)
		}
	}
	return reach
}

// inBodies reports whether the ball would overlap a body after a move.
func (f *flight) inBodies(delta collide.Vec) bool {
	circle := f.circleOf(leastBodyRadius).Translate(delta)
	for body := range f.bodies().Near(circle.Bounds()) {
		f.freeze(&body)
		if body.Map.OverlapsCircle(collide.Circle{Center: body.At(f.time).ToLocal(circle.Center), Radius: circle.Radius}, f.world.Filter) {
			return true
		}
	}
	return false
}

// yielding returns a body that the ball has the mass to push, if it is one.
func (f *flight) yielding(id collide.ID) (solids.Solid, bool) {
	if id == 0 || !(f.ball.Mass > 0) {
		return solids.Solid{}, false
	}
	body := f.body(id)
	return body, body.ID == id && body.InvMass > 0
}

// impulse shares a change of the ball's velocity, relative to a body, between the two
// by their masses. It returns the ball's part, and the impulse on the body.
func (f *flight) impulse(body *solids.Solid, arm, change collide.Vec) (ballChange, onBody collide.Vec) {
	mass := min(f.ball.Mass, 0x1p100)
	ballChange = change.Scale(1 / (1 + float64(mass*body.InvMassAt(arm, change.Unit()))))
	return ballChange, ballChange.Scale(-mass)
}

// arm returns the way to the ball from the centre of a body's mass. A ball has no spin,
// so its friction acts at its centre.
func (f *flight) arm(body *solids.Solid) collide.Vec {
	return f.ball.Position.Sub(body.At(f.time).Position)
}

// impact returns the ball's velocity after a contact, relative to its plane. If that
// yields, and they do more than slide, they exchange momentum.
func (f *flight) impact(c *Contact, plane *contactPlane, law impactLaw) collide.Vec {
	b := f.ball
	if c.Body != 0 {
		var body solids.Solid
		if body, plane.yields = f.yielding(c.Body); plane.yields && c.Speed > law.slowest {
			arm := f.arm(&body)
			relative := b.Velocity.Sub(body.VelocityAt(arm))
			change, onBody := f.impulse(&body, arm, law.apply(relative, c.Normal, plane.normal).Sub(relative))
			if source := f.world.Bodies.set().Source(); c.Speed > rattleGap {
				source.ApplyImpulse(body.ID, arm, onBody)
			} else { // too gentle to wake it
				source.ApplyWeight(body.ID, arm, onBody)
			}
			return b.Velocity.Add(change).Sub(plane.velocity)
		}
	}
	return law.apply(b.Velocity.Sub(plane.velocity), c.Normal, plane.normal)
}

// withhold keeps the part of a velocity that a body has stopped the ball from using.
// The body has already moved in this step, and yields only in the next. So a heavy ball
// waits against it, and gets its velocity back when the step ends or at its next contact.
func (f *flight) withhold(velocity collide.Vec, law impactLaw) {
	if f.state == ballFlying || !slices.ContainsFunc(f.planes[:f.touching], func(p contactPlane) bool { return p.yields }) {
		return
	}
	if unused := velocity.Sub(f.ball.Velocity); unused.Len() > max(law.slowest, stillness) {
		f.withheld = unused
	}
}

// giveBack returns to the ball the velocity that was withheld.
func (f *flight) giveBack() {
	if f.withheld != (collide.Vec{}) {
		f.ball.Velocity, f.withheld = f.ball.Velocity.Add(f.withheld), collide.Vec{}
	}
}

// embed gives a projectile's momentum to the body that stops it.
func (f *flight) embed(c *Contact) {
	if body, ok := f.yielding(c.Body); ok && f.ball.Velocity != (collide.Vec{}) {
		arm := f.arm(&body)
		_, onBody := f.impulse(&body, arm, body.VelocityAt(arm).Sub(f.ball.Velocity))
		f.world.Bodies.set().Source().ApplyImpulse(body.ID, arm, onBody)
	}
}

// weigh presses a ball's weight and friction on the body that alone bears it through a
// leg, over which its velocity would change by change.
func (f *flight) weigh(change collide.Vec, met bool, fraction float64) {
	id := f.latest().body
	if id == 0 {
		return
	}
	for _, p := range f.planes[:f.touching] {
		if f.state == ballWedged && p.body != id {
			return
		}
	}
	if body, ok := f.yielding(id); ok {
		borne := change.Sub(f.force.Scale(f.until - f.time))
		if met {
			borne = borne.Scale(fraction)
		}
		arm := f.arm(&body)
		_, onBody := f.impulse(&body, arm, borne)
		f.world.Bodies.set().Source().ApplyWeight(id, arm, onBody)
	}
}
