package crater

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/joint"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/terrain"
)

// A JointID names a joint. It is never 0, and it goes stale when the joint breaks or is removed.
type JointID uint64

var errNoJoint = errors.New("crater: no joint has this ID")

// A JointKind says what a joint leaves free. Its motor, limits and spring act on that.
type JointKind uint8

// The kinds of joint.
const (
	// Hinge holds its anchors together, and leaves the Angle free.
	Hinge JointKind = iota

	// Weld keeps the two just as they are. With a Spring it bends. It has no motor or limits.
	Weld

	// Slider leaves B free to Travel along the Axis, without turning.
	Slider

	// Link keeps its anchors a Length apart: as a rod, a Rope or a Spring. It has no motor, and limits only with a spring.
	Link

	// Wheel lets B turn, driven by the motor, and Travel along the Axis on a spring. A is the vehicle.
	Wheel

	// Drag pulls B's anchor towards A's as a hand would, with a force of up to Motor.Max on each
	// axis: 0 means 8 times B's mass. To move the hand, change AtA with [Space.SetJoint].
	Drag
)

// A Joint joins two bodies, or a body and the map. It is a copy: to change one in a space,
// pass it to [Space.SetJoint]. docs/joints.md has a picture of each kind.
type Joint struct {
	Kind JointKind
	A, B ID // 0 is the map

	// AtA and AtB are the anchors, where they are now in the map. But for a link or a drag, one that is
	// left out is at the other. Each is held by the nearest pixel of its body within 8 pixels, goes
	// wherever that does, and breaks when that is destroyed. So A and B change when a cut, a lift or
	// settling moves the pixel. On the map, with no static pixel that near, an anchor is a fixed point.
	AtA, AtB collide.Vec

	// Axis is the direction of a slider, or of a wheel's suspension, as it is now. It turns with A,
	// and may have any length. For a wheel, zero means the way that gravity pulls.
	Axis collide.Vec

	Motor  Motor
	Limits Limits

	// Spring pulls the Angle or the Travel to 0, or a link to its Length. For a wheel, the zero
	// value means one that sags by about 2 pixels under half the vehicle, with limits that suit the
	// wheel's size. For a drag, it means a firm grip.
	Spring Spring

	// Length is a link's, in pixels. 0 means the distance between its anchors. A Rope only pulls.
	Length float64
	Rope   bool

	// Collide lets the two bodies meet each other. A body always meets the map.
	Collide bool

	// BreakAt is the most Force that it bears, as a length. 0 never breaks.
	BreakAt float64

	// Tag is the game's own.
	Tag uint64

	// The rest cannot be set. Force is what it put on B in the latest step that they were awake, as
	// mass times pixels a step squared.
	Force collide.Vec

	// Angle is how far B has turned against A since they were joined: from −π to π, or within π of the
	// middle of a hinge's limits. Travel is how far B has moved along the Axis, in pixels.
	Angle, Travel float64
}

// A Motor drives a joint. The zero value is none, and one with a Max and no Speed is a brake.
type Motor struct {
	// Speed is B's against A: in radians a step with the sign of Body.Spin, or in pixels a step
	// along a slider's axis. Max is the most torque or force, so with 0 it does nothing.
	Speed, Max float64
}

// Limits bound a hinge's Angle, the Travel of a slider or a wheel, or a spring's length. The zero value is none.
type Limits struct{ Min, Max float64 }

// A Spring is given by how it swings, so it suits any mass. The zero value is none.
type Spring struct {
	// Period is that of one swing, in steps. A wheel's is under the whole of the heavier body.
	Period float64

	// Damping is the damping ratio: with 0 it swings on, and with 1 it just does not overshoot.
	Damping float64
}

// A Break is a joint that has broken.
type Break struct {
	Joint JointID
	Cause BreakCause
	A, B  ID          // as they were
	At    collide.Vec // the anchor that gave way
	Tag   uint64
}

