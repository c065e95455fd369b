package rigid

import (
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/physics/joint"
	"github.com/crater2d/crater/internal/physics/solver"
)

// The limits of a joint's settings.
const (
	MaxJointForce = 1e30
	LeastPeriod   = 0.01
	MaxPeriod     = 1e9
)

func (a *Anchor) code(c *coder.Coder) {
	coder.Bits(c, &a.Body)
	c.Vec(&a.Point, coder.Farthest)
	c.Vec(&a.Zero, coder.AboutOne)
	coder.Int(c, &a.Pixel.X, -coder.Farthest, coder.Farthest)
	coder.Int(c, &a.Pixel.Y, -coder.Farthest, coder.Farthest)
	c.Flag(&a.Held)
}

func (j *Joint) code(c *coder.Coder) {
	coder.Int(c, &j.Kind, joint.Hinge, joint.Drag)
	j.Anchors[0].code(c)
	j.Anchors[1].code(c)
	c.Vec(&j.Axis, coder.AboutOne)
	c.Vec(&j.Offset, coder.Farthest)
	c.Float(&j.MotorSpeed, solver.MaxSpeed)
	c.Between(&j.MotorMax, 0, MaxJointForce)
	c.Float(&j.Lower, coder.Farthest)
	c.Between(&j.Upper, j.Lower, coder.Farthest)
	c.Between(&j.Period, 0, MaxPeriod)
	c.Between(&j.Damping, 0, MaxDamping)
	c.Between(&j.Length, 0, coder.Farthest)
	c.Flag(&j.Rope)
	c.Flag(&j.Collide)
	c.Between(&j.BreakAt, 0, MaxJointForce)
	coder.Bits(c, &j.Tag)
	c.Vec(&j.Force, coder.Strongest)
	c.Float(&j.Torque, coder.Strongest)
	if j.Period < LeastPeriod && (j.Period > 0 || j.Kind == joint.Drag) {
		c.Fail("a spring's period is too short")
	}
}

func (j *Joint) codeCache(c *coder.Coder) {
	c.Vec(&j.impulses.Pin, coder.Strongest)
	for i := range j.impulses.Rows {
		c.Float(&j.impulses.Rows[i], coder.Strongest)
	}
	codeLoad(c, &j.load)
}

func (j *Joint) hash() uint64 {
	c := coder.Coder{Hash: uint64(j.ID)}
	if j.exists {
		j.code(&c)
		j.codeCache(&c)
	}
	return c.Hash
}

// CodeJoints writes the joints, or reads them into a world that has its bodies.
func (w *World) CodeJoints(c *coder.Coder) {
	for i := range c.Each(int(w.joints.Slots()), MaxJoints) {
		var j Joint
		if !c.Reading() {
			j = *w.joints.At(int32(i))
		}
		generation := uint32(j.ID)
		coder.Bits(c, &generation)
		if c.Flag(&j.exists); j.exists {
			j.code(c)
		}
		if c.Reading() {
			w.putReadJoint(c, int32(i), generation, &j)
		}
	}
}

func (w *World) putReadJoint(c *coder.Coder, slot int32, generation uint32, j *Joint) {
	if generation != 0 {
		j.ID = JointID(slot)<<32 | JointID(generation)
	}
	if j.exists {
		w.jointCount++
		for _, a := range j.Anchors {
			if generation == 0 || a.Body != 0 && w.Body(a.Body) == nil {
				c.Fail("a joint has no ID, or is on no body")
				return
			}
		}
	}
	w.relist(slot, new(Joint), j)
	*w.joints.Edit(slot) = *j
}
