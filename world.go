package crater

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
)

// World returns a world for balls and walkers with the space's map, gravity, filter
// and bodies, of every layer. It follows the space for all its life, restores
// included, and you may set its other fields.
//
// In each tick call [Space.Step] first, and then step each ball and walker once. One
// with a Mass pushes the bodies, so its step is an edit of the space. The first step
// near a body of a new shape allocates a map of its pixels.
//
// A space from [Load] or [Snapshot.Space] is another space, with a world of its own.
// The call allocates nothing, so the simplest way is to make it in each tick.
func (s *Space) World() move.World {
	w := move.World{Map: s.terrain, Gravity: s.rules.Gravity, Filter: s.rules.Filter}
	*solids.Of(&w.Bodies) = solids.NewSet((*bodySource)(s))
	return w
}

// A bodySource is a space as package move sees it.
type bodySource Space

func (s *bodySource) Next(area collide.Box, after ID) (solids.Solid, bool) {
	var next *rigid.Body
	s.bodies.Near(area, func(b *rigid.Body) {
		if b.ID > after && (next == nil || b.ID < next.ID) {
			next = b
		}
	})
	if next == nil {
		return solids.Solid{}, false
	}
	center := next.Shape.Center.Sub(collide.VecFromPoint(next.Shape.Corner()))
	solid := solids.Solid{
		ID: next.ID, Map: next.Shape.Map((*Space)(s).mapOf),
		Pose:  solids.Pose{Center: center, Position: next.Position, Rotation: next.Rotation},
		Delta: next.Delta, Turn: next.Turn, Velocity: next.Velocity, Spin: next.Spin,
	}
	solid.InvMass, solid.InvInertia = next.InvMass()
	return solid, true
}

// Push and Press drop an impulse that absurd settings have made NaN or infinite,
// which would spread to every body in contact.

func (s *bodySource) Push(id ID, arm, impulse collide.Vec) {
	if isFinite(arm.Cross(impulse)) {
		s.bodies.Push(id, arm, impulse)
	}
}

func (s *bodySource) Press(id ID, arm, impulse collide.Vec) {
	if isFinite(arm.Cross(impulse)) {
		s.bodies.Press(id, arm, impulse)
	}
}
