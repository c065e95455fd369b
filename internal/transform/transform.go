// Package transform flips, scales and rotates pixels, with the same result on
// every platform.
//
// Each operation transforms a mask a word or a run at a time, and returns a
// [Result] that can carry along whatever else the pixels have, such as their
// materials and colours.
package transform

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/internal/grid"
)

// maxPixels limits the bounds of a result, whose colours then fit in a 32-bit address space.
const maxPixels = 1 << 28

// CheckSize refuses a result whose bounds would hold over 2^28 pixels.
func CheckSize(width, height float64) error {
	if width*height > maxPixels {
		return fmt.Errorf("the result would span %.0f × %.0f pixels, and the limit is 2^28", width, height)
	}
	return nil
}

// A Result is a transformed mask, and the origin of each of its pixels.
type Result struct {
	Mask *grid.Grid

	// sources fills indices with the origins of the set pixels from (x, y)
	// rightwards. An origin is an index into the source's bounds, row by row.
	sources func(indices []int, x, y int)
}

// Gather copies a value for each set pixel of r's mask from src to dst. Both
// hold a value for each pixel of their mask's bounds, row by row.
func Gather[T any](r Result, dst, src []T) {
	r.eachRun(func(at int, sources []int) {
		run := dst[at:][:len(sources)]
		for i, from := range sources {
			run[i] = src[from]
		}
	})
}

// GatherColors is [Gather] for values of four bytes.
func GatherColors(r Result, dst, src []uint8) {
	r.eachRun(func(at int, sources []int) {
		run := dst[4*at:][:4*len(sources)]
		for i, from := range sources {
			*(*[4]uint8)(run[4*i:]) = [4]uint8(src[4*from:])
		}
	})
}

// eachRun visits the runs of set pixels, with the index of each one's first pixel and the origins of all.
func (r Result) eachRun(visit func(at int, sources []int)) {
	bounds, buffer := r.Mask.Rect(), make([]int, 64)
	for row := range bounds.Dy() {
		for c := range r.Mask.Strips() {
			for from, to := range grid.Runs(r.Mask.Strip(c)[row]) {
				column, sources := 64*c+from, buffer[:to-from]
				r.sources(sources, bounds.Min.X+column, bounds.Min.Y+row)
				visit(row*bounds.Dx()+column, sources)
			}
		}
	}
}

// FlipX mirrors src left to right, within its bounds.
func FlipX(src *grid.Grid) Result {
	r := src.Rect()
	return Result{reverseColumns(src, r), func(indices []int, x, y int) {
		first := index(r, image.Pt(r.Min.X+r.Max.X-1-x, y))
		for i := range indices {
			indices[i] = first - i
		}
	}}
}

// FlipY mirrors src top to bottom, within its bounds.
func FlipY(src *grid.Grid) Result {
	r := src.Rect()
	return Result{reverseRows(src, r), func(indices []int, x, y int) {
		first := index(r, image.Pt(x, r.Min.Y+r.Max.Y-1-y))
		for i := range indices {
			indices[i] = first + i
		}
	}}
}

// index returns the place of p among the pixels of r, row by row.
func index(r image.Rectangle, p image.Point) int { return (p.Y-r.Min.Y)*r.Dx() + p.X - r.Min.X }
