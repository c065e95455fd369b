package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Hit is a terrain.Hit.
type Hit struct {
	collide.Hit
	Pixel    image.Point
	Material store.Material
}

// An impact is a time of impact, before any rounding down, with the pixel met and
// what settles ties.
type impact struct {
	met      bool
	time     float64
	rank     int     // 0 for a side, and more for a corner
	distance float64 // squared, from the shape's centre to the pixel's
	pixel    image.Point
	normal   collide.Vec
}

// until returns the time after which nothing can come before a.
func (a *impact) until() float64 {
	if a.met {
		return a.time
	}
	return 1
}

// offer keeps the earlier of a and b.
func (a *impact) offer(b impact) (taken bool) {
	switch {
	case !b.met:
	case !a.met:
		taken = true
	case a.time != b.time:
		taken = b.time < a.time
	case a.rank != b.rank:
		taken = b.rank < a.rank
	case a.distance != b.distance:
		taken = b.distance < a.distance
	default:
		taken = store.CompareReading(b.pixel, a.pixel) < 0
	}
	if taken {
		*a = b
	}
	return taken
}

func squaredDistance(v collide.Vec, pixel image.Point) float64 {
	offset := v.Sub(collide.VecFromPoint(pixel)).Sub(collide.Vec{X: 0.5, Y: 0.5})
	return offset.Dot(offset)
}

// shorten cuts a move that goes far beyond the map, so that its square cannot
// overflow. The scale is a power of two, and so costs no accuracy.
func shorten(b collide.Box, delta collide.Vec) (short collide.Vec, scale float64) {
	const ample = 8 * store.MaxSide
	if math.Abs(delta.X) <= ample && math.Abs(delta.Y) <= ample {
		return delta, 1
	}
	_, have := math.Frexp(max(math.Abs(delta.X), math.Abs(delta.Y)))
	_, need := math.Frexp(max(magnitude(b), store.MaxSide))
	scale = math.Ldexp(1, min(need+3-have, 0))
	return delta.Scale(scale), scale
}

// magnitude returns the largest coordinate of b, whatever its sign.
func magnitude(b collide.Box) float64 { return max(-b.Min.X, b.Max.X, -b.Min.Y, b.Max.Y) }

// retreat lowers a fraction of a move until it is not blocked, or is 0. Its steps
// double, from the least that can shift a shape with these bounds.
func retreat(fraction float64, b collide.Box, delta collide.Vec, blocked func(fraction float64) bool) float64 {
	for step := 0.0; fraction > 0; step += step {
		if !blocked(fraction) {
			return fraction
		}
		if step == 0 {
			least := magnitude(b) / max(math.Abs(delta.X), math.Abs(delta.Y))
			step = max(float64(max(fraction, least)*0x1p-53), math.SmallestNonzeroFloat64)
		}
		fraction -= step
	}
	return 0
}

// advance returns v + delta·fraction as a caller may get it: with two roundings,
// or with one on a processor that fuses the steps.
func advance(v, delta collide.Vec, fraction float64) (plain, fused collide.Vec) {
	fused = collide.Vec{X: math.FMA(delta.X, fraction, v.X), Y: math.FMA(delta.Y, fraction, v.Y)}
	return v.Add(delta.Scale(fraction)), fused
}

// clamp returns the point of b that is nearest to v.
func clamp(v collide.Vec, b collide.Box) collide.Vec {
	return collide.Vec{X: min(max(v.X, b.Min.X), b.Max.X), Y: min(max(v.Y, b.Min.Y), b.Max.Y)}
}

func (p *Probe) hit(fraction float64, point, normal collide.Vec, pixel image.Point) Hit {
	return Hit{collide.Hit{Fraction: fraction, Point: point, Normal: normal}, pixel, p.At(pixel.X, pixel.Y)}
}

// startedInside returns the hit for a shape that overlaps the terrain. covers, if
// it is not nil, says which of the pixels within the shape's bounds it overlaps.
func (p *Probe) startedInside(b collide.Box, delta collide.Vec, covers func(collide.Box) bool) Hit {
	var nearest impact
	center := b.Center()
	p.find(p.near(b), func(r run) bool {
		a := impact{met: true, pixel: r.nearest(center.X)}
		if a.distance = squaredDistance(center, a.pixel); covers != nil && !covers(pixelBox(a.pixel)) || !b.Overlaps(pixelBox(a.pixel)) {
			a.rank = 1 // still wanted by a shape that lies in a seam
		}
		nearest.offer(a)
		return false
	})
	hit := p.hit(0, clamp(center, pixelBox(nearest.pixel)), p.wayOut(b, delta), nearest.pixel)
	hit.StartedInside = true
	return hit
}

// wayOut points away from the solid pixels at b. Where they balance it looks
// further, and in the end goes back along the move, or up.
func (p *Probe) wayOut(b collide.Box, delta collide.Vec) collide.Vec {
	const widest = 16
	sane := collide.BoxFromRect(p.Bounds().Inset(-store.MaxSide))
	under := collide.Box{Min: clamp(b.Min, sane), Max: clamp(b.Max, sane)}.Rect()
	for margin := 1; margin <= widest; margin *= 2 {
		window := image.Rectangle{under.Min.Sub(image.Pt(margin, margin)), under.Max.Add(image.Pt(margin, margin))}
		var x, y int64 // in half pixels
		p.find(window.Intersect(p.Bounds()), func(r run) bool {
			x += int64(r.to-r.from) * int64(window.Min.X+window.Max.X-r.from-r.to)
			y += int64(r.to-r.from) * int64(window.Min.Y+window.Max.Y-2*r.y-1)
			return false
		})
		if x != 0 || y != 0 {
			return collide.Vec{X: float64(x), Y: float64(y)}.Unit()
		}
	}
	if delta == (collide.Vec{}) {
		return collide.Vec{Y: -1}
	}
	return delta.Neg().Unit()
}
