package sim

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A BallHit is a contact of a ball.
type BallHit struct {
	Ball   BallID
	Tag    uint64
	Walker WalkerID
	move.Contact
}

// A SpentBall is one that a step has removed.
type SpentBall struct {
	ID   BallID
	Ball Ball
	Left bool
}

// A shove is what a ball adds to a walker's velocity.
type shove struct {
	walker   WalkerID
	velocity collide.Vec
}

// moveBalls runs once the bodies and the walkers have moved.
func (s *Space) moveBalls() {
	s.disturbByEdits()
	for slot := range s.lulls.balls.restless(s.balls.table.Slots()) {
		if m := s.balls.table.At(slot); m.exists {
			s.moveBall(m.id(slot), m.value)
			s.disturbByEdits()
		}
	}
	// Last, so that every ball has met the walkers as they moved.
	for _, shove := range s.shoves {
		k := s.Walker(shove.walker).Walker
		// A hop from a light knock would rob a blast that follows of its lift.
		if k.Grounded && shove.velocity.Len() <= throwSpeed {
			k.Velocity.X += shove.velocity.X
		} else {
			k.Throw(shove.velocity)
		}
		s.SetWalker(shove.walker, k)
	}
	s.shoves = s.shoves[:0]
}

func (s *Space) moveBall(id BallID, old Ball) {
	b, ropeChanges := old, s.ropes.changes
	world := s.worldFor(&b)
	flying, force := b.Ball, world.Gravity.Add(world.Wind)
	flying.Mass = b.mass()
	s.breakAhead(&flying, &world) // fracture_ball.go
	s.hits = s.flyBall(s.hits[:0], id, &world, &flying)
	s.reportHits(id, b.Tag, &flying, force)

	lost := !geom.InRange(flying.Position) || !flying.Velocity.Valid()
	if flying.Mass = b.Mass; !lost {
		b.Ball = flying
	}
	s.passSensors(id, &b, old.Position)
	s.forgetShooter(&b)
	b.Fuse = max(b.Fuse-1, 0)
	switch burnt, rope := old.Fuse == 1, s.Rope(Thing{Ball: id}); {
	case burnt || lost || s.hasLeft(&b) && rope == nil:
		s.report.Spent = append(s.report.Spent, SpentBall{id, b, !burnt})
		s.RemoveBall(id)
	case b != old:
		s.SetBall(id, b)
	case len(s.hits) == 0 && s.ropes.changes == ropeChanges && b.Shooter == Thing{}:
		s.beginLull(&s.lulls.balls, slotOf(id), &b.Ball, force, rope) // lull.go
	}
}

// worldFor returns the space as a ball meets it.
func (s *Space) worldFor(b *Ball) move.World {
	w := s.World()
	w.Wind, w.Obstacles, w.Index = b.Wind, s.walkers.obstacles, &s.walkers.index
	if b.Filter != (terrain.Filter{}) {
		own := b.Filter
		s.pixels.Resolve(store.FilterOf(&own))
		w.Filter = w.Filter.And(own)
	}
	viewer := solids.Viewer{Layers: solids.Layers{In: b.Layers, Ignore: b.Ignore}, Body: b.Shooter.Body}
	if s.Walker(b.Shooter.Walker) != nil {
		viewer.Obstacle = int(walkerSlot(b.Shooter.Walker)) + 1
	}
	*solids.Of(&w.Bodies) = s.Solids().For(viewer)
	return w
}

// forgetShooter lets a ball meet its shooter once it is clear of it.
func (s *Space) forgetShooter(b *Ball) {
	const margin = 1
	circle, inside := collide.Circle{Center: b.Position, Radius: b.Radius + margin}, false
	if w := s.Walker(b.Shooter.Walker); w != nil {
		inside = circle.OverlapsBox(w.Box())
	} else if body := s.bodies.Body(b.Shooter.Body); body != nil {
		// By its bounds, as a shot from a hollow or along a barrel is not yet clear.
		circle.Center = body.ToLocal(circle.Center)
		inside = circle.OverlapsBox(collide.BoxFromRect(SpriteOf(body).Bounds()))
	}
	if !inside {
		b.Shooter = Thing{}
	}
}

