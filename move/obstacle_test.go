package move_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

func TestAPaddleNeverStopsABouncyBallDead(t *testing.T) {
	for game := range uint64(300) {
		random := rand.New(rand.NewPCG(game, 1))
		w := worldWhere(t, 0, func(x, y int) bool { return x == 100 || x == 199 || y == 120 || y == 199 })
		w.Obstacles = []move.Obstacle{{Box: xywh(149, 170, 40, 8), Delta: vec(4, 0)}}
		if game%2 == 1 { // the same walls, as obstacles
			w.Map = nil
			for _, wall := range []collide.Box{xywh(100, 0, 1, 200), xywh(199, 0, 1, 200), xywh(0, 120, 400, 1), xywh(0, 199, 400, 1)} {
				w.Obstacles = append(w.Obstacles, move.Obstacle{Box: wall})
			}
		}
		b := move.Ball{Position: vec(195, 175), Velocity: vec(-2, -3), Radius: 3, Bounce: 1}
		for step := range 600 {
			before := b
			if b.Step(nil, w); b.Velocity.Len() < 1e-3 {
				t.Fatalf("game %d, step %d: %+v stopped, by %+v", game, step, before, w.Obstacles[0])
			}
			if b.Position.X < 104 || b.Position.X > 196 {
				t.Fatalf("game %d, step %d: %+v was pushed into a wall", game, step, b)
			}
			b.Velocity = b.Velocity.Unit().Scale(4) // as a brick-breaker does
			paddle := &w.Obstacles[0]
			if paddle.Box = paddle.Box.Translate(paddle.Delta); random.IntN(15) == 0 {
				paddle.Delta.X = float64(random.IntN(17) - 8)
			}
			paddle.Delta.X = min(max(paddle.Delta.X, 101-paddle.Box.Min.X), 199-paddle.Box.Max.X)
		}
	}
}

func TestAnObstacleThatOnlySlidesPastGivesEveryBounceBack(t *testing.T) {
	w := &move.World{Obstacles: []move.Obstacle{{Box: xywh(0, 100, 400, 8), Delta: vec(1, 0)}, {Box: xywh(0, 80, 400, 8)}}}
	b := move.Ball{Position: vec(100, 94), Velocity: vec(0, 30), Radius: 3, Bounce: 1}
	if contacts := b.Step(nil, w); len(contacts) != 5 || !near(b.Velocity, vec(0, -30)) {
		t.Errorf("velocity %v after %d contacts", b.Velocity, len(contacts))
	}
}

func TestAPointDoesNotSlipThroughObstacles(t *testing.T) {
	for name, c := range map[string]struct {
		ball      move.Ball
		obstacles []move.Obstacle
		within    float64
	}{
		"under a wall":       {move.Ball{Position: vec(5, 90), Velocity: vec(3, 0)}, []move.Obstacle{{Box: xywh(60, 0, 10, 100)}}, 100},
		"through a thin one": {move.Ball{Position: vec(0, 5), Velocity: vec(3, 0), Bounce: 1}, []move.Obstacle{{Box: xywh(60, 0, 0, 100)}}, 100},
		"down a seam":        {move.Ball{Position: vec(16, 0)}, []move.Obstacle{{Box: xywh(0, 16, 16, 16)}, {Box: xywh(16, 16, 16, 16)}}, 16},
	} {
		w := worldWhere(t, 0.15, thinFloor)
		w.Obstacles = c.obstacles
		for range 40 {
			c.ball.Step(nil, w)
		}
		if p := c.ball.Position; p.X > 60 || p.Y > c.within || math.IsNaN(p.X+p.Y) {
			t.Errorf("%s: it got to %v", name, p)
		}
	}
}