// A BreakCause is why a joint broke.
type BreakCause uint8

// The causes of a break.
const (
	Overloaded      BreakCause = iota // it bore more than its BreakAt
	AnchorDestroyed                   // the pixel that held it is gone
	BodyGone                          // one of its bodies was removed, or left the map
)

// Join adds a joint, and wakes its bodies. It fails with [ErrNoBody]; if A and B are the same; if
// an anchor is over 8 pixels from its body; for a number that is NaN or out of range; for
// limits that cannot be met; and for a setting that the kind does not have. Then it changes nothing.
func (s *Space) Join(j Joint) (JointID, error) {
	made, err := s.makeJoint(&j, nil)
	if err != nil {
		return 0, err
	}
	if engineOf(s).Bodies().JointCount() == rigid.MaxJoints {
		return 0, fmt.Errorf("crater: the space already holds %d joints: %w", rigid.MaxJoints, terrain.ErrTooLarge)
	}
	return JointID(engineOf(s).Bodies().AddJoint(made)), nil
}

// Joint returns a joint as it is now, with its defaults filled in, or false for a stale ID.
func (s *Space) Joint(id JointID) (Joint, bool) {
	if j := engineOf(s).Bodies().Joint(rigid.JointID(id)); j != nil {
		return s.jointOf(j), true
	}
	return Joint{}, false
}

// Joints yields every joint, in order of ID. The loop may change the space.
func (s *Space) Joints() iter.Seq2[JointID, Joint] {
	return func(yield func(JointID, Joint) bool) { s.eachJoint(yield) }
}

func (s *Space) eachJoint(yield func(JointID, Joint) bool) {
	for j := range engineOf(s).Bodies().Joints() {
		if !yield(JointID(j.ID), s.jointOf(j)) {
			return
		}
	}
}

// SetJoint replaces a joint, and wakes its bodies if that changes it. Start from what [Space.Joint]
// gives in this tick: an anchor that is still as it was there keeps its pixel, and Angle and Travel
// go on counting. It fails where [Space.Join] does, and for a stale ID.
func (s *Space) SetJoint(id JointID, j Joint) error {
	old := engineOf(s).Bodies().Joint(rigid.JointID(id))
	if old == nil {
		return errNoJoint
	}
	made, err := s.makeJoint(&j, old)
	if err == nil && made != *old {
		engineOf(s).Bodies().SetJoint(made)
	}
	return err
}

// SetMotor is [Space.SetJoint] for just the motor, as a game's throttle needs in each tick.
func (s *Space) SetMotor(id JointID, m Motor) error {
	j, _ := s.Joint(id)
	j.Motor = m
	return s.SetJoint(id, j)
}

// Unjoin removes a joint, and wakes its bodies. That is no [Break]. It returns false for a stale ID.
func (s *Space) Unjoin(id JointID) bool {
	if engineOf(s).Bodies().Joint(rigid.JointID(id)) == nil {
		return false
	}
	engineOf(s).Bodies().RemoveJoint(rigid.JointID(id))
	return true
}

func (s *Space) jointOf(j *rigid.Joint) Joint {
	a, b := engineOf(s).Bodies().Frame(&j.Anchors[0]), engineOf(s).Bodies().Frame(&j.Anchors[1])
	atA, atB, axis := a.Apply(j.Anchors[0].Point), b.Apply(j.Anchors[1].Point), j.InMap(j.Axis, a.Axis)
	return Joint{
		Kind: JointKind(j.Kind), A: j.Anchors[0].Body, B: j.Anchors[1].Body, AtA: atA, AtB: atB, Axis: axis,
		Motor: Motor{j.MotorSpeed, j.MotorMax}, Limits: Limits{j.Lower, j.Upper}, Spring: Spring{j.Period, j.Damping},
		Length: j.Length, Rope: j.Rope, Collide: j.Collide, BreakAt: j.BreakAt, Tag: j.Tag,
		Force: j.Force, Angle: j.Angle(a.Axis, b.Axis), Travel: atB.Sub(atA).Sub(j.InMap(j.Offset, a.Axis)).Dot(axis),
	}
}

