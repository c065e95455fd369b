package level

import (
	"fmt"
	"math"
)

// These bound what an editor's file may ask for. The manual lists them.
const (
	maxTextBytes   = 1 << 27 // of all a level's XML and JSON files
	maxNesting     = 64      // of XML elements, or of JSON objects and arrays
	maxElements    = 1 << 19 // XML elements or JSON objects in all Tiled's files, or items in one of LDtk's lists
	maxSmallItems  = 1 << 22 // JSON objects in all LDtk's files, most of which are tiles; XML attributes
	maxCells       = 1 << 26 // of all layers
	maxObjectBytes = 1 << 27 // of objects' properties and points, which templates multiply
	minImagePixels = 1 << 24 // of all tilesets, if MaxPixels is lower

	// A level may draw freeDrawing pixels, and maxOverdraw more for each of its own.
	freeDrawing, maxOverdraw = 1 << 27, 32
)

// A budget is a limit on a total.
type budget struct {
	unit         string
	limit, spent int64
}

func (b *budget) left() int64 { return b.limit - b.spent }

// spend refuses what would pass the limit, with an error that wraps terrain.ErrTooLarge.
func (b *budget) spend(amount int64) error {
	if amount > b.left() {
		return b.exceeded()
	}
	b.spent += amount
	return nil
}

func (b *budget) exceeded() error {
	return tooLarge{fmt.Errorf("too large: it has over %d %s", b.limit, b.unit)}
}

var errTooDeep = tooLarge{fmt.Errorf("too large: it is nested over %d deep", maxNesting)}

// checkRange refuses numbers beyond the terrain's range of coordinates, and NaN.
func checkRange[T int | int64 | float64](what string, values ...T) error {
	for _, v := range values {
		if v < -maxOffset || v > maxOffset || math.IsNaN(float64(v)) {
			return fmt.Errorf("%s has the number %v, which is beyond ±2^24", what, v)
		}
	}
	return nil
}
