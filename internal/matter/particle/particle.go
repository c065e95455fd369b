// Package particle flies single pixels over a map, and lands them in it.
//
// A particle goes from pixel to side neighbour, so it passes no wall, however thin
// or diagonal. Particles do not meet each other.
//
//	flight.go   a step: the test for open air, and the walk through pixels
//	sky.go      a faster test, for a crowd
//	landing.go  what a particle does where it is stopped
//	seal.go     where a static one may not land, as it would shut others in
//	lodge.go    where powder and liquid go that cannot land
package particle

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

const (
	// MaxCount is the most particles in a space.
	MaxCount = 1 << 20

	// Budget is how many may be in flight before falling powder and liquid stay in the map instead.
	Budget = 1 << 15

	// MaxSpeed is the most pixels that one moves in a step, along each axis.
	MaxSpeed = 64

	// MaxAge is when a particle lands where it is, or else in the nearest room if it is loose. A step adds
	// 1 to its age and a bounce more, so all comes to rest.
	MaxAge = 3600
)

// A Particle is a pixel in flight.
type Particle struct {
	Position, Velocity collide.Vec
	Color              color.NRGBA
	Age                int32
	Serial             uint32 // tells it from the others between two snapshots; it is not state
	Material           store.Material

	// Fades says that it is dust, which is lost where it comes down.
	Fades bool
}

// Limit cuts each part of a velocity down to MaxSpeed.
func Limit(v collide.Vec) collide.Vec {
	if math.Abs(v.X) > MaxSpeed {
		v.X = math.Copysign(MaxSpeed, v.X)
	}
	if math.Abs(v.Y) > MaxSpeed {
		v.Y = math.Copysign(MaxSpeed, v.Y)
	}
	return v
}

// Down returns the step to a side neighbour that is nearest to gravity, or zero if there is none.
func Down(gravity collide.Vec) image.Point {
	if math.Abs(gravity.X) > math.Abs(gravity.Y) {
		return image.Pt(sign(gravity.X), 0)
	}
	return image.Pt(0, sign(gravity.Y))
}

func sign(v float64) int {
	switch {
	case v > 0:
		return 1
	case v < 0:
		return -1
	}
	return 0
}

// pixelOf is Vec.Pixel for a point that is known to be in range.
func pixelOf(p collide.Vec) image.Point { return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))) }
