package move

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// This file is how a walker meets rigid bodies. Its box is tested against a body's
// pixels in the body's own frame. The bodies' solver does not see the walker, which
// instead gives them impulses, and gets out of the way of those that it cannot stop.

const (
	// skin is how far a body may overlap a walker, which is thus at the whole pixel
	// nearest to the body's surface.
	skin = 0.5

	// soleSkin takes skin's place in the test for support. A body must sink by the
	// difference after it has lifted a walker before the walker follows it back down,
	// so a body that trembles does not shake the walker.
	soleSkin = 0.25

	// strength is the force with which a walker pushes, for each unit of its mass.
	strength = 0.5

	// braceReach is how far off a walker sees a body coming.
	braceReach = 16

	// Bodies of up to lightRatio times a walker's mass in all cannot crush it. A walker
	// weighs on a body as at most heavyRatio times the body's mass, or it would
	// squirt a pebble from under its feet.
	lightRatio, heavyRatio = 3, 2
)

// core returns r without its skin, which is bottom thick at the bottom. A walker of
// one pixel keeps some size, so that it cannot skip a thin body.
func (s *vicinity) core(r image.Rectangle, bottom float64) collide.Box {
	scale := min(float64(min(s.start.Dx(), s.start.Dy()))/2, 1)
	side, box := float64(skin*scale), collide.BoxFromRect(r)
	top := side
	if s.slack != (collide.Vec{}) {
		side += min(s.slack.X, float64(s.start.Dx()-1)/4)
		top += min(s.slack.Y, float64(s.start.Dy()-1)/4)
	}
	return collide.Box{Min: box.Min.Add(collide.Vec{X: side, Y: top}), Max: box.Max.Sub(collide.Vec{X: side, Y: float64(bottom * scale)})}
}

// inFrame returns a box of the world in a body's frame.
func inFrame(b collide.Box, pose solids.Pose) collide.RotatedBox {
	return collide.RotatedBox{Center: pose.ToLocal(b.Center()), Half: b.Size().Scale(0.5), Rotation: pose.Rotation.Inverse()}
}

// eachBody visits, in order of ID and until visit returns false, the bodies that may
// touch area, except those that the walker passes through. Each is posed at bodyTime.
func (s *vicinity) eachBody(area image.Rectangle, visit func(body solids.Solid) bool) {
	if !s.hasBodies || !s.search(area) || !s.nearBody {
		return
	}
	for body := range s.world.Bodies.set().Near(collide.BoxFromRect(area)) {
		body.Pose = body.At(s.bodyTime)
		passed := body.ID == s.skipBody || !s.layers.Meet(body.Layers) || body.InvMass*s.lightMass >= 1 && s.overlapsBody(s.wedged, skin, &body)
		if !passed && !visit(body) {
			return
		}
	}
}

func (s *vicinity) overlapsBody(r image.Rectangle, bottom float64, body *solids.Solid) bool {
	return body.Map.OverlapsRotatedBox(inFrame(s.core(r, bottom), body.Pose), s.world.Filter)
}

// inBody reports whether the core of r overlaps a body.
func (s *vicinity) inBody(r image.Rectangle, bottom float64) (inside bool) {
	s.eachBody(r, func(body solids.Solid) bool {
		inside = s.overlapsBody(r, bottom, &body)
		return !inside
	})
	return inside
}

// crossesBody reports whether the centre of r enters a body as it moves.
func (s *vicinity) crossesBody(r image.Rectangle, move image.Point) (found bool) {
	s.eachBody(swept(r, move), func(body solids.Solid) bool {
		found = reenters(body.Map, s.world.Filter, body.ToLocal(collide.BoxFromRect(r).Center()), body.Rotation.Inverse().Apply(collide.VecFromPoint(move)))
		return !found
	})
	return found
}

// A bodyContact is a place where a walker touches a body.
type bodyContact struct {
	body  solids.Solid
	hit   terrain.Hit // in the body's frame
	point collide.Vec // in the world
}

func (c *bodyContact) arm() collide.Vec      { return c.point.Sub(c.body.Position) }
func (c *bodyContact) velocity() collide.Vec { return c.body.VelocityAt(c.arm()) }

func (c *bodyContact) smoothNormal(f terrain.Filter) collide.Vec {
	return c.body.Rotation.Apply(c.body.Map.SmoothNormal(c.hit, f))
}

// sweepBody returns where the core of r, moving by delta, hits a body.
func (s *vicinity) sweepBody(r image.Rectangle, delta collide.Vec, body *solids.Solid) (bodyContact, bool) {
	hit, ok := body.Map.SweepGroup(inFrame(s.core(r, skin), body.Pose).Group(), body.Rotation.Inverse().Apply(delta), s.world.Filter)
	return bodyContact{body: *body, hit: hit.Hit, point: body.ToWorld(hit.Point)}, ok && !hit.StartedInside
}

