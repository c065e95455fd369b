package store

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// With more materials than this in a tile, a byte a pixel is smaller than bit planes.
const maxPlanes = 7

// A tile in which matter moves or reacts keeps planes for this many, as those need a word for 64 pixels.
const maxMovingPlanes = 24

// A Plane has a bit for each pixel of a tile: a word a row, bit 0 leftmost.
type Plane [TileSize]uint64

// Extent returns the smallest rectangle round the set pixels of p, as the tile at a place.
func (p *Plane) Extent(place image.Point) image.Rectangle {
	rows := p.Occupied()
	if rows == 0 {
		return image.Rectangle{}
	}
	top := bits.TrailingZeros64(rows)
	return grid.Extent(p[top:bits.Len64(rows)], place.X<<TileShift, place.Y<<TileShift+top)
}

// Occupied returns a bit for each row of p that has a pixel. A loop over those spares a sparse plane many branches.
func (p *Plane) Occupied() uint64 { return grid.Nonzero((*[TileSize]uint64)(p)) }

// EachBit yields the x and the index of each set bit of some rows, in reading order.
func EachBit(rows []uint64) iter.Seq2[int, int] {
	return func(yield func(x, row int) bool) {
		for row, w := range rows {
			for ; w != 0; w &= w - 1 { // clears the lowest set bit
				if !yield(bits.TrailingZeros64(w), row) {
					return
				}
			}
		}
	}
}

// A Tile is 64×64 pixels of a map. A nil Tile is air. It takes one of three forms:
//
//	one material  solid, and no mix
//	a few         solid, and in mix a plane for each material after the first
//	more          no solid, and in mix a byte a pixel
//
// A *Tile from a [Store], and any plane that it returns, last until the next write.
type Tile struct {
	solid    *Plane
	mix      *mix
	epoch    uint64 // see Table
	count    int32  // solid pixels
	material Material
	ownsMix  bool // no other tile refers to mix, so it may be written when the tile may
}

// A mix tells a tile's materials apart. Its planes never overlap, and say what a
// pixel is if it is solid. So erasing leaves them alone, and a tile's copies
// share them until one adds a pixel.
type mix struct {
	materials []Material // may list some that have since been erased
	planes    []Plane    // for materials[1:]; the first is what they leave
	cells     *Cells
}

// These are shared by all maps, and never written.
var (
	ClearPlane Plane
	FullPlane  = (*Plane)(&grid.Full)
	fullTiles  = func() (tiles [256]Tile) {
		for m := range tiles {
			tiles[m] = Tile{solid: FullPlane, count: TileArea, material: Material(m)}
		}
		return tiles
	}()
)

// uniformTile returns the tile that is all of one material, which takes no storage.
func uniformTile(m Material) *Tile {
	if m == Air {
		return nil
	}
	return &fullTiles[m]
}

// newTile returns a tile with a clear plane, in one allocation.
func newTile() *Tile {
	both := new(struct {
		Tile
		bits Plane
	})
	both.solid = &both.bits
	return &both.Tile
}

