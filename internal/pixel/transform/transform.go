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

	"github.com/crater2d/crater/internal/pixel/grid"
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

// Layers are what a mask's pixels carry. Each is nil, or has an entry for each
// pixel of the mask's bounds, row by row.
type Layers[T any] struct {
	Values []T
	Colors []uint8 // four bytes a pixel
}

// Gather returns the layers of r's mask, given those of its source. They are zero off the mask.
func Gather[T any](r Result, src Layers[T]) (dst Layers[T]) {
	bounds := r.Mask.Rect()
	if src.Values == nil && src.Colors == nil {
		return dst
	}
	if src.Values != nil {
		dst.Values = make([]T, bounds.Dx()*bounds.Dy())
	}
	if src.Colors != nil {
		dst.Colors = make([]uint8, 4*bounds.Dx()*bounds.Dy())
	}
	buffer := make([]int, 64)
	for row := range bounds.Dy() {
		for c := range r.Mask.Strips() {
			for from, to := range grid.Runs(r.Mask.Strip(c)[row]) {
				column, sources := 64*c+from, buffer[:to-from]
				r.sources(sources, bounds.Min.X+column, bounds.Min.Y+row)
				at := row*bounds.Dx() + column
				if src.Values != nil {
					gatherValues(dst.Values[at:], src.Values, sources)
				}
				if src.Colors != nil {
					gatherColors(dst.Colors[4*at:], src.Colors, sources)
				}
			}
		}
	}
	return dst
}

// These loops are kept apart from Gather, where their variables would not stay in registers.

//go:noinline
func gatherValues[T any](run, src []T, sources []int) {
	run = run[:len(sources)]
	for i, from := range sources {
		run[i] = src[from]
	}
}

//go:noinline
func gatherColors(run, src []uint8, sources []int) {
	for i, from := range sources {
		*(*[4]uint8)(run[4*i : 4*i+4]) = [4]uint8(src[4*from : 4*from+4])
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
