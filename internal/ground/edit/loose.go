package edit

import (
	"image"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Displace is displace.Displacer.Displace with the map's scratch, and commits its writes.
func (e *Editor) Displace(bounds image.Rectangle, area displace.Area, moving store.Filter, obstacles *displace.Obstacles) (stuck int) {
	s := e.ensureScratch()
	if s.displacer == nil {
		s.displacer = new(displace.Displacer)
	}
	stuck = s.displacer.Displace(&e.store, bounds, area, moving, obstacles)
	e.store.CommitLoose()
	return stuck
}

// makeRoom pushes the liquid and gas aside that a brush is about to cover. Its shape lies within bounds.
func (e *Editor) makeRoom(b *Brush, bounds image.Rectangle, shape displace.Area) {
	for _, phase := range [...]*store.Filter{&e.store.Liquid, &e.store.Gas} {
		if *phase == store.Only() {
			continue
		}
		e.Displace(bounds, func(place image.Point, pixels *store.Plane) {
			shape(place, pixels)
			b.spareLike(&e.store.State, phase, place, pixels)
		}, *phase, b.Obstacles)
	}
}

// spareLike clears the pixels where the brush would put a phase on the same phase. With
// Replace it leaves those where the materials differ.
func (b *Brush) spareLike(s *store.State, phase *store.Filter, place image.Point, covered *store.Plane) {
	if b.MaterialRun == nil && !phase.Sees(b.Material) {
		return
	}
	var buffer store.Plane
	var cells *store.Cells
	if b.MaterialRun != nil {
		cells = b.materials(place, covered)
	}
	t := s.TileAt(place)
	for y, fluid := range t.Rows(phase, 0, store.TileSize, &buffer) {
		for x := range grid.Bits(fluid & covered[y]) {
			m := b.Material
			if cells != nil {
				m = store.Material(cells.Row(y)[x])
			}
			if phase.Sees(m) && (!b.Replace || m == t.At(x, y)) {
				covered[y] &^= 1 << x
			}
		}
	}
}

// keepOnly clears the pixels of a tile that f does not see, and reports whether any is left.
func keepOnly(pixels *store.Plane, t *store.Tile, f *store.Filter) bool {
	var buffer store.Plane
	for y, w := range t.Rows(f, 0, store.TileSize, &buffer) {
		pixels[y] &= w
	}
	return *pixels != store.ClearPlane
}
