package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
)

// restsOnSleeper is the fast path for a plain value that stands still on a sleeping body, with
// nothing else near that moves. If it reports true, the whole step would leave the walker where it is.
func (s *stepper) restsOnSleeper() bool {
	if !s.hasBodies || !s.Grounded || s.pace != 0 || s.Velocity != (collide.Vec{}) || s.Carried.X != 0 ||
		s.Remainder.Y != 0 || !(math.Abs(s.Remainder.X) < 1) || s.Submerged != 0 || s.guide() != nil ||
		s.inTerrain(swept(s.Body, down), &s.world.Filter) {
		return false
	}
	alone, borne := true, false
	s.searchWorld(s.Body.Inset(-1), func(int, *Obstacle) { alone = false })
	if !alone {
		return false
	}
	area, source := collide.BoxFromRect(s.Body.Inset(-braceReach)), s.source()
	for body, ok := source.Next(area, 0); ok; body, ok = source.Next(area, body.ID) {
		if !s.layers.Meet(body.Layers) {
			continue
		}
		if !body.Asleep || s.isIn(&body) {
			return false
		}
		borne = borne || s.standsOn(&body)
	}
	if !borne || s.mass() == 0 && s.Carried.Y != 0 {
		return false
	}
	s.finishMoves()
	if s.downhill() != 0 {
		s.obstacleTime, s.bodyTime = collide.Vec{}, 0
		return false
	}
	return true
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
