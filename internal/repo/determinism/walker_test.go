package determinism

import (
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// hashOfOwnedWalkers is part of goldenSpace, as it changes whenever the solver does.
func hashOfOwnedWalkers(t *testing.T) uint64 {
	s := newScene(t)
	space := crater.NewSpace(scenes.Shore(240, 140, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.Y >= 130 || p.X < 4 || p.X >= 236 || p.Y >= 100 && p.X/8 == 18:
			return terrain.Ground
		case p.Y >= 104 && p.X > 150:
			return scenes.Water
		case p.In(image.Rect(60, 20, 76, 40)):
			return scenes.Sand
		}
		return terrain.Air
	}), scenes.ShoreOptions())
	for i := range 10 {
		x := 10 + 22*i
		scenes.Must(space.AddWalker(move.Walker{
			Body: image.Rect(x, 80, x+8, 94), StepUp: 4, StepDown: 4, Sense: true, Buoyancy: 1.3,
			Grip: s.between(-2, 5) / 10, AirControl: s.between(0, 1) / 5, Mass: s.between(80, 300),
		}))
	}
	for step := range 300 {
		if step%25 == 0 {
			side := 6 + step/15
			scenes.Must(space.Add(crater.Body{Piece: scenes.Block(side, side), Position: collide.Vec{X: s.between(30, 210), Y: 20}, Velocity: s.vec(-3, 3), Spin: s.between(-1, 1) / 10}))
		}
		if step%100 == 99 {
			scenes.Must(space.Blast(terrain.Blast{Center: image.Pt(step/3, 120), Radius: 8}, 4))
		}
		for id, k := range space.Walkers() {
			if step%30 == 0 && space.Walk(id, s.between(-2, 2)) != nil {
				t.Fatal("a walker is gone")
			}
			if space.Stride(id).Blocked && step%10 == 0 {
				scenes.Must(space.Jump(id, collide.Vec{Y: -3}))
			}
			if k.Submerged > 0 {
				s.events["swim"]++
			}
			s.noteVecs(k.Box().Min, k.Velocity, k.Remainder, k.Carried)
		}
		space.Step()
		for _, hit := range space.LastStep().WalkerHits {
			s.events["hit"]++
			s.noteVecs(hit.Point, hit.Normal, collide.Vec{X: hit.Impulse, Y: hit.Speed})
		}
	}
	if min(s.events["swim"], s.events["hit"]) < 50 {
		t.Errorf("the walkers did too little: %v", s.events)
	}
	return s.sum.Sum64() ^ space.Hash()
}