// At returns the material of a pixel, whose coordinates are taken modulo the tile size.
func (t *Tile) At(x, y int) Material {
	x, y = x&TileMask, y&TileMask
	switch {
	case t == nil:
		return Air
	case t.solid == nil:
		return Material(t.mix.cells[y*TileSize+x])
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

// Count returns the number of solid pixels.
func (t *Tile) Count() int {
	if t == nil {
		return 0
	}
	return int(t.count)
}

// Rows returns a plane whose rows from top up to bottom hold the pixels that f
// sees, using buffer if it must work them out. It is &ClearPlane if f sees none
// of t's materials. The plane must not be written.
func (t *Tile) Rows(f *Filter, top, bottom int, buffer *Plane) *Plane {
	switch {
	case t == nil:
		return &ClearPlane
	case t.mix != nil:
		return t.mixedRows(f, top, bottom, buffer)
	case f.Sees(t.material):
		return t.solid
	}
	return &ClearPlane
}

// Solid is [Tile.Rows] for all the rows and every material.
func (t *Tile) Solid(buffer *Plane) *Plane {
	switch {
	case t == nil:
		return &ClearPlane
	case t.solid != nil:
		return t.solid
	}
	t.mix.cells.solidRows(0, buffer[:])
	return buffer
}

// Stored is [Tile.Rows] where that needs no buffer, and nil elsewhere. It spares
// a caller the clearing of a buffer that is seldom used.
func (t *Tile) Stored(f *Filter) *Plane {
	if t == nil {
		return &ClearPlane
	}
	if f.SeesAll() || t.mix == nil && f.Sees(t.material) {
		return t.solid
	}
	return nil
}

func (t *Tile) mixedRows(f *Filter, top, bottom int, buffer *Plane) *Plane {
	if len(t.mix.planes) == 1 {
		return t.pairRows(f.Sees(t.material), f.Sees(t.mix.materials[1]), top, bottom, buffer)
	}
	if t.solid == nil {
		return t.cellRows(f, top, bottom, buffer)
	}
	var hidden uint64 // a bit for each material, found without a branch
	for i, m := range t.mix.materials {
		hidden |= f.hidden[m>>6] >> (m & 63) & 1 << (i & 63)
	}
	// The pixels of the materials whose answer is not the first's are taken from solid, or kept of it.
	first, differing := hidden&1 == 0, (hidden^-(hidden&1))>>1&(1<<len(t.mix.planes)-1)
	switch {
	case differing != 0:
	case first:
		return t.solid
	default:
		return &ClearPlane
	}
	out, others := buffer[top:bottom], t.mix.planes[bits.TrailingZeros64(differing)][top:bottom]
	for i := range grid.Bits(differing & (differing - 1)) {
		grid.Or(out, others, t.mix.planes[i][top:])
		others = out
	}
	if first {
		grid.AndNot(out, t.solid[top:bottom], others)
	} else {
		grid.And(out, t.solid[top:bottom], others)
	}
	return buffer
}

// cellRows is mixedRows for a tile of bytes.
func (t *Tile) cellRows(f *Filter, top, bottom int, buffer *Plane) *Plane {
	switch {
	case !slices.ContainsFunc(t.mix.materials, f.Sees):
		return &ClearPlane
	case t.Hides(f):
		t.mix.cells.seenRows(f, top, buffer[top:bottom])
	default:
		t.mix.cells.solidRows(top, buffer[top:bottom])
	}
	return buffer
}

// pairRows is the common case of mixedRows: a choice among two materials.
func (t *Tile) pairRows(first, second bool, top, bottom int, buffer *Plane) *Plane {
	var flip uint64
	switch {
	case first && second:
		return t.solid
	case first:
		flip = ^flip
	case !second:
		return &ClearPlane
	}
	if plane := &t.mix.planes[0]; bottom == top+1 {
		buffer[top] = t.solid[top] & (plane[top] ^ flip)
	} else {
		grid.AndFlipped(buffer[top:bottom], t.solid[top:], plane[top:], flip)
	}
	return buffer
}

// MaterialRows is [Tile.Rows] for one material other than Air.
func (t *Tile) MaterialRows(m Material, top, bottom int, buffer *Plane) *Plane {
	if t != nil && t.mix != nil && t.solid != nil && t.material != m {
		i := slices.Index(t.mix.materials, m)
		if i < 0 {
			return &ClearPlane
		}
		grid.And(buffer[top:bottom], t.solid[top:], t.mix.planes[i-1][top:])
		return buffer
	}
	const all = ^uint64(0)
	only := Filter{[4]uint64{all, all, all, all}}
	only.hidden[m>>6] ^= 1 << (m & 63)
	return t.Rows(&only, top, bottom, buffer)
}

// Materials yields each material that t holds, and perhaps some that it once held.
func (t *Tile) Materials() iter.Seq[Material] {
	return func(yield func(Material) bool) {
		switch {
		case t == nil:
		case t.mix == nil:
			yield(t.material)
		default:
			for _, m := range t.mix.materials {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// Hides reports whether t may hold a material that f does not see.
func (t *Tile) Hides(f *Filter) bool {
	if t == nil {
		return false
	}
	if t.mix == nil {
		return !f.Sees(t.material)
	}
	for _, m := range t.mix.materials {
		if !f.Sees(m) {
			return true
		}
	}
	return false
}

// Edges returns the pixels of row y whose material may differ from their left
// neighbour's. The first always may.
func (t *Tile) Edges(y int) uint64 {
	if t == nil {
		return 1
	}
	if t.solid == nil {
		return ^uint64(0)
	}
	// w ^ w<<1 has a bit wherever w differs from the bit before.
	edges := t.solid[y] ^ t.solid[y]<<1
	if t.mix != nil {
		for i := range t.mix.planes {
			edges |= t.mix.planes[i][y] ^ t.mix.planes[i][y]<<1
		}
	}
	return edges | 1
}

// Difference returns the pixels whose material differs between two tiles.
func Difference(a, b *Tile) (differs Plane) {
	var bufferA, bufferB Plane
	if a != nil && b != nil && (a.solid == nil || b.solid == nil) {
		return cellDifference(a, b)
	}
	grid.Xor(differs[:], a.Solid(&bufferA)[:], b.Solid(&bufferB)[:])
	if a == nil || b == nil || a.mix == b.mix && a.material == b.material {
		return differs
	}
	for m := range a.Materials() {
		inA, inB := a.MaterialRows(m, 0, TileSize, &bufferA), b.MaterialRows(m, 0, TileSize, &bufferB)
		for y := range differs {
			differs[y] |= inA[y] &^ inB[y]
		}
	}
	return differs
}

// clone returns a copy of t that may be erased from.
func (t *Tile) clone(epoch uint64) *Tile {
	if t.solid == nil {
		cells := *t.mix.cells
		return &Tile{mix: &mix{materials: slices.Clip(t.mix.materials), cells: &cells}, epoch: epoch, count: t.count}
	}
	out := newTile()
	out.copyPlanes(t, epoch)
	return out
}

// copyPlanes makes t a copy of from, which has a solid plane. They share the mix.
func (t *Tile) copyPlanes(from *Tile, epoch uint64) {
	*t.solid = *from.solid
	t.mix, t.ownsMix, t.material, t.count, t.epoch = from.mix, false, from.material, from.count, epoch
}
