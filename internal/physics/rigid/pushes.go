package rigid

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// A Push is what one contact or joint did to a body in a step, in the coordinates of its pixels.
type Push struct {
	At, Force collide.Vec
	Torque    float64

	// Inwards is the normal of a contact, and zero for a joint. By is the other body or mover, or 0 for the map.
	Inwards collide.Vec
	By      ID
}

// Pushes are those of one step, body by body. The zero value is ready.
type Pushes struct {
	list []Push
	next []int32 // for each, the place of the one before on the same body, from 1
	last []int32 // by bodySim
}

// ListPushes lists them, between [World.Advance] and [World.Sleep].
func (w *World) ListPushes(all *Pushes) {
	all.list, all.next, all.last = all.list[:0], all.next[:0], slices.Grow(all.last[:0], len(w.sims))[:len(w.sims)]
	clear(all.last)
	add := func(sim int32, by ID, at, force, inwards collide.Vec, torque float64) {
		if s := &w.sims[sim]; s.isDynamic() {
			all.list, all.next = append(all.list, Push{at, s.pose.Unrotate(force), torque, s.pose.Unrotate(inwards), by}), append(all.next, all.last[sim])
			all.last[sim] = int32(len(all.list))
		}
	}
	for m, contacts := range w.solved() {
		points := w.manifolds.pointsOf(m)
		for i := range contacts {
			if c := &contacts[i]; c.Total > 0 {
				// Only the last substep's friction is known.
				force := c.Normal.Scale(c.Total).Add(geom.Perpendicular(c.Normal).Scale(float64(c.TangentImpulse * float64(w.rules.Substeps))))
				add(m.simA, m.B, points[i].OnA, force, c.Normal, 0)
				add(m.simB, m.A, points[i].OnB, force.Neg(), c.Normal.Neg(), 0)
			}
		}
	}
	for i := range w.jointSims {
		s := &w.jointSims[i]
		j := w.joints.At(s.slot)
		a, b := &j.Anchors[0], &j.Anchors[1]
		gap := w.sims[s.simB].frame.Apply(b.Point).Sub(w.sims[s.simA].frame.Apply(a.Point))
		add(s.simB, a.Body, b.Point, j.Force, collide.Vec{}, j.Torque)
		add(s.simA, b.Body, a.Point, j.Force.Neg(), collide.Vec{}, -j.Torque-gap.Cross(j.Force))
	}
}

// AppendPushes appends those of a list that were on a body.
func (w *World) AppendPushes(dst []Push, all *Pushes, id ID) []Push {
	for at := all.last[w.simOf[SlotOf(id)]]; at != 0; at = all.next[at-1] {
		dst = append(dst, all.list[at-1])
	}
	return dst
}
