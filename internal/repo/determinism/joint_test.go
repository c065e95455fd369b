package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenJoints has floats in it. A release may change it, for all platforms alike.
const goldenJoints = 0x710861721e9f475

func TestJointsHaveOneHashOnEveryPlatform(t *testing.T) {
	sc := newScene(t)
	s := crater.NewSpace(sc.m, &crater.Options{Gravity: collide.Vec{X: 0.003, Y: 0.15}, SettleAfter: 40})
	car, spring := scenes.AddCar(s, collide.Vec{X: 60, Y: 30}), crater.Spring{Period: 23, Damping: 0.3}
	kinds := []crater.Joint{
		{Kind: crater.Hinge},
		{Kind: crater.Hinge, Limits: crater.Limits{Min: -0.4, Max: 0.7}, Motor: crater.Motor{Speed: 0.03, Max: 170}, Spring: spring},
		{Kind: crater.Weld, BreakAt: 90},
		{Kind: crater.Weld, Spring: spring},
		{Kind: crater.Slider, Axis: collide.Vec{X: 3, Y: 1}, Limits: crater.Limits{Min: -3, Max: 7}, Motor: crater.Motor{Speed: 0.1, Max: 30}},
		{Kind: crater.Link},
		{Kind: crater.Link, Rope: true, Length: 7.7},
		{Kind: crater.Link, Spring: spring, Limits: crater.Limits{Min: 1, Max: 9}},
		{Kind: crater.Wheel},
		{Kind: crater.Drag},
	}
	causes := map[crater.BreakCause]int{}
	note := func(r crater.Report) {
		for _, b := range r.Broken {
			causes[b.Cause]++
		}
	}
	for step := range 300 {
		if step%20 == 0 && step < 200 { // a chain of mixed joints, whose load is heavy enough for a direct solve
			at, last := collide.Vec{X: sc.between(20, width-100), Y: sc.between(10, 50)}, crater.ID(0)
			for i, height := range []int{4, 3, 5, 40} {
				j := kinds[(step/20+3*i)%len(kinds)]
				j.A, j.AtA, j.AtB = last, at, at.Add(collide.Vec{X: sc.between(0, 2)})
				j.B = scenes.Must(s.Add(crater.Body{Piece: scenes.Block(16, height), Position: at.Add(collide.Vec{X: 8}), Rotation: collide.NewRotation(sc.between(-1, 1) / 5)}))
				scenes.Must(s.Join(j))
				at, last = at.Add(collide.Vec{X: 16}), j.B
			}
		}
		if step%6 == 0 {
			note(scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(sc.below(width), 20+sc.below(120)), Radius: 4 + sc.below(12), Area: true}, sc.between(0, 5))))
		}
		car.Drive(s, 1.3)
		s.Step()
		if note(s.LastStep()); step == 150 {
			var file bytes.Buffer
			sc.check(s.Save(&file, nil))
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenJoints || causes[crater.Overloaded] == 0 || causes[crater.AnchorDestroyed] == 0 {
		t.Errorf("the hash is %#x, after breaks with the causes %v", hash, causes)
	}
}
