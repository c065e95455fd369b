package rigid

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/joint"
	"github.com/crater2d/crater/internal/physics/solver"
)

// MaxJoints is the most that a world holds.
const MaxJoints = 1 << 20

// A JointID has a joint's slot in its high half, and in its low half how many joints that slot has held.
type JointID uint64

func (id JointID) slot() int32 { return int32(id >> 32) }

// An Anchor is one end of a joint, in the coordinates of a body's pixels or of the map.
type Anchor struct {
	Body  ID
	Point collide.Vec

	// Zero is the direction that lay along the map's x axis when the joint was made.
	Zero collide.Vec

	// Pixel holds it, if Held is set. The caller breaks the joint when that goes.
	Pixel image.Point
	Held  bool
}

// A Joint is one slot of a world. If both its anchors have come to be on one thing, it does nothing.
type Joint struct {
	ID     JointID // of the latest joint in the slot
	exists bool

	joint.Settings
	Anchors [2]Anchor

	// Axis, and Offset from A's anchor to where B's belongs, are as the map would have them if A's Zero lay along x.
	Axis, Offset collide.Vec

	Collide bool
	BreakAt float64
	Tag     uint64

	// Force and Torque are what it put on B in the latest step that it was awake.
	Force  collide.Vec
	Torque float64

	impulses joint.Impulses
	load     solver.Load
}

// other returns the body at the far end from one.
func (j *Joint) other(id ID) ID { return j.Anchors[0].Body ^ j.Anchors[1].Body ^ id }

// Joint returns a joint to read until the world next changes, or nil for a stale ID.
func (s *State) Joint(id JointID) *Joint {
	if slot := id.slot(); slot >= 0 && slot < s.joints.Slots() && s.joints.At(slot).exists && s.joints.At(slot).ID == id {
		return s.joints.At(slot)
	}
	return nil
}

// Joints yields the joints in order of ID. The loop may change the world.
func (s *State) Joints() iter.Seq[*Joint] {
	return func(yield func(*Joint) bool) {
		for slot := int32(0); slot < s.joints.Slots(); slot++ {
			if j := s.joints.At(slot); j.exists && !yield(j) {
				return
			}
		}
	}
}

// JointCount returns the number of joints.
func (s *State) JointCount() int { return s.jointCount }

// AppendJointsOf appends, in order, the joints of a body or of the map.
func (w *World) AppendJointsOf(dst []JointID, id ID) []JointID {
	for _, slot := range w.jointsOf(id) {
		dst = append(dst, w.joints.At(slot).ID)
	}
	return dst
}

// A jointList is the slots of the joints of a body or of the map, in order.
type jointList struct {
	slots  []int32
	shared bool // with other worlds, so that it is copied before it is changed
}

// jointListOf returns the place in w.jointLists of a body, or of the map.
func jointListOf(id ID) int32 {
	if id == 0 {
		return 0
	}
	return SlotOf(id) + 1
}

func (w *World) jointsOf(id ID) []int32 { return w.jointLists.Get(jointListOf(id)).slots }

func (w *World) editJointsOf(id ID) *[]int32 {
	list := w.jointLists.Edit(jointListOf(id))
	if list.shared {
		*list = jointList{slots: slices.Clone(list.slots)}
	}
	return &list.slots
}

// relist brings the lists up to date with a slot that has changed.
func (w *World) relist(slot int32, old, now *Joint) {
	if old.exists == now.exists && old.Anchors[0].Body == now.Anchors[0].Body && old.Anchors[1].Body == now.Anchors[1].Body {
		return
	}
	for _, anchor := range old.Anchors {
		if i, found := slices.BinarySearch(w.jointsOf(anchor.Body), slot); old.exists && found {
			list := w.editJointsOf(anchor.Body)
			*list = slices.Delete(*list, i, i+1)
		}
	}
	for _, anchor := range now.Anchors {
		if i, found := slices.BinarySearch(w.jointsOf(anchor.Body), slot); now.exists && !found {
			list := w.editJointsOf(anchor.Body)
			*list = slices.Insert(*list, i, slot)
		}
	}
}

// AddJoint adds a joint in the lowest free slot, and wakes its bodies.
func (w *World) AddJoint(j Joint) JointID {
	for w.firstFreeJoint < w.joints.Slots() && w.joints.At(w.firstFreeJoint).exists {
		w.firstFreeJoint++
	}
	slot := w.firstFreeJoint
	j.ID = JointID(slot)<<32 | JointID(max(uint32(w.joints.Edit(slot).ID)+1, 1))
	w.jointCount++
	w.SetJoint(j)
	return j.ID
}

// SetJoint replaces the joint with j's ID, and wakes the bodies of both. Start j from a copy of that one to keep its warm start.
func (w *World) SetJoint(j Joint) {
	j.exists = true
	w.putJoint(&j)
}

// RemoveJoint takes a joint out, and wakes its bodies.
func (w *World) RemoveJoint(id JointID) {
	w.jointCount--
	w.firstFreeJoint = min(w.firstFreeJoint, id.slot())
	w.putJoint(&Joint{ID: id})
}

func (w *World) putJoint(j *Joint) {
	slot := w.joints.Edit(j.ID.slot())
	for _, anchor := range [...]*Anchor{&slot.Anchors[0], &slot.Anchors[1], &j.Anchors[0], &j.Anchors[1]} {
		if w.Body(anchor.Body) != nil {
			w.rouse(anchor.Body)
		}
	}
	w.relist(j.ID.slot(), slot, j)
	*slot = *j
}

// Frame returns where the coordinates of an anchor lie in the map.
func (s *State) Frame(a *Anchor) geom.Pose {
	if a.Body == 0 {
		return geom.Pose{Axis: collide.Vec{X: 1}}
	}
	return s.Body(a.Body).Frame()
}

// Angle returns how far a joint's B has turned against its A, given the axes of their frames. It is within π of the middle of any limits.
func (j *Joint) Angle(axisA, axisB collide.Vec) float64 {
	a, b := (&geom.Pose{Axis: axisA}).Rotate(j.Anchors[0].Zero), (&geom.Pose{Axis: axisB}).Rotate(j.Anchors[1].Zero)
	angle := floats.Atan2(a.Cross(b), a.Dot(b))
	if j.Kind == joint.Hinge && math.Abs(angle-float64((j.Lower+j.Upper)*0.5)) > math.Pi {
		angle -= math.Copysign(2*math.Pi, angle)
	}
	return angle
}

// InMap returns a joint's Axis or Offset in the map, given the axis of A's frame.
func (j *Joint) InMap(v, axisA collide.Vec) collide.Vec {
	return (&geom.Pose{Axis: axisA}).Rotate((&geom.Pose{Axis: j.Anchors[0].Zero}).Rotate(v))
}
