package cover

import (
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// Freeze returns a copy of a cover that has been flushed. It never changes, and is only for [Cover.Inherit].
func (c *Cover) Freeze() *Cover {
	frozen := &Cover{bounds: c.bounds}
	frozen.share(c)
	frozen.epoch = c.epoch
	c.Inherit(frozen)
	return frozen
}

// Inherit makes c equal to a frozen cover of the same map, with no change to report. They share all until c writes it.
func (c *Cover) Inherit(frozen *Cover) {
	c.share(frozen)
	c.epoch = frozen.epoch + 1
}

func (c *Cover) share(from *Cover) {
	c.footprints, c.tiles = slices.Clone(from.footprints), store.Share(&from.tiles)
	c.Obstacles.Share(&from.Obstacles)
}

// ownFootprint returns a slot's footprint, to be written.
func (c *Cover) ownFootprint(slot int32) *footprint {
	shared := c.footprints[slot]
	if shared.epoch == c.epoch {
		return shared
	}
	f := &footprint{epoch: c.epoch, pixels: shared.pixels, pose: shared.pose, asleep: shared.asleep, holds: shared.holds, hollow: shared.hollow}
	f.border, f.pinches = slices.Clone(shared.border), slices.Clone(shared.pinches)
	f.covered.Copy(&shared.covered)
	if f.holds {
		f.held.Copy(&shared.held)
	}
	if f.hollow {
		f.chambers.Copy(&shared.chambers)
	}
	c.footprints[slot] = f
	return f
}
