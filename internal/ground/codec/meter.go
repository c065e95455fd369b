package codec

import (
	"fmt"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/runs"
)

// Runs repeat a row for a byte, DEFLATE repeats that a thousand times, and one pixel can
// take a whole tile. So a tiny file could take gigabytes. Unless the caller sets MaxPixels,
// a file may therefore cost only in proportion to its length. The writer counts as the
// reader does, and pads the rare file that is too short, so whatever is saved loads.
//
// Costs are bytes of memory, or time that is worth as much. Stored files depend on them:
// a cost may never rise, nor what a file may cost fall.
const (
	freeCost    = 128 << 20
	costPerByte = 2048 // DEFLATE gives at most 1,032 bytes for one, so colours pay their way

	edgeCost      = 8
	mixedTileCost = 5 << 10
	colorTileCost = 16 << 10
	paintTileCost = 17 << 10

	paddingTag = "fill"
)

// A meter adds up the cost of loading one file, before that is spent.
type meter struct {
	spent, allowed int64
	fileBytes      int64
}

func unlimited() *meter { return &meter{allowed: math.MaxInt64} }

// meter returns the meter for a file of some length.
func (l Limits) meter(fileBytes int64) *meter {
	if !l.byLength {
		return unlimited()
	}
	return &meter{allowed: freeCost + costPerByte*fileBytes, fileBytes: fileBytes}
}

func (m *meter) spend(cost int64) error {
	if m.spent += cost; m.spent > m.allowed {
		return fmt.Errorf("%w: its %d bytes would take over %d MiB to load; if you trust it, allow it a number of pixels (LoadOptions.MaxPixels)",
			store.ErrTooLarge, m.fileBytes, m.allowed>>20)
	}
	return nil
}

// pad appends a section, if one is needed, that makes a file long enough for what m has counted.
func (m *meter) pad(sections []Section) []Section {
	short := (m.spent - freeCost + costPerByte - 1) / costPerByte
	for _, s := range sections {
		short -= int64(len(s.Data))
	}
	if short <= 0 {
		return sections
	}
	return append(sections, Section{paddingTag, make([]byte, short)})
}

// colorsCost returns the cost of a level's picture.
func colorsCost(r *store.Rules) int64 {
	return colorTileCost * int64(store.TileCount(r.Width)) * int64(store.TileCount(r.Height))
}

// A runsKind says what the tiles that a block of runs writes cost.
type runsKind struct {
	tileCost   int64 // for a meter
	tilePixels int64 // for a budget
	flatIsFree bool  // a tile that gets one value throughout takes no storage
}

var (
	pixelRuns = runsKind{mixedTileCost, 128, true}
	paintRuns = runsKind{paintTileCost, 512, false}
	// A save's stains lie in the tiles that its paint has paid for. A delta's may copy others.
	savedStainRuns = runsKind{0, 512, false}
)

// A rowMeter charges a meter for a block of runs, from the top down.
type rowMeter struct {
	*meter
	kind     runsKind
	width    int
	above    runs.Row
	next     int     // the row after above
	lastBand []int32 // for each column of tiles, 1 + the last band in which it was charged
	tiles    int64   // not yet paid for
}

func (m *meter) rows(r *store.Rules, kind runsKind) *rowMeter {
	return &rowMeter{meter: m, kind: kind, width: r.Width}
}

// row charges for row y. The rows that it is not given are blank.
func (m *rowMeter) row(y int, row runs.Row) error {
	if len(row) == 0 {
		return nil
	}
	if y != m.next {
		m.markDifference(m.next, nil)
		m.above = m.above[:0]
	}
	if y&store.TileMask == 0 || !slices.Equal(row, m.above) {
		m.markRuns(y, row)
		m.markDifference(y, row)
		m.above = append(m.above[:0], row...)
	}
	cost := edgeCost*int64(len(row)) + m.kind.tileCost*m.tiles
	m.next, m.tiles = y+1, 0
	return m.spend(cost)
}

func (m *rowMeter) markRuns(y int, row runs.Row) {
	for i, edge := range row {
		if x := int(edge.X); m.kind.flatIsFree {
			m.mark(y, x, x+1)
		} else if edge.Value != store.Unchanged {
			m.mark(y, x, row.End(i, m.width))
		}
	}
}

// markDifference marks the tiles that are not flat because row y differs from the one above it.
func (m *rowMeter) markDifference(y int, row runs.Row) {
	if !m.kind.flatIsFree || y&store.TileMask == 0 {
		return
	}
	rows, values := [2]runs.Row{m.above, row}, [2]uint16{}
	for x := 0; x < m.width; {
		end := m.width
		for i, r := range rows {
			if len(r) > 0 && int(r[0].X) == x {
				values[i], r = r[0].Value, r[1:]
			}
			if rows[i] = r; len(r) > 0 {
				end = min(end, int(r[0].X))
			}
		}
		if values[0] != values[1] {
			m.mark(y, x, end)
		}
		x = end
	}
}

func (m *rowMeter) mark(y, from, to int) {
	if m.lastBand == nil {
		m.lastBand = make([]int32, store.TileCount(m.width))
	}
	m.tiles += touch(m.lastBand, y, from, to)
}

// touch notes the band of row y in the columns of tiles under a run, and returns how many were new to it.
func touch(lastBand []int32, y, from, to int) (tiles int64) {
	band := int32(y>>store.TileShift) + 1
	for tx := from >> store.TileShift; tx < store.TileCount(to); tx++ {
		if lastBand[tx] != band {
			lastBand[tx] = band
			tiles++
		}
	}
	return tiles
}
