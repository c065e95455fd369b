// Package rules is the brick-breaker without its looks: a paddle, balls that bite
// craters out of a map, power-ups, a score and a computer player.
//
// Lengths are in pixels and time is in ticks, sixty to a second.
package rules

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// The field. A level is a map of this size, with nothing solid below Skirt.
const (
	Width  = 720
	Height = 540
	Skirt  = 380

	PaddleTop    = 498
	PaddleHeight = 14
	BallRadius   = 6
)

// Hard is the material that a ball only chips. A level defines it with a hardness of 2.
const Hard terrain.Material = 3

// Goal is the share of a level that wins it. The rest then blows up by itself.
const Goal = 0.85

// A game starts with StartLives, and each level won adds one up to MaxLives.
const (
	StartLives = 3
	MaxLives   = 5
)

const (
	narrowPaddle, widePaddle = 104, 168
	paddleSpeed              = 60
	gravity                  = 0.16 // on pieces, and not on balls
)

// A Phase is how a level stands.
type Phase int

// The phases.
const (
	Serving Phase = iota // the ball waits on the paddle
	Playing
	Finale // the goal is reached, and what is left is blowing up
	Won
	Lost
)

// A Command is what the player does in one tick.
type Command struct {
	PaddleX float64 // where the middle of the paddle should go
	Serve   bool
}

// A Game is one level being played. Read its fields, and change it with [Game.Step].
type Game struct {
	Space  *crater.Space // the level, and the pieces that have been cut off it
	Map    *terrain.Map  // the space's
	Phase  Phase
	Paddle collide.Box
	Balls  []Ball
	Drops  []Drop
	Events []Event // of the latest tick

	Score, Lives int
	Combo        int // bites since the paddle last struck a ball
	Ticks        int

	// Charge is what is left of each power: ticks of Wide and Fire, and a number of Bombs.
	Charge [Powers]int

	random         *rand.Rand
	ground         terrain.Filter
	total, cleared int // pixels
	bite           int // the radius of a plain bite
	nextDrop       float64
	dealt          []Power

	// The share cleared when play last made headway, and the tick.
	headway   float64
	headwayAt int

	obstacles [4]move.Obstacle // three walls and the paddle
	contacts  []move.Contact
}

// New starts a game on a level, which it edits. One with nothing to break cannot be won.
func New(level *terrain.Map, seed uint64) *Game {
	g := &Game{
		Space: crater.NewSpace(level, &crater.Options{Gravity: vec(0, gravity)}),
		Map:   level, Lives: StartLives, Paddle: paddleAt(Width/2, narrowPaddle),
		random: rand.New(rand.NewPCG(seed, 0)), ground: level.Destructible(0), nextDrop: firstDrop,
	}
	g.total = level.Count(g.ground)
	// Bites grow with the level, so that all take about as long.
	g.bite = min(max(int(math.Sqrt(float64(g.total))/14), 14), 32)
	const thick = 200
	for i, wall := range [...]collide.Box{
		{Min: vec(-thick, -thick), Max: vec(0, 2*Height)},
		{Min: vec(Width, -thick), Max: vec(Width+thick, 2*Height)},
		{Min: vec(-thick, -thick), Max: vec(Width+thick, 0)},
	} {
		g.obstacles[i].Box = wall
	}
	g.ready()
	return g
}

// Next starts another level with the score so far, and a life more.
func (g *Game) Next(level *terrain.Map) *Game {
	next := New(level, g.random.Uint64())
	next.Score, next.Lives = g.Score, min(g.Lives+1, MaxLives)
	return next
}

// Cleared returns the share of the level's breakable pixels that has gone.
func (g *Game) Cleared() float64 { return float64(g.cleared) / float64(max(g.total, 1)) }

// Step runs one tick.
func (g *Game) Step(c Command) error {
	g.Ticks++
	g.Events = g.Events[:0]
	g.movePaddle(c.PaddleX)
	if err := g.tumble(); err != nil {
		return err
	}
	switch g.Phase {
	case Serving:
		g.hold()
		if c.Serve {
			g.Phase, g.headwayAt = Playing, g.Ticks
			g.report(Event{Kind: Returned, At: g.Balls[0].Position})
		}
	case Playing:
		return g.play()
	case Finale:
		return g.demolish()
	}
	return nil
}

func (g *Game) play() error {
	for i := range g.Balls {
		if err := g.fly(&g.Balls[i]); err != nil {
			return err
		}
	}
	g.Balls = slices.DeleteFunc(g.Balls, func(b Ball) bool { return b.Position.Y > Height+BallRadius })
	g.stepPowers()
	switch {
	case g.Cleared() >= Goal:
		g.Phase, g.Balls, g.Drops, g.Charge = Finale, nil, nil, [Powers]int{}
	case len(g.Balls) == 0:
		g.report(Event{Kind: Missed, At: g.Paddle.Center()})
		g.Phase, g.Drops, g.Charge, g.Combo = Lost, nil, [Powers]int{}, 0
		if g.Lives--; g.Lives > 0 {
			g.ready()
		}
	}
	return nil
}

// movePaddle also leaves the move in the paddle's obstacle, for the balls to meet.
func (g *Game) movePaddle(x float64) {
	from, width := g.Paddle.Center().X, g.Paddle.Size().X
	if g.Charge[Wide] > 0 {
		width = min(width+4, widePaddle)
	} else {
		width = max(width-2, narrowPaddle)
	}
	x = clamp(clamp(x, from-paddleSpeed, from+paddleSpeed), width/2, Width-width/2)
	g.obstacles[paddle] = move.Obstacle{Box: paddleAt(from, width), Delta: vec(x-from, 0)}
	g.Paddle = paddleAt(x, width)
}

func (g *Game) ready() {
	g.Phase, g.Balls = Serving, append(g.Balls[:0], Ball{})
	g.hold()
}

// hold keeps the ball on the paddle, with its aim swinging from side to side.
func (g *Game) hold() {
	g.Balls[0].Ball = move.Ball{
		Position: vec(g.Paddle.Center().X, PaddleTop-BallRadius),
		Velocity: heading(0.6 * math.Sin(float64(g.Ticks)/36)).Scale(g.speed()),
		Radius:   BallRadius, Bounce: 1,
	}
}

func paddleAt(x, width float64) collide.Box {
	return collide.BoxFromSize(vec(x-width/2, PaddleTop), vec(width, PaddleHeight))
}

// heading returns the direction at an angle to the right of straight up.
func heading(radians float64) collide.Vec { return collide.NewRotation(radians).Apply(vec(0, -1)) }

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func clamp(v, least, most float64) float64 { return min(max(v, least), most) }
