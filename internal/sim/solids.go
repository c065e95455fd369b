package sim

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
)

// World returns the map, the gravity and the bodies, as package move sees them.
func (s *Space) World() move.World {
	w := move.World{Map: s.terrain, Gravity: s.rules.Gravity, Filter: s.rules.Filter, OneWay: s.rules.OneWay}
	*solids.Of(&w.Bodies) = s.Solids()
	return w
}

// Solids returns the bodies as package move sees them.
func (s *Space) Solids() solids.Set { return solids.NewSet(bodySource{s}).WithBelts(s.rules.belts) }

type bodySource struct{ *Space }

func (s bodySource) Next(area collide.Box, after ID) (solids.Solid, bool) {
	var next *rigid.Body
	s.bodies.Near(area, func(b *rigid.Body) {
		if b.ID > after && (next == nil || b.ID < next.ID) {
			next = b
		}
	})
	return solidOf(next)
}

func (s bodySource) Body(id ID) (solids.Solid, bool) { return solidOf(s.bodies.Body(id)) }

func solidOf(next *rigid.Body) (solids.Solid, bool) {
	if next == nil {
		return solids.Solid{}, false
	}
	m, corner := SpriteOf(next).Map()
	solid := solids.Solid{
		ID: next.ID, Map: m, Corner: corner,
		Pose:  solids.Pose{Center: next.Shape.Figure.Center.Sub(collide.VecFromPoint(corner)), Position: next.Pose.Origin, Rotation: next.Pose.Rotation()},
		Delta: next.Delta, Turn: next.Turn, Velocity: next.Velocity, Spin: next.Spin,
		Layers: solids.Layers{In: next.Layers, Ignore: next.Ignore}, Asleep: next.Asleep(),
	}
	solid.InvMass, solid.InvInertia = next.InvMass()
	return solid, true
}

func (s bodySource) Covers(x, y int) (covers bool) {
	middle := geom.Middle(image.Pt(x, y))
	s.bodies.Near(collide.BoxFromRect(geom.PixelRect(image.Pt(x, y))), func(b *rigid.Body) {
		at := b.ToLocal(middle).Pixel()
		covers = covers || SpriteOf(b).Material(at.X, at.Y) != store.Air
	})
	return covers
}

func (s bodySource) WalkerAt(p collide.Vec) (box collide.Box, found bool) {
	var first WalkerID
	s.walkers.near(geom.Grow(collide.Box{Min: p, Max: p}, 1), func(w *Walker) {
		if w.Box().Contains(p) && (first == 0 || w.ID < first) {
			first, box = w.ID, w.Box()
		}
	})
	return box, first != 0
}

// These two drop an impulse that absurd settings have made NaN or infinite, which
// would spread to every body in contact.

func (s bodySource) ApplyImpulse(id ID, arm, impulse collide.Vec) {
	if floats.IsFinite(arm.Cross(impulse)) {
		s.bodies.ApplyImpulse(id, impulse, arm.Cross(impulse))
	}
}

func (s bodySource) ApplyWeight(id ID, arm, force collide.Vec) {
	if floats.IsFinite(arm.Cross(force)) {
		s.bodies.ApplyWeight(id, force, arm.Cross(force))
	}
}
