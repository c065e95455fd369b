package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

// creep is the speed, in pixels a step, under which a body is too slow to carry a walker.
const creep = 1.0 / (1 << 14)

// restsOnBody is the fast path for a walker that stands still on a body, with nothing near
// that moves. If it reports true, the whole step would leave the walker where it is.
func (s *stepper) restsOnBody() bool {
	if !s.hasBodies || !s.Grounded || s.pace != 0 || s.Velocity != (collide.Vec{}) || !(math.Abs(s.Carried.X) < creep) ||
		s.Remainder.Y != 0 || !(math.Abs(s.Remainder.X) < 1) || s.Submerged != 0 || s.inTerrain(swept(s.Body, down), &s.world.Filter) {
		return false
	}
	alone := true
	s.searchWorld(s.Body.Inset(-1), func(int, *Obstacle) { alone = false })
	if !alone {
		return false
	}
	var ground collide.ID
	area, source := collide.BoxFromRect(s.Body.Inset(-1)), s.source()
	if s.actsOnBodies() {
		area = collide.BoxFromRect(s.Body.Inset(-braceReach))
	}
	for body, ok := source.Next(area, 0); ok; body, ok = source.Next(area, body.ID) {
		if !s.layers.Meet(body.Layers) {
			continue
		}
		if !s.isStill(&body) || s.isIn(&body) {
			return false
		}
		if ground == 0 && s.standsOn(&body) {
			ground = body.ID
		}
	}
	if ground == 0 {
		return false
	}
	if s.finishMoves(); s.downhill() != 0 || s.beltUnder() != (belt{}) {
		s.obstacleTime, s.bodyTime = collide.Vec{}, 0
		return false
	}
	if !s.actsOnBodies() { // or else it holds the weight to put on the body when that wakes
		s.Carried = collide.Vec{}
	}
	if g := s.guide(); g != nil {
		g.Body = ground
	}
	return true
}

// isStill is false of a body that is awake, for a walker that must weigh on it.
func (s *stepper) isStill(body *solids.Solid) bool {
	if body.Asleep || s.actsOnBodies() {
		return body.Asleep
	}
	radius := s.Box().Center().Sub(body.Position).Len() + s.Box().Size().Len()
	return body.Delta.Len()+body.Velocity.Len()+float64((math.Abs(body.Turn)+math.Abs(body.Spin))*radius) < creep
}

// isIn and standsOn try a cheaper test first, which is enough for a body that lies level.

func (s *stepper) isIn(body *solids.Solid) bool {
	return body.Map.OverlapsBox(inFrame(s.core(s.Body, skin), body.Pose).Bounds(), s.world.Filter) && s.overlapsBody(s.Body, skin, body)
}

func (s *stepper) standsOn(body *solids.Solid) bool {
	const inside = 1.0 / 64
	sole := s.core(s.Body.Add(down), soleSkin)
	under := body.ToLocal(collide.Vec{X: sole.Center().X, Y: sole.Max.Y - inside}).Pixel()
	return body.Map.Sees(s.world.Filter, body.Map.Material(under.X, under.Y)) || s.overlapsBody(s.Body.Add(down), soleSkin, body)
}
