package store

import (
	"encoding/binary"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// Cells has a material for each pixel of a tile, row by row.
type Cells [TileArea]uint8

// Multiplying a byte by eachByte repeats it in all eight bytes of a word.
const eachByte = 0x0101010101010101

// Row returns the materials of row y.
func (c *Cells) Row(y int) []uint8 { return c[y*TileSize:][:TileSize] }

// Unpack writes t's materials to c.
func (t *Tile) Unpack(c *Cells) {
	for y := range TileSize {
		unpackRow(t, y, (*[TileSize]uint8)(c.Row(y)))
	}
}

func (c *Cells) setRun(y, from, to int, m Material) {
	run := c.Row(y)[from:to]
	for ; len(run) >= 8; run = run[8:] {
		binary.LittleEndian.PutUint64(run, uint64(m)*eachByte)
	}
	for i := range run {
		run[i] = uint8(m)
	}
}

// pack returns a tile that holds c. It is the smallest, unless the map has loose matter, which keeps reading its tiles by material.
func (s *Store) pack(c *Cells) *Tile {
	if s.HasLoose() {
		return c.packInto(maxMovingPlanes, s.epoch)
	}
	return c.packInto(maxPlanes, s.epoch)
}

// packInto returns a tile that holds c, in planes if it has no more materials than a limit.
func (c *Cells) packInto(limit int, epoch uint64) *Tile {
	materials := c.appendMaterials(make([]Material, 0, 255))
	if len(materials) == 0 {
		return nil
	}
	var solid Plane
	c.solidRows(0, solid[:])
	count := int32(grid.Count(solid[:]))
	switch {
	case len(materials) == 1 && count == TileArea:
		return uniformTile(materials[0])
	case len(materials) > limit:
		copied := *c
		return &Tile{mix: &mix{materials: slices.Clone(materials), cells: &copied}, epoch: epoch, count: count}
	}
	t := newTile()
	*t.solid, t.material, t.count, t.epoch = solid, materials[0], count, epoch
	if len(materials) > 1 {
		t.mix = &mix{materials: slices.Clone(materials), planes: make([]Plane, len(materials)-1)}
		for i, m := range materials[1:] {
			for y := range TileSize {
				t.mix.planes[i][y] = ^c.otherThan(y, m)
			}
		}
	}
	return t
}

// appendMaterials appends the materials in c other than Air, in ascending order.
func (c *Cells) appendMaterials(materials []Material) []Material {
	var present [256]bool
	previous := ^binary.LittleEndian.Uint64(c[:])
	for i := 0; i < TileArea; i += 8 {
		if eight := binary.LittleEndian.Uint64(c[i:]); eight != previous {
			previous = eight
			for _, m := range c[i : i+8] {
				present[m] = true
			}
		}
	}
	for m := 1; m < len(present); m++ {
		if present[m] {
			materials = append(materials, Material(m))
		}
	}
	return materials
}

// solidRows fills out with the solid pixels of the rows from top on.
func (c *Cells) solidRows(top int, out []uint64) {
	for i := range out {
		out[i] = c.otherThan(top+i, Air)
	}
}

// seenRows is solidRows for the pixels that f sees.
func (c *Cells) seenRows(f *Filter, top int, out []uint64) {
	c.solidRows(top, out)
	for x, i := range EachBit(out) {
		if !f.Sees(Material(c[(top+i)*TileSize+x])) {
			out[i] &^= 1 << x
		}
	}
}

// otherThan returns the pixels of row y that are not m.
func (c *Cells) otherThan(y int, m Material) (word uint64) {
	for x := 0; x < TileSize; x += 8 {
		word |= differing(binary.LittleEndian.Uint64(c[y*TileSize+x:]), m) << x
	}
	return word
}

// differing returns a bit for each byte of a word that is not m. It compares all eight at once (SWAR).
func differing(eight uint64, m Material) uint64 {
	const low7, gather = 0x7f * eachByte, 0x0102040810204080
	v := eight ^ uint64(m)*eachByte
	// Adding 0x7f to a byte's low seven bits carries into its top bit unless
	// they are zero. With the byte's own top bit, that says "not zero".
	nonzero := ((((v & low7) + low7) | v) >> 7) & eachByte
	// The product moves the low bit of byte i to bit 56 + i, with no carries.
	return (nonzero * gather) >> 56
}

// Matches returns a bit for each of the first n materials of a row, up to 64, that is m.
func Matches[M ~uint8](row []M, n int, m Material) (word uint64) {
	x := 0
	for ; x < n && x+8 <= len(row); x += 8 {
		word |= (differing(getEight(row[x:]), m) ^ 0xff) << x
	}
	for ; x < n; x++ {
		if Material(row[x]) == m {
			word |= 1 << x
		}
	}
	return word & grid.Span(0, n)
}

// cellDifference is [Difference] by way of bytes.
func cellDifference(a, b *Tile) (differs Plane) {
	var inA, inB Cells
	a.Unpack(&inA)
	b.Unpack(&inB)
	for i := range inA {
		inA[i] ^= inB[i]
	}
	inA.solidRows(0, differs[:])
	return differs
}
