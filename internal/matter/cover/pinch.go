package cover

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A pinch is a corner at which two of a body's pixels meet, with air at its other two sides. The
// wall has no thickness there, so once it is turned, two side neighbours could lie across it.
//
//	# .      . #
//	. #      # .   rising
type pinch struct {
	x, y   int16 // as the ends of an edge
	rising bool
}

func appendPinches(dst []pinch, pixels *grid.Grid) []pinch {
	r := pixels.Rect()
	for left := 0; left < r.Dx(); left += 64 {
		var above, beforeAbove uint64
		for y := range r.Dy() {
			row, before := pixels.Word(r.Min.X+left, r.Min.Y+y), pixels.Word(r.Min.X+left-1, r.Min.Y+y)
			for x := range grid.Bits((row ^ before) & (row ^ above) & (above ^ beforeAbove)) {
				dst = append(dst, pinch{int16(left + x), int16(y), row>>x&1 == 0})
			}
			above, beforeAbove = row, before
		}
	}
	return dst
}

// plug covers the nearer of any two clear side neighbours that lie across the pinch. In the frame, the centres of dst's pixels are at whole numbers from 0.
func (p pinch) plug(dst *grid.Grid, frame *geom.Pose) {
	at, across := frame.Apply(collide.Vec{X: float64(p.x), Y: float64(p.y)}), frame.Rotate(collide.Vec{X: 1, Y: -1})
	if p.rising {
		across = frame.Rotate(collide.Vec{X: 1, Y: 1})
	}
	corner := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
	round := [...]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for i := range len(round) - 1 {
		a, b := corner.Add(round[i]), corner.Add(round[i+1])
		toA, toB := collide.VecFromPoint(a).Sub(at), collide.VecFromPoint(b).Sub(at)
		a, b = a.Add(dst.Rect().Min), b.Add(dst.Rect().Min)
		if dst.Get(a.X, a.Y) || dst.Get(b.X, b.Y) || (toA.Dot(across) < 0) == (toB.Dot(across) < 0) {
			continue
		}
		if toB.Dot(toB) < toA.Dot(toA) {
			a = b
		}
		dst.Set(a.X, a.Y, true)
	}
}
