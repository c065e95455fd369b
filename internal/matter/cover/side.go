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

	ground, near grid.Grid
	flood        grid.Flood
	buffers      [2]store.Plane
}

// Meets reports whether a footprint covers any ground.
func (d *Side) Meets(s *store.Store, body *grid.Grid) bool {
	d.ground.Reshape(body.Rect())
	s.Read(&d.ground, &s.Static, &d.buffers)
	return d.ground.Overlap(body, image.Point{}, true) > 0
}

// Find makes d the side of a footprint, within a rectangle.
func (d *Side) Find(s *store.Store, body *grid.Grid, r image.Rectangle) {
	d.ground.Reshape(r)
	s.Read(&d.ground, &s.Static, &d.buffers)
	d.Reset(r)
	d.Or(body, image.Point{})
	d.SetOnly(&d.Grid, &d.ground)
	d.near.Copy(&d.Grid)
	for _, step := range sides {
		d.Erase(&d.ground, step)
	}
	if d.Empty() { // it is all beside the ground
		d.Copy(&d.near)
	}
	for c := range d.ground.Strips() {
		open, columns := d.ground.Strip(c), d.ground.StripBits(c)
		for y, own := range d.Strip(c) {
			open[y] = columns &^ (open[y] | own)
		}
	}
	d.flood.Spread(&d.ground, &d.Grid, false)
}
