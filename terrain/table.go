package terrain

import (
	"cmp"
	"image"
	"iter"
	"slices"
)

const (
	chunkShift = 4
	chunkSize  = 1 << chunkShift
	chunkMask  = chunkSize - 1
)

// A table is a sparse, copy-on-write grid of tiles, in chunks of 16×16. The
// zero value is empty.
//
// Whatever is shared carries an older epoch than the map's, as taking or
// restoring a snapshot starts a new one. So a chunk or tile of the map's own
// epoch may be written in place, and any other is copied first.
type table[T any] struct {
	across, down int // in chunks
	chunks       []*chunk[T]
}

type chunk[T any] struct {
	tiles [chunkSize * chunkSize]*T
	epoch uint64
}

func newTable[T any](r *rules) table[T] {
	const span = tileSize * chunkSize
	across, down := (r.width+span-1)/span, (r.height+span-1)/span
	return table[T]{across, down, make([]*chunk[T], across*down)}
}

// at returns the tile in column tx and row ty, or nil, as it does outside the table.
func (t *table[T]) at(tx, ty int) *T {
	cx, cy := tx>>chunkShift, ty>>chunkShift
	if uint(cx) >= uint(t.across) || uint(cy) >= uint(t.down) {
		return nil
	}
	c := t.chunks[cy*t.across+cx]
	if c == nil {
		return nil
	}
	return c.tiles[ty&chunkMask<<chunkShift|tx&chunkMask]
}

func (t *table[T]) set(tx, ty int, value *T, epoch uint64) {
	if t.at(tx, ty) == value {
		return
	}
	slot := &t.chunks[ty>>chunkShift*t.across+tx>>chunkShift]
	if old := *slot; old == nil || old.epoch != epoch {
		*slot = new(chunk[T])
		if old != nil {
			**slot = *old
		}
		(*slot).epoch = epoch
	}
	(*slot).tiles[ty&chunkMask<<chunkShift|tx&chunkMask] = value
}

// share returns a table with t's tiles. Both must go on in a later epoch.
func (t *table[T]) share() table[T] {
	return table[T]{t.across, t.down, slices.Clone(t.chunks)}
}

// become is share into t's own storage.
func (t *table[T]) become(o *table[T]) {
	clear(t.chunks) // o may have fewer, and the rest must not stay alive
	*t = table[T]{o.across, o.down, append(t.chunks[:0], o.chunks...)}
}

// unshared yields the places where t and o, which have one size or are zero,
// hold different pointers. Places come chunk by chunk.
func (t *table[T]) unshared(o *table[T]) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		across := max(t.across, o.across)
		for i := range max(len(t.chunks), len(o.chunks)) {
			a, b := t.chunk(i), o.chunk(i)
			if a == b {
				continue
			}
			for j := range chunkSize * chunkSize {
				if a.tile(j) != b.tile(j) && !yield(image.Pt(i%across<<chunkShift|j&chunkMask, i/across<<chunkShift|j>>chunkShift)) {
					return
				}
			}
		}
	}
}

// occupied yields the places that hold a tile.
func (t *table[T]) occupied() iter.Seq[image.Point] { return t.unshared(new(table[T])) }

func (t *table[T]) chunk(i int) *chunk[T] {
	if i >= len(t.chunks) {
		return nil
	}
	return t.chunks[i]
}

func (c *chunk[T]) tile(i int) *T {
	if c == nil {
		return nil
	}
	return c.tiles[i]
}

// tileBounds returns the pixels of the tile at a place.
func tileBounds(place image.Point) image.Rectangle {
	corner := place.Mul(tileSize)
	return image.Rectangle{corner, corner.Add(image.Pt(tileSize, tileSize))}
}

// tilesOver yields, in reading order, the place of each tile that r meets and the part of r in it.
func tilesOver(r image.Rectangle) iter.Seq2[image.Point, image.Rectangle] {
	return func(yield func(image.Point, image.Rectangle) bool) {
		for y := r.Min.Y; y < r.Max.Y; y = y | tileMask + 1 {
			for x := r.Min.X; x < r.Max.X; x = x | tileMask + 1 {
				part := image.Rectangle{image.Pt(x, y), image.Pt(min(x|tileMask+1, r.Max.X), min(y|tileMask+1, r.Max.Y))}
				if !yield(image.Pt(x>>tileShift, y>>tileShift), part) {
					return
				}
			}
		}
	}
}

// rowsOf returns the rows that a part of a tile covers, counted from the tile's top.
func rowsOf(part image.Rectangle) (top, bottom int) {
	top = part.Min.Y & tileMask
	return top, top + part.Dy()
}

// inReadingOrder sorts places from top to bottom, and then from left to right.
func inReadingOrder(places iter.Seq[image.Point]) []image.Point {
	return slices.SortedFunc(places, compareReading)
}

func compareReading(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