// makeJoint checks j and fills in its defaults. old, which may be nil, is the joint that it replaces.
func (s *Space) makeJoint(j *Joint, old *rigid.Joint) (made rigid.Joint, err error) {
	if j.Kind != Link && j.Kind != Drag && old == nil {
		j.AtA, j.AtB = cmp.Or(j.AtA, j.AtB), cmp.Or(j.AtB, j.AtA)
	}
	if err := j.check(); err != nil {
		return made, err
	}
	for _, id := range [...]ID{j.A, j.B} {
		if id != 0 && s.checkID(id) != nil {
			return made, ErrNoBody
		}
	}
	if old != nil {
		made = *old
	}
	made.Collide, made.BreakAt, made.Tag = j.Collide, min(j.BreakAt, rigid.MaxJointForce), j.Tag
	settings := joint.Settings{
		Kind: joint.Kind(j.Kind), MotorSpeed: clamp(j.Motor.Speed, -solver.MaxSpeed, solver.MaxSpeed), MotorMax: min(j.Motor.Max, rigid.MaxJointForce),
		Lower: clamp(j.Limits.Min, -geom.MaxCoordinate, geom.MaxCoordinate), Upper: clamp(j.Limits.Max, -geom.MaxCoordinate, geom.MaxCoordinate),
		Period: clampOr(j.Spring.Period, rigid.LeastPeriod, rigid.MaxPeriod, 0), Damping: min(j.Spring.Damping, rigid.MaxDamping), Length: j.Length, Rope: j.Rope,
	}
	return made, engineOf(s).PlaceJoint(&made, settings, [...]ID{j.A, j.B}, [...]collide.Vec{j.AtA, j.AtB}, j.Axis)
}

func (j *Joint) check() error {
	limited, problem := j.Limits != Limits{}, ""
	switch {
	case j.Kind > Drag:
		problem = fmt.Sprint("is of the unknown kind ", j.Kind)
	case !geom.InRange(j.AtA) || !geom.InRange(j.AtB) || !j.Axis.Valid():
		problem = fmt.Sprintf("has an anchor or an axis that is NaN or out of range: %v, %v, %v", j.AtA, j.AtB, j.Axis)
	case math.IsNaN(j.Motor.Speed) || !(min(j.Motor.Max, j.BreakAt, j.Spring.Period, j.Spring.Damping, j.Length) >= 0):
		problem = "has a motor, a spring, a length or a BreakAt that is NaN or negative"
	case j.Length > geom.MaxCoordinate:
		problem = "is over 2^24 pixels long"
	case !(j.Limits.Min <= j.Limits.Max) || max(j.Limits.Min, -j.Limits.Max) > geom.MaxCoordinate || j.Kind == Link && j.Limits.Max < 0:
		problem = fmt.Sprintf("has the limits %v, which nothing can meet", j.Limits)
	case j.Kind == Hinge && (j.Limits.Max-j.Limits.Min > 2*math.Pi || max(-j.Limits.Min, j.Limits.Max) > 2*math.Pi):
		problem = fmt.Sprintf("is a hinge with the limits %v, which reach past a whole turn", j.Limits)
	case limited && (j.Kind == Weld || j.Kind == Drag || j.Kind == Link && j.Spring.Period == 0):
		problem = "has limits, which a weld, a drag, a rod and a rope cannot"
	case j.Motor != Motor{} && (j.Kind == Weld || j.Kind == Link):
		problem = "has a motor, which a weld and a link cannot"
	case (j.Rope || j.Length != 0) && j.Kind != Link:
		problem = "has a Length or is a Rope, and is not a link"
	case j.Kind == Slider && j.Axis == collide.Vec{}:
		problem = "is a slider with no axis"
	default:
		return nil
	}
	return errors.New("crater: the joint " + problem)
}
