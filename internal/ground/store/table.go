package store

import (
	"image"
	"iter"
	"slices"
)

const (
	chunkShift = 4
	chunkSize  = 1 << chunkShift
	chunkMask  = chunkSize - 1
)

// A Table is a sparse, copy-on-write grid of tiles, in chunks of 16×16. The
// zero value is empty, and cannot be written.
//
// Whatever is shared carries an older epoch than the store's, as taking or
// restoring a snapshot starts a new one. So a chunk or tile of the store's own
// epoch may be written in place, and any other is copied first.
type Table[T any] struct {
	across, down int // in chunks
	slots        int // in each chunk: fewer than 16×16 if the map is smaller than one
	chunks       []*chunk[T]
	spare        *chunk[T] // an empty one, left by a restore for the next write
}

type chunk[T any] struct {
	tiles []*T
	epoch uint64
}

// NewTable returns an empty table that covers a map.
func NewTable[T any](r *Rules) Table[T] {
	columns, rows := TileCount(r.Width), TileCount(r.Height)
	across, down := (columns+chunkMask)>>chunkShift, (rows+chunkMask)>>chunkShift
	lastSlot := slotOf(min(columns, chunkSize)-1, min(rows, chunkSize)-1)
	return Table[T]{across, down, lastSlot + 1, make([]*chunk[T], across*down), nil}
}

func slotOf(tx, ty int) int { return (ty&chunkMask)<<chunkShift | tx&chunkMask }

// At returns the tile in column tx and row ty, or nil, as it does outside the table.
func (t *Table[T]) At(tx, ty int) *T {
	cx, cy := tx>>chunkShift, ty>>chunkShift
	if uint(cx) < uint(t.across) && uint(cy) < uint(t.down) {
		// slotOf is written out, which keeps At and its callers small enough to inline.
		if c, i := t.chunks[cy*t.across+cx], (ty&chunkMask)<<chunkShift|tx&chunkMask; c != nil && i < len(c.tiles) {
			return c.tiles[i]
		}
	}
	return nil
}

// Set puts a tile at a place in the map. A table that is never shared may use epoch 0.
func (t *Table[T]) Set(place image.Point, value *T, epoch uint64) {
	if t.At(place.X, place.Y) == value {
		return
	}
	c := &t.chunks[(place.Y>>chunkShift)*t.across+place.X>>chunkShift]
	switch old := *c; {
	case old != nil && old.epoch == epoch:
	case t.spare != nil:
		*c, t.spare = t.spare, nil
		(*c).epoch = epoch
		copy((*c).tiles, old.all())
	case old == nil:
		*c = &chunk[T]{make([]*T, t.slots), epoch}
	default:
		*c = &chunk[T]{slices.Clone(old.tiles), epoch}
	}
	(*c).tiles[slotOf(place.X, place.Y)] = value
}

// The rest are not methods, as the compiler builds each method of each kind of table again in every
// package that imports this one, however indirectly.

// Share returns a table with t's tiles. Both must go on in a later epoch.
func Share[T any](t *Table[T]) Table[T] {
	return Table[T]{t.across, t.down, t.slots, slices.Clone(t.chunks), nil}
}

// become is Share into t's own storage. It ends an epoch of t's.
func become[T any](t, o *Table[T], epoch uint64) {
	for _, c := range t.chunks {
		if t.spare == nil && c != nil && c.epoch == epoch {
			clear(c.tiles)
			t.spare = c
		}
	}
	clear(t.chunks) // o may have fewer, and the rest must not stay alive
	*t = Table[T]{o.across, o.down, o.slots, append(t.chunks[:0], o.chunks...), t.spare}
}

// unshared yields the places where t and o, which have one size or are zero,
// hold different pointers. Places come chunk by chunk.
func unshared[T any](t, o *Table[T]) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		across, slots := max(t.across, o.across), max(t.slots, o.slots)
		for i := range max(len(t.chunks), len(o.chunks)) {
			a, b := element(t.chunks, i), element(o.chunks, i)
			if a == b {
				continue
			}
			first, ours, theirs := image.Pt(i%across, i/across).Mul(chunkSize), a.all(), b.all()
			for row := 0; row < slots; row += chunkSize {
				end := min(row+chunkSize, slots)
				if end == row+chunkSize && a != nil && b != nil && *(*[chunkSize]*T)(ours[row:]) == *(*[chunkSize]*T)(theirs[row:]) {
					continue
				}
				for j := row; j < end; j++ {
					if element(ours, j) != element(theirs, j) && !yield(first.Add(image.Pt(j&chunkMask, j>>chunkShift))) {
						return
					}
				}
			}
		}
	}
}

// Occupied yields the places that hold a tile, chunk by chunk.
func Occupied[T any](t *Table[T]) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i, c := range t.chunks {
			for j, tile := range c.all() {
				if tile != nil && !yield(image.Pt(i%t.across<<chunkShift|j&chunkMask, i/t.across<<chunkShift|j>>chunkShift)) {
					return
				}
			}
		}
	}
}

func (c *chunk[T]) all() []*T {
	if c == nil {
		return nil
	}
	return c.tiles
}

// element returns list[i], or nil past the end.
func element[T any](list []*T, i int) *T {
	if i >= len(list) {
		return nil
	}
	return list[i]
}
