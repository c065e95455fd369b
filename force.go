package crater

import (
	"cmp"
	"fmt"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// SetVelocity sets how a body moves, and wakes it. Unlike a push it drives a kinematic body
// too. It fails with [ErrNoBody], and for a number that is NaN or infinite.
func (s *Space) SetVelocity(id ID, v collide.Vec, spin float64) error {
	if err := cmp.Or(s.checkID(id), checkMotion(v, spin)); err != nil {
		return err
	}
	engineOf(s).Bodies().SetVelocity(id, v, spin)
	return nil
}

// Push gives a body an impulse at a point of the map, and wakes it. At its centre
// of mass, an impulse of Mass times v adds v to its velocity. A kinematic body
// ignores it. It fails with [ErrNoBody], for a point beyond ±2^24, and for an
// impulse that is NaN or beyond ±10^30.
func (s *Space) Push(id ID, point, impulse collide.Vec) error {
	moment, err := s.momentOf(id, point, impulse)
	if err == nil {
		engineOf(s).Bodies().ApplyImpulse(id, impulse, moment)
	}
	return err
}

// ApplyForce is [Space.Push] spread evenly over the next step, as gravity is. Call it in
// each tick for a thruster or a wind: a force of Mass times the gravity, upwards, holds a body still.
func (s *Space) ApplyForce(id ID, point, force collide.Vec) error {
	moment, err := s.momentOf(id, point, force)
	if err == nil {
		engineOf(s).Bodies().ApplyForce(id, force, moment)
	}
	return err
}

// ApplyTorque is [Space.ApplyForce] for a torque. One of Inertia times w adds w to the body's spin.
func (s *Space) ApplyTorque(id ID, torque float64) error {
	if err := cmp.Or(s.checkID(id), checkSize(torque)); err != nil {
		return err
	}
	engineOf(s).Bodies().ApplyForce(id, collide.Vec{}, torque)
	return nil
}

// momentOf checks an impulse or a force at a point, and returns its moment about a body's centre.
func (s *Space) momentOf(id ID, point, push collide.Vec) (float64, error) {
	if err := cmp.Or(s.checkID(id), checkSize(push.Len())); err != nil {
		return 0, err
	}
	if !geom.InRange(point) {
		return 0, fmt.Errorf("crater: the point %v of a push is NaN or beyond ±2^24", point)
	}
	return point.Sub(engineOf(s).Bodies().Body(id).Pose.Origin).Cross(push), nil
}

func checkSize(size float64) error {
	const strongest = 1e30
	if !(math.Abs(size) <= strongest) {
		return fmt.Errorf("crater: a push of %v is NaN or beyond 10^30", size)
	}
	return nil
}
