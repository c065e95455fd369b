package gas

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// DashLength is how far gas under gas goes in a step. It sets how fast a thick layer levels.
const DashLength = 8

// A stretch is a run of gas and free pixels with no opening, from one x up to another.
type stretch struct {
	from, to            int
	openLeft, openRight bool // whether an opening ends it, and not a wall
}

// creep makes the dashes of a tile, and sets t.toLeft and t.toRight to the other stuck gas that wants to go each way.
func (f *Flow) creep(t *tile) {
	if !t.hasStuck {
		return
	}
	t.sideRows = t.stuck.Occupied()
	for y := range grid.Bits(t.sideRows) {
		f.creepRow(t, y, t.stuck[y]&^t.blocked[y])
	}
}

func (f *Flow) creepRow(t *tile, y int, stuck uint64) {
	free, onLeft, onRight := t.wasFree[y], uint64(0), uint64(0)
	if stuck<<(store.TileSize-DashLength) != 0 {
		onLeft = f.beside(t, -1).wasFree[y]
	}
	if stuck>>(store.TileSize-DashLength) != 0 {
		onRight = f.beside(t, 1).wasFree[y]
	}
	above, rowAbove := f.above(t, y)
	pressed := stuck & above.gas[rowAbove]
	left, right := stuck&(free<<1|onLeft>>store.TileMask), stuck&(free>>1|onRight<<store.TileMask)
	dashLeft := pressed & (free<<DashLength | onLeft>>(store.TileSize-DashLength))
	dashRight := pressed & (free>>DashLength | onRight<<(store.TileSize-DashLength))

	x0 := t.place.X << store.TileShift
	var nearerLeft, nearerRight, far uint64
	for rest := left | right | dashLeft | dashRight; rest != 0; {
		run := f.stretchAt(t, x0+bits.TrailingZeros64(rest), y)
		t.firstSeen, t.lastSeen = min(t.firstSeen, (run.from-1)>>store.TileShift), max(t.lastSeen, run.to>>store.TileShift)
		from, to := run.from-x0, run.to-x0
		leftUpTo, rightFrom := to, from
		if run.openLeft && run.openRight { // the two overlap at a pixel in the very middle
			leftUpTo, rightFrom = (from+to+1)>>1, (from+to)>>1
		}
		if run.openLeft {
			nearerLeft, far = nearerLeft|grid.Span(from, leftUpTo), far|grid.Span(from+DashLength, leftUpTo)
		}
		if run.openRight {
			nearerRight, far = nearerRight|grid.Span(rightFrom, to), far|grid.Span(rightFrom, to-DashLength)
		}
		rest &^= grid.Span(0, to)
	}
	far &^= nearerLeft & nearerRight
	dashed := f.dash(t, y, dashLeft&far&nearerLeft, -DashLength) | f.dash(t, y, dashRight&far&nearerRight, DashLength)
	t.toLeft[y], t.toRight[y] = left&nearerLeft&^dashed, right&nearerRight&^dashed
}

// dash moves those of some pixels of a row whose places at a distance are still free, and returns them.
// No two have the same place, as each stays within its stretch.
func (f *Flow) dash(t *tile, y int, pixels uint64, distance int) (dashed uint64) {
	for x := range grid.Bits(pixels) {
		there, place := f.beside(t, (x+distance)>>store.TileShift), uint64(1)<<((x+distance)&store.TileMask)
		if there.free(y)&place != 0 {
			there.air[y], there.liquid[y] = there.air[y]&^place, there.liquid[y]&^place
			exchange(t, 1<<x, there, place, y)
			dashed, f.moved = dashed|1<<x, f.moved+1
		}
	}
	return dashed
}

// above returns where the row above one of t's is.
func (f *Flow) above(t *tile, y int) (*tile, int) {
	if y == 0 {
		return f.tile(t.place.Add(image.Pt(0, -1))), lastRow
	}
	return t, y - 1
}

// stretchAt returns the stretch round a pixel of stuck gas, in row y of t's band.
func (f *Flow) stretchAt(t *tile, x, y int) stretch {
	run := &f.stretches[y]
	if x < run.from || x >= run.to {
		run.from, run.openLeft = f.followCeiling(t, x, y, -1)
		run.to, run.openRight = f.followCeiling(t, x, y, 1)
		run.from++
	}
	return *run
}

// followCeiling returns the first x of a row, from the one given in t, that is a wall or an opening.
func (f *Flow) followCeiling(t *tile, x, y, direction int) (stop int, isOpening bool) {
	for ; ; t = f.beside(t, direction) {
		above, rowAbove := f.above(t, y)
		way, bit := t.wasFree[y]|t.gas[y]&^t.blocked[y], x&store.TileMask
		stops := ^way | above.wasFree[rowAbove]
		// With no stop, the count reaches to the first pixel of the next tile.
		if direction > 0 {
			x += min(bits.TrailingZeros64(stops>>bit), store.TileSize-bit)
		} else {
			x -= min(bits.LeadingZeros64(stops<<(store.TileMask-bit)), bit+1)
		}
		if x>>store.TileShift == t.place.X {
			return x, way>>(x&store.TileMask)&1 != 0
		}
	}
}
