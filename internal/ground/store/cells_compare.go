package store

import "encoding/binary"

// Differences returns the pixels in which two tiles have different materials.
func (c *Cells) Differences(o *Cells) (differs Plane) {
	var mixed Cells
	for i := 0; i < TileArea; i += 8 {
		binary.LittleEndian.PutUint64(mixed[i:], binary.LittleEndian.Uint64(c[i:])^binary.LittleEndian.Uint64(o[i:]))
	}
	mixed.solidRows(0, differs[:])
	return differs
}

// Borders returns the pixels that have a side neighbour of another material within the tile.
func (c *Cells) Borders() (borders Plane) {
	var shifted Cells
	copy(shifted[:], c[1:])
	across := c.Differences(&shifted)
	copy(shifted[:], c[TileSize:])
	down := c.Differences(&shifted)
	down[TileMask] = 0
	var above uint64
	for y, w := range across {
		w &^= 1 << TileMask
		borders[y], above = w|w<<1|down[y]|above, down[y]
	}
	return borders
}
