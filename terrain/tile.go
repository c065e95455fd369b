package terrain

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/grid"
)

const (
	tileShift = 6
	tileSize  = 1 << tileShift
	tileMask  = tileSize - 1
	tileArea  = tileSize * tileSize

	// With more materials than this, a byte a pixel is smaller than planes.
	maxPlanes = 7
)

// A plane has a bit for each pixel of a tile: a word a row, bit 0 leftmost.
type plane [tileSize]uint64

// cells has a material for each pixel of a tile, row by row.
type cells [tileArea]uint8

// A tile is 64×64 pixels of a map. A nil tile is air.
type tile struct {
	solid    *plane // nil only when mix.cells is set
	mix      *mix   // nil when every solid pixel is of material
	epoch    uint64 // see table
	count    int32  // solid pixels
	material Material
}

// A mix tells a tile's materials apart. Its planes say what a pixel is if it is
// solid, so erasing leaves them alone and a tile's copies share them.
type mix struct {
	materials []Material // may list some that have since been erased
	planes    []plane    // for materials[1:]; the first is what they leave
	cells     *cells     // in place of planes and of the solid plane
}

// These are never written.
var (
	clearPlane plane
	fullPlane  = (*plane)(&grid.Full)
	fullTiles  = func() (tiles [256]tile) {
		for m := range tiles {
			tiles[m] = tile{solid: fullPlane, count: tileArea, material: Material(m)}
		}
		return tiles
	}()
)

// at returns the material of a pixel, whose coordinates are taken modulo the tile size.
func (t *tile) at(x, y int) Material {
	x, y = x&tileMask, y&tileMask
	switch {
	case t == nil:
		return Air
	case t.solid == nil:
		return Material(t.mix.cells[y*tileSize+x])
	case t.solid[y]>>x&1 == 0:
		return Air
	case t.mix != nil:
		for i := range t.mix.planes {
			if t.mix.planes[i][y]>>x&1 != 0 {
				return t.mix.materials[i+1]
			}
		}
	}
	return t.material
}

// rows returns a plane whose rows from top up to bottom hold the pixels that f
// sees, using buffer if it must work them out. It is &clearPlane if f sees none
// of t's materials. The plane must not be written.
func (t *tile) rows(f *Filter, top, bottom int, buffer *plane) *plane {
	switch {
	case t == nil:
		return &clearPlane
	case t.mix != nil:
		return t.mixedRows(f, top, bottom, buffer)
	case f.sees(t.material):
		return t.solid
	}
	return &clearPlane
}

func (t *tile) mixedRows(f *Filter, top, bottom int, buffer *plane) *plane {
	seen := 0
	for _, m := range t.mix.materials {
		if f.sees(m) {
			seen++
		}
	}
	all := seen == len(t.mix.materials)
	switch {
	case seen == 0:
		return &clearPlane
	case t.solid == nil:
		t.mix.cells.rows(f, all, top, buffer[top:bottom])
		return buffer
	case all:
		return t.solid
	}
	// Start from the first material's answer, and flip the pixels of those that differ.
	out, solid := buffer[top:bottom], t.solid[top:bottom]
	first := f.sees(t.material)
	if clear(out); first {
		copy(out, solid)
	}
	for i, m := range t.mix.materials[1:] {
		if f.sees(m) != first {
			for y, w := range t.mix.planes[i][top:bottom] {
				out[y] ^= w & solid[y]
			}
		}
	}
	return buffer
}

// hides reports whether t may hold a material that f does not see.
func (t *tile) hides(f *Filter) bool {
	if t == nil {
		return false
	}
	if t.mix == nil {
		return !f.sees(t.material)
	}
	for _, m := range t.mix.materials {
		if !f.sees(m) {
			return true
		}
	}
	return false
}

// edges returns the pixels of row y whose material may differ from their left
// neighbour's. The first always may.
func (t *tile) edges(y int) uint64 {
	if t == nil {
		return 1
	}
	if t.solid == nil {
		return ^uint64(0)
	}
	edges := t.solid[y] ^ t.solid[y]<<1
	if t.mix != nil {
		for i := range t.mix.planes {
			edges |= t.mix.planes[i][y] ^ t.mix.planes[i][y]<<1
		}
	}
	return edges | 1
}

