package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file has what a caller does to bodies between steps. An ID must not be stale.

// Add adds a body, awake, in the lowest free slot.
func (w *World) Add(shape *Shape, p Placing) ID {
	for w.InSlot(w.firstFree) != nil {
		w.firstFree++
	}
	slot := w.firstFree
	b := w.bodies.Edit(slot)
	*b = Body{ID: ID(slot)<<32 | ID(max(uint32(b.ID)+1, 1)), Shape: shape, placed: true}
	b.place(p)
	if !shape.Mover {
		w.count++
	}
	w.awake = append(w.awake, slot)
	w.reindex(slot)
	return b.ID
}

func (b *Body) place(p Placing) {
	if p.FixedRotation {
		p.Spin = 0
	}
	p.Velocity, p.Spin = solver.Clamp(p.Velocity, p.Spin)
	b.Placing = p
	b.stir()
}

// Replace gives a body a new shape and placing, and wakes it and what it touched. If its
// pixels stay where they were, so do its contacts, and what rides on it still follows its last move.
func (w *World) Replace(id ID, shape *Shape, p Placing) {
	const rounding = 1e-6
	w.disturb(id)
	b := w.bodies.Edit(SlotOf(id))
	if still := b.PlacingFor(shape); geom.Travel(shape.Figure.Radius, &still.Pose, &p.Pose) > rounding {
		*b = Body{ID: id, placed: true, acceleration: b.acceleration, angularAcceleration: b.angularAcceleration}
	}
	if p.Kinematic {
		b.Immersion = Immersion{}
	}
	b.Shape = shape
	b.place(p)
	w.reindex(SlotOf(id))
}

// Repaint gives a body a shape with the same figure, mass and inertia. That wakes nothing.
func (w *World) Repaint(id ID, shape *Shape) {
	if w.bodies.Edit(SlotOf(id)).Shape = shape; w.Changed != nil {
		w.Changed(SlotOf(id))
	}
}

// Remove takes out a body that has no joints, and wakes what touched it.
func (w *World) Remove(id ID) {
	w.disturb(id)
	slot := SlotOf(id)
	if !w.bodies.At(slot).IsMover() {
		w.count--
	}
	*w.bodies.Edit(slot) = Body{ID: id}
	w.firstFree = min(w.firstFree, slot)
	w.reindex(slot)
}

// disturb wakes a body, and those near it or joined to it. They need not share its sleep group, if it
// is kinematic or they were added asleep.
func (w *World) disturb(id ID) {
	w.near = w.near[:0]
	w.NearWithMovers(w.bodies.At(SlotOf(id)).Bounds(), func(b *Body) { w.near = append(w.near, SlotOf(b.ID)) })
	for _, slot := range w.jointsOf(id) {
		if other := w.joints.At(slot).other(id); other != 0 {
			w.near = append(w.near, SlotOf(other))
		}
	}
	for _, slot := range sortedSet(w.near) {
		w.Wake(slot)
	}
}

// rouse wakes a body to change it, and starts its time at rest again.
func (w *World) rouse(id ID) *Body {
	w.Wake(SlotOf(id))
	b := w.bodies.Edit(SlotOf(id))
	b.rest.steps, b.rattle.steps = 0, 0
	return b
}

// SetVelocity sets how a body moves, and wakes it.
func (w *World) SetVelocity(id ID, velocity collide.Vec, spin float64) {
	b := w.rouse(id)
	if b.FixedRotation {
		spin = 0
	}
	b.Velocity, b.Spin = solver.Clamp(velocity, spin)
	w.reindex(SlotOf(id))
}

// ApplyImpulse adds to a body's momentum and angular momentum, and wakes it, unless it is kinematic.
func (w *World) ApplyImpulse(id ID, linear collide.Vec, angular float64) {
	if b := w.Body(id); !b.Kinematic {
		w.SetVelocity(id, b.Velocity.Add(linear.Scale(1/b.Shape.Mass)), b.Spin+angular/b.Shape.Inertia)
	}
}

// ApplyForce is ApplyImpulse, but spread over the next step as gravity is: in one
// blow each step, it would shake a stack apart.
func (w *World) ApplyForce(id ID, force collide.Vec, torque float64) {
	if !w.Body(id).Kinematic {
		w.rouse(id)
		w.ApplyWeight(id, force, torque)
	}
}

// ApplyWeight is ApplyForce for a steady load. It does not keep a body awake, and does nothing to one that sleeps.
func (w *World) ApplyWeight(id ID, force collide.Vec, torque float64) {
	if b := w.Body(id); !b.Asleep() && !b.Kinematic {
		b = w.bodies.Edit(SlotOf(id))
		b.acceleration, b.angularAcceleration = solver.Clamp(b.acceleration.Add(force.Scale(1/b.Shape.Mass)), b.angularAcceleration+torque/b.Shape.Inertia)
	}
}
