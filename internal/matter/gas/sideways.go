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
	if !t.goesSideways {
		return
	}
	top, risen := t.place.Y<<store.TileShift, &store.ClearPlane
	if t.hasRisen {
		risen = &t.risen
	}
	for y := range store.TileSize {
		left, right, drifting := t.toLeft[y], t.toRight[y], risen[y]&^t.blocked[y]
		if drifting != 0 {
			l, r := Drift(f.step, t.place.X, top+y)
			left, right = left|drifting&l, right|drifting&r
		} else if left|right == 0 {
			continue
		}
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
	if !t.goesSideways {
		return
	}
	var nothing store.Plane
	next := &nothing
	if right := f.bands.at(t.place.Y).byColumn[t.place.X+2]; right != nil && right.goesSideways {
		next = &right.toLeft
	}
	for y, toRight := range t.toRight {
		switch clash := toRight & (t.toLeft[y]>>2 | next[y]<<62); {
		case clash == 0:
		case PrefersLeft(f.step, t.place.Y<<store.TileShift+y):
			t.toRight[y] &^= clash
		default:
			t.toLeft[y] &^= clash << 2
			next[y] &^= clash >> 62
		}
	}
}

// moveSideways makes the moves that have been chosen. No two share a pixel, so their order does not matter.
func (f *Flow) moveSideways(t *tile) {
	if !t.goesSideways {
		return
	}
	moved := grid.Count(t.toLeft[:]) + grid.Count(t.toRight[:])
	if moved == 0 {
		return
	}
	f.moved, t.touched = f.moved+moved, true
	var pairs store.Plane // the left pixel of each, within the tile
	for y := range pairs {
		if pairs[y] = t.toRight[y]&^rightmost | t.toLeft[y]>>1; t.toLeft[y]&leftmost != 0 {
			exchange(t, leftmost, f.beside(t, -1), rightmost, y)
		}
		if t.toRight[y]&rightmost != 0 {
			exchange(t, rightmost, f.beside(t, 1), leftmost, y)
		}
	}
	for i := range t.layers {
		pixels := &t.layers[i].Now
		for y, w := range pixels {
			differs := (w ^ w>>1) & pairs[y]
			pixels[y] = w ^ (differs | differs<<1)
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
