package picture

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/ground/store"
)

// Art is the level as it was made. It never changes once it is built, so
// snapshots share it.
type Art struct {
	original *store.State // its pixels
	colored  bool         // false if there was no image, and materials give the colours
	colors   store.Table[store.Colors]
	fringe   store.Table[fringeTile]
}

// NewArt returns art, without colours, of pixels that will not change.
func NewArt(original *store.State) *Art { return &Art{original: original} }

// Original returns the pixels that the level was made with.
func (a *Art) Original() *store.State { return a.original }

// Colored reports whether the art has an image.
func (a *Art) Colored() bool { return a.colored }

// ReadRow fills row, which is as wide as the map, with the image's row y.
func (a *Art) ReadRow(row []uint8, y int) {
	clear(row)
	for tx := range store.TileCount(a.original.Width) {
		if c := a.colors.At(tx, y>>store.TileShift); c != nil {
			copy(row[4*store.TileSize*tx:], c.Row(y&store.TileMask))
		}
	}
}

// SetColors gives new art a copy of an image, asking for each row in turn.
func (a *Art) SetColors(rowAt func(y int) ([]uint8, error)) error {
	const tileBytes = 4 * store.TileSize // of a row
	r := a.original.Rules
	a.colored, a.colors = true, store.NewTable[store.Colors](r)
	band := make([]*store.Colors, store.TileCount(r.Width))
	flat := map[color.NRGBA]*store.Colors{{}: nil} // tiles of one colour are shared
	var blank [tileBytes]uint8
	for y := range r.Height {
		row, err := rowAt(y)
		if err != nil {
			return err
		}
		for tx := range band {
			part := row[tileBytes*tx : min(tileBytes*(tx+1), len(row))]
			if band[tx] == nil && string(part) != string(blank[:len(part)]) {
				band[tx] = new(store.Colors)
			}
			if band[tx] != nil {
				copy(band[tx].Row(y&store.TileMask), part)
			}
		}
		if y+1 < min(store.NextTile(y), r.Height) {
			continue
		}
		for tx, c := range band {
			if only, ok := c.Flat(); ok {
				if _, seen := flat[only]; !seen {
					flat[only] = c
				}
				c = flat[only]
			}
			a.colors.Set(image.Pt(tx, y>>store.TileShift), c, 0)
		}
		clear(band)
	}
	a.findFringe()
	return nil
}

// wasSolid returns the pixels of a tile that were solid when the level was made.
func (a *Art) wasSolid(place image.Point, buffer *store.Plane) *store.Plane {
	return a.original.TileAt(place).Solid(buffer)
}