// ballHit returns a contact with the walker in place of any obstacle.
func (s *Space) ballHit(id BallID, tag uint64, c move.Contact) BallHit {
	hit := BallHit{Ball: id, Tag: tag, Contact: c}
	if c.Obstacle >= 0 {
		hit.Walker, hit.Obstacle, hit.Pixel = s.walkers.table.At(int32(c.Obstacle)).ID, -1, c.Point.Pixel()
	}
	return hit
}

// reportHits lists s.hits. The controller takes a walker to be unyielding, so it then
// shares each such change of the ball's velocity between the two, by their masses.
func (s *Space) reportHits(id BallID, tag uint64, b *move.Ball, force collide.Vec) {
	var refund collide.Vec
	for i, c := range s.hits {
		hit := s.ballHit(id, tag, c)
		if w := s.Walker(hit.Walker); w != nil {
			after, time := b.Velocity, 1.0
			if i+1 < len(s.hits) {
				after, time = s.hits[i+1].Velocity, s.hits[i+1].Fraction
			}
			change := after.Sub(force.Scale(time - c.Fraction)).Sub(c.Velocity)
			if b.StopOnHit { // it joins the walker
				change = s.walkers.obstacles[c.Obstacle].Delta.Sub(c.Velocity)
			}
			// One that only lies or slides on it throws nothing.
			if share := b.Mass / (b.Mass + w.mass()); c.Speed > float64(2*force.Len()) && change.Valid() && (c.Velocity != collide.Vec{} || !b.StopOnHit) {
				refund = refund.Sub(change.Scale(share))
				s.shoves = append(s.shoves, shove{w.ID, change.Scale(-share)})
			}
		}
		s.report.BallHits = append(s.report.BallHits, hit)
	}
	if !b.StopOnHit {
		b.Velocity = b.Velocity.Add(refund)
	}
}

// hasLeft reports whether a ball is wholly beyond an edge, and nothing leads it back.
func (s *Space) hasLeft(b *Ball) bool {
	box, force := b.Circle().Bounds(), s.rules.Gravity.Add(b.Wind)
	return box.Max.X < 0 && max(b.Velocity.X, force.X) <= 0 || box.Min.X > float64(s.pixels.Width) && min(b.Velocity.X, force.X) >= 0 ||
		box.Max.Y < 0 && max(b.Velocity.Y, force.Y) <= 0 || box.Min.Y > float64(s.pixels.Height) && min(b.Velocity.Y, force.Y) >= 0
}

// Predict appends where a ball that has passed [CheckBall] would be after each of the next steps. It only reads the space.
func (s *Space) Predict(dst []collide.Vec, b Ball, steps int) []collide.Vec {
	b.tame()
	if b.Mass = 0; b.Fuse > 0 {
		steps = min(steps, b.Fuse)
	}
	// The controller's prediction cannot be taken up again part of the way, so these are true steps.
	var hits [4]move.Contact
	for ; steps > 0 && b.Shooter != (Thing{}); steps-- {
		world := s.worldFor(&b)
		met := len(b.Step(hits[:0], &world)) > 0
		if dst = append(dst, b.Position); b.Resting || met && b.StopOnHit {
			return dst
		}
		s.forgetShooter(&b)
	}
	world := s.worldFor(&b)
	return b.Predict(dst, &world, steps)
}

// PredictStep takes a ball that has passed [CheckBall] through one step. It only reads the space.
func (s *Space) PredictStep(b *Ball, visit func(BallHit)) {
	b.tame()
	world, flying := s.worldFor(b), b.Ball
	flying.Mass = 0
	var hits [4]move.Contact
	for _, c := range flying.Step(hits[:0], &world) {
		visit(s.ballHit(0, b.Tag, c))
	}
	flying.Mass = b.Mass
	b.Ball, b.Fuse = flying, max(b.Fuse-1, 0)
	s.forgetShooter(b)
}
