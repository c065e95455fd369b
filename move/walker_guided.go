package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

// This file has what differs for a walker that a space owns. The bodies' solver has already
// made them stop at it, so whatever still leaves it no room is crushing it.

const (
	// nudge is the furthest that a body moves it sideways for each pixel that the body moves.
	nudge = 2

	// slack is how much further than skin a body may rest in it, as the solver's outlines and
	// the walker's whole pixels differ by that. Pebbles have spikes that their outlines leave out.
	slack, lightSlack = 1, 1.5
)

func (s *vicinity) guide() *solids.Guide { return s.world.Bodies.set().Guide() }

// makeRoom moves the walker aside from the bodies that it is in, or up a step, and reports whether it then has room.
func (s *stepper) makeRoom() bool {
	from := s.Body
	s.nudging, s.slack = true, collide.Vec{}
	free := s.escape(min(s.highestStep(), s.Body.Dy())+nudge, false)
	if free && s.Grounded && s.Body.Min.Y < from.Min.Y {
		s.stayOnGround(from)
	}
	if free && (s.Velocity.Y > 0 || s.Submerged > 0) && s.Body.Min.Y < from.Min.Y && !s.supports(s.Body) {
		s.slideOff(from)
	}
	if !free {
		s.slack = collide.Vec{X: slack, Y: slack}
		free = !s.inOther(s.Body, image.Rectangle{})
	}
	if !free && s.inLightBodies() {
		s.slack = collide.Vec{X: lightSlack, Y: lightSlack}
		free = !s.inOther(s.Body, image.Rectangle{})
	}
	s.nudging = false
	return free
}

// stayOnGround takes back a rise from a place that bears the walker, if a body only leans on its foot there. From on
// top of that, the walker would slip off or push it away, and so rise and drop for ever. It tries the least slack
// first, as the walker may stand on that very body with the corner of its soles.
func (s *stepper) stayOnGround(from image.Rectangle) {
	for s.slack.X = slack / 16.0; s.slack.X <= slack; s.slack.X *= 2 {
		if !s.inOther(from, image.Rectangle{}) && s.supports(from) {
			s.Body = from
			return
		}
	}
	s.slack.X = 0
}

// slideOff takes back a rise from a face that the walker grazes as it sinks, or it would sink and rise there for
// ever. It goes a pixel aside instead, if it can.
func (s *stepper) slideOff(from image.Rectangle) {
	for _, side := range [...]image.Point{{X: -1}, {X: 1}} {
		if aside := from.Add(side); !s.blocked(aside) {
			s.Body = aside
			return
		}
	}
}

// grazes reports whether a body that r meets in a step up or down is only a face that it slides along.
// A face that is not quite upright would otherwise catch its corner, as a ledge does.
func (s *vicinity) grazes(r image.Rectangle, step image.Point) bool {
	const steepest = 4 // rise over run
	if g := s.guide(); g == nil || g.Propped && step == down {
		return false
	}
	own := s.slack
	s.slack.X = soleSkin - skin
	touches := s.inBody(r, skin)
	s.slack.X = slack
	passes := touches && !s.inBody(swept(r, step.Mul(steepest)), soleSkin+skin)
	s.slack = own
	return passes
}

// noteStruck tells the space of a flight that a body or another walker has stopped in the direction of step.
func (s *stepper) noteStruck(step image.Point) {
	if g := s.guide(); g != nil && !s.inTerrain(s.Body.Add(step), &s.solid) && s.crowded(s.Body.Add(step)) &&
		(s.inObstacle(s.Body.Add(step), s.start) || s.inBody(s.Body.Add(step), soleSkin)) {
		g.StruckX, g.StruckY = g.StruckX || step.X != 0, g.StruckY || step.Y != 0
	}
}

// noteDrive looks along the ground as far as the next step may go, and reports whether the walker is pushing something.
func (s *stepper) noteDrive(g *solids.Guide, speed float64) bool {
	const armsLength, furthest = 2, 16
	if g.Drive = speed; speed == 0 {
		return false
	}
	r, ahead := s.Body, image.Pt(int(math.Copysign(1, speed)), 0)
	reach := int(min(math.Ceil(math.Abs(speed)), furthest)) + armsLength
	if s.stride.Blocked && !s.inOther(r.Add(ahead), s.start) {
		g.Drive = 0
		return false
	}
	if !s.crowded(swept(r, ahead.Mul(reach))) {
		return false
	}
	for i := range reach {
		next, result := s.advance(r, ahead.X, s.StepDown)
		if s.inOther(r.Add(ahead), s.start) {
			if g.Pushing = result == atWall && i < armsLength; result != atWall {
				g.Drive = 0
			}
			break
		}
		if r = next; result != onGround {
			break
		}
	}
	return g.Pushing
}

// noteFooting ends the step.
func (s *stepper) noteFooting(g *solids.Guide) {
	g.Wedged = s.slack.X > slack
	if s.stride.Crushed {
		g.Pinned = !s.inLightBodies() && s.inBody(s.Body, skin)
	}
	if !s.Grounded || g.Body != 0 || !s.crowded(beside(s.Body, down)) {
		return
	}
	if c, ok := s.groundBody(); ok {
		g.Body = c.body.ID
	} else if !s.inTerrain(beside(s.Body, down), &s.solid) {
		if g.Obstacle = s.obstacleBeside(s.Body, down) + 1; g.Obstacle == 0 && !s.oneWayTerrainUnder(s.Body) {
			g.Body = s.bodyInSoles()
		}
	}
}

// bodyInSoles returns a body that holds the walker up though it is a little way in it, where no cast finds it, or 0.
func (s *stepper) bodyInSoles() (id collide.ID) {
	lower := s.Body.Add(down)
	s.eachBody(lower, func(body solids.Solid) bool {
		if s.overlapsBody(lower, soleSkin, &body) {
			id = body.ID
		}
		return id == 0
	})
	return id
}
