package solids

import (
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func TestASolidGoesFromWhereItWasToWhereItIs(t *testing.T) {
	s := Solid{
		Pose:  Pose{Center: vec(2, 1), Position: vec(100, 50), Rotation: collide.NewRotation(math.Pi / 2)},
		Delta: vec(10, 0), Turn: math.Pi,
	}
	for time, want := range map[float64]collide.Vec{0: vec(90, 47), 0.5: vec(98, 50), 1: vec(100, 53)} {
		pose := s.At(time)
		if got := pose.ToWorld(vec(5, 1)); got != want || pose.ToLocal(got) != vec(5, 1) {
			t.Errorf("at %v: got %v, and back %v; want %v", time, got, pose.ToLocal(got), want)
		}
	}
}

func TestAPointOffCentreFeelsTheSpin(t *testing.T) {
	s := Solid{Velocity: vec(1, 0), Spin: 0.5, InvMass: 0.25, InvInertia: 0.125}
	if got := s.VelocityAt(vec(4, 0)); got != vec(1, 2) {
		t.Errorf("velocity %v", got)
	}
	if along, across := s.InvMassAt(vec(4, 0), vec(1, 0)), s.InvMassAt(vec(4, 0), vec(0, 1)); along != 0.25 || across != 2.25 {
		t.Errorf("inverse masses %v and %v", along, across)
	}
}
