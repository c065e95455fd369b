package contour

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// The midpoints of the pixel sides along any digitised line lie in a band under
// 1 pixel wide. Arms that turn back, as over a bump, must fit a narrower one, so
// that a bump of one pixel is kept.
const (
	staircaseWidth = 1.05
	bumpyWidth     = 0.8
)

// A line stands for a span of arms.
type line struct {
	through, direction collide.Vec
	length             float64
}

func (l *line) project(p collide.Vec) collide.Vec {
	return l.through.Add(l.direction.Scale(p.Sub(l.through).Dot(l.direction)))
}

// fitLine returns the total least squares line through the midpoints of the
// arms' pixel sides, and whether the arms are straight enough for it.
func fitLine(arms []arm) (l line, straight bool) {
	first, last := arms[0], arms[len(arms)-1]
	chord := collide.VecFromPoint(last.to().Sub(first.from))
	if len(arms) == 1 {
		return line{collide.VecFromPoint(first.from), collide.VecFromPoint(strides[first.heading]), float64(first.length)}, true
	}
	var headings [4]bool
	for _, a := range arms {
		headings[a.heading] = true
	}
	backX, backY := headings[0] && headings[2], headings[1] && headings[3]
	if backX && math.Abs(chord.X) >= math.Abs(chord.Y) || backY && math.Abs(chord.Y) >= math.Abs(chord.X) {
		return line{}, false // both sides of something thin
	}
	l.through, l.direction = principalAxis(withoutEndSteps(arms))
	if l.length = l.direction.Dot(chord); l.length < 0 {
		l.direction, l.length = l.direction.Neg(), -l.length
	}
	limit := staircaseWidth
	if backX || backY {
		limit = bumpyWidth
	}
	return l, bandWidth(arms, l.direction) <= limit
}

// withoutEndSteps drops a single step beside a long arm at either end, which
// would tilt a face that is exactly horizontal or vertical.
func withoutEndSteps(arms []arm) []arm {
	const long = 3
	if arms[0].length == 1 && arms[1].length >= long {
		arms = arms[1:]
	}
	if n := len(arms); n > 1 && arms[n-1].length == 1 && arms[n-2].length >= long {
		arms = arms[:n-1]
	}
	return arms
}

// principalAxis returns the mean of the midpoints, and the direction in which they spread most.
func principalAxis(arms []arm) (mean, direction collide.Vec) {
	// Doubled coordinates make the midpoints whole, and so the sums exact.
	var count, x, y, xx, xy, yy int64
	for _, a := range arms {
		middle, n := a.from.Add(a.to()), int64(a.length)
		mx, my := int64(middle.X), int64(middle.Y)
		count, x, y = count+n, x+n*mx, y+n*my
		xx, xy, yy = xx+n*mx*mx, xy+n*mx*my, yy+n*my*my
		spread := n * (n*n - 1) / 3 // of an arm's midpoints about its own middle
		if strides[a.heading].X != 0 {
			xx += spread
		} else {
			yy += spread
		}
	}
	mean = collide.Vec{X: float64(x) / float64(2*count), Y: float64(y) / float64(2*count)}

	// This vector has twice the axis's angle. Adding its length along x halves that.
	doubled := collide.Vec{X: float64(count*(xx-yy) - x*x + y*y), Y: float64(2 * (count*xy - x*y))}
	if doubled.X > 0 {
		return mean, collide.Vec{X: doubled.Len() + doubled.X, Y: doubled.Y}.Unit()
	}
	return mean, collide.Vec{X: doubled.Y, Y: doubled.Len() - doubled.X}.Unit()
}

// bandWidth returns the width of the band along direction that holds all the midpoints.
func bandWidth(arms []arm, direction collide.Vec) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, a := range arms {
		stride := strides[a.heading]
		for _, doubled := range [2]image.Point{a.from.Mul(2).Add(stride), a.to().Mul(2).Sub(stride)} {
			across := direction.Cross(collide.VecFromPoint(doubled))
			if across < low {
				low = across
			}
			if across > high {
				high = across
			}
		}
	}
	return float64((high - low) / 2)
}

// appendJoint appends the vertices that lead from one line to the next, where
// their arms meet at corner: the lines' intersection if that is near, and
// otherwise a short bevel.
func appendJoint(polygon []collide.Vec, in, out *line, corner collide.Vec) []collide.Vec {
	const (
		longestSpike = 1.6 // the two lines' overshoots together
		longestShift = 4
		longestBevel = 1.5
		sameVertex   = 0.15
	)
	// Giving up under half of a line at each end keeps it from turning over.
	spareIn, spareOut := float64(0.4*in.length), float64(0.4*out.length)
	end, start := in.project(corner), out.project(corner)
	gap := start.Sub(end)
	if turn := in.direction.Cross(out.direction); math.Abs(turn) > 1e-6 {
		beyond, into := gap.Cross(out.direction)/turn, gap.Cross(in.direction)/turn
		if beyond >= -spareIn && into <= spareOut && beyond-into <= longestSpike && max(math.Abs(beyond), math.Abs(into)) <= longestShift {
			return append(polygon, end.Add(in.direction.Scale(beyond)))
		}
	}
	if gap.Len() < sameVertex {
		return append(polygon, end.Add(gap.Scale(0.5)))
	}
	return append(polygon,
		end.Sub(in.direction.Scale(min(spareIn, longestBevel))),
		start.Add(out.direction.Scale(min(spareOut, longestBevel))))
}
