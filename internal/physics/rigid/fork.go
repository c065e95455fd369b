package rigid

import "slices"

// Inherit gives a new world the bodies, joints and indexes of one that has not changed since it was
// restored. It only reads that one. [World.Restore] must follow, and then indexes only what differs.
func (w *World) Inherit(from *World) {
	w.bodies.Become(&from.bodies)
	w.joints.Become(&from.joints)
	w.broad.index.CopyFrom(&from.broad.index)
	w.broad.slots = slices.Clone(from.broad.slots)

	all := make([]int32, 0, 2*from.jointCount)
	w.jointCount, w.jointLists = from.jointCount, make([][]int32, len(from.jointLists))
	for i, list := range from.jointLists {
		if len(list) > 0 {
			all = append(all, list...)
			w.jointLists[i] = slices.Clip(all[len(all)-len(list):])
		}
	}
}

// CountAwake returns about how many bodies and movers are awake.
func (s *State) CountAwake() int { return len(s.awake) }
