package sim

import (
	"cmp"
	"errors"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/joint"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// PlaceJoint gives a joint its settings, with their defaults, and its anchors and axis, which are
// in the map. What an existing joint already has, it keeps. After an error, j is of no use.
func (s *Space) PlaceJoint(j *rigid.Joint, settings joint.Settings, bodies [2]ID, at [2]collide.Vec, axis collide.Vec) error {
	same := j.ID != 0 && j.Kind == settings.Kind && bodies == [...]ID{j.Anchors[0].Body, j.Anchors[1].Body}
	if bodies[0] == bodies[1] && !same {
		return errors.New("crater: the joint's A and B are the same")
	}
	moved := !same
	for i := range j.Anchors {
		old := j.Anchors[i]
		if same && at[i] == s.AnchorInMap(&old) {
			continue
		}
		a, err := s.AnchorAt(bodies[i], at[i])
		if err != nil {
			return err
		}
		if same {
			a.Zero = old.Zero
		}
		if settings.Kind == joint.Drag && a.Body == 0 { // a hand is held by nothing
			a.Pixel, a.Held = image.Point{}, false
		}
		j.Anchors[i], moved = a, true
	}
	frame := s.bodies.Frame(&j.Anchors[0])
	inJoint := geom.Pose{Axis: frame.Rotate(j.Anchors[0].Zero)}
	switch settings.Kind {
	case joint.Slider, joint.Wheel:
		if !same || axis != j.InMap(j.Axis, frame.Axis) {
			j.Axis = inJoint.Unrotate(cmp.Or(axis, s.rules.Gravity, collide.Vec{Y: 1}).Unit())
		}
	default:
		j.Axis = collide.Vec{}
	}
	if keepsGap := settings.Kind == joint.Weld || j.Axis != (collide.Vec{}); !keepsGap {
		j.Offset = collide.Vec{}
	} else if moved {
		j.Offset = inJoint.Unrotate(at[1].Sub(at[0]))
	}
	distance := at[1].Sub(at[0]).Len()
	if !moved && j.Length == 0 { // or a link of no length would grow by its stretch each time that it is set
		distance = 0
	}
	j.Settings = settings
	s.fillInJoint(j, distance)
	return nil
}

// fillInJoint gives a joint the defaults of its kind.
func (s *Space) fillInJoint(j *rigid.Joint, distance float64) {
	const (
		sag, leastGravity, suspensionDamping = 4, 0.05, 0.5 // the sag is that of one wheel under the whole vehicle
		leastTravel                          = 5
		gripPeriod, gripDamping, grip        = 12, 0.8, 8
	)
	var mass, radius float64
	if b := s.bodies.Body(j.Anchors[1].Body); b != nil {
		mass, radius = b.Shape.Mass, b.Shape.Figure.Radius
	}
	switch {
	case j.Kind == joint.Link:
		j.Length = cmp.Or(j.Length, distance)
	case j.Kind == joint.Wheel && j.Period == 0:
		j.Period, j.Damping = 2*math.Pi*math.Sqrt(sag/max(s.rules.Gravity.Len(), leastGravity)), cmp.Or(j.Damping, suspensionDamping)
		if !j.HasLimits() {
			j.Upper = max(float64(radius*0.5), leastTravel)
			j.Lower = -j.Upper
		}
	case j.Kind == joint.Drag:
		if j.MotorMax = cmp.Or(j.MotorMax, float64(grip*mass)); j.Period == 0 {
			j.Period, j.Damping = gripPeriod, cmp.Or(j.Damping, gripDamping)
		}
	}
}
