package terrain

import (
	"image"

	"github.com/crater2d/crater/internal/runs"
)

// In a row of runs, the value 0 leaves pixels as they are, and any other is a
// material plus one.
const unchanged = 0

func runValue(m Material) uint16 { return uint16(m) + 1 }

// A bandWriter writes rows of runs, from the top down, into a map's tiles. It
// gathers a tile's height of rows, and spends time only on the tiles they change.
type bandWriter struct {
	m     *Map
	ty    int
	rows  [tileSize]runs.Row
	cells cells
}

func (b *bandWriter) row(y int, row runs.Row) error {
	for _, e := range row {
		if e.Value != unchanged {
			if err := b.m.checkDefined(Material(e.Value - 1)); err != nil {
				return err
			}
		}
	}
	if y>>tileShift != b.ty {
		b.flush()
		b.ty = y >> tileShift
	}
	b.rows[y&tileMask] = append(b.rows[y&tileMask], row...)
	return nil
}

// flush writes the rows gathered.
func (b *bandWriter) flush() {
	ahead := b.rows // each row's edges that are yet to be passed
	var values [tileSize]uint16
	for left := 0; left < b.m.width; {
		next, uniform := b.m.width, true
		for y, row := range &ahead {
			if len(row) > 0 {
				next = min(next, int(row[0].X))
			}
			uniform = uniform && values[y] == values[0]
		}
		if !uniform || next < left+tileSize {
			b.writeTile(left, &ahead, &values)
			left += tileSize
			continue
		}
		for ; left+tileSize <= next; left += tileSize {
			if place := image.Pt(left>>tileShift, b.ty); values[0] == runValue(Air) {
				b.m.setTile(place, nil)
			} else if values[0] != unchanged {
				b.m.setTile(place, &fullTiles[values[0]-1])
			}
		}
	}
	for y := range b.rows {
		b.rows[y] = b.rows[y][:0]
	}
}

// writeTile writes the tile whose left edge is left, and advances each row past it.
func (b *bandWriter) writeTile(left int, ahead *[tileSize]runs.Row, values *[tileSize]uint16) {
	place, right := image.Pt(left>>tileShift, b.ty), min(left+tileSize, b.m.width)
	unpacked := false
	for y := range ahead {
		for x := left; x < right; {
			to, value := right, values[y]
			if row := ahead[y]; len(row) > 0 && int(row[0].X) < right {
				to, values[y], ahead[y] = int(row[0].X), row[0].Value, row[1:]
			}
			if value != unchanged && to > x {
				if !unpacked {
					b.m.tiles.at(place.X, place.Y).unpack(&b.cells)
					unpacked = true
				}
				b.cells.setRun(y, x-left, to-left, Material(value-1))
			}
			x = to
		}
	}
	if unpacked {
		b.m.setTile(place, b.cells.pack(b.m.epoch))
	}
}

// setTile replaces a whole tile.
func (m *Map) setTile(place image.Point, t *tile) {
	if old := m.tiles.at(place.X, place.Y); m.hashing && old != t {
		m.sum += t.hash(tileBounds(place)) - old.hash(tileBounds(place))
	}
	m.tiles.set(place.X, place.Y, t, m.epoch)
}
