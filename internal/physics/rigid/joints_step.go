package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/joint"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A jointSim is a joint that takes part in a step.
type jointSim struct {
	joint.Sim
	slot       int32
	simA, simB int32
	driving    bool
}

// findJointsOf lists those of a body's joints that the other end has not, and notes the sleepers that they wake.
func (w *World) findJointsOf(self int32) {
	body := w.sims[self].body
	for _, slot := range w.jointsOf(body.ID) {
		j, other := w.joints.At(slot), int32(theMap)
		if id := j.other(body.ID); id != 0 {
			if other = w.simFor(SlotOf(id)); w.sims[other].paired {
				continue
			}
		}
		far := w.sims[other].body
		if body.Kinematic && (far == nil || far.Kinematic) {
			continue
		}
		if far != nil && far.Asleep() {
			w.touched = append(w.touched, SlotOf(far.ID))
		}
		w.jointSims = append(w.jointSims, jointSim{slot: slot, simA: self, simB: other})
		if added := &w.jointSims[len(w.jointSims)-1]; j.Anchors[0].Body != body.ID {
			added.simA, added.simB = other, self
		}
	}
}

// meets reports whether two bodies can push each other.
func (w *World) meets(a, b *Body) bool {
	if !a.meets(b) {
		return false
	}
	for _, slot := range w.jointsOf(a.ID) {
		if j := w.joints.At(slot); !j.Collide && j.other(a.ID) == b.ID {
			return false
		}
	}
	return true
}

func (w *World) addJoints() {
	for i := range w.jointSims {
		s := &w.jointSims[i]
		j, a, b := w.joints.Edit(s.slot), &w.sims[s.simA], &w.sims[s.simB]
		a.jointed, b.jointed = true, true
		s.Settings, s.ArmA, s.ArmB = &j.Settings, a.pose.Rotate(j.Anchors[0].Point.Sub(a.center)), b.pose.Rotate(j.Anchors[1].Point.Sub(b.center))
		if j.Axis != (collide.Vec{}) || j.Offset != (collide.Vec{}) {
			s.Axis, s.ArmA = j.InMap(j.Axis, a.pose.Axis), s.ArmA.Add(j.InMap(j.Offset, a.pose.Axis))
		}
		if j.NeedsAngle() {
			s.Angle = j.Angle(a.pose.Axis, b.pose.Axis)
		}
		s.Add(&w.solver, solver.Link{A: s.simA, B: s.simB, Load: j.load}, &j.impulses)
	}
}

func (w *World) recordJoints() {
	w.overloaded = w.overloaded[:0]
	for i := range w.jointSims {
		s := &w.jointSims[i]
		j, outcome := w.joints.At(s.slot), s.Finish(&w.solver)
		j.Force, j.Torque, j.load, s.driving = outcome.Force, outcome.Torque, outcome.Load, outcome.Driving
		if j.Force != (collide.Vec{}) {
			w.sims[s.simA].supported, w.sims[s.simB].supported = true, true
		}
		if j.BreakAt > 0 && j.Force.Len() > j.BreakAt {
			w.overloaded = append(w.overloaded, j.ID)
		}
	}
}

// Overloaded returns the joints that bore more than their BreakAt in the step that has just ended, for the caller to remove.
func (w *World) Overloaded() []JointID { return w.overloaded }

// linkAssemblies puts the bodies that are joined to each other on one ring of bodySim.next.
func (w *World) linkAssemblies() {
	for i := range w.sims {
		w.sims[i].parent, w.sims[i].next = int32(i), int32(i)
	}
	for i := range w.jointSims {
		s := &w.jointSims[i]
		if a, b := &w.sims[s.simA], &w.sims[s.simB]; a.isDynamic() && b.isDynamic() && w.root(s.simA) != w.root(s.simB) {
			w.sims[w.root(s.simA)].parent, a.next, b.next = w.root(s.simB), b.next, a.next
		}
	}
}
