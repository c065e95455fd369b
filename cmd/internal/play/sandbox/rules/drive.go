package rules

import (
	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// wheelSpeed is in radians a step.
const wheelSpeed = 0.25

// newestAxle returns a driven wheel's joint, of the vehicle that came last. Its Tag is
// that vehicle's number, or 0 if there is none. As the joints say it all, a rewind or a save needs no more.
func newestAxle(space *crater.Space) (newest crater.Joint) {
	for _, j := range space.Joints() {
		if j.Tag > newest.Tag {
			newest = j
		}
	}
	return newest
}

// Vehicle returns where the vehicle is that the throttle drives, if there is one.
func (w *World) Vehicle() (at collide.Vec, ok bool) {
	axle := newestAxle(w.Space)
	return axle.AtA, axle.Tag != 0
}

// drive runs the newest vehicle's motors, and brakes the others.
func drive(space *crater.Space, throttle int) error {
	driven := newestAxle(space).Tag
	for id, j := range space.Joints() {
		motor := crater.Motor{Max: j.Motor.Max}
		if j.Tag == driven {
			motor.Speed = wheelSpeed * float64(throttle)
		}
		if j.Tag != 0 && motor != j.Motor {
			if err := space.SetMotor(id, motor); err != nil {
				return err
			}
		}
	}
	return nil
}
