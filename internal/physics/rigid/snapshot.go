package rigid

import "slices"

// Snapshot returns a copy of the state that never changes.
func (w *World) Snapshot() *State {
	return &State{
		bodies: w.bodies.Share(), count: w.count, joints: w.joints.Share(), jointCount: w.jointCount, awake: slices.Clone(w.awake), contacts: slices.Clone(w.contacts),
		manifolds: manifolds{list: slices.Clone(w.manifolds.list), points: slices.Clone(w.manifolds.points)},
	}
}

// Restore returns to a snapshot.
func (w *World) Restore(s *State) {
	w.bodies.Restore(&s.bodies, func(slot int32, _, _ *Body) { w.reindex(slot) })
	w.joints.Restore(&s.joints, w.relist)
	w.count, w.firstFree, w.jointCount, w.firstFreeJoint = s.count, 0, s.jointCount, 0
	w.awake, w.contacts = append(w.awake[:0], s.awake...), append(w.contacts[:0], s.contacts...)
	w.manifolds.sorted = 0
	w.manifolds.list = append(w.manifolds.list[:0], s.manifolds.list...)
	w.manifolds.points = append(w.manifolds.points[:0], s.manifolds.points...)
}
