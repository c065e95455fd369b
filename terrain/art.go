package terrain

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/pixels"
)

// A colorTile holds a tile's straight-alpha colours, row by row.
type colorTile [4 * tileArea]uint8

func (c *colorTile) row(y int) []uint8 { return c[4*tileSize*y:][:4*tileSize] }

// flat returns the colour of a tile that has just one. A nil tile is transparent.
func (c *colorTile) flat() (color.NRGBA, bool) {
	if c == nil {
		return color.NRGBA{}, true
	}
	return pixels.At(c[:], 0), string(c[4:]) == string(c[:len(c)-4])
}

// art is the level as it was made. It never changes: what shows is worked out
// from it and from the current pixels.
type art struct {
	original state // its pixels
	colored  bool  // false if there was no image, and materials give the colours
	colors   table[colorTile]
	fringe   table[fringeTile]
}

// A paintTile holds the colours that edits have put down. A pixel stays painted
// when it is destroyed, so blasts touch no colour.
type paintTile struct {
	painted plane
	colors  colorTile
	epoch   uint64
}

// plane returns the painted pixels.
func (p *paintTile) plane() *plane {
	if p == nil {
		return &clearPlane
	}
	return &p.painted
}

// ownPaint returns the paint at a place, ready to be written.
func (m *Map) ownPaint(place image.Point) *paintTile {
	if len(m.paint.chunks) == 0 {
		m.paint = newTable[paintTile](m.rules)
	}
	old := m.paint.at(place.X, place.Y)
	if old != nil && old.epoch == m.epoch {
		return old
	}
	p := new(paintTile)
	if old != nil {
		*p = *old
	}
	p.epoch = m.epoch
	m.paint.set(place.X, place.Y, p, m.epoch)
	return p
}

// newArt returns art, without colours, of the pixels that s has now.
func newArt(s *state) *art {
	a := &art{original: state{rules: s.rules, tiles: newTable[tile](s.rules)}}
	for place := range s.tiles.occupied() {
		t := s.tiles.at(place.X, place.Y)
		if t.epoch != 0 { // the map would otherwise have to copy it at its first blast
			t = t.clone(0)
		}
		a.original.tiles.set(place.X, place.Y, t, 0)
	}
	return a
}

// setColors copies the picture, asking for each row in turn.
func (a *art) setColors(rowAt func(y int) ([]uint8, error)) error {
	r := a.original.rules
	a.colored, a.colors = true, newTable[colorTile](r)
	band := make([]*colorTile, (r.width+tileMask)>>tileShift)
	flat := map[color.NRGBA]*colorTile{{}: nil} // tiles of one colour are shared
	var blank [4 * tileSize]uint8
	for y := range r.height {
		row, err := rowAt(y)
		if err != nil {
			return err
		}
		for tx := range band {
			part := row[4*tileSize*tx : min(4*tileSize*(tx+1), len(row))]
			if band[tx] == nil && string(part) != string(blank[:len(part)]) {
				band[tx] = new(colorTile)
			}
			if band[tx] != nil {
				copy(band[tx].row(y&tileMask), part)
			}
		}
		if y&tileMask != tileMask && y != r.height-1 {
			continue
		}
		for tx, c := range band {
			if only, ok := c.flat(); ok {
				if _, seen := flat[only]; !seen {
					flat[only] = c
				}
				c = flat[only]
			}
			a.colors.set(tx, y>>tileShift, c, 0)
		}
		clear(band)
	}
	a.findFringe()
	return nil
}

// was returns the pixels of a tile that were solid when the level was made.
func (a *art) was(place image.Point, buffer *plane) *plane {
	return a.original.tiles.at(place.X, place.Y).rows(new(Filter), 0, tileSize, buffer)
}
