package collide

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// A Hit is the first contact of a ray or a moving shape with an obstacle.
type Hit struct {
	// Fraction is the fraction of the move made before contact, 0 to 1. It is
	// rounded down, so a shape moved that far does not overlap the obstacle.
	Fraction float64

	// Point is where the two touch; where flat sides meet, the middle of what
	// they share. Normal has length 1 and points out of the obstacle. Where a
	// corner meets a corner exactly, it is that of a side which opposes the move:
	// the side along whose normal the move is slower and, at equal speeds, the one
	// on the later axis.
	Point, Normal Vec

	// StartedInside says that the two overlapped before the move. Fraction is
	// then 0, Normal is the shortest way out and Point lies in both.
	StartedInside bool
}

// finite turns a hit whose arithmetic overflowed into a miss.
func finite(h Hit) (Hit, bool) {
	if !h.Point.Valid() || !h.Normal.Valid() {
		return Hit{}, false
	}
	return h, true
}

// An arrival is the time of impact of two shapes, and its normal, before any rounding down.
type arrival struct {
	time   float64
	normal Vec
	axis   int // for aligned boxes, that of the normal
	ties   int // how many more axes close at the same time: 0 when sides meet
}

// before orders arrivals. A side comes before a corner reached at the same time,
// so nothing snags on the seam between two boxes.
func (a arrival) before(b arrival) bool {
	return a.time < b.time || a.time == b.time && a.ties < b.ties
}

// A step is a fraction of a move. Callers who work out p + delta*fraction by hand
// get one rounding or two, depending on their processor, so both are tried.
type step struct {
	fraction float64
	fused    bool
}

func (s step) along(p, delta float64) float64 {
	if s.fused {
		return math.FMA(delta, s.fraction, p)
	}
	return p + float64(delta*s.fraction)
}

func (s step) move(p, delta Vec) Vec {
	if delta == (Vec{}) {
		return p
	}
	for axis := range dims {
		p = p.with(axis, s.along(p.at(axis), delta.at(axis)))
	}
	return p
}

// safeFraction rounds a time of contact down until the step is not blocked.
func safeFraction(time float64, blocked func(step) bool) float64 {
	return floats.Retreat(min(time, 1), func(f float64) bool {
		return blocked(step{f, false}) || blocked(step{f, true})
	})
}

// safePush rounds a push up until it is not blocked.
func safePush(normal Vec, depth float64, blocked func(push Vec) bool) (Vec, bool) {
	return finitePush(normal.Scale(floats.Extend(depth, func(d float64) bool { return blocked(normal.Scale(d)) })))
}

// finitePush turns a push whose arithmetic overflowed into none.
func finitePush(push Vec) (Vec, bool) {
	if !push.Valid() {
		return Vec{}, false
	}
	return push, true
}
