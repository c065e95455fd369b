package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{39, "rope", "A ball's step on a rope, and buried", benchRope})
}

func benchRope(t *table) error {
	m, err := playLevels[2].load()
	if err != nil {
		return err
	}
	w := &move.World{Map: walled(m), Gravity: collide.Vec{Y: 0.15}}
	var tied []move.Ball
	var ropes []move.Rope
	for _, b := range scatter(w.Map, 400, move.Ball{Radius: 3, Bounce: 0.5, Friction: 0.1}, 5) {
		var r move.Rope
		if r.Attach(w.Map, b.Position, collide.Vec{X: 100, Y: -300}, terrain.Filter{}) {
			tied, ropes = append(tied, b), append(ropes, r)
		}
	}

	t.header("Ball", "A step", "Baseline", "A step", "Ratio")
	ns := t.race(swings(w, tied, ropes), swings(w, tied, make([]move.Rope, len(tied))))
	t.row(fmt.Sprintf("Radius 3, on ropes of up to 316 pixels, on %s", playLevels[2].name), duration(ns[0]), "no rope", duration(ns[1]), times(ns[0], ns[1]))

	w.Map = must(terrain.New(200, 200, &terrain.Options{MaterialAt: func(_, y int) terrain.Material {
		if y >= 50 {
			return terrain.Ground
		}
		return terrain.Air
	}}))
	resting, buried := move.Ball{Position: collide.Vec{X: 100, Y: 42}, Radius: 8}, move.Ball{Position: collide.Vec{X: 100, Y: 120}, Radius: 8}
	ns = t.race(rests(w, &buried), rests(w, &resting))
	if !resting.Resting || !buried.Resting || buried.Position.Y != 120 {
		return errors.New("a ball that should rest has moved")
	}
	t.row("Radius 8, buried deep", duration(ns[0]), "resting", duration(ns[1]), times(ns[0], ns[1]))
	return nil
}

// swings steps copies of balls on copies of ropes, for two seconds each.
func swings(w *move.World, startBalls []move.Ball, startRopes []move.Rope) contender {
	const steps = 120
	balls, ropes, contacts := slices.Clone(startBalls), slices.Clone(startRopes), make([]move.Contact, 0, 32)
	return contender{
		prepare: func() {
			copy(balls, startBalls)
			copy(ropes, startRopes)
		},
		round: func() int {
			for i := range steps * len(balls) {
				ropes[i/steps].StepBall(contacts, w, &balls[i/steps])
			}
			return steps * len(balls)
		},
	}
}

func rests(w *move.World, b *move.Ball) contender {
	const steps = 1000
	contacts := make([]move.Contact, 0, 32)
	return contender{round: func() int {
		for range steps {
			b.Step(contacts, w)
		}
		return steps
	}}
}