// castSide is sweepBody for a move along step, which first casts rays from the middle and
// the ends of the leading side. They are far cheaper, and they put the contact with a flat
// face at the middle and not at a corner.
func (s *vicinity) castSide(r image.Rectangle, step image.Point, distance float64, body *solids.Solid) (bodyContact, bool) {
	core, forwards := s.core(r, skin), collide.VecFromPoint(step)
	half := core.Size().Scale(0.5)
	middle := core.Center().Add(collide.Vec{X: float64(half.X * forwards.X), Y: float64(half.Y * forwards.Y)})
	toEnd := collide.Vec{X: float64(half.X * forwards.Y), Y: float64(half.Y * forwards.X)}
	delta := forwards.Scale(distance)
	for _, from := range [...]collide.Vec{middle, middle.Sub(toEnd), middle.Add(toEnd)} {
		if hit, ok := body.Map.Raycast(body.ToLocal(from), body.Rotation.Inverse().Apply(delta), s.world.Filter); ok && !hit.StartedInside {
			return bodyContact{body: *body, hit: hit, point: body.ToWorld(hit.Point)}, true
		}
	}
	return s.sweepBody(r, delta, body)
}

// bodyBeside returns the first body that lies against r in the direction of step.
func (s *vicinity) bodyBeside(r image.Rectangle, step image.Point) (c bodyContact, ok bool) {
	s.eachBody(swept(r, step), func(body solids.Solid) bool {
		c, ok = s.castSide(r, step, 1+skin-soleSkin, &body)
		return !ok
	})
	return c, ok
}

// groundBody returns the body that the walker stands on, if nothing else holds it up.
func (s *stepper) groundBody() (bodyContact, bool) {
	if !s.nearBody || s.inTerrain(beside(s.Body, down), &s.solid) || s.oneWayTerrainUnder(s.Body) || s.obstacleBeside(s.Body, down) >= 0 {
		return bodyContact{}, false
	}
	return s.bodyBeside(s.Body, down)
}

// bodyCarry notes the body that the walker starts on, and returns how far that moves it.
func (s *stepper) bodyCarry() image.Point {
	c, ok := s.groundBody()
	if !ok {
		return image.Point{}
	}
	if s.Velocity.Y < 0 {
		s.wake(c.body.ID)
		return image.Point{}
	}
	s.stoodOn = c.body.ID
	// c.body is posed at time 0, from which At(2) is one step on.
	move := c.body.At(2).ToWorld(c.hit.Point).Sub(c.point)
	return image.Pt(wholePixels(&s.Remainder.X, move.X), int(limit(move.Y)))
}

// fastestBody returns the greatest speed of a body where it may touch the walker.
func (s *stepper) fastestBody() (speed float64) {
	s.eachBody(s.Body.Inset(-1), func(body solids.Solid) bool {
		radius := s.Box().Center().Sub(body.Position).Len() + s.Box().Size().Len()
		speed = max(speed, body.Delta.Len()+float64(math.Abs(body.Turn)*radius))
		return true
	})
	return speed
}

// yieldToBodies moves the bodies on to a time, and the walker out of their way. It
// returns false if one crushes it.
func (s *stepper) yieldToBodies(time float64) bool {
	s.bodyTime, s.lightMass, s.slack = time, 0, collide.Vec{}
	if s.guide() != nil {
		return !s.inBody(s.Body, skin) || s.makeRoom()
	}
	return !s.inBody(s.Body, skin) || s.getOut(min(s.highestStep(), s.Body.Dy())+2, false)
}

// passLightBodies lets the walker pass through the bodies that it is inside, if they
// are light even together, and reports whether they are.
func (s *stepper) passLightBodies() bool {
	if !s.inLightBodies() {
		return false
	}
	s.wedged, s.lightMass = s.Body, s.bearable()
	return true
}

func (s *stepper) bearable() float64 {
	return lightRatio * cmp.Or(s.mass(), float64(s.Body.Dx())*float64(s.Body.Dy()))
}

// inLightBodies reports whether the walker is inside some bodies, and they are light even together.
func (s *stepper) inLightBodies() bool {
	lightMass, total := s.bearable(), 0.0
	s.eachBody(s.Body, func(body solids.Solid) bool {
		if s.overlapsBody(s.Body, skin, &body) {
			total += 1 / body.InvMass
		}
		return total <= lightMass
	})
	return total > 0 && total <= lightMass
}

func (s *stepper) mass() float64 { return nonNegative(s.Mass) }

// actsOnBodies reports whether the walker itself must give the bodies their impulses.
func (s *stepper) actsOnBodies() bool { return s.hasBodies && s.mass() > 0 && s.guide() == nil }

func (s *stepper) source() solids.Source { return s.world.Bodies.set().Source() }

// wake wakes a body whose load has changed.
func (s *stepper) wake(id collide.ID) {
	if s.actsOnBodies() {
		s.source().ApplyImpulse(id, collide.Vec{}, collide.Vec{})
	}
}

