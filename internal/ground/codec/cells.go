package codec

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A CellModel codes how tiles have changed, a pixel at a time, from the pixels round each, as JBIG
// does. Change starts at a border between materials and spreads from there, so only those pixels
// are asked about. The few that start anywhere else are listed first, as seeds. The zero value is ready.
type CellModel struct {
	// Kinds sorts the values into up to four kinds that behave alike. 0 is for what is empty.
	Kinds [256]uint8

	seeds, gap, literal entropy.Number
	starts              [4 * 4 * 4]entropy.Bit
	stops               [4 * 2]entropy.Bit
	spreads             [3 * 3 * 2 * 2 * 4 * 2]entropy.Bit
	guesses             [4][2][4]entropy.Bit
	latest              [256]uint8 // what each value last turned into
}

// KindsOf returns the kinds of a map's materials: air, static, powder and fluid.
func KindsOf(r *store.Rules) (kinds [256]uint8) {
	for _, m := range r.Materials {
		kinds[m] = 1 + min(uint8(r.Substances[m].Phase), 2)
	}
	kinds[store.Air] = 0
	return kinds
}

// Code writes how now differs from old, within a size. In reading it changes now,
// which starts as a copy of old. It returns the pixels that differ.
func (m *CellModel) Code(c *entropy.Coder, old, now *store.Cells, size image.Point) (changed store.Plane) {
	var wanted store.Plane
	if !c.Reading() {
		wanted = old.Differences(now)
	}
	borders, columns := old.Borders(), grid.Span(0, size.X)
	seeds := m.codeSeeds(c, &wanted, &borders)
	var above uint64
	for y := 0; y < size.Y && c.Err == nil; y++ {
		var row uint64
		for ahead := (borders[y] | beside(above) | seeds[y]) & columns; ahead != 0; ahead &= ahead - 1 {
			x := bits.TrailingZeros64(ahead)
			p := pixel{old, now, y*store.TileSize + x, row<<1>>x&1 != 0, above>>x&1 != 0}
			if seeds[y]>>x&1 != 0 || m.codeChange(c, &p, wanted[y]>>x&1 != 0, above<<1>>x&1|above>>x&2, borders[y]>>x&1) {
				m.codeValue(c, &p)
				row, ahead = row|1<<x, ahead|2<<x&columns
			}
		}
		changed[y], above = row, row
	}
	return changed
}

func beside(row uint64) uint64 { return row<<1 | row | row>>1 }

func (m *CellModel) codeSeeds(c *entropy.Coder, wanted, borders *store.Plane) (seeds store.Plane) {
	var above uint64
	var list []int
	for y, row := range wanted {
		for x := range grid.Bits(row &^ (borders[y] | beside(above) | row<<1)) {
			list = append(list, y*store.TileSize+x)
		}
		above = row
	}
	count, at := c.Count(&m.seeds, len(list), 0, store.TileArea), 0
	for i := 0; i < count && c.Err == nil; i++ {
		var gap int
		if !c.Reading() {
			gap = list[i] - at
		}
		if at += c.Count(&m.gap, gap, 8, store.TileArea-1-at); at < store.TileArea {
			seeds[at/store.TileSize] |= 1 << (at % store.TileSize)
		}
		at++
	}
	return seeds
}

// A pixel is the one being coded, and whether those to its left and above it have changed.
type pixel struct {
	old, now *store.Cells
	at       int
	left, up bool
}

// near returns the old value at an offset, or the pixel's own beyond the tile.
func (p *pixel) near(offset int) uint8 {
	if at := p.at + offset; at >= 0 && at < store.TileArea {
		return p.old[at]
	}
	return p.old[p.at]
}

// lead is 0 for a neighbour that has not changed, 1 for one that has become what the pixel already is, and else 2.
func (p *pixel) lead(changed bool, offset int) int {
	switch {
	case !changed:
		return 0
	case p.now[p.at+offset] == p.old[p.at]:
		return 1
	}
	return 2
}

func (m *CellModel) codeChange(c *entropy.Coder, p *pixel, changes bool, corners, border uint64) bool {
	kind := int(m.Kinds[p.old[p.at]])
	left, up := p.lead(p.left, -1), p.lead(p.up, -store.TileSize)
	if left+up == 0 && corners == 0 {
		return c.Rare(&m.starts[(kind*4+int(m.Kinds[p.near(-store.TileSize)]))*4+int(m.Kinds[p.near(store.TileSize)])], changes)
	}
	context := (((left*3+up)*4+int(corners))*4+kind)*2 + int(border)
	switch {
	case left == 2 && up == 2:
		return !c.Rare(&m.spreads[context], !changes)
	case left == 2 || up == 2:
		return c.Flag(&m.spreads[context], changes)
	}
	return c.Rare(&m.stops[kind*2+int(border)], changes)
}

// codeValue tries what the neighbours have become, what the old value last became, and what lies near.
func (m *CellModel) codeValue(c *entropy.Coder, p *pixel) {
	old, value := p.old[p.at], p.now[p.at]
	tried, led := append(make([]uint8, 0, 5), old), 0
	guesses := [4]uint8{old, m.latest[old], p.near(store.TileSize), p.near(-store.TileSize)}
	if p.left {
		guesses[0], led = p.now[p.at-1], 1
	} else if p.up {
		guesses[0], led = p.now[p.at-store.TileSize], 1
	}
	found := false
	for i := 0; i < len(guesses) && !found; i++ {
		if guess := guesses[i]; !slices.Contains(tried, guess) {
			model := &m.guesses[m.Kinds[old]][led][i]
			if i == 0 {
				found = !c.Rare(model, value != guess)
			} else {
				found = c.Flag(model, value == guess)
			}
			if tried = append(tried, guess); found {
				value = guess
			}
		}
	}
	if !found {
		value = uint8(c.Count(&m.literal, int(value), 2, 255))
	}
	p.now[p.at], m.latest[old] = value, value
}
