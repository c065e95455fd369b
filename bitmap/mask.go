// Package bitmap provides 1-bit masks, with pixel-exact overlap tests, flood
// fill, connected pieces, flips, scaling and rotation, and the integer shapes that
// terrain edits take.
//
// x runs right and y down, and rectangles are half-open, as in package image.
// Any number of goroutines may read a mask while none changes it.
package bitmap

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	maxCoordinate = 1 << 29
	maxPixels     = min(1<<34, math.MaxInt)
)

// A Mask is a rectangle of pixels that are each set or clear. Like an image it
// may have any origin, and every pixel outside its bounds is clear. The zero
// value has empty bounds, and a nil *Mask acts as one does. Copy one with
// [Mask.Clone].
type Mask struct{ maskHandle }

type maskHandle = grid.Handle

func (m *Mask) grid() *grid.Grid {
	if m == nil {
		return grid.OrEmpty(nil)
	}
	return grid.Of(&m.maskHandle)
}

// maskOf returns a mask that takes over g's pixels.
func maskOf(g *grid.Grid) *Mask {
	m := new(Mask)
	*grid.Of(m) = *g
	return m
}

// New returns a clear mask with the given bounds. Like the constructors of
// package image it panics on absurd ones: a coordinate beyond ±2^29, or over
// 2^34 pixels (2^31 on 32-bit systems).
func New(bounds image.Rectangle) *Mask {
	if err := checkBounds(bounds); err != nil {
		panic(err)
	}
	return maskOf(grid.New(bounds))
}

func checkBounds(r image.Rectangle) error {
	switch {
	case r.Empty():
		return nil
	case min(r.Min.X, r.Min.Y) < -maxCoordinate || max(r.Max.X, r.Max.Y) > maxCoordinate:
		return fmt.Errorf("bitmap: bounds %v reach beyond ±2^29", r)
	case int64(r.Dx()+63)&^63*int64(r.Dy()) > maxPixels:
		return fmt.Errorf("bitmap: bounds %v hold too many pixels", r)
	}
	return nil
}

// tame clamps an offset to where it still parts any two masks, and sums cannot overflow.
func tame(offset image.Point) image.Point {
	const far = 2 * maxCoordinate
	return image.Pt(max(-far, min(offset.X, far)), max(-far, min(offset.Y, far)))
}

// Bounds returns the rectangle of pixels that m can hold.
func (m *Mask) Bounds() image.Rectangle { return m.grid().Rect() }

// Extent returns the smallest rectangle that holds every set pixel, or the zero
// rectangle if none is set.
func (m *Mask) Extent() image.Rectangle { return m.grid().Extent() }

// Get reports whether the pixel (x, y) is set.
func (m *Mask) Get(x, y int) bool { return m.grid().Get(x, y) }

// Set sets or clears the pixel (x, y). Outside the bounds it does nothing.
func (m *Mask) Set(x, y int, on bool) { m.grid().Set(x, y, on) }

// Clear clears every pixel.
func (m *Mask) Clear() { clear(m.grid().Words()) }

// Count returns the number of set pixels.
func (m *Mask) Count() int { return m.grid().Count() }

// Points yields the set pixels, row by row from the top left.
func (m *Mask) Points() iter.Seq[image.Point] { return m.grid().Points() }

// Equal reports whether m and o have the same bounds and the same pixels.
func (m *Mask) Equal(o *Mask) bool {
	return m.Bounds() == o.Bounds() && slices.Equal(m.grid().Words(), o.grid().Words())
}

// Clone returns a copy of m.
func (m *Mask) Clone() *Mask { return maskOf(m.grid().Clone()) }

// Crop returns a new mask with m's pixels and the given bounds, which may also
// be larger than m's. It panics where [New] does.
func (m *Mask) Crop(bounds image.Rectangle) *Mask {
	out := New(bounds)
	out.Or(m, image.Point{})
	return out
}

// Shift moves m, bounds and pixels, by offset, in constant time. It panics
// if the bounds would leave the range that [New] allows.
func (m *Mask) Shift(offset image.Point) {
	offset = tame(offset)
	if err := checkBounds(m.Bounds().Add(offset)); err != nil {
		panic(err)
	}
	m.grid().Translate(offset)
}

// Or sets the pixels of m that are set in o moved by offset. m keeps its bounds.
func (m *Mask) Or(o *Mask, offset image.Point) { m.grid().Or(o.grid(), tame(offset)) }

// And clears the pixels of m that are not set in o moved by offset, those
// outside o's bounds included.
func (m *Mask) And(o *Mask, offset image.Point) { m.grid().And(o.grid(), tame(offset)) }

// Erase clears the pixels of m that are set in o moved by offset.
func (m *Mask) Erase(o *Mask, offset image.Point) { m.grid().Erase(o.grid(), tame(offset)) }

// Overlaps reports whether a pixel is set both in m and in o moved by offset.
// For sprites at positions a and b, the offset is b.Sub(a).
func (m *Mask) Overlaps(o *Mask, offset image.Point) bool {
	return m.grid().Overlap(o.grid(), offset, true) != 0
}

// OverlapArea counts the pixels that are set both in m and in o moved by offset.
func (m *Mask) OverlapArea(o *Mask, offset image.Point) int {
	return m.grid().Overlap(o.grid(), offset, false)
}

// FirstOverlap returns the topmost, then leftmost, pixel that is set both in m
// and in o moved by offset, in m's coordinates.
func (m *Mask) FirstOverlap(o *Mask, offset image.Point) (p image.Point, ok bool) {
	return m.grid().FirstOverlap(o.grid(), tame(offset))
}
