package sim

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/terrain"
)

// near visits, in no set order, the walkers that may touch a box.
func (all *walkers) near(area collide.Box, visit func(*Walker)) {
	all.index.AppendOverlapping(nil, area, func(_ collide.ID, slot int) bool {
		visit(all.table.At(int32(slot)))
		return false
	})
}

// walkersNear returns the slots of those, in order, until s.slots is next used.
func (s *Space) walkersNear(area collide.Box) []int32 {
	s.slots = s.slots[:0]
	s.walkers.near(area, func(w *Walker) { s.slots = append(s.slots, walkerSlot(w.ID)) })
	slices.Sort(s.slots)
	return s.slots
}

func (f *Filter) seesWalker(w *Walker) bool {
	return f.Ignore&max(w.Layers, 1) == 0 && w.ID != f.SkipWalker
}

// castAtWalkers returns the earliest of a hit and those on the walkers, whose boxes it gives to run.
func (s *Space) castAtWalkers(first Hit, found bool, bounds collide.Box, delta collide.Vec, f *Filter, run func(collide.Box) (collide.Hit, bool)) (Hit, bool) {
	s.walkers.index.Sweep(geom.Grow(bounds, 1), delta, func(_ collide.ID, slot int) bool {
		w := s.walkers.table.At(int32(slot))
		if !f.seesWalker(w) {
			return false
		}
		if met, ok := run(w.Box()); ok {
			at := met.Point.Pixel()
			at = image.Pt(min(max(at.X, w.Body.Min.X), w.Body.Max.X-1), min(max(at.Y, w.Body.Min.Y), w.Body.Max.Y-1))
			if hit := (Hit{Hit: terrain.Hit{Hit: met, Pixel: at}, Walker: w.ID}); !found || hit.before(&first) {
				first, found = hit, true
			}
		}
		return false
	})
	return first, found
}

// AppendOverlappingWalkers appends the walkers that a shape overlaps, in order of ID.
func (s *Space) AppendOverlappingWalkers(dst []WalkerID, shape collide.Shape, f Filter) []WalkerID {
	first := len(dst)
	s.walkers.near(shape.Bounds(), func(w *Walker) {
		if f.seesWalker(w) && shape.Overlaps(w.Box().Shape()) {
			dst = append(dst, w.ID)
		}
	})
	slices.Sort(dst[first:])
	return dst
}
