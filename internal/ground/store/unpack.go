package store

import "image"

// spread has, for each byte, a word whose byte i is that byte's bit i. It is never written.
var spread = func() (table [256]uint64) {
	for v := range table {
		for i := range 8 {
			table[v] |= uint64(v>>i&1) << (8 * i)
		}
	}
	return table
}()

// Spread returns a word whose byte i is bit i of v.
func Spread(v uint8) uint64 { return spread[v] }

// ReadMaterials fills dst, row by row, with the materials of r, which may reach
// outside the map. dst has just the length for that.
func ReadMaterials[M ~uint8](s *State, r image.Rectangle, dst []M) {
	inside := r.Intersect(s.Bounds())
	if inside != r {
		clear(dst)
	}
	width := r.Dx()
	var whole [TileSize]M
	for place, part := range TilesOver(inside) {
		t, n := s.TileAt(place), part.Dx()
		at := (part.Min.Y-r.Min.Y)*width + part.Min.X - r.Min.X
		for y := part.Min.Y; y < part.Max.Y; y, at = y+1, at+width {
			if n == TileSize {
				unpackRow(t, y&TileMask, (*[TileSize]M)(dst[at:]))
			} else {
				unpackRow(t, y&TileMask, &whole)
				copy(dst[at:at+n], whole[part.Min.X&TileMask:])
			}
		}
	}
}

// unpackRow writes the materials of row y of t, eight at a time.
func unpackRow[M ~uint8](t *Tile, y int, dst *[TileSize]M) {
	switch {
	case t == nil || t.solid != nil && t.solid[y] == 0:
		*dst = [TileSize]M{}
		return
	case t.solid == nil:
		for x, m := range t.mix.cells.Row(y) {
			dst[x] = M(m)
		}
		return
	}
	// Start with every solid pixel as the first material, and then XOR in the others.
	solid := t.solid[y]
	for i := range 8 {
		putEight(dst[8*i:], spread[uint8(solid>>(8*i))]*uint64(t.material))
	}
	if t.mix == nil {
		return
	}
	for k := range t.mix.planes {
		flip := uint64(t.mix.materials[k+1] ^ t.material)
		for i, own := 0, t.mix.planes[k][y]&solid; own != 0; i, own = i+1, own>>8 {
			eight := dst[8*i:]
			putEight(eight, getEight(eight)^spread[uint8(own)]*flip)
		}
	}
}

// putEight is binary.LittleEndian.PutUint64 for any type of byte. It compiles to one store.
func putEight[M ~uint8](b []M, v uint64) {
	_ = b[7]
	b[0], b[1], b[2], b[3] = M(v), M(v>>8), M(v>>16), M(v>>24)
	b[4], b[5], b[6], b[7] = M(v>>32), M(v>>40), M(v>>48), M(v>>56)
}

// getEight reads what putEight writes.
func getEight[M ~uint8](b []M) uint64 {
	_ = b[7]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}
