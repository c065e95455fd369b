package cut

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// addPowder adds to the ground the powder in the inner shape that a cut can
// destroy. The rest is left out, so it neither holds a scrap nor is one. It
// overwrites powder and buffers.
func addPowder(s *store.State, removable store.Filter, ground, inner, powder *grid.Grid, buffers *[2]store.Plane) {
	destroyed := removable.And(s.Powder)
	powder.Reshape(ground.Rect())
	s.Read(powder, &destroyed, buffers)
	powder.SetBoth(powder, inner)
	for i, w := range powder.Words() {
		ground.Words()[i] |= w
	}
}
