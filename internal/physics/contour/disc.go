package contour

import (
	"math"

	"github.com/crater2d/crater/collide"
)

// asDisc reports whether the pixels are those within some distance of their
// centroid, and returns the circle of the same area.
func asDisc(sprite Sprite) (center collide.Vec, radius float64, ok bool) {
	const (
		smallest  = 9 // a square of fewer pixels a side would pass for a disc
		tolerance = 0.25
	)
	r, area := sprite.Bounds(), sprite.Area()
	if min(r.Dx(), r.Dy()) < smallest || max(r.Dx()-r.Dy(), r.Dy()-r.Dx()) > 1 || math.Abs(2*math.Sqrt(float64(area)/math.Pi)-float64(r.Dx())) > 2 {
		return center, 0, false
	}
	pixels := sprite.Mask()
	_, center.X, center.Y = pixels.Centroid()
	distance := func(x, y int) float64 {
		return collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(center).Len()
	}
	middle := center.Pixel().X
	furthestSolid, nearestAir := 0.0, min(distance(middle, r.Min.Y-1), distance(middle, r.Max.Y))
	spanned := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		left, found := pixels.Next(r.Min.X, y)
		if !found {
			return center, 0, false
		}
		right, _ := pixels.Previous(r.Max.X-1, y)
		spanned += right - left + 1
		furthestSolid = max(furthestSolid, distance(left, y), distance(right, y))
		nearestAir = min(nearestAir, distance(left-1, y), distance(right+1, y))
	}
	return center, math.Sqrt(float64(area) / math.Pi), spanned == area && furthestSolid-nearestAir < tolerance
}
