package flow

import (
	"github.com/crater2d/crater/internal/pixel/grid"
)

// masks is the scratch of one row, with a word for each column.
type masks struct {
	down, left, right []uint64 // the pixels that have moved each way, where they were
	sides, floor      []uint64 // what is solid in the row, and in the row below
}

func newMasks(n int) masks {
	row := func() []uint64 { return make([]uint64, n) }
	return masks{row(), row(), row(), row(), row()}
}

// A drop is the fall and the slides of one phase in a run of a row. Each slice is a
// whole row of the band.
type drop struct {
	run          span
	row, below   []uint64 // the phase's pixels
	sides, floor []uint64 // the walls in those two rows
	sources      []uint64 // gets the pixels that moved
	first        int      // direction
}

// blank reports whether a row has no pixel in the span. As a rule its middle word says no.
func (s span) blank(row []uint64) bool {
	return row[(s.from+s.to)/2] == 0 && grid.Blank(row[s.from:s.to])
}

func (b *band) dropPowder(run span, y int) (moved int) {
	row := b.powder.row(y)
	if run.blank(row) {
		return 0
	}
	moved = b.masks.drop(&drop{run, row, b.powder.row(y + 1), b.wall.row(y), b.wall.row(y + 1), b.sources, b.first})
	if moved > 0 {
		if len(b.liquids) > 0 {
			b.masks.swap(&b.liquid, run, y)
		}
		b.swapTags(run, y)
	}
	return moved
}

func (b *band) dropLiquid(run span, y int) (moved int) {
	row := b.liquid.row(y)
	if run.blank(row) {
		return 0
	}
	sides, floor := b.wall.row(y), b.wall.row(y+1)
	if len(b.powders) > 0 {
		sides = union(b.masks.sides, sides, b.powder.row(y), run)
		floor = union(b.masks.floor, floor, b.powder.row(y+1), run)
	}
	moved = b.masks.drop(&drop{run, row, b.liquid.row(y + 1), sides, floor, b.sources, b.first})
	if moved > 0 {
		if b.swapTags(run, y); len(b.gases) > 0 {
			b.holdBubbles(run, y)
		}
	}
	return moved
}

func (b *band) swapTags(run span, y int) {
	for i := range b.tags {
		b.masks.swap(&b.tags[i], run, y)
	}
}

// union sets a run of dst to a OR b, and returns dst.
func union(dst, a, b []uint64, run span) []uint64 {
	grid.Or(dst[run.from:run.to], a[run.from:], b[run.from:])
	return dst
}

// swapPortable exchanges, in another plane, the two ends of each move of the latest drop.
// No two moves share a pixel, so the order does not matter.
func (m *masks) swapPortable(p *plane, run span, y int) {
	row, below := p.row(y), p.row(y+1)
	for i := run.from; i < run.to; i++ {
		w, under := row[i], below[i]
		// Only the bits that differ between the ends need to flip.
		down := (w ^ under) & m.down[i]
		left := (w ^ (under<<1 | below[i-1]>>63)) & m.left[i]
		right := (w ^ (under>>1 | below[i+1]<<63)) & m.right[i]
		if flips := down | left | right; flips != 0 {
			row[i] = w ^ flips
			below[i-1] ^= left << 63
			below[i] = under ^ (down | left>>1 | right<<1)
			below[i+1] ^= right >> 63
		}
	}
}

func (m *masks) dropPortable(d *drop) int {
	if d.first > 0 {
		return m.dropRightFirst(d)
	}
	return m.dropLeftFirst(d)
}
