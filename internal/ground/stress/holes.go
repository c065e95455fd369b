package stress

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
)

// widestHole is the size up to which a hole does not end the sections that meet it. The ground
// on its two sides shares its loads, so neither can break alone.
const widestHole = 14

// isSmallHole reports whether a gap in a line is air that the ground closes in, within widestHole each way.
func (a *Analysis) isSmallHole(ax axis, line, from, to int) bool {
	const side = 32
	if to-from > widestHole {
		return false
	}
	a.charge(1, peelCost)
	corner := pointOn(ax, line, (from+to)/2).Sub(image.Pt(side/2, side/2))
	var air, reached [side]uint32
	for y := range air {
		air[y] = ^a.solidRow(corner.Add(image.Pt(0, y)))
	}
	var pending uint32 // rows that have gained pixels
	for s := from; s < to; s++ {
		parted := false
		for n := line - 1; n <= line; n++ {
			p := pointOn(ax, n, s).Sub(corner)
			if seed := air[p.Y] & (1 << p.X); seed != 0 {
				reached[p.Y], pending, parted = reached[p.Y]|seed, pending|1<<p.Y, true
			}
		}
		if !parted {
			return false
		}
	}
	for ; pending != 0; a.charge(1, visitCost) {
		y := bits.TrailingZeros32(pending)
		pending &= pending - 1
		for before := uint32(0); before != reached[y]; {
			before = reached[y]
			reached[y] |= (before<<1 | before>>1) & air[y]
		}
		if y == 0 || y == side-1 || reached[y]&(1|1<<(side-1)) != 0 {
			return false
		}
		for _, next := range [...]int{y - 1, y + 1} {
			if fresh := reached[y] & air[next] &^ reached[next]; fresh != 0 {
				reached[next], pending = reached[next]|fresh, pending|1<<next
			}
		}
	}
	return true
}

// endsInHole reports whether a small hole starts at a place on a line, and runs some way along it.
func (a *Analysis) endsInHole(ax axis, line, at, way int) bool {
	a.charge(widestHole/2, visitCost)
	for last := at; (last-at)*way < widestHole; last += way {
		if a.endAt(ax, line, last+way) != inAir {
			return a.isSmallHole(ax, line, min(at, last), max(at, last)+1)
		}
	}
	return false
}

// solidRow returns 32 pixels, from one rightwards.
func (r *region) solidRow(from image.Point) (row uint32) {
	y, shift := from.Y&store.TileMask, from.X&store.TileMask
	if t := r.tileOf(from); t != nil {
		row = uint32(t.solid[y] >> shift)
	}
	if t := r.tileOf(from.Add(image.Pt(store.TileSize, 0))); t != nil && shift > store.TileSize/2 {
		row |= uint32(t.solid[y] << (store.TileSize - shift))
	}
	return row
}
