package codec

import (
	"bufio"
	"errors"
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/runs"
)

// encodeRuns returns a block of runs that leave alone all but the tiles at places,
// which are in reading order. extend adds row y of the tile places[i].
func encodeRuns(r *store.Rules, places []image.Point, extend func(row runs.Row, i, y int) runs.Row) []byte {
	var encoder runs.Encoder
	var row runs.Row
	for first, end := 0, 0; first < len(places); first = end {
		for end < len(places) && places[end].Y == places[first].Y {
			end++
		}
		top := store.Corner(places[first]).Y
		for y := range min(store.TileSize, r.Height-top) {
			row = row[:0]
			for i := first; i < end; i++ {
				row = extend(row, i, y)
				gapFollows := i+1 == end || places[i+1].X != places[i].X+1
				if right := store.TileBounds(places[i]).Max.X; gapFollows && right < r.Width {
					row = row.Extend(right, store.Unchanged)
				}
			}
			encoder.Row(top+y, row)
		}
	}
	return PackBlock(encoder.Finish(r.Height))
}

// encodePixels returns the runs that turn the pixels of from into those of to.
func encodePixels(from, to *store.State) []byte {
	places := store.InReadingOrder(to.Unshared(from))
	return encodeRuns(to.Rules, places, func(row runs.Row, i, y int) runs.Row {
		old, now, left := from.TileAt(places[i]), to.TileAt(places[i]), store.Corner(places[i]).X
		for x := range grid.Bits((old.Edges(y) | now.Edges(y)) & grid.Span(0, to.Width-left)) {
			if material := now.At(x, y); material != old.At(x, y) {
				row = row.Extend(left+x, store.RunValue(material))
			} else {
				row = row.Extend(left+x, store.Unchanged)
			}
		}
		return row
	})
}

// decodePixels applies a block of runs. On an error the map is left half changed.
func decodePixels(s *store.Store, block []byte, maxPixels int64) error {
	w := store.NewRunWriter(s)
	if err := decodeRuns(s.Rules, block, newBudget(s.Rules, maxPixels, pixelTileCost), w.Row); err != nil {
		return err
	}
	w.Flush()
	return nil
}

// decodeRuns yields the rows of a block of runs, until they pass the budget.
func decodeRuns(r *store.Rules, block []byte, b *budget, yield func(y int, row runs.Row) error) error {
	return ReadBlock(block, func(data *bufio.Reader) error {
		err := runs.Decode(data, r.Width, r.Height, b.maxEdges(), func(y int, row runs.Row) error {
			if err := b.spend(y, row); err != nil {
				return err
			}
			return yield(y, row)
		})
		if errors.Is(err, runs.ErrTooManyEdges) {
			return b.tooManyPixels()
		}
		return err
	})
}
