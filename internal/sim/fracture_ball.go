package sim

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/fracture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/move"
)

// breakAhead breaks what a ball is about to hit in this step, and slows the ball by the energy that that
// takes. Its flight then meets what is left: a way through a pane, or the floor of a crater.
func (s *Space) breakAhead(ball *move.Ball, world *move.World) {
	const mostBreaks = 8
	if s.breaking == nil || !s.breaking.tough {
		return
	}
	for range mostBreaks {
		if ball.Velocity.Len()+world.Gravity.Add(world.Wind).Len() <= gentlestBlow {
			return
		}
		probe := *ball
		probe.Mass = 0 // so that it pushes nothing
		s.hits = probe.Step(s.hits[:0], world)
		var bored bool
		for i := range s.hits {
			var broke bool
			if broke, bored = s.strikeWith(ball, &s.hits[i], i == 0); broke {
				break
			}
		}
		if !bored {
			return
		}
	}
}

// strikeWith carries out one of a ball's hits, which is its first unless it has bounced on the way.
func (s *Space) strikeWith(ball *move.Ball, hit *move.Contact, first bool) (broke, bored bool) {
	f := s.breaking
	if hit.Obstacle >= 0 || hit.StartedInside || hit.Speed <= gentlestBlow {
		return false, false
	}
	// The body has already made its move, of which the ball met a part.
	frame, relative, body := s.frameOf(hit.Body), hit.Velocity, s.bodies.Body(hit.Body)
	var arm collide.Vec
	var invMass, invInertia float64
	if body != nil {
		left := 1 - hit.Fraction
		pose := geom.Pose{Origin: body.Pose.Origin.Sub(body.Delta.Scale(left)), Axis: body.Pose.Rotate(geom.Axis(-float64(body.Turn * left)))}
		frame, arm = pose.Shifted(body.Shape.Figure.Center.Neg()), hit.Point.Sub(pose.Origin)
		relative = relative.Sub(body.Velocity.Add(geom.Turning(body.Spin, arm)))
		invMass, invInertia = body.InvMass()
	}
	// stopping returns the impulse that would stop the two against each other in a direction, and the energy that that takes.
	stopping := func(way collide.Vec) (impulse collide.Vec, energy float64) {
		speed, lever := max(relative.Dot(way), 0), arm.Cross(way)
		size := speed / (1/ball.Mass + invMass + float64(invInertia*float64(lever*lever)))
		return way.Scale(size), float64(size*speed) / 2
	}
	impulse, energy := stopping(hit.Normal.Neg())
	struck := rigid.Struck{ID: hit.Body, Material: store.Material(hit.Material)}
	toughness := s.toughnessOf(&struck)
	if energy < toughness {
		return false, false
	}
	blow := fracture.Blow{At: frame.ToLocal(hit.Point), Way: frame.Unrotate(hit.Normal.Neg()), Energy: energy, Toughness: toughness}
	blow.Shot = fracture.Shot{From: blow.At.Sub(blow.Way.Scale(ball.Radius)), Way: frame.Unrotate(relative.Unit()), Radius: ball.Radius, Crushes: true}
	// It bores through a body of any size, or the shards of a pane would stop it.
	if f.blow = blow; body != nil && !f.shatterer.Bores(s.solidOf(body.ID, &f.toughness), &f.blow) {
		if isRubble(body) {
			return false, false
		}
		s.snapByBall(body, frame.Unrotate(impulse), &blow)
	}
	p, ok := s.planCracks(hit.Body, struck.Material, &blow, &f.toughness)
	if !ok {
		return false, false
	}
	p.speed, p.heading = hit.Speed, relative
	taken := p.Energy + p.spread
	if p.Bored { // it is slowed along its way, and not turned
		impulse, energy = stopping(relative.Unit())
	}
	impulse = impulse.Scale(rigid.ImpulseShare(taken / energy))
	if body != nil {
		s.bodies.ApplyImpulse(body.ID, impulse, arm.Cross(impulse))
	}
	if plug := s.carryOut(&p, &s.report); len(plug) > 0 {
		impulse = impulse.Add(s.driveOut(plug, &p, ball.Mass))
	}
	s.liftIslands(&s.report)
	if change := impulse.Scale(-1 / ball.Mass); first {
		ball.Velocity = ball.Velocity.Add(change)
	} else {
		ball.Velocity = ball.Velocity.Scale(math.Min(hit.Velocity.Add(change).Len()/max(hit.Velocity.Len(), gentlestBlow), 1))
	}
	return true, p.Bored
}
