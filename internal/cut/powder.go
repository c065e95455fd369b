package cut

import "github.com/crater2d/crater/internal/store"

// loadPowder adds to the ground the powder in the inner shape that the cut can
// destroy. The rest is left out, so it neither holds a scrap nor is one.
func (c *Cutter) loadPowder(s *store.State, removable store.Filter) {
	powder, destroyed := &c.loose, removable.And(s.Powder) // loose is not yet in use
	powder.Reshape(c.ground.Rect())
	s.Read(powder, &destroyed, &c.buffers)
	powder.SetBoth(powder, &c.inner)
	for i, w := range powder.Words() {
		c.ground.Words()[i] |= w
	}
}
