package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// maxSpeed bounds, on each axis, the work of things that move a pixel at a time.
const maxSpeed = 1 << 14

// limit keeps a speed within maxSpeed. NaN becomes 0.
func limit(speed float64) float64 {
	if math.IsNaN(speed) {
		return 0
	}
	return min(max(speed, -maxSpeed), maxSpeed)
}

// wholePixels adds a move to a remainder, and takes the whole pixels out of it.
func wholePixels(remainder *float64, move float64) int {
	total := limit(*remainder + move)
	whole := math.Trunc(total)
	*remainder = total - whole
	return int(whole)
}

// fall applies one step of gravity, and returns the whole pixels to move.
func fall(velocity, remainder *collide.Vec, gravity collide.Vec) image.Point {
	move, end := velocity.Add(gravity.Scale(0.5)), velocity.Add(gravity)
	*velocity = collide.Vec{X: limit(end.X), Y: limit(end.Y)}
	return image.Pt(wholePixels(&remainder.X, move.X), wholePixels(&remainder.Y, move.Y))
}

// shortOfEnd refuses a move beyond 2^29, so that an endless fall cannot overflow.
func shortOfEnd(from, move int) int {
	if from*sign(move) > 1<<29 {
		return 0
	}
	return move
}

func (w *World) solidIn(r image.Rectangle) bool {
	return w.Map != nil && w.Map.OverlapsBox(collide.BoxFromRect(r), w.Filter)
}

func sign(n int) int { return min(max(n, -1), 1) }

// travel takes a thing with these bounds along delta a pixel at a time, on one axis
// at a time, so that it cannot cross any wall. An axis that is blocked moves no
// more. It returns how far it got, and the sign of each axis that was blocked.
func (w *World) travel(bounds image.Rectangle, delta image.Point, blocked func(offset image.Point) bool) (moved, stopped image.Point) {
	if !w.solidIn(bounds.Union(bounds.Add(delta))) {
		return image.Pt(shortOfEnd(bounds.Min.X, delta.X), shortOfEnd(bounds.Min.Y, delta.Y)), stopped
	}
	step := image.Pt(sign(delta.X), sign(delta.Y))
	width, height := delta.X*step.X, delta.Y*step.Y
	for x, y := 0, 0; x < width || y < height; {
		// Take the axis that is further behind the straight line.
		if y == height || x < width && (2*x+1)*height <= (2*y+1)*width {
			if x++; blocked(moved.Add(image.Pt(step.X, 0))) {
				x, stopped.X = width, step.X
			} else {
				moved.X += step.X
			}
		} else if y++; blocked(moved.Add(image.Pt(0, step.Y))) {
			y, stopped.Y = height, step.Y
		} else {
			moved.Y += step.Y
		}
	}
	return moved, stopped
}
