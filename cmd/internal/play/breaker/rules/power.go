package rules

import (
	"slices"

	"github.com/crater2d/crater/collide"
)

// A Power is a power-up.
type Power int

// The powers, and how many there are.
const (
	Wide  Power = iota // a longer paddle
	Split              // two more balls
	Bombs              // the next bites are explosions
	Fire               // balls burn straight through ground
	Life
	Powers
)

// Full returns the charge that catching p gives, or 0 if it acts at once.
func (p Power) Full() int { return [Powers]int{Wide: 900, Bombs: 3, Fire: 240}[p] }

// A Drop is a power on its way down to the paddle.
type Drop struct {
	Power Power
	Box   collide.Box
}

const (
	firstDrop, dropEvery = 0.02, 0.085 // shares of the level
	dropSpeed            = 2.2
	dropPoints           = 250
	maxBalls             = 6
)

// release lets a drop fall from a crater, if one is due. Powers are dealt from a
// shuffled pack, so that a level has some of each.
func (g *Game) release(at collide.Vec) {
	if g.Phase != Playing || g.Cleared() < g.nextDrop {
		return
	}
	if len(g.dealt) == 0 {
		g.dealt = []Power{Wide, Wide, Split, Split, Bombs, Bombs, Fire, Fire, Life}
		g.random.Shuffle(len(g.dealt), func(i, j int) { g.dealt[i], g.dealt[j] = g.dealt[j], g.dealt[i] })
	}
	half := vec(28, 11)
	at.X = clamp(at.X, half.X, Width-half.X)
	g.Drops = append(g.Drops, Drop{g.dealt[0], collide.BoxFromCenter(at, half)})
	g.dealt, g.nextDrop = g.dealt[1:], g.Cleared()+dropEvery
}

func (g *Game) stepPowers() {
	g.Charge[Wide], g.Charge[Fire] = max(g.Charge[Wide]-1, 0), max(g.Charge[Fire]-1, 0)
	swept := g.Paddle.Union(g.obstacles[paddle].Box)
	for i := range g.Drops {
		d := &g.Drops[i]
		if d.Box = d.Box.Translate(vec(0, dropSpeed)); d.Box.Overlaps(swept) {
			g.grant(d.Power)
			g.report(Event{Kind: Caught, At: d.Box.Center(), Power: d.Power, Points: dropPoints})
		}
	}
	g.Drops = slices.DeleteFunc(g.Drops, func(d Drop) bool { return d.Box.Overlaps(swept) || d.Box.Min.Y > Height })
}

func (g *Game) grant(p Power) {
	g.Charge[p] = p.Full()
	switch {
	case p == Life:
		g.Lives = min(g.Lives+1, MaxLives)
	case p == Split && len(g.Balls) > 0:
		// The new balls go up, so that a catch never brings three to save at once.
		for _, turn := range [...]float64{-0.45, 0.45} {
			if twin := g.Balls[0]; len(g.Balls) < maxBalls {
				twin.Velocity, twin.Seeking, twin.idle = heading(turn).Scale(g.speed()), false, 0
				g.Balls = append(g.Balls, twin)
			}
		}
	}
}
