package sprite

import (
	"image"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// moments are sums over a sprite's pixels. They are whole numbers, so an edit can add and
// subtract its own pixels, and get the very bits that summing them all afresh would.
type moments struct {
	area      int
	digest    uint64
	materials []sums // ascending
}

// sums are those of the pixels of one material. They may wrap round, as only their
// values about the sprite's own corner are used, and those fit.
type sums struct {
	material             store.Material
	count, x, y, squares int64
}

// add counts a run in, or with a sign of −1 out.
func (ms *moments) add(sign int64, row, from, to int, m store.Material) {
	i, found := slices.BinarySearchFunc(ms.materials, m, func(s sums, m store.Material) int { return int(s.material) - int(m) })
	if !found {
		ms.materials = slices.Insert(ms.materials, i, sums{material: m})
	}
	s, x, y, n := &ms.materials[i], int64(from), int64(row), int64(to-from)
	s.count += sign * n
	s.x += sign * (n*x + n*(n-1)/2)
	s.y += sign * n * y
	s.squares += sign * (n*(x*x+y*y) + x*n*(n-1) + (n-1)*n*(2*n-1)/6)
	if s.count == 0 {
		ms.materials = slices.Delete(ms.materials, i, i+1)
	}
	// As in the map's hash, the terms of a run's pixels cancel but for its ends.
	const field = 1<<28 - 1
	key := uint64(m)<<56 | uint64(y)&field<<28
	ms.area += int(sign * n)
	ms.digest += uint64(sign) * (store.Scramble(key|uint64(x+n)&field) - store.Scramble(key|uint64(x)&field))
}

func (ms *moments) subtract(row, from, to int, m terrain.Material) {
	ms.add(-1, row, from, to, store.Material(m))
}

// convert counts a pixel as another material, which may be Air.
func (ms *moments) convert(at image.Point, from, into store.Material) {
	if ms.add(-1, at.Y, at.X, at.X+1, from); into != store.Air {
		ms.add(1, at.Y, at.X, at.X+1, into)
	}
}

func (ms *moments) clone() moments { return moments{ms.area, ms.digest, slices.Clone(ms.materials)} }

// Counts yields each material that the sprite has, and its number of pixels.
func (s *Sprite) Counts() iter.Seq2[store.Material, int] {
	return func(yield func(store.Material, int) bool) {
		for _, own := range s.moments.materials {
			if !yield(own.material, int(own.count)) {
				return
			}
		}
	}
}

// Sole returns the material of all the pixels, or Air if they differ.
func (s *Sprite) Sole() store.Material {
	if len(s.moments.materials) > 1 {
		return store.Air
	}
	return s.moments.materials[0].material
}

// Weigh returns the sprite's mass, the centre of that, and its moment of inertia about the centre.
func (s *Sprite) Weigh(density *[256]float64) (mass float64, center collide.Vec, inertia float64) {
	left, top := int64(s.bounds.Min.X), int64(s.bounds.Min.Y)
	for _, own := range s.moments.materials {
		squares := own.squares - 2*(left*own.x+top*own.y) + own.count*(left*left+top*top)
		x, y, n, d := own.x-own.count*left, own.y-own.count*top, float64(own.count), density[own.material]
		// A pixel's centre is half a pixel from its corner, and its own inertia is a sixth.
		mass += float64(d * n)
		center = center.Add(collide.Vec{X: float64(2*x + own.count), Y: float64(2*y + own.count)}.Scale(d / 2))
		inertia += float64(d * (float64(squares+x+y) + float64(n*(2.0/3))))
	}
	center = collide.Vec{X: center.X / mass, Y: center.Y / mass}
	// The floor is a single pixel's, should rounding eat a far smaller body's inertia.
	inertia = max(inertia-float64(mass*center.Dot(center)), mass/6)
	return mass, center.Add(collide.VecFromPoint(s.bounds.Min)), inertia
}
