package rigid

import "slices"

// Inherit gives a new world the bodies, joints and indexes of one that has not changed since it was
// restored. It only reads that one. [World.Restore] must follow, and then indexes only what differs.
func (w *World) Inherit(from *World) {
	w.bodies.Become(&from.bodies)
	w.joints.Become(&from.joints)
	w.broad.inherit(&from.broad)
	w.jointCount = from.jointCount
	w.jointLists.Inherit(&from.jointLists, func(list *jointList) { *list = jointList{slices.Clone(list.slots), true} })
}

// CountAwake returns about how many bodies and movers are awake.
func (s *State) CountAwake() int { return len(s.awake) }
