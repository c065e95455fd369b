package sim

import (
	"cmp"
	"slices"

	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
)

// World returns the map, the gravity and the bodies, as package move sees them.
func (s *Space) World() move.World {
	w := move.World{Map: s.terrain, Gravity: s.rules.Gravity, Filter: s.rules.Filter}
	*solids.Of(&w.Bodies) = s.Solids()
	return w
}

// moveWalkers runs once the bodies have moved. It takes the lowest first, as they carry the others.
func (s *Space) moveWalkers() {
	all := &s.walkers
	all.settle()
	for w := range s.Walkers() {
		all.moving = append(all.moving, walkerSlot(w.ID))
	}
	slices.SortStableFunc(all.moving, func(a, b int32) int { return cmp.Compare(all.table.At(b).Body.Max.Y, all.table.At(a).Body.Max.Y) })
	world := s.World()
	world.Obstacles, world.Index = all.obstacles, &all.index
	for _, slot := range all.moving {
		w, own := all.table.Edit(slot), &all.obstacles[slot]
		k := w.Walker
		k.Tag, own.Tag = steppingTag, steppingTag
		w.Stride = s.stride(w.ID, &world, &k, w.Pace)
		for _, t := range [...]*move.Touch{&w.Stride.Ground, &w.Stride.Ceiling, &w.Stride.Left, &w.Stride.Right} {
			if t.Met && t.Obstacle >= 0 {
				t.Walker, t.Obstacle = all.table.At(int32(t.Obstacle)).ID, -1
			}
		}
		if k.Tag, own.Tag = w.Tag, standingTag; inRange(k.Body) {
			w.Walker = tamed(k)
		}
		own.Delta = w.Box().Min.Sub(own.Box.Min)
		all.index.Update(all.entries[slot], own.Bounds())
	}
}
