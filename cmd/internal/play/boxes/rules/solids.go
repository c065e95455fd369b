package rules

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
)

// Hover is how far above the floor, y = 0, the middles of the solids are. y runs up.
const Hover = 115

// Solids returns the two boxes in 3D: one that tumbles in the middle as ticks
// pass, and one above the floor's point (x, z), turned by an angle.
func Solids(ticks int, floor collide.Vec, angle float64) (fixed, moving collide3.RotatedBox) {
	up := collide3.Vec{Y: 1}
	fixed = collide3.RotatedBox{
		Center:   up.Scale(Hover),
		Half:     collide3.Vec{X: 95, Y: 58, Z: 58},
		Rotation: collide3.NewRotation(collide3.Vec{X: 0.5, Y: 1, Z: 0.1}, float64(ticks)/200),
	}
	moving = collide3.RotatedBox{
		Center:   collide3.Vec{X: floor.X, Y: Hover, Z: floor.Y},
		Half:     collide3.Vec{X: 34, Y: 62, Z: 34},
		Rotation: collide3.NewRotation(collide3.Vec{Z: 1}, -angle).Then(collide3.NewRotation(up, 0.3)),
	}
	return fixed, moving
}
