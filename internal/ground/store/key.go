package store

import (
	"image"
	"slices"
)

// A Key is the place of a tile in the map, packed so that keys sort in reading order.
type Key uint32

// KeyOf returns the key of a place.
func KeyOf(place image.Point) Key { return Key(place.Y<<16 | place.X) }

// Place is the inverse of [KeyOf].
func (k Key) Place() image.Point { return image.Pt(int(k&0xffff), int(k>>16)) }

// AppendKeys appends those of the tiles that r meets. It is inside the map.
func AppendKeys(dst []Key, r image.Rectangle) []Key {
	for place := range TilesOver(r) {
		dst = append(dst, KeyOf(place))
	}
	return dst
}

// SortKeys sorts keys in place, and returns them without repeats.
func SortKeys(keys []Key) []Key {
	slices.Sort(keys)
	return slices.Compact(keys)
}
