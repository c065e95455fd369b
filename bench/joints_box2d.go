//go:build cgo

package main

import (
	"fmt"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bench/internal/b2world"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{46, "joints", "Joints: the first 300 steps, with sleep off", benchJoints})
}

// A rigRun is one engine's world with a rig in it.
type rigRun struct {
	step func()
	gap  func() float64
	free func()
}

func craterRig(r *scenes.Rig) rigRun {
	s := r.Build(&crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	return rigRun{s.Step, func() float64 { return scenes.WidestGap(s) }, func() {}}
}

func box2dRig(r *scenes.Rig) rigRun {
	w := b2world.New()
	w.Follow(outline.NewTracker(r.Map, terrain.Filter{}, box2dTolerance))
	bodies := []b2world.Body{w.Ground()}
	for _, b := range r.Blocks {
		half := collide.VecFromPoint(b.Size).Scale(0.5)
		bodies = append(bodies, must(w.AddBody([]outline.Ring{{half.Neg(), vec(half.X, -half.Y), half, vec(-half.X, half.Y)}}, b.Position)))
	}
	for _, h := range r.Hinges {
		w.AddHinge(bodies[h.A], bodies[h.B], h.At, h.Limits.Min, h.Limits.Max)
	}
	w.KeepAwake(scenes.Gravity.Y, 0.6)
	return rigRun{func() { w.Step(1) }, w.WidestGap, w.Close}
}

func rigContender(r *scenes.Rig, build func(*scenes.Rig) rigRun) (c contender, widestGap float64) {
	run := build(r)
	for range pileSteps {
		run.step()
		widestGap = max(widestGap, run.gap())
	}
	return contender{
		prepare: func() { run.free(); run = build(r) },
		round: func() int {
			for range pileSteps {
				run.step()
			}
			return pileSteps
		},
	}, widestGap
}

func benchJoints(t *table) error {
	t.header("Rig", "Hinges", "Crater's mean step", "Box2D 2.4", "Ratio", "Crater's widest gap", "Box2D's")
	for _, rig := range []struct {
		name string
		*scenes.Rig
	}{
		{"A chain that swings", scenes.Chain(20, 0)},
		{"The same, with 20 times a link's mass", scenes.Chain(20, 36)},
		{"A net", scenes.Net()},
		{"A pile of 30 ragdolls", scenes.Ragdolls(30)},
	} {
		ours, ourGap := rigContender(rig.Rig, craterRig)
		theirs, theirGap := rigContender(rig.Rig, box2dRig)
		ns := t.race(ours, theirs)
		t.row(rig.name, fmt.Sprint(len(rig.Hinges)), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]), fmt.Sprintf("%.2f px", ourGap), fmt.Sprintf("%.2f px", theirGap))
	}
	return nil
}
