package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// unbury returns the way out of the terrain for the ball, if there is one within reach.
// The ball ends up touching the terrain.
func (f *flight) unbury(reach float64) (push collide.Vec, ok bool) {
	m, c := f.world.Map, f.ball.Circle()
	solid, _ := f.world.filters()
	var heap burial // found only once there is a free place
	barred := func(core collide.Circle, move collide.Vec) bool {
		if heap.terrain == nil {
			heap = newBurial(m, solid, covering(c.Bounds()), func(f terrain.Filter) bool { return m.OverlapsCircle(c, f) })
		}
		_, hit := m.SweepCircle(core, move, heap.walls)
		return hit || core == c && (heap.holdsBall(c, move) || f.meetsOther(move))
	}

	// The side of the largest cell whose circles all hold the point in its middle.
	side := int(min(max(math.Ceil(c.Radius*math.Sqrt2), 1), maxReach))
	inset := float64(float64(side-1) / 2)
	search := exitSearch{
		terrain: m, filter: solid, reach: int(min(reach+math.Sqrt2, maxReach)),
		cell: image.Pt(side, side), pixel: c.Center.Add(collide.Vec{X: inset, Y: inset}).Pixel(),
	}
	found := search.run(func(cell image.Rectangle) bool {
		middle, half := spread(cell)
		core := collide.Circle{Center: c.Center, Radius: c.Radius - half.Len()}
		return f.world.bed().OverlapsCircle(m, core.Translate(middle), &solid) || barred(core, middle)
	})
	if !found {
		return collide.Vec{}, false
	}
	// Bisect back towards the start, until the circle touches.
	var stuck collide.Vec
	push = collide.VecFromPoint(search.best)
	for range 40 {
		if middle := stuck.Add(push).Scale(0.5); f.world.bed().OverlapsCircle(m, c.Translate(middle), &solid) {
			stuck = middle
		} else {
			push = middle
		}
	}
	if push.Len() > reach {
		return collide.Vec{}, false
	}
	return push, true
}

// holdsBall reports whether a move takes a circle through firm pixels that did not bury it.
func (b *burial) holdsBall(c collide.Circle, move collide.Vec) bool {
	// Up to the rim, the centre crosses only pixels that the circle is in.
	toRim := move.Unit().Scale(min(c.Radius, move.Len()))
	if _, enters := b.terrain.Raycast(c.Center.Add(toRim), move.Sub(toRim), b.firm); !enters {
		return reenters(b.terrain, b.rock, c.Center, move)
	}
	return b.meetsWall(move.Pixel()) || b.leavesHeap(c.Center, move)
}

// meetsOther reports whether a move that takes no time meets a one-way platform,
// or an obstacle or a body that the ball does not start in.
func (f *flight) meetsOther(move collide.Vec) bool {
	c, s := Contact{Obstacle: -1}, ballSweep{delta: move, end: f.time}
	if len(f.world.OneWay) > 0 {
		f.sweepTop(&c, &s, f.sole(), soleGap)
	}
	f.sweepObstacles(&c, &s)
	f.sweepBodies(&c, &s)
	return s.met
}
