package gas

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const leftmost, rightmost = uint64(1), uint64(1) << store.TileMask

// Drift returns the pixels of a word in which gas that has just risen tries to go left, and right.
func Drift(step, tx, y int) (left, right uint64) {
	random := mix.In(uint64(step)<<32|uint64(y), uint64(tx)<<20)
	moves := bits.RotateLeft64(random, 29)
	return moves & random, moves &^ random
}

// PrefersLeft reports whether going left wins a tie in a row.
func PrefersLeft(step, y int) bool { return mix.In(uint64(y)<<32, uint64(step))&1 != 0 }

// chooseSides adds the drifting gas to t.toLeft and t.toRight, and keeps in them what has room.
func (f *Flow) chooseSides(t *tile) {
	top, risen := t.place.Y<<store.TileShift, &store.ClearPlane
	if t.hasRisen && top >= 0 {
		risen = &t.risen
		t.sideRows |= risen.Occupied()
	}
	for y := range grid.Bits(t.sideRows) {
		y &= store.TileMask // spares the bounds checks
		drifting := risen[y] &^ t.blocked[y]
		left, right := Drift(f.step, t.place.X, top+y)
		left, right = t.toLeft[y]|drifting&left, t.toRight[y]|drifting&right
		switch left, right = f.withRoom(t, y, left, right); {
		case left&right == 0:
		case PrefersLeft(f.step, top+y):
			right &^= left
		default:
			left &^= right
		}
		t.toLeft[y], t.toRight[y] = left, right
	}
}

func (f *Flow) beside(t *tile, direction int) *tile {
	return f.tile(image.Pt(t.place.X+direction, t.place.Y))
}

// withRoom keeps those pixels of a row that have a free one on their side.
func (f *Flow) withRoom(t *tile, y int, left, right uint64) (toLeft, toRight uint64) {
	free := t.free(y)
	onLeft, onRight := free<<1, free>>1
	if left&leftmost != 0 {
		onLeft |= f.beside(t, -1).free(y) >> store.TileMask
	}
	if right&rightmost != 0 {
		onRight |= f.beside(t, 1).free(y) << store.TileMask
	}
	return left & onLeft, right & onRight
}

// settleClashes stops one of each two pixels that want the same place, which is between them.
func (f *Flow) settleClashes(t *tile) {
	if t.sideRows == 0 {
		return
	}
	right, next := f.bands.at(t.place.Y).byColumn[t.place.X+2], &store.ClearPlane
	if right != nil {
		next = &right.toLeft
	}
	for y := range grid.Bits(t.sideRows) {
		switch clash := t.toRight[y] & (t.toLeft[y]>>2 | next[y]<<62); {
		case clash == 0:
		case PrefersLeft(f.step, t.place.Y<<store.TileShift+y):
			t.toRight[y] &^= clash
		default:
			if t.toLeft[y] &^= clash << 2; right != nil {
				right.toLeft[y] &^= clash >> 62
			}
		}
	}
}

// moveSideways makes the moves that have been chosen. No two share a pixel, so their order does not matter.
func (f *Flow) moveSideways(t *tile) {
	if t.sideRows == 0 {
		return
	}
	moved := grid.Count(t.toLeft[:]) + grid.Count(t.toRight[:])
	if moved == 0 {
		return
	}
	f.moved, t.touched = f.moved+moved, true
	for y := range grid.Bits(grid.Column(t.toLeft[:], 0)) {
		exchange(t, leftmost, f.beside(t, -1), rightmost, y)
	}
	for y := range grid.Bits(grid.Column(t.toRight[:], store.TileMask)) {
		exchange(t, rightmost, f.beside(t, 1), leftmost, y)
	}
	rows := t.toLeft.Occupied() | t.toRight.Occupied()
	for i := range t.layers {
		pixels := &t.layers[i].Now
		for y := range grid.Bits(rows & pixels.Occupied()) {
			y &= store.TileMask
			pairs := t.toRight[y]&^rightmost | t.toLeft[y]>>1 // the left pixel of each
			differs := (pixels[y] ^ pixels[y]>>1) & pairs
			pixels[y] ^= differs | differs<<1
		}
	}
}

// exchange swaps a pixel of one tile with one in the same row of another.
func exchange(a *tile, inA uint64, b *tile, inB uint64, y int) {
	fromA, fromB := a.take(y, inA), b.take(y, inB)
	if fromA != store.Air {
		b.pixelsOf(fromA)[y] |= inB
	}
	if fromB != store.Air {
		a.pixelsOf(fromB)[y] |= inA
	}
	a.touched, b.touched = true, true
}

func (t *tile) take(y int, pixel uint64) store.Material {
	for i := range t.layers {
		if layer := &t.layers[i]; layer.Now[y]&pixel != 0 {
			layer.Now[y] &^= pixel
			return layer.Material
		}
	}
	return store.Air
}
