package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// This file has the arithmetic of things that keep to whole pixels.

// maxSpeed bounds, on each axis, the work of things that move a pixel at a time.
const maxSpeed = 1 << 14

// Moves of one pixel. Nothing assigns to them.
var up, down = image.Pt(0, -1), image.Pt(0, 1)

// limit keeps a speed within maxSpeed. NaN becomes 0.
func limit(speed float64) float64 {
	if math.IsNaN(speed) {
		return 0
	}
	return min(max(speed, -maxSpeed), maxSpeed)
}

// nonNegative makes a setting safe to use: NaN and the negative are 0, and the absurd is merely huge.
func nonNegative(setting float64) float64 {
	if setting > 0 {
		return min(setting, 1<<20)
	}
	return 0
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

// inRange reports whether r is not empty, and so near the origin that neither its size
// nor a move can overflow.
func inRange(r image.Rectangle) bool {
	const far = 1<<30 - 1
	return !r.Empty() && r.In(image.Rect(-far, -far, far, far))
}

// covering returns the pixels that a box covers, at least one on each axis. A box on
// whole pixels overlaps these exactly when it overlaps the box. They are cut to a
// range in which differences cannot overflow.
func covering(b collide.Box) (r image.Rectangle) {
	const far = 3 << 28
	whole := func(x float64) int { return int(min(max(x, -far), far)) }
	r.Min = image.Pt(whole(math.Floor(b.Min.X)), whole(math.Floor(b.Min.Y)))
	r.Max = image.Pt(max(whole(math.Ceil(b.Max.X)), r.Min.X+1), max(whole(math.Ceil(b.Max.Y)), r.Min.Y+1))
	return r
}

// beside returns the row or column of pixels next to r in the direction of step.
func beside(r image.Rectangle, step image.Point) image.Rectangle {
	switch {
	case step.X < 0:
		r.Min.X, r.Max.X = r.Min.X-1, r.Min.X
	case step.X > 0:
		r.Min.X, r.Max.X = r.Max.X, r.Max.X+1
	case step.Y < 0:
		r.Min.Y, r.Max.Y = r.Min.Y-1, r.Min.Y
	default:
		r.Min.Y, r.Max.Y = r.Max.Y, r.Max.Y+1
	}
	return r
}

// swept returns the bounds of r and of r moved by delta.
func swept(r image.Rectangle, delta image.Point) image.Rectangle { return r.Union(r.Add(delta)) }

func sign(n int) int { return min(max(n, -1), 1) }

// followLine goes along delta a pixel at a time, on one axis at a time, so that it
// cannot cross any wall. stops says whether a step from an offset is blocked; that
// axis then moves no more. It returns how far it got, and the sign of each axis that
// was blocked.
func followLine(delta image.Point, stops func(from, step image.Point) bool) (moved, stopped image.Point) {
	step := image.Pt(sign(delta.X), sign(delta.Y))
	width, height := delta.X*step.X, delta.Y*step.Y
	for x, y := 0, 0; x < width || y < height; {
		// Take the axis that is further behind the straight line.
		if y == height || x < width && (2*x+1)*height <= (2*y+1)*width {
			x++
			if stops(moved, image.Pt(step.X, 0)) {
				x, stopped.X = width, step.X
			} else {
				moved.X += step.X
			}
		} else {
			y++
			if stops(moved, image.Pt(0, step.Y)) {
				y, stopped.Y = height, step.Y
			} else {
				moved.Y += step.Y
			}
		}
	}
	return moved, stopped
}
