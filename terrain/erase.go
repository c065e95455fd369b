package terrain

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/grid"
)

// erase turns to air the pixels of removed, which are all solid and lie within
// r, and adds them to the report.
func (m *Map) erase(removed *grid.Grid, r image.Rectangle, c *Change) {
	buffer := &m.scratch().buffers[0]
	for place, part := range tilesOver(r) {
		left := place.X << tileShift
		column := buffer[:part.Dy()]
		all := removed.Read(column, left, part.Min.Y)
		if all == 0 {
			continue
		}
		top, bottom := grid.Trim(column)
		changed := image.Rectangle{
			image.Pt(left+bits.TrailingZeros64(all), part.Min.Y+top),
			image.Pt(left+bits.Len64(all), part.Min.Y+bottom),
		}
		c.Bounds = c.Bounds.Union(changed)
		m.eraseColumn(place, column[top:bottom], changed.Min.Y, c)
	}
}

// eraseColumn erases solid pixels of one tile, from the map's row y down.
func (m *Map) eraseColumn(place image.Point, column []uint64, y int, c *Change) {
	t, before := m.tiles.at(place.X, place.Y), c.Removed
	hash := m.tally(t, column, place.X<<tileShift, y, c)
	m.sum -= hash
	remaining := t.count - int32(c.Removed-before)
	if remaining == 0 {
		m.tiles.set(place.X, place.Y, nil, m.epoch)
		return
	}
	if t.epoch != m.epoch {
		t = t.clone(m.epoch)
		m.tiles.set(place.X, place.Y, t, m.epoch)
	}
	t.count = remaining
	if t.solid == nil {
		for x, row := range eachBit(column) {
			t.mix.cells[(y&tileMask+row)*tileSize+x] = uint8(Air)
		}
		return
	}
	solid := t.solid[y&tileMask:][:len(column)]
	for i, w := range column {
		solid[i] &^= w
	}
}

// tally reports as removed a column of t's solid pixels, whose top left is
// (x, y) in the map. It returns their hash, if the map keeps one.
func (m *Map) tally(t *tile, column []uint64, x, y int, c *Change) (hash uint64) {
	add := func(material Material, layer []uint64) {
		c.countRemoved(material, grid.Count(layer))
		if m.hashing {
			hash += hashColumn(material, layer, x, y)
		}
	}
	switch {
	case t.mix == nil:
		add(t.material, column)
	case t.solid == nil:
		for dx, dy := range eachBit(column) {
			material := t.at(dx, y+dy)
			c.countRemoved(material, 1)
			hash += hashRun(material, y+dy, x+dx, x+dx+1)
		}
	default:
		var restBuffer, layerBuffer plane
		rest, layer := restBuffer[:copy(restBuffer[:], column)], layerBuffer[:len(column)]
		for i, material := range t.mix.materials[1:] {
			if own := t.mix.planes[i][y&tileMask:]; grid.Meets(column, own, own, 0) {
				for row := range layer {
					layer[row] = rest[row] & own[row]
					rest[row] &^= own[row]
				}
				add(material, layer)
			}
		}
		add(t.material, rest)
	}
	return hash
}

// eachBit yields the x and the row of each set bit of a column, in reading order.
func eachBit(column []uint64) func(yield func(x, row int) bool) {
	return func(yield func(x, row int) bool) {
		for row, w := range column {
			for ; w != 0; w &= w - 1 {
				if !yield(bits.TrailingZeros64(w), row) {
					return
				}
			}
		}
	}
}

// commit ends an edit. cut is the pixels that it turned to air, or nil.
func (m *Map) commit(c *Change, cut *grid.Grid) {
	m.lastCut, m.cutRock = nil, nil
	if !c.Bounds.Empty() {
		m.lastCut = cut
		m.journal.revision++
		m.journal.record(c.Bounds)
	}
}
