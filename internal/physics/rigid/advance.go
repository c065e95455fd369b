package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

// Advance moves the bodies as far as the solver and the sweeps allow. It appends those that
// have left the map for good, which the caller should remove after the step, and those that are crushed.
func (w *World) Advance(lost, crushed []ID) (allLost, allCrushed []ID) {
	area := collide.BoxFromRect(w.ground.Firm.Bounds())
	for i := range w.sims {
		b, moved := w.sims[i].body, &w.solver.Bodies[i]
		if b == nil || b.Asleep() {
			continue
		}
		b.Velocity, b.Spin = solver.Clamp(moved.Velocity, moved.Spin)
		if s := &w.sims[i]; b.Wet && s.supported && !s.jointed && !s.isMover {
			w.dampFlutter(b, s.radius)
		}
		b.Delta, b.Turn, b.placed = moved.Delta, moved.Turn, false
		b.acceleration, b.angularAcceleration = collide.Vec{}, 0
		b.Pose.Origin = b.Pose.Origin.Add(b.Delta)
		if b.Turn != 0 {
			axis := b.Pose.Rotate(geom.Axis(b.Turn))
			length := geom.Length(axis)
			b.Pose.Axis = collide.Vec{X: axis.X / length, Y: axis.Y / length}
		}
		if w.sims[i].isMover {
			continue
		}
		if at := b.Pose.Origin; !(at.X >= area.Min.X && at.X < area.Max.X && at.Y >= area.Min.Y && at.Y < area.Max.Y) && w.isLost(b, area) {
			lost = append(lost, b.ID)
		} else if w.sims[i].crushed {
			crushed = append(crushed, b.ID)
		}
	}
	return lost, crushed
}

// isLost reports whether a body whose centre has left the map's area is wholly beyond an edge,
// and neither its speed nor gravity will bring it back.
func (w *World) isLost(b *Body, area collide.Box) bool {
	if !geom.InRange(b.Pose.Origin) {
		return true
	}
	if b.Kinematic {
		return false
	}
	box, gravity := b.Bounds(), w.gravityOn(b)
	leaving := func(outwards collide.Vec) bool { return gravity.Dot(outwards) >= 0 && b.Velocity.Dot(outwards) >= 0 }
	return box.Max.X < area.Min.X && leaving(collide.Vec{X: -1}) || box.Min.X > area.Max.X && leaving(collide.Vec{X: 1}) ||
		box.Max.Y < area.Min.Y && leaving(collide.Vec{Y: -1}) || box.Min.Y > area.Max.Y && leaving(collide.Vec{Y: 1})
}
