package cover

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Side is the pixels round a body that no ground parts from it. A body may lie just in a
// thin wall, or have its tip through one, and must not pass loose matter to what is beyond.
type Side struct {
	grid.Grid

	ground, own, part grid.Grid
	flood             grid.Flood
	buffers           [2]store.Plane
}

// Meets reports whether a footprint covers any ground.
func (d *Side) Meets(s *store.Store, body *grid.Grid) bool {
	d.ground.Reshape(body.Rect())
	s.Read(&d.ground, &s.Static, &d.buffers)
	return d.ground.Overlap(body, image.Point{}, true) > 0
}

// Find makes d the side of a footprint, within a rectangle. If ground cuts right through that, it is the side of its largest part.
func (d *Side) Find(s *store.Store, body *grid.Grid, r image.Rectangle) {
	d.ground.Reshape(r)
	s.Read(&d.ground, &s.Static, &d.buffers)
	d.own.Reset(r)
	d.own.Or(body, image.Point{})
	d.own.SetOnly(&d.own, &d.ground)
	for c := range d.ground.Strips() {
		open, columns := d.ground.Strip(c), d.ground.StripBits(c)
		for y := range open {
			open[y] = columns &^ open[y]
		}
	}
	d.Reset(r)
	for left, most := d.own.Count(), 0; left > most; {
		d.part.Reset(r)
		start, _ := d.own.FirstOverlap(&d.ground, image.Point{})
		d.flood.Add(&d.ground, start.X, start.Y)
		d.flood.Run(&d.ground, &d.part, false)
		count := d.part.Overlap(&d.own, image.Point{}, false)
		if left -= count; count > most {
			most, d.Grid, d.part = count, d.part, d.Grid
		}
	}
}
