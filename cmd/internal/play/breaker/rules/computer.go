package rules

import (
	"image"
	"math"
	"math/rand/v2"
)

// computerSpeed is no more than the keyboard gives a player.
const computerSpeed = 12

// A Computer plays the game. The zero value is ready.
type Computer struct {
	random *rand.Rand
	target image.Point
	waited int // ticks, to serve
}

// Command returns what the computer does in the next tick.
func (c *Computer) Command(g *Game) Command {
	now := g.Paddle.Center().X
	if g.Phase == Serving {
		c.waited++
		return Command{PaddleX: now, Serve: c.waited > 50}
	}
	if c.waited = 0; c.random == nil {
		c.random = rand.New(rand.NewPCG(1, 1))
	}
	if !g.ground.Sees(g.Map.Material(c.target.X, c.target.Y)) {
		c.target, _ = g.anyGround(c.random)
	}
	return Command{PaddleX: clamp(c.place(g), now-computerSpeed, now+computerSpeed)}
}

// place returns where the paddle should be: under a drop while there is time, and
// otherwise where it sends the next ball to the target.
func (c *Computer) place(g *Game) float64 {
	x, ticks, coming := g.landing()
	for _, d := range g.Drops {
		at, arrives := d.Box.Center().X, (PaddleTop-d.Box.Max.Y)/dropSpeed
		if arrives < 40 && (!coming || ticks > max(arrives, 0)+math.Abs(at-x)/computerSpeed+4) {
			return at
		}
	}
	switch {
	case coming:
		angle := math.Atan2(float64(c.target.X)-x, PaddleTop-float64(c.target.Y))
		return x - clamp(angle/widestAim, -0.8, 0.8)*g.Paddle.Size().X/2
	case len(g.Balls) > 0:
		return (g.Balls[0].Position.X + g.Paddle.Center().X*7) / 8
	}
	return Width / 2
}