// planeTile returns a tile of one material with a copy of solid, in one allocation.
func planeTile(solid *plane, m Material, count int, epoch uint64) *tile {
	both := new(struct {
		tile
		bits plane
	})
	both.bits = *solid
	both.tile = tile{solid: &both.bits, epoch: epoch, count: int32(count), material: m}
	return &both.tile
}

// singleTile is planeTile, but needs no storage for a uniform tile.
func singleTile(solid *plane, m Material, epoch uint64) *tile {
	switch count := grid.Count(solid[:]); count {
	case 0:
		return nil
	case tileArea:
		return &fullTiles[m]
	default:
		return planeTile(solid, m, count, epoch)
	}
}

// clone returns a copy of t that may be erased from.
func (t *tile) clone(epoch uint64) *tile {
	if t.solid == nil {
		c := *t.mix.cells
		return &tile{mix: &mix{materials: t.mix.materials, cells: &c}, epoch: epoch, count: t.count}
	}
	out := planeTile(t.solid, t.material, int(t.count), epoch)
	out.mix = t.mix
	return out
}

func (t *tile) unpack(c *cells) {
	if t != nil && t.solid == nil {
		*c = *t.mix.cells
		return
	}
	for y := range tileSize {
		for edges := t.edges(y); edges != 0; {
			from := bits.TrailingZeros64(edges)
			edges &= edges - 1
			c.setRun(y, from, bits.TrailingZeros64(edges), t.at(from, y))
		}
	}
}

func (c *cells) setRun(y, from, to int, m Material) {
	run := c[y*tileSize+from : y*tileSize+to]
	for ; len(run) >= 8; run = run[8:] {
		binary.LittleEndian.PutUint64(run, uint64(m)*eachByte)
	}
	for i := range run {
		run[i] = uint8(m)
	}
}

// pack returns the smallest tile that holds c.
func (c *cells) pack(epoch uint64) *tile {
	var present [256]bool
	for i, previous := 0, ^binary.LittleEndian.Uint64(c[:]); i < tileArea; i += 8 {
		if eight := binary.LittleEndian.Uint64(c[i:]); eight != previous {
			previous = eight
			for _, m := range c[i : i+8] {
				present[m] = true
			}
		}
	}
	materials := make([]Material, 0, 255)
	for m := 1; m < len(present); m++ {
		if present[m] {
			materials = append(materials, Material(m))
		}
	}
	if len(materials) == 0 {
		return nil
	}
	var solid plane
	c.rows(nil, true, 0, solid[:])
	if len(materials) == 1 {
		return singleTile(&solid, materials[0], epoch)
	}
	count, mixed := grid.Count(solid[:]), &mix{materials: slices.Clone(materials)}
	if len(materials) > maxPlanes {
		copied := *c
		mixed.cells = &copied
		return &tile{mix: mixed, epoch: epoch, count: int32(count)}
	}
	mixed.planes = make([]plane, len(materials)-1)
	for i, m := range materials[1:] {
		for y := range tileSize {
			mixed.planes[i][y] = ^c.other(y, m)
		}
	}
	t := planeTile(&solid, materials[0], count, epoch)
	t.mix = mixed
	return t
}

// rows fills out with the rows from top on of the pixels that f sees, or of all solid ones.
func (c *cells) rows(f *Filter, all bool, top int, out []uint64) {
	for i := range out {
		out[i] = c.other(top+i, Air)
		for rest := out[i]; rest != 0 && !all; rest &= rest - 1 {
			if x := bits.TrailingZeros64(rest); !f.sees(Material(c[(top+i)*tileSize+x])) {
				out[i] &^= 1 << x
			}
		}
	}
}

const eachByte = 0x0101010101010101

// other returns the pixels of row y that are not m, comparing eight at a time.
func (c *cells) other(y int, m Material) (word uint64) {
	const low7, gather = 0x7f * eachByte, 0x0102040810204080
	for x := 0; x < tileSize; x += 8 {
		v := binary.LittleEndian.Uint64(c[y*tileSize+x:]) ^ uint64(m)*eachByte
		nonzero := (v&low7 + low7 | v) >> 7 & eachByte
		word |= nonzero * gather >> 56 << x
	}
	return word
}