// actOnBodies gives the impulses that hold the bodies off the walker in their next step.
// sinking is the Carried.Y that the last step left.
func (s *stepper) actOnBodies(moved bool, sinking float64) {
	var ground collide.ID
	if c, ok := s.groundBody(); ok && s.Grounded {
		ground = c.body.ID
		s.weigh(&c, sinking)
		if moved || s.stride.Landed || ground != s.stoodOn || !s.wasGrounded {
			s.wake(ground)
		}
	}
	if s.stoodOn != 0 && s.stoodOn != ground {
		s.wake(s.stoodOn)
	}
	s.brace(ground)
}

// weigh puts the walker's weight on a body, as an inelastic collision between the two.
// Carried.Y keeps their shared velocity for the next step, so on a body that is held up
// the impulse grows to the whole weight, and on one that falls freely it is nothing.
func (s *stepper) weigh(c *bodyContact, sinking float64) {
	vertical, surface := collide.Vec{Y: 1}, c.velocity().Y
	falling := sinking + s.world.Gravity.Y
	if s.stride.Landed {
		falling = surface + s.stride.Speed
	}
	s.Carried.Y = limit(surface)
	if c.body.InvMass == 0 || !(falling > surface) {
		return
	}
	yield := c.body.InvMassAt(c.arm(), vertical)
	impulse := (falling - surface) / (max(1/s.mass(), c.body.InvMass/heavyRatio) + yield)
	s.Carried.Y = limit(surface + float64(impulse*yield))
	if s.stride.Landed {
		s.wake(c.body.ID)
	}
	s.source().ApplyWeight(c.body.ID, c.arm(), vertical.Scale(impulse))
}

// pushWall pushes a body that stops the walker from going on at a speed, and reports
// whether there is one. It pushes as near to the height of the centre of mass as it
// can reach, so that a crate slides and does not tip.
func (s *stepper) pushWall(speed float64) bool {
	if g := s.guide(); g != nil {
		return s.noteDrive(g, speed)
	}
	if speed == 0 || s.mass() == 0 {
		return false
	}
	direction := int(math.Copysign(1, speed))
	c, ok := s.bodyBeside(s.Body, image.Pt(direction, 0))
	if !ok || c.body.ID == s.stoodOn {
		return false
	}
	if _, result := s.tryPixel(direction); result != atWall {
		return false
	}
	c.point.Y = min(max(c.body.Position.Y, float64(s.Body.Min.Y)), float64(s.Body.Max.Y))
	along := collide.Vec{X: float64(direction)}
	s.push(&c, along, math.Abs(speed)-c.velocity().Dot(along), 0)
	return true
}

// bump pushes a body that the walker has flown into, in the direction of step.
func (s *stepper) bump(step image.Point) {
	if s.noteStruck(step); !s.actsOnBodies() {
		return
	}
	if c, ok := s.bodyBeside(s.Body, step); ok {
		along := collide.VecFromPoint(step)
		closing := s.Velocity.Sub(c.velocity()).Dot(along)
		s.push(&c, along, closing, closing)
	}
}

// brace slows the moving bodies that would run into the walker in their next step.
func (s *stepper) brace(ground collide.ID) {
	const slowest = 1.0 / 32
	s.eachBody(s.Body.Inset(-braceReach), func(body solids.Solid) bool {
		if body.ID == ground || body.InvMass == 0 || body.Velocity == (collide.Vec{}) && body.Delta == (collide.Vec{}) {
			return true
		}
		move := body.VelocityAt(s.Box().Center().Sub(body.Position)).Add(s.world.Gravity)
		delta := move.Add(move.Unit().Scale(skin)).Neg()
		if c, ok := s.sweepBody(s.Body, delta, &body); ok {
			away := body.Rotation.Apply(c.hit.Normal).Neg()
			distance := float64(delta.Dot(away) * c.hit.Fraction)
			if away.Y < -0.9 { // hold it at the middle of the head, where it can balance
				if onHead, ok := s.castSide(s.Body, up, distance+1, &body); ok {
					c = onHead
				}
			}
			gap := max(distance-skin, 0)
			if closing := -c.velocity().Add(s.world.Gravity).Dot(away); closing-gap > slowest {
				s.push(&c, away, closing-gap, closing)
			}
		}
		return true
	})
}

// push speeds a body up along a direction at a contact, by change if the walker can.
// It has its strength for that, and its momentum at a closing speed.
func (s *stepper) push(c *bodyContact, along collide.Vec, change, closing float64) {
	if c.body.InvMass > 0 && change > 0 {
		impulse := min(change/c.body.InvMassAt(c.arm(), along), s.mass()*(strength+closing))
		s.source().ApplyImpulse(c.body.ID, c.arm(), along.Scale(impulse))
	}
}
