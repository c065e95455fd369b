package store

import (
	"cmp"
	"image"
	"iter"
	"slices"
)

// The size of a tile.
const (
	TileShift = 6
	TileSize  = 1 << TileShift
	TileMask  = TileSize - 1
	TileArea  = TileSize * TileSize
)

// PlaceOf returns the place of the tile that holds a pixel.
func PlaceOf(pixel image.Point) image.Point {
	return image.Point{pixel.X >> TileShift, pixel.Y >> TileShift}
}

// Corner returns the top left pixel of the tile at a place.
func Corner(place image.Point) image.Point {
	return image.Point{place.X << TileShift, place.Y << TileShift}
}

// NextTile returns the first coordinate after v at which a tile starts.
func NextTile(v int) int { return (v | TileMask) + 1 }

// TileCount returns how many tiles it takes to cover a length.
func TileCount(length int) int { return (length + TileMask) >> TileShift }

// TileBounds returns the pixels of the tile at a place.
func TileBounds(place image.Point) image.Rectangle {
	corner := Corner(place)
	return image.Rectangle{corner, corner.Add(image.Pt(TileSize, TileSize))}
}

// TilesOver yields, in reading order, the place of each tile that r meets and the part of r in it.
func TilesOver(r image.Rectangle) iter.Seq2[image.Point, image.Rectangle] {
	return func(yield func(image.Point, image.Rectangle) bool) {
		for y := r.Min.Y; y < r.Max.Y; y = NextTile(y) {
			for x := r.Min.X; x < r.Max.X; x = NextTile(x) {
				part := image.Rectangle{image.Pt(x, y), image.Pt(min(NextTile(x), r.Max.X), min(NextTile(y), r.Max.Y))}
				if !yield(PlaceOf(part.Min), part) {
					return
				}
			}
		}
	}
}

// RowsOf returns the rows that a part of a tile covers, counted from the tile's top.
func RowsOf(part image.Rectangle) (top, bottom int) {
	top = part.Min.Y & TileMask
	return top, top + part.Dy()
}

// InReadingOrder sorts places from top to bottom, and then from left to right.
func InReadingOrder(places iter.Seq[image.Point]) []image.Point {
	return slices.SortedFunc(places, CompareReading)
}

// CompareReading orders points from top to bottom, and then from left to right.
func CompareReading(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
