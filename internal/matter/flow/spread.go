package flow

import (
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// SpreadRate is the most pixels that leave one end of a run of liquid in a step. It
// sets how fast a pool levels, and how thick a waterfall is.
const SpreadRate = 8

// In this file an x counts pixels from the left of the band's column 0, and a direction is -1 or 1.

// An end is the last pixel of a run of liquid, with a drop ahead of it. It is packed so
// that ends sort in the order of their turns: by distance from the drop, then those
// that face the row's first direction, and then from back to front.
type end uint64

const (
	xBits = 24
	xMask = 1<<xBits - 1
)

func packEnd(x, direction, distance, first int) end {
	e := end(distance)<<(xBits+1) | end((x*direction)&xMask)
	if direction != first {
		e |= 1 << xBits
	}
	return e
}

func (e end) unpack(first int) (x, direction int) {
	x, direction = int(e&xMask), first
	if e>>xBits&1 != 0 {
		direction = -first
	}
	return (x * direction) & xMask, direction
}

// spread sends the liquid of row y to the nearest drops, and returns the number of moves.
func (b *band) spread(y int) (moved int) {
	b.ends = b.ends[:0]
	for _, run := range b.loadedRuns() {
		b.findEnds(run, y)
		b.findDistantEnd(run.from<<store.TileShift, y, -1)
		b.findDistantEnd(run.to<<store.TileShift-1, y, 1)
	}
	if len(b.ends) == 0 {
		return 0
	}
	slices.Sort(b.ends)
	for _, e := range slices.Compact(b.ends) {
		x, direction := e.unpack(b.first)
		moved += b.pour(x, y, direction)
	}
	return moved
}

// findEnds adds the ends that lie in a run of columns.
func (b *band) findEnds(run span, y int) {
	for i, liquid := range b.liquid.row(y)[run.from:run.to] {
		if liquid == 0 {
			continue
		}
		// What lies beyond the run is taken for air, and addEnd looks.
		column, before, after := run.from+i, ^uint64(0), ^uint64(0)
		if column > run.from {
			before = b.loadedAir(column-1, y)
		}
		if column+1 < run.to {
			after = b.loadedAir(column+1, y)
		}
		air := b.loadedAir(column, y)
		for x := range grid.Bits(liquid & (air<<1 | before>>63)) {
			b.addEnd(column<<store.TileShift+x, y, -1)
		}
		for x := range grid.Bits(liquid & (air>>1 | after<<63)) {
			b.addEnd(column<<store.TileShift+x, y, 1)
		}
	}
}

// findDistantEnd adds the end of sleeping liquid, if any, that can run along a floor to
// x, the outermost pixel of a run of columns. A drop on the way rules that out: it has
// not changed, so any liquid behind it is awake, or else another run finds that liquid.
func (b *band) findDistantEnd(x, y, outwards int) {
	column := x >> store.TileShift
	if (b.loadedAir(column, y)&^b.loadedAir(column, y+1))>>(x&store.TileMask)&1 == 0 {
		return
	}
	if stop, isDrop := b.followFloor(x+outwards, y, outwards); !isDrop && b.isLiquid(stop, y) {
		b.addEnd(stop, y, -outwards)
	}
}

func (b *band) addEnd(x, y, direction int) {
	if stop, isDrop := b.followFloor(x+direction, y, direction); isDrop {
		b.ends = append(b.ends, packEnd(x, direction, (stop-x)*direction, b.first))
	}
}

// followFloor returns the first pixel of row y, from x on, that is not air with
// something under it. That is either a drop or not air.
func (b *band) followFloor(x, y, direction int) (stop int, isDrop bool) {
	for {
		column, bit := x>>store.TileShift, x&store.TileMask
		var air, airBelow uint64
		if b.state[column] != absent {
			air, airBelow = b.loadedAir(column, y), b.loadedAir(column, y+1)
		} else if air = b.storedAir(column, y); air>>bit&1 != 0 {
			airBelow = b.storedAir(column, y+1)
			if air&^airBelow == ^uint64(0) {
				x = b.skipFloors(column, y, direction)
				continue
			}
		}
		stops := ^air | airBelow
		// With no stop, the count reaches to the first pixel of the next column.
		if direction > 0 {
			x += min(bits.TrailingZeros64(stops>>bit), store.TileSize-bit)
		} else {
			x -= min(bits.LeadingZeros64(stops<<(store.TileMask-bit)), bit+1)
		}
		if x>>store.TileShift == column {
			return x, air>>(x&store.TileMask)&1 != 0
		}
	}
}

// skipFloors notes that row y of a sleeping column is all air on a floor, and returns the
// first pixel beyond the columns that are known to be so. This keeps a drip into a wide
// lake from reading all of its surface at every step.
func (b *band) skipFloors(column, y, direction int) (x int) {
	if b.floors[b.ty] == nil {
		b.floors[b.ty] = make([]uint64, len(b.state))
	}
	floors, row := b.floors[b.ty], uint64(1)<<y
	floors[column] |= row
	for floors[column]&row != 0 {
		column += direction
	}
	if direction < 0 {
		return column<<store.TileShift + store.TileMask
	}
	return column << store.TileShift
}

// pour moves the pixels at an end to the drops ahead of it, and returns how many.
func (b *band) pour(x, y, direction int) (moved int) {
	from, to := x, x
	for ; moved < SpreadRate && b.isLiquid(from, y); from -= direction {
		var isDrop bool
		if to, isDrop = b.followFloor(to+direction, y, direction); !isDrop {
			break
		}
		source, target := from>>store.TileShift, to>>store.TileShift
		b.activate(source)
		b.load(target)
		b.sources[source], b.sources[target] = 1, 1
		b.liquid.lower(from, to, y)
		for i := range b.tags {
			b.tags[i].lower(from, to, y)
		}
		moved++
	}
	return moved
}

// lower exchanges the bits at (from, y) and (to, y+1).
func (p *plane) lower(from, to, y int) {
	source, target := p.at(from>>store.TileShift, y), p.at(to>>store.TileShift, y+1)
	differs := (*source>>(from&store.TileMask) ^ *target>>(to&store.TileMask)) & 1
	*source ^= differs << (from & store.TileMask)
	*target ^= differs << (to & store.TileMask)
}

func (b *band) loadedAir(column, y int) uint64 {
	i := y*b.wall.stride + column
	return ^(b.wall.words[i] | b.powder.words[i] | b.liquid.words[i])
}

// storedAir is loadedAir for a column that is not loaded, and stays so.
func (b *band) storedAir(column, y int) uint64 {
	if column < b.low || column > b.high {
		return 0
	}
	place, row := b.placeOf(column, y), y&store.TileMask
	occupied := b.store.TileAt(place).Rows(&b.store.Dense, row, row+1, &b.buffer)[row]
	return ^b.withEdges(occupied|b.obstacles.Tile(place)[row], place, row)
}

// isLiquid reports whether a pixel, in any column, is liquid that can move.
func (b *band) isLiquid(x, y int) bool {
	column, bit := x>>store.TileShift, x&store.TileMask
	if b.state[column] != absent {
		return *b.liquid.at(column, y)>>bit&1 != 0
	}
	place := b.placeOf(column, y)
	m := b.store.TileAt(place).At(x, y)
	return m != store.Air && b.store.Liquid.Sees(m) && b.obstacles.Tile(place)[y]>>bit&1 == 0
}
