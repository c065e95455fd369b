package move

import (
	"github.com/crater2d/crater/collide"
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

	// Surfaces says how materials change a ball's bounce and friction. One that is
	// not listed changes neither.
	Surfaces map[terrain.Material]Surface

	// Obstacles are boxes that balls meet besides the terrain. Every ball tests
	// them all: to choose among very many, use a collide.Index.
	Obstacles []Obstacle
}

// A Surface multiplies a ball's Bounce and Friction. Set both: 1 changes nothing,
// and 0 takes all away. Ice might be {BounceScale: 1, FrictionScale: 0}, and mud
// {BounceScale: 0, FrictionScale: 5}.
type Surface struct{ BounceScale, FrictionScale float64 }

// An Obstacle is a box, such as a paddle, a wall or a player, that may be moving.
// Nothing pushes it back, and stepping a ball does not move it: once all balls
// have stepped, translate Box by Delta.
type Obstacle struct {
	Box      collide.Box      // where it is when the step starts
	Delta    collide.Vec      // how far it moves during the step
	Material terrain.Material // for World.Surfaces and Contact.Material
}

// Knockback returns the velocity that a blast at center gives to a thing at
// position: straight away from it, and falling evenly from speed at the centre to
// nothing at radius. From the very centre it is upwards. Add it to a Velocity.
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
