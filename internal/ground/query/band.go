package query

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// A band is the strip between two parallel lines that holds a convex shape. A run outside
// any band cannot meet the shape, and that is far cheaper to find than by an exact test.
// Bands in several directions make a discrete oriented polytope, or k-DOP.
type band struct {
	normal    collide.Vec // of length 1, or zero for a band that holds everything
	low, high float64     // the shape's projection on the normal
	margin    float64     // for rounding
}

// fit narrows bands, whose normals are set, to a convex shape with these bounds.
func fit(bands []band, s collide.Shape, bounds collide.Box) {
	radius, margin := s.Radius(), maxTolerance+float64(magnitude(bounds)*roundingError)
	for i := range bands {
		bands[i].low, bands[i].high, bands[i].margin = math.Inf(1), math.Inf(-1), margin
	}
	for corner := range s.Corners() {
		for i := range bands {
			b := &bands[i]
			b.low, b.high = min(b.low, corner.Dot(b.normal)-radius), max(b.high, corner.Dot(b.normal)+radius)
		}
	}
}

// thin reports whether the shape could fit in a seam.
func (b *band) thin() bool { return b.high-b.low <= 2*maxTolerance }

// misses reports whether r stays clear of the band while that moves by shift along its normal.
func (b *band) misses(r run, shift float64) bool {
	half := float64(float64(r.to-r.from) / 2)
	middle := b.normal.Dot(collide.Vec{X: float64(r.from) + half, Y: float64(r.y) + 0.5})
	reach := collide.Vec{X: math.Abs(b.normal.X), Y: math.Abs(b.normal.Y)}.Dot(collide.Vec{X: half, Y: 0.5}) + b.margin
	return middle+reach < b.low+min(shift, 0) || middle-reach > b.high+max(shift, 0)
}

// sweepBands are the bands of a moving shape: along its length, along its move, and at
// every sixteenth of a turn between the axes.
type sweepBands [8]band

func newSweepBands(length, delta collide.Vec) sweepBands {
	const diagonal, cos, sin = math.Sqrt2 / 2, 0.9238795325112867, 0.3826834323650898
	var bands sweepBands
	for i, normal := range [len(bands)]collide.Vec{
		normalOf(length), normalOf(delta), {X: diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal},
		{X: cos, Y: sin}, {X: cos, Y: -sin}, {X: sin, Y: cos}, {X: sin, Y: -cos},
	} {
		bands[i].normal = normal
	}
	return bands
}

// miss reports whether r stays clear of the shape during a move.
func (bands *sweepBands) miss(r run, move collide.Vec) bool {
	for i := range bands {
		if bands[i].misses(r, move.Dot(bands[i].normal)) {
			return true
		}
	}
	return false
}

func normalOf(direction collide.Vec) collide.Vec {
	return collide.Vec{X: -direction.Y, Y: direction.X}.Unit()
}

// endsOf returns two corners of a convex shape that are far apart: the tips, if it is thin.
func endsOf(s collide.Shape, bounds collide.Box) (ends [2]collide.Vec) {
	from := bounds.Min
	for i := range ends {
		most := -1.0
		for corner := range s.Corners() {
			if square := corner.Sub(from).Dot(corner.Sub(from)); square > most {
				ends[i], most = corner, square
			}
		}
		from = ends[i]
	}
	return ends
}
