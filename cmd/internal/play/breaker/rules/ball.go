package rules

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const (
	paddle = 3 // its index among the obstacles

	slowest, fastest = 5.4, 7.6 // a ball's speed at a level's start and end
	widestAim        = 1.05     // radians from upright, off the paddle's very end
	leastClimb       = 0.3      // of a ball's speed, so that it never drifts from wall to wall

	// A ball that meets neither ground nor paddle first bounces a little at random,
	// which breaks a loop, and then turns ghost, which gets it out of any cage.
	jitterAfter, ghostAfter = 90, 240

	// If less than this share is cleared in so many ticks, the next return is a seeker.
	leastHeadway, seekAfter = 0.01, 300
)

// A Ball is a ball in play.
type Ball struct {
	move.Ball

	// Ghost says that it passes through rock, until it is back below the level.
	Ghost bool

	// Seeking says that it is a ghost that steers for Target, and explodes on the first ground it meets.
	Seeking bool
	Target  image.Point

	idle int // ticks since it met ground or the paddle
}

func (g *Game) speed() float64 { return slowest + (fastest-slowest)*g.Cleared() }

// world returns what b can meet. The paddle is only in the way of a ball that comes down on it.
func (g *Game) world(b *Ball) move.World {
	w := move.World{Map: g.Map, Obstacles: g.obstacles[:paddle]}
	if b.Velocity.Y > 0 && b.Position.Y < PaddleTop+PaddleHeight {
		w.Obstacles = g.obstacles[:]
	}
	switch burning := g.Charge[Fire] > 0; {
	case burning && b.Ghost:
		w.Map = nil
	case burning:
		w.Filter = terrain.Only(terrain.Rock)
	case b.Ghost:
		w.Filter = g.ground
	}
	return w
}

// fly moves a ball through one tick, and deals with all that it meets.
func (g *Game) fly(b *Ball) error {
	b.idle++
	g.steer(b)
	from, world := b.Position, g.world(b)
	g.contacts = b.Step(g.contacts[:0], &world)
	for _, c := range g.contacts {
		switch {
		case c.Obstacle == paddle:
			g.strike(b)
			return nil
		case c.Obstacle >= 0:
		case c.Material == terrain.Rock:
			g.report(Event{Kind: Clanged, At: c.Point})
			if b.idle > jitterAfter {
				b.Velocity = collide.NewRotation(0.5 * (g.random.Float64() - 0.5)).Apply(b.Velocity)
			}
		case g.Map.Solid(c.Pixel.X, c.Pixel.Y): // An earlier bite of this tick may have taken it.
			if err := g.hit(b, c.Hit); err != nil {
				return err
			}
		}
	}
	if g.Charge[Fire] > 0 {
		return g.burn(b, from)
	}
	return nil
}

// steer sets a ball's speed, and bends its course where play would otherwise stall.
func (g *Game) steer(b *Ball) {
	course := b.Velocity.Unit()
	if b.Seeking && !g.Map.Solid(b.Target.X, b.Target.Y) {
		b.Target, b.Seeking = g.anyGround(g.random)
	}
	switch {
	case b.idle > ghostAfter:
		b.Ghost, b.Seeking = true, false
		course = climbing(vec(course.X, math.Abs(course.Y)), 2*leastClimb)
	case b.Seeking:
		// The turn tightens near the target, or the ball would orbit it.
		to := collide.VecFromPoint(b.Target).Sub(b.Position)
		course = course.Add(to.Unit().Scale(0.06 + 16/(to.Len()+1))).Unit()
	default:
		course = climbing(course, leastClimb)
	}
	b.Ghost = b.Ghost && (b.Seeking || course.Y < 0 || b.Position.Y < Skirt+BallRadius)
	b.Velocity = course.Scale(g.speed())
}

// climbing returns the direction nearest to course that goes up or down by at least a share.
func climbing(course collide.Vec, share float64) collide.Vec {
	if math.Abs(course.Y) >= share {
		return course
	}
	return vec(math.Copysign(math.Sqrt(1-share*share), course.X), math.Copysign(share, course.Y))
}

// strike sends a ball back from the paddle.
func (g *Game) strike(b *Ball) {
	b.Velocity, b.idle, g.Combo = g.aim(b.Position.X).Scale(g.speed()), 0, 0
	if g.Ticks-g.headwayAt > seekAfter {
		b.Target, b.Seeking = g.anyGround(g.random)
		b.Ghost = b.Seeking
	}
	g.report(Event{Kind: Returned, At: b.Position})
}

// aim returns the direction in which the paddle sends a ball that lands at x.
func (g *Game) aim(x float64) collide.Vec {
	return heading(widestAim * clamp((x-g.Paddle.Center().X)/(g.Paddle.Size().X/2), -1, 1))
}

// landing returns where the first ball to come down will reach the paddle's height,
// and in how many ticks, if only the walls are in its way.
func (g *Game) landing() (x, ticks float64, ok bool) {
	const span = Width - 2*BallRadius
	for _, b := range g.Balls {
		t := (PaddleTop - BallRadius - b.Position.Y) / b.Velocity.Y
		if b.Velocity.Y > 0 && b.Position.Y < PaddleTop && (!ok || t < ticks) {
			unfolded := b.Position.X - BallRadius + b.Velocity.X*t
			x, ticks, ok = BallRadius+math.Abs(math.Remainder(unfolded, 2*span)), t, true
		}
	}
	return x, ticks, ok
}

// AppendAim appends a point for each tick of the next shot, up to the first ground
// or rock: the serve, or the return of a ball that is about to land on the paddle.
func (g *Game) AppendAim(dst []collide.Vec, ticks int) []collide.Vec {
	shot := move.Ball{Radius: BallRadius, StopOnHit: true}
	switch x, soon, ok := g.landing(); {
	case g.Phase == Serving:
		shot.Position, shot.Velocity = g.Balls[0].Position, g.Balls[0].Velocity
	case ok && soon < 30 && x > g.Paddle.Min.X-BallRadius && x < g.Paddle.Max.X+BallRadius:
		shot.Position, shot.Velocity = vec(x, PaddleTop-BallRadius), g.aim(x).Scale(g.speed())
	default:
		return dst
	}
	return shot.Predict(dst, &move.World{Map: g.Map, Obstacles: g.obstacles[:paddle]}, ticks)
}
