package codec

import (
	"bufio"
	"image"
	"io"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/runs"
)

// The values of the paint's runs, beside store.Unchanged.
const (
	unpainted = 1
	repainted = 2
)

// encodePaint returns the sections, if any are needed, that turn the paint of from into that of to.
func encodePaint(from, to *store.State) []Section {
	places := store.InReadingOrder(to.UnsharedPaint(from))
	if len(places) == 0 {
		return nil
	}
	differs := make([]store.Plane, len(places))
	for i, place := range places {
		differs[i] = store.PaintDifference(from.PaintAt(place), to.PaintAt(place))
	}
	var where []byte
	colors := deflate(quickLevel, func(put func([]byte)) {
		var p predictor
		run := make([]uint8, 4*store.TileSize)
		where = encodeRuns(to.Rules, places, func(row runs.Row, i, y int) runs.Row {
			now, left := to.PaintAt(places[i]), store.Corner(places[i]).X
			changed := differs[i][y]
			colored := changed & now.Painted()[y]
			edges := (changed ^ changed<<1) | (colored ^ colored<<1) | 1
			for x := range grid.Bits(edges & grid.Span(0, to.Width-left)) {
				// The sum of the two bits is Unchanged, unpainted or repainted.
				row = row.Extend(left+x, uint16((changed>>x&1)+(colored>>x&1)))
			}
			for start, end := range grid.Runs(colored) {
				put(p.encode(run[:copy(run, now.Row(y)[4*start:4*end])]))
			}
			return row
		})
	})
	paint := Section{paintTag, slices.Concat(AppendNumbers(nil, len(where)), where, colors)}
	return append([]Section{paint}, encodeStains(to, places, differs)...)
}

// decodePaint applies the sections of paint, if there are any. On an error the map is left half changed.
func decodePaint(s *store.Store, sections Sections, maxPixels int64) error {
	if err := decodeCoat(s, sections, maxPixels); err != nil {
		return err
	}
	return decodeStains(s, sections, maxPixels)
}

// decodeCoat puts down the colours, all as built.
func decodeCoat(s *store.Store, sections Sections, maxPixels int64) error {
	data, ok := sections[paintTag]
	if !ok {
		return nil
	}
	f := NewFields(data)
	where := f.Bytes(f.Number())
	if f.Failed() {
		return InSection(paintTag, errFields)
	}
	return InSection(paintTag, ReadBlock(f.Bytes(f.Len()), func(colors *bufio.Reader) error {
		d := paintDecoder{store: s, colors: colors}
		defer d.endBand()
		return decodeRuns(s.Rules, where, newBudget(s.Rules, maxPixels, paintTileCost), d.row)
	}))
}

// A paintDecoder applies rows of the paint's runs, from the top down.
type paintDecoder struct {
	store     *store.Store
	colors    io.Reader
	predictor predictor
	band      int // the row of tiles being written
	flat      store.FlatPaints
}

// endBand keeps one tile for each colour that newly covers whole tiles, as a fill does.
func (d *paintDecoder) endBand() {
	for tx := range store.TileCount(d.store.Width) {
		d.store.ShareFlatPaint(image.Pt(tx, d.band), &d.flat)
	}
}

func (d *paintDecoder) row(y int, row runs.Row) error {
	if y>>store.TileShift != d.band {
		d.endBand()
		d.band = y >> store.TileShift
	}
	for i, edge := range row {
		if edge.Value > repainted {
			return runs.ErrInvalid
		}
		if edge.Value == store.Unchanged {
			continue
		}
		for place, part := range store.TilesOver(image.Rect(int(edge.X), y, row.End(i, d.store.Width), y+1)) {
			from, top := part.Min.X&store.TileMask, y&store.TileMask
			span := [1]uint64{grid.Span(from, from+part.Dx())}
			if edge.Value == unpainted {
				d.store.Unpaint(place, top, span[:])
				continue
			}
			run := d.store.Paint(place, top, span[:]).Row(top)[4*from:][:4*part.Dx()]
			if _, err := d.predictor.read(d.colors, run); err != nil {
				return err
			}
		}
	}
	return nil
}
