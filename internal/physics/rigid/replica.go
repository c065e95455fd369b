package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/table"
)

// This file builds a state from what is told of another, with no step: for a client, or to draw between two states.

// BodyTable returns the slots of a snapshot, to read.
func (s *State) BodyTable() *table.Table[Body] { return &s.bodies }

// JointTable returns the slots of a snapshot, to read.
func (s *State) JointTable() *table.Table[Joint] { return &s.joints }

// Replica returns a copy of a snapshot to change, which has no contacts. [State.Seal] ends the changes.
func (s *State) Replica() *State {
	return &State{bodies: s.bodies.Clone(), count: s.count, awake: slices.Clone(s.awake), joints: s.joints.Clone(), jointCount: s.jointCount}
}

// Put fills a replica's slot, or with no shape frees it. The body is taken to have moved by its velocity.
func (s *State) Put(slot int32, generation uint32, shape *Shape, p Placing, asleep bool) {
	b := s.bodies.Edit(slot)
	if b.Shape != nil && !b.IsMover() {
		s.count--
	}
	if group := b.group; group != nil { // which must not wake what the slot is about to hold
		for _, member := range group.members {
			s.bodies.Edit(member).group = groupOfOne(member)
		}
	}
	if *b = (Body{}); generation != 0 {
		b.ID = ID(slot)<<32 | ID(generation)
	}
	if shape == nil {
		return
	}
	b.Shape, b.Placing, b.Delta, b.Turn = shape, p, p.Velocity, p.Spin
	b.rest.near, b.rattle.near = p.Pose, p.Pose
	if !shape.Mover {
		s.count++
	}
	if asleep {
		b.group = groupOfOne(slot)
	} else {
		s.awake = append(s.awake, slot)
	}
}

func groupOfOne(slot int32) *sleepGroup {
	g := &sleepGroup{members: []int32{slot}}
	g.seal()
	return g
}

// PutJoint fills a replica's slot.
func (s *State) PutJoint(slot int32, j *Joint) {
	old := s.joints.Edit(slot)
	if old.exists {
		s.jointCount--
	}
	if *old = *j; j.exists {
		s.jointCount++
	}
}

// Seal makes a replica a snapshot, with some contacts for its latest step's.
func (s *State) Seal(contacts []Contact) {
	s.tidyAwake()
	s.bodies.Freeze()
	s.joints.Freeze()
	s.contacts = contacts
}

// Holds reports whether a slot's joint is on bodies that exist, or is free.
func (s *State) Holds(slot int32) bool {
	j := s.joints.Get(slot)
	return !j.exists || !slices.ContainsFunc(j.Anchors[:], func(a Anchor) bool { return a.Body != 0 && s.Body(a.Body) == nil })
}

// CodeShown lists what a client knows of a slot's joint: all but its cache, and its load only roughly.
func (j *Joint) CodeShown(slot int32, c *coder.Coder) {
	shown, generation := *j, uint32(j.ID)
	shown.Force, shown.Torque = collide.Vec{X: roughly(j.Force.X), Y: roughly(j.Force.Y)}, roughly(j.Torque)
	coder.Bits(c, &generation)
	if c.Flag(&shown.exists); shown.exists {
		if shown.code(c); generation == 0 {
			c.Fail("a joint has no ID")
		}
	}
	if c.Reading() {
		shown.ID = JointID(slot)<<32 | JointID(generation)
		*j = shown
	}
}

// roughly keeps a load to within 1%, and drops the solver's noise.
func roughly(load float64) float64 {
	const noise = 1.0 / (1 << 10)
	if math.Abs(load) < noise {
		return 0
	}
	return floats.Truncate(load, 7)
}

// Code lists the traits' fields.
func (t *Traits) Code(c *coder.Coder) {
	c.Flag(&t.Kinematic)
	c.Flag(&t.FixedRotation)
	coder.Bits(c, &t.Layers)
	coder.Bits(c, &t.Ignore)
	c.Between(&t.Damping, 0, MaxDamping)
	c.Between(&t.SpinDamping, 0, MaxDamping)
	c.Float(&t.GravityScale, MaxGravityScale)
	coder.Bits(c, &t.Tag)
}

// Reskinned returns a snapshot in which each body has another shape, that differs from its own only in its colours.
func (s *State) Reskinned(skin func(*Body) *Shape) *State {
	copied := *s
	copied.bodies = s.bodies.Clone()
	for b := range s.All() {
		if shape := skin(b); shape != b.Shape {
			copied.bodies.Edit(SlotOf(b.ID)).Shape = shape
		}
	}
	copied.bodies.Freeze()
	return &copied
}
