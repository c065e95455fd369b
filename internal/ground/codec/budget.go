package codec

import (
	"fmt"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/runs"
)

// Memory follows the tiles written, however few of their pixels change: up to 5 KB
// for a tile's materials and 19 KB for its paint. So each tile costs this many
// pixels, out of MaxPixels and an allowance that lets a small limit pass any small edit.
const (
	pixelTileCost = 128
	paintTileCost = 512
	tileAllowance = 1 << 17
)

// A budget holds a block of runs to LoadOptions.MaxPixels, in both time and memory.
type budget struct {
	width             int
	pixels, maxPixels int64
	tiles, maxTiles   int64
	lastBand          []int32 // for each column of tiles, 1 + the last band to touch it; nil if all may be touched
}

func newBudget(r *store.Rules, maxPixels, tileCost int64) *budget {
	b := &budget{width: r.Width, maxPixels: maxPixels, maxTiles: maxPixels/tileCost + tileAllowance/tileCost}
	if across := store.TileCount(r.Width); int64(across)*int64(store.TileCount(r.Height)) > b.maxTiles {
		b.lastBand = make([]int32, across)
	}
	return b
}

// maxEdges returns the most edges that a row within the budget can have.
func (b *budget) maxEdges() int { return 2 * int(max(0, min(b.maxPixels, int64(b.width)))) }

// spend charges for row y, and fails once the budget is passed.
func (b *budget) spend(y int, row runs.Row) error {
	for i, edge := range row {
		if edge.Value != store.Unchanged {
			from, to := int(edge.X), row.End(i, b.width)
			b.pixels += int64(to - from)
			b.touch(y, from, to)
		} else if i == 0 || row[i-1].Value == store.Unchanged {
			b.pixels++ // it ends no run, so no writer makes it, but it takes time to read
		}
	}
	switch {
	case b.pixels > b.maxPixels:
		return b.tooManyPixels()
	case b.tiles > b.maxTiles:
		return fmt.Errorf("%w: its pixels are scattered over more than %d tiles of 64×64, too many for a limit of %d pixels (LoadOptions.MaxPixels)",
			store.ErrTooLarge, b.maxTiles, b.maxPixels)
	}
	return nil
}

func (b *budget) touch(y, from, to int) {
	if b.lastBand == nil {
		return
	}
	band := int32(y>>store.TileShift) + 1
	for tx := from >> store.TileShift; tx < store.TileCount(to); tx++ {
		if b.lastBand[tx] != band {
			b.lastBand[tx] = band
			b.tiles++
		}
	}
}

func (b *budget) tooManyPixels() error {
	return fmt.Errorf("%w: it changes over %d pixels (LoadOptions.MaxPixels)", store.ErrTooLarge, b.maxPixels)
}
