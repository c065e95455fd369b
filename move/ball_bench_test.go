package move_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/move"
)

func BenchmarkBall(b *testing.B) {
	for _, c := range []struct {
		name                             string
		gravity, speed, bounce, friction float64
		obstacles                        int
	}{
		{"bouncing", 0.15, 5, 1, 0, 0}, {"weightless", 0, 5, 1, 0, 0}, {"fast", 0, 100, 1, 0, 0},
		{"resting", 0.15, 5, 0.5, 0.3, 0}, {"obstacles", 0, 5, 1, 0, 8},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			w := &move.World{Map: crateredLevel(b, 1, random), Gravity: vec(0, c.gravity)}
			for i := range c.obstacles {
				w.Obstacles = append(w.Obstacles, move.Obstacle{Box: xywh(float64(80+30*i), 90, 12, 12)})
			}
			start := make([]move.Ball, 1000)
			for i := range start {
				at := freePlace(w.Map, random, 6).Add(image.Pt(3, 3))
				start[i] = move.Ball{Position: vec(float64(at.X), float64(at.Y)), Radius: 3, Bounce: c.bounce, Friction: c.friction}
				start[i].Velocity = vec(random.NormFloat64(), random.NormFloat64()).Unit().Scale(c.speed)
				for range 50 + 500*int(2-2*c.bounce) {
					start[i].Step(nil, w)
				}
			}
			balls, contacts := slices.Clone(start), make([]move.Contact, 0, 32)
			for i := 0; b.Loop(); i++ {
				if i%20_000 == 0 {
					copy(balls, start)
				}
				balls[i%len(balls)].Step(contacts, w)
			}
		})
	}
}

func BenchmarkBuriedBall(b *testing.B) {
	w := worldWhere(b, 0.15, func(_, y int) bool { return y >= 50 })
	for _, c := range []struct {
		name string
		y    float64
	}{{"resting", 42}, {"buried", 120}} {
		b.Run(c.name, func(b *testing.B) {
			ball, contacts := move.Ball{Position: vec(100, c.y), Radius: 8}, make([]move.Contact, 0, 32)
			for b.Loop() {
				ball.Step(contacts, w)
			}
		})
	}
}
