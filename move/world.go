package move

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/matter/grain"
	"github.com/crater2d/crater/terrain"
)

// A World is what things move in. The zero value is empty space. It is cheap to
// copy, so give a drill its own Filter, or a grenade no Wind, in a copy.
type World struct {
	Map    *terrain.Map   // nil is all air
	Filter terrain.Filter // what it does not see is passed through

	// Gravity and Wind are added to a velocity over each step. y runs down, and at
	// 60 steps a second a gravity of about (0, 0.15) suits an artillery game. Wind
	// blows only balls.
	Gravity, Wind collide.Vec

	// OneWay lists the materials that are one-way platforms: things land on them
	// from above, and pass through them from below and from the side. To what is above
	// it, a one-way slope is as solid as any other.
	//
	// A step on a platform, of up to 4 pixels or StepUp, is solid to a walker or a falling piece. A lone
	// face that is higher, such as a post's, is a side. From solid ground, a walker goes on under a
	// one-way slope that it has too little StepUp for. While a ball is passing through one platform,
	// its lowest point lands on any other.
	OneWay []terrain.Material

	// Surfaces says how materials change a ball's bounce and friction, and a
	// walker's Grip. A material that is not listed changes nothing.
	Surfaces map[terrain.Material]Surface

	// Obstacles are boxes that things meet besides the terrain.
	Obstacles []Obstacle

	// Index, unless it is nil, finds the obstacles near a thing, so that a step need
	// not test them all. Each value is an index into Obstacles, and its box must
	// cover that obstacle's [Obstacle.Bounds]. Obstacles that it does not list are
	// not met. Values out of range are skipped, so it may hold other boxes too.
	Index *collide.Index[int]

	// Bodies are the rigid bodies of a crater.Space. Step the space first, and then
	// the things in it.
	Bodies Bodies
}

// eachObstacle visits, in no set order, the index of every obstacle whose Bounds
// may overlap area. Without an Index that is all of them.
func (w *World) eachObstacle(area collide.Box, visit func(i int)) {
	if w.Index == nil {
		for i := range w.Obstacles {
			visit(i)
		}
		return
	}
	w.Index.AppendOverlapping(nil, area, func(_ collide.ID, i int) bool {
		if 0 <= i && i < len(w.Obstacles) {
			visit(i)
		}
		return false
	})
}

// bed tells the falling grains of the map, which stop nothing, from those that lie.
func (w *World) bed() grain.Bed { return grain.Of(w.Map, w.Bodies.set().Source()) }

// filters splits what the world's Filter sees into the materials that are solid
// from every side and those that are one-way.
func (w *World) filters() (solid, oneWay terrain.Filter) {
	others := terrain.Except(w.OneWay...)
	return w.Filter.And(others), w.Filter.And(others.Not())
}

// Knockback returns the velocity that a blast at center gives to a thing at
// position: straight away from it, and falling evenly from speed at the centre to
// nothing at radius. From the very centre it is upwards. Add it to a ball's Velocity,
// or pass it to [Walker.Throw].
//
// It ignores walls. For a blast that terrain shields from, use crater.Space.Knockback.
func Knockback(center, position collide.Vec, radius, speed float64) collide.Vec {
	away := position.Sub(center)
	distance := away.Len()
	if !(distance < radius) {
		return collide.Vec{}
	}
	if distance == 0 {
		away.Y = -1
	}
	return away.Unit().Scale(speed * (1 - distance/radius))
}
