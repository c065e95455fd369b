package rigid

import (
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A mover is a character as the bodies feel it: a box that cannot turn, whose Shape says so.
// It meets bodies and other movers, and sleeps and wakes with them. It does not meet the map: its
// owner moves it over that, and describes what holds it with a [Stance].
//
// The calls that list, count and find bodies leave movers out, but for InSlot and those here.

// IsMover reports whether a body stands for a character.
func (b *Body) IsMover() bool { return b.Shape.Mover }

// Mover is [State.Body] for a mover.
func (s *State) Mover(id ID) *Body {
	if b := s.InSlot(SlotOf(id)); b != nil && b.ID == id && b.IsMover() {
		return b
	}
	return nil
}

// AwakeMovers yields those that the step has left awake. The loop must not change the world.
func (w *World) AwakeMovers() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for _, slot := range w.awake {
			if b := w.InSlot(slot); b != nil && b.IsMover() && !b.Asleep() && !yield(b) {
				return
			}
		}
	}
}

// An Activity is what a mover's owner has seen of it in a step.
type Activity uint8

// The activities.
const (
	Idle    Activity = iota
	Shifted          // by what is round it, so that it may only be rattling
	Busy             // it must stay awake
)

// Steer sets where an awake mover starts its next step.
func (w *World) Steer(id ID, p Placing, activity Activity) {
	b := w.bodies.Edit(SlotOf(id))
	p.Velocity, _ = solver.Clamp(p.Velocity, 0)
	switch b.Placing, b.Delta = p, (collide.Vec{}); activity {
	case Busy:
		b.stir()
	case Shifted:
		b.noteMove(0, rattleTravel)
	case Idle:
	}
	w.reindex(SlotOf(id))
}

// Drifted reports whether a floating mover would be too far, at a pose, from where it last shifted to be at rest.
func (b *Body) Drifted(to geom.Pose) bool {
	return geom.Length(to.Origin.Sub(b.rest.near.Origin)) > wetRestTravel
}

// Rouse wakes a body or a mover, and starts its time at rest again.
func (w *World) Rouse(id ID) { w.rouse(id) }

// MakeMover turns a body that has been read into the mover that it was written from.
func (w *World) MakeMover(id ID, shape *Shape) {
	w.bodies.Edit(SlotOf(id)).Shape = shape
	w.count--
}

// MoverContacts returns the contacts of the step that has just ended in which either is a mover, pair by pair.
func (w *World) MoverContacts() []Contact { return w.moverContacts }
