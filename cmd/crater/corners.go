package main

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// Lists of pieces, outlines and boxes grow with the corners of a level's pixel
// outline, and a PNG of a few kilobytes can hold millions of dots. These default
// limits keep the lists under about 1 GB.
const (
	maxCornersToList  = 8_000_000 // about 100 bytes a corner
	maxCornersToTrace = 3_000_000 // up to 320 bytes a corner, with convex parts
)

// A cornerLimit is the value of --max-corners.
type cornerLimit int64

func addCornerLimit(cmd *cobra.Command, byDefault int64) *cornerLimit {
	return (*cornerLimit)(cmd.Flags().Int64("max-corners", byDefault, "refuse a level whose outline has over `N` corners"))
}

// check refuses a map in which the pixels that any of the filters sees have too many corners.
func (limit cornerLimit) check(m *terrain.Map, filters ...terrain.Filter) error {
	for _, f := range filters {
		if n := countCorners(m, f); n > int64(limit) {
			return fmt.Errorf("the level is too detailed, as dithering or noise would make it: its outline has %d corners, "+
				"and the limit is %d; if there is the memory, raise it with --max-corners", n, limit)
		}
	}
	return nil
}

// countCorners returns the number of points in the exact outlines of what f sees.
// It reads the map a band at a time, so it needs little memory.
//
// Four pixels meet at each lattice point. One or three solid ones make a corner,
// and two that lie diagonally make two.
func countCorners(m *terrain.Map, f terrain.Filter) (corners int64) {
	const bandHeight = 64
	size := m.Bounds().Size()
	for top := 0; top <= size.Y; top += bandHeight {
		// The band has the row above it too, and a column of air on its right.
		band := grid.Of(m.Mask(image.Rect(0, top-1, size.X+1, top+bandHeight), f))
		previous := make([]uint64, bandHeight+1)
		for column := range band.Strips() {
			rows := band.Strip(column)
			for y := range bandHeight {
				// Bit x of each word is one of the four pixels round lattice point x.
				upperRight, lowerRight := rows[y], rows[y+1]
				upperLeft, lowerLeft := upperRight<<1|previous[y]>>63, lowerRight<<1|previous[y+1]>>63
				odd := upperLeft ^ upperRight ^ lowerLeft ^ lowerRight
				diagonal := (upperLeft ^ upperRight) & (upperLeft ^ lowerLeft) &^ odd
				corners += int64(bits.OnesCount64(odd) + 2*bits.OnesCount64(diagonal))
			}
			previous = rows
		}
	}
	return corners
}
