package store

import (
	"image"

	"github.com/crater2d/crater/internal/pixel/runs"
)

// Unchanged is the value, in a row of runs, that leaves pixels as they are.
const Unchanged = 0

// RunValue returns the value, in a row of runs, that writes the material m.
func RunValue(m Material) uint16 { return uint16(m) + 1 }

// A RunWriter writes rows of runs, from the top down, into a store. It gathers a
// band of rows, one tile high, and spends time only on the tiles that they change.
// Its writes are in the hash and the journal, but not in the edit's Summary.
type RunWriter struct {
	store *Store
	band  int
	rows  [TileSize]runs.Row
	cells Cells
}

// NewRunWriter returns a writer to s. The caller ends with [RunWriter.Flush].
func NewRunWriter(s *Store) *RunWriter { return &RunWriter{store: s} }

// Row adds row y. It fails on a material that the map does not define.
func (w *RunWriter) Row(y int, row runs.Row) error {
	for _, e := range row {
		if e.Value != Unchanged {
			if err := w.store.CheckDefined(Material(e.Value - 1)); err != nil {
				return err
			}
		}
	}
	if y>>TileShift != w.band {
		w.Flush()
		w.band = y >> TileShift
	}
	w.rows[y&TileMask] = append(w.rows[y&TileMask], row...)
	return nil
}

// Flush writes the rows gathered.
func (w *RunWriter) Flush() {
	ahead := w.rows // each row's edges that are yet to be passed
	var values [TileSize]uint16
	for left := 0; left < w.store.Width; {
		nextEdge, uniform := w.store.Width, true
		for y, row := range &ahead {
			if len(row) > 0 {
				nextEdge = min(nextEdge, int(row[0].X))
			}
			uniform = uniform && values[y] == values[0]
		}
		if !uniform || nextEdge < left+TileSize {
			w.writeTile(left, &ahead, &values)
			left += TileSize
			continue
		}
		for ; left+TileSize <= nextEdge; left += TileSize {
			if values[0] != Unchanged {
				w.store.replace(image.Pt(left>>TileShift, w.band), uniformTile(Material(values[0]-1)))
			}
		}
	}
	for y := range w.rows {
		w.rows[y] = w.rows[y][:0]
	}
}

// writeTile writes the tile whose left edge is left, and advances each row past it.
func (w *RunWriter) writeTile(left int, ahead *[TileSize]runs.Row, values *[TileSize]uint16) {
	place, right := image.Pt(left>>TileShift, w.band), min(left+TileSize, w.store.Width)
	unpacked := false
	for y := range ahead {
		for x := left; x < right; {
			to, value := right, values[y]
			if row := ahead[y]; len(row) > 0 && int(row[0].X) < right {
				to, values[y], ahead[y] = int(row[0].X), row[0].Value, row[1:]
			}
			if value != Unchanged && to > x {
				if !unpacked {
					w.store.TileAt(place).Unpack(&w.cells)
					unpacked = true
				}
				w.cells.setRun(y, x-left, to-left, Material(value-1))
			}
			x = to
		}
	}
	if unpacked {
		w.store.replace(place, w.store.pack(&w.cells))
	}
}
