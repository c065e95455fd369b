package sim

import (
	"fmt"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// deltaLimits hold a reader to its LoadOptions, in time and in memory. A byte of a delta may stand for thousands.
type deltaLimits struct {
	codec.Limits
	givenPixels int64 // MaxPixels without its default

	pixels, tiles, area, bytes int64 // that are left
	tooLong                    error
}

func newDeltaLimits(o terrain.LoadOptions) deltaLimits {
	// As in a map's delta, a tile costs as so many pixels, beyond an allowance. Its paint may count again.
	const tileCost, spareTiles = 256, 512
	// A body's pixels may be sent twice and then turned, if it is cut and settles.
	const passes, spareArea, mostPixels = 4, 1 << 16, 1 << 40
	limits := codec.Limits{MaxPixels: o.MaxPixels, MaxBytes: o.MaxBytes}.WithDefaults()
	l, pixels := newLoader(nil, limits, o.MaxPixels), min(limits.MaxPixels, mostPixels)
	return deltaLimits{limits, o.MaxPixels, pixels, spareTiles + pixels/tileCost, spareArea + passes*pixels, l.bytesLeft, l.tooLong}
}

// spend reports whether the transfer may go on.
func (t *transfer) spend(left *int64, cost int64, fault func() error) bool {
	if *left -= cost; t.Reading() && *left < 0 && t.Err == nil {
		t.Stop(fault())
	}
	return t.Err == nil
}

// spendBytes charges for the memory that something takes once it is read.
func (t *transfer) spendBytes(bytes int64) bool {
	return t.spend(&t.limits.bytes, bytes, func() error { return t.limits.tooLong })
}

func (t *transfer) spendPixels(pixels int) bool {
	return t.spend(&t.limits.pixels, int64(pixels), func() error {
		return fmt.Errorf("%w: the delta changes over %d pixels (LoadOptions.MaxPixels)", terrain.ErrTooLarge, t.limits.MaxPixels)
	})
}

func (t *transfer) spendTile() bool {
	return t.spend(&t.limits.tiles, 1, func() error {
		return fmt.Errorf("%w: the delta changes too many tiles of 64×64 for a limit of %d pixels (LoadOptions.MaxPixels)", terrain.ErrTooLarge, t.limits.MaxPixels)
	})
}

// spendArea charges for the bounds of a body.
func (t *transfer) spendArea(area int64) bool {
	return area <= t.limits.MaxPixels && t.spend(&t.limits.area, area, func() error { return sprite.ErrTooManyPixels }) ||
		t.spend(new(int64), 1, func() error { return sprite.ErrTooManyPixels })
}
