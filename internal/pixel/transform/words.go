package transform

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// The steps in this file move 64 pixels at a time, and each returns a new grid.

// reverseColumns returns src mirrored left to right, over bounds of the same size.
func reverseColumns(src *grid.Grid, bounds image.Rectangle) *grid.Grid {
	dst, from := grid.New(bounds), src.Rect()
	for c := range dst.Strips() {
		strip := dst.Strip(c)
		src.Read(strip, from.Max.X-64*(c+1), from.Min.Y)
		for y, w := range strip {
			strip[y] = bits.Reverse64(w)
		}
	}
	return dst
}

// reverseRows returns src mirrored top to bottom, over bounds of the same size.
func reverseRows(src *grid.Grid, bounds image.Rectangle) *grid.Grid {
	dst := grid.New(bounds)
	for c := range dst.Strips() {
		copy(dst.Strip(c), src.Strip(c))
		slices.Reverse(dst.Strip(c))
	}
	return dst
}

// transpose returns src with x and y swapped.
func transpose(src *grid.Grid) *grid.Grid {
	r := src.Rect()
	dst := grid.New(image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X))
	for c := range src.Strips() {
		for d := range dst.Strips() {
			var block [64]uint64
			copy(block[:], src.Strip(c)[64*d:])
			if !grid.Blank(block[:]) {
				transposeBlock(&block)
				copy(dst.Strip(d)[64*c:], block[:])
			}
		}
	}
	return dst
}

// transposeBlock transposes a 64 × 64 bit matrix by recursive block swaps: it
// swaps the top right and bottom left quarters, then those of each quarter, and
// so on down to single bits.
func transposeBlock(rows *[64]uint64) {
	swapQuarters(rows, 32, 0x00000000ffffffff)
	swapQuarters(rows, 16, 0x0000ffff0000ffff)
	swapQuarters(rows, 8, 0x00ff00ff00ff00ff)
	swapQuarters(rows, 4, 0x0f0f0f0f0f0f0f0f)
	swapQuarters(rows, 2, 0x3333333333333333)
	swapQuarters(rows, 1, 0x5555555555555555)
}

// swapQuarters does one level of transposeBlock, for quarters of the given size.
// left selects the columns of the left quarters.
func swapQuarters(rows *[64]uint64, size uint, left uint64) {
	// Adding size and then clearing its bit steps over the rows of the lower quarters.
	for y := uint(0); y < 64; y = (y + size + 1) &^ size {
		upper, lower := &rows[y], &rows[(y+size)&63]
		differ := (*upper>>size ^ *lower) & left
		*upper ^= differ << size
		*lower ^= differ
	}
}

// shiftRows returns src, which has a set pixel, with each row y moved right by
// shifts.at(y). The result's bounds are the smallest that hold its pixels.
func shiftRows(src *grid.Grid, shifts shear) *grid.Grid {
	from := src.Rect()
	bounds := image.Rectangle{image.Pt(math.MaxInt, math.MaxInt), image.Pt(math.MinInt, math.MinInt)}
	for c := range src.Strips() {
		for row, w := range src.Strip(c) {
			if w != 0 {
				y := from.Min.Y + row
				x := from.Min.X + 64*c + shifts.at(y)
				bounds.Min = image.Pt(min(bounds.Min.X, x+bits.TrailingZeros64(w)), min(bounds.Min.Y, y))
				bounds.Max = image.Pt(max(bounds.Max.X, x+bits.Len64(w)), max(bounds.Max.Y, y+1))
			}
		}
	}
	dst := grid.New(bounds)
	for c := range src.Strips() {
		for row, w := range src.Strip(c) {
			if w == 0 {
				continue
			}
			// The word lands on two strips. A part that has a set pixel is within the bounds.
			y := from.Min.Y + row
			x := from.Min.X + 64*c + shifts.at(y) - bounds.Min.X
			if part := w << (x & 63); part != 0 {
				dst.Strip(x >> 6)[y-bounds.Min.Y] |= part
			}
			if part := w >> (64 - x&63); part != 0 {
				dst.Strip(x>>6 + 1)[y-bounds.Min.Y] |= part
			}
		}
	}
	return dst
}
