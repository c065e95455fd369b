package gas

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const lastRow = store.TileSize - 1

// rise is part 1 of the rule for a tile, once the one above has had its turn.
func (f *Flow) rise(t *tile) {
	rows := t.gas.Occupied()
	if rows == 0 {
		return
	}
	var rising store.Plane // where it was
	if rows&1 != 0 {
		rising[0] = f.riseOutOf(t)
	}
	for y := range grid.Bits(rows &^ 1) {
		y, above := y&store.TileMask, (y-1)&store.TileMask // spares the bounds checks
		throughAir, throughLiquid := ways(t.gas[y], t.blocked[y], t.air[above], t.liquid[above], t.blocked[above])
		rising[y] = throughAir | throughLiquid
		t.air[above], t.liquid[above] = t.air[above]&^throughAir, t.liquid[above]&^throughLiquid
		t.air[y] |= throughAir
	}
	t.hasStuck = grid.Xor(t.stuck[:], t.gas[:], rising[:]) != 0
	moved := grid.Count(rising[:])
	if moved == 0 {
		return
	}
	f.moved, t.touched, t.hasRisen = f.moved+moved, true, true
	copy(t.risen[:], rising[1:])
	t.risen[lastRow] = 0
	for i := range t.layers {
		pixels := &t.layers[i].Now
		if f.store.Gas.Sees(t.layers[i].Material) {
			raise(pixels, &rising, &f.buffer)
			continue
		}
		for y := range grid.Bits(rows &^ 1) {
			sinking := pixels[y-1] & rising[y]
			pixels[y-1], pixels[y] = pixels[y-1]^sinking, pixels[y]|sinking
		}
	}
	if below := t.place.Add(image.Pt(0, 1)); rising[lastRow] != 0 && f.store.TileAt(below).Hides(&f.store.Dense) {
		f.undermined = append(f.undermined, below.X)
	}
}

// raise moves up by a row those of some pixels, below the top row, that are rising.
func raise(pixels, rising, buffer *store.Plane) {
	moving := buffer[1:]
	grid.And(moving, pixels[1:], rising[1:])
	grid.Xor(pixels[1:], pixels[1:], moving)
	grid.Or(pixels[:lastRow], pixels[:lastRow], moving)
}

// ways returns the gas of a row that rises into air, and that which rises into liquid.
func ways(gas, blocked, airAbove, liquidAbove, blockedAbove uint64) (throughAir, throughLiquid uint64) {
	return gas & airAbove &^ (blockedAbove &^ blocked), gas & liquidAbove &^ blocked
}

// riseOutOf moves gas from the top row of t to the tile above, and returns where it was.
func (f *Flow) riseOutOf(t *tile) (rising uint64) {
	above := f.tile(t.place.Add(image.Pt(0, -1)))
	throughAir, throughLiquid := ways(t.gas[0], t.blocked[0], above.air[lastRow], above.liquid[lastRow], above.blocked[lastRow])
	if rising = throughAir | throughLiquid; rising == 0 {
		return 0
	}
	above.air[lastRow], above.liquid[lastRow] = above.air[lastRow]&^throughAir, above.liquid[lastRow]&^throughLiquid
	t.air[0] |= throughAir
	for _, side := range [...]*tile{t, above} {
		for i := range side.layers {
			if m := side.layers[i].Material; f.store.Gas.Sees(m) == (side == t) {
				exchangeRows(t, above, m, rising)
			}
		}
	}
	if !above.hasRisen {
		above.risen, above.hasRisen = store.Plane{}, true
	}
	above.risen[lastRow], above.touched = rising, true
	return rising
}

// exchangeRows swaps a material, in some columns, between the top row of a tile and the row above.
func exchangeRows(t, above *tile, m store.Material, columns uint64) {
	lower, upper := &t.pixelsOf(m)[0], &above.pixelsOf(m)[lastRow]
	differs := (*lower ^ *upper) & columns
	*lower, *upper = *lower^differs, *upper^differs
}
