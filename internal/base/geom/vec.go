package geom

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// MaxCoordinate is how far from the origin anything in a space may be, on each axis.
const MaxCoordinate = 1 << 24

// InRange reports whether p is within MaxCoordinate, and not NaN.
func InRange(p collide.Vec) bool {
	return math.Abs(p.X) <= MaxCoordinate && math.Abs(p.Y) <= MaxCoordinate
}

// Turning returns the velocity of a point at arm from the centre of a spin.
func Turning(spin float64, arm collide.Vec) collide.Vec {
	return collide.Vec{X: -float64(spin * arm.Y), Y: float64(spin * arm.X)}
}

// Perpendicular returns v turned by a quarter, from x towards y.
func Perpendicular(v collide.Vec) collide.Vec { return collide.Vec{X: -v.Y, Y: v.X} }

// Length is Vec.Len for a vector whose square cannot overflow.
func Length(v collide.Vec) float64 { return math.Sqrt(v.Dot(v)) }

// Opposed reports whether two unit normals are over 120° apart, as are those of two contacts that pinch a body.
func Opposed(a, b collide.Vec) bool { return a.Dot(b) < -0.5 }

// DistanceSquared returns the square of the distance between two points.
func DistanceSquared(a, b collide.Vec) float64 { return a.Sub(b).Dot(a.Sub(b)) }

// Middle returns the centre of a pixel.
func Middle(pixel image.Point) collide.Vec {
	return collide.Vec{X: float64(pixel.X) + 0.5, Y: float64(pixel.Y) + 0.5}
}

// PixelRect returns the rectangle of one pixel.
func PixelRect(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// Grow returns b with a margin on every side.
func Grow(b collide.Box, margin float64) collide.Box {
	by := collide.Vec{X: margin, Y: margin}
	return collide.Box{Min: b.Min.Sub(by), Max: b.Max.Add(by)}
}

// Stretch returns the box that b covers as it moves by delta.
func Stretch(b collide.Box, delta collide.Vec) collide.Box {
	if delta.X < 0 {
		b.Min.X += delta.X
	} else {
		b.Max.X += delta.X
	}
	if delta.Y < 0 {
		b.Min.Y += delta.Y
	} else {
		b.Max.Y += delta.Y
	}
	return b
}
