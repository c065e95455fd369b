package codec

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/runs"
)

// stainTag marks which of the colours in the paint's section are stains.
const stainTag = "tint"

// stainedRun is the value of a run of stains, beside store.Unchanged.
const stainedRun = 1

// encodeStains returns the section, if one is needed, for the pixels that the
// paint's section changes: differs[i] in the tile at places[i].
func encodeStains(to *store.State, places []image.Point, differs []store.Plane) []Section {
	needed := false
	for i, place := range places {
		stained := to.PaintAt(place).Stained()
		needed = needed || grid.Meets(differs[i][:], stained[:], stained[:], 0)
	}
	if !needed {
		return nil
	}
	return []Section{{stainTag, encodeRuns(to.Rules, places, func(row runs.Row, i, y int) runs.Row {
		marked, left := differs[i][y]&to.PaintAt(places[i]).Stained()[y], store.Corner(places[i]).X
		edges := (marked ^ marked<<1) | 1
		for x := range grid.Bits(edges & grid.Span(0, to.Width-left)) {
			row = row.Extend(left+x, uint16(marked>>x&1))
		}
		return row
	})}}
}

// decodeStains applies the stains' section, if there is one, after the paint's.
// On an error the map is left half changed.
func decodeStains(s *store.Store, sections Sections, maxPixels int64) error {
	block, ok := sections[stainTag]
	if !ok {
		return nil
	}
	return InSection(stainTag, decodeRuns(s.Rules, block, newBudget(s.Rules, maxPixels, paintTileCost), func(y int, row runs.Row) error {
		for i, edge := range row {
			if edge.Value == store.Unchanged {
				continue
			}
			for place, part := range store.TilesOver(image.Rect(int(edge.X), y, row.End(i, s.Width), y+1)) {
				from := part.Min.X & store.TileMask
				if edge.Value != stainedRun || !s.MarkStained(place, y&store.TileMask, grid.Span(from, from+part.Dx())) {
					return runs.ErrInvalid
				}
			}
		}
		return nil
	}))
}
