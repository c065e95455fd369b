package flow

import (
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
)

// A roster is the loose materials in the loaded columns of a band. The cost of a band
// follows these, and not all that the map defines.
type roster struct {
	powders, liquids []store.Material
	gases            []store.Material // empty, or Air and then the gases: to the rule they are kinds of air
	ranks            [256]uint8       // the index of each in its list
	enrolled         store.Filter     // hides them

	// tags tells the materials of a phase apart. They are the bits of a pixel's
	// rank, so there are none if each phase has one material.
	tags    []plane
	allTags []plane // of which tags are the first

	wet     []bool // by band: whether it has ever held liquid
	bubbles []bubble
}

// A bubble is gas that liquid has lifted into the top row of a band.
type bubble struct {
	column int
	pixels uint64
}

func (r *roster) isWet(ty int) bool { return ty < len(r.wet) && r.wet[ty] }

// enrol adds the materials of a column that is about to be loaded. It clears the column in
// the planes that are not in use, as a later column may bring them in.
func (b *band) enrol(column int) {
	for _, y := range [...]int{0, store.TileSize} {
		for m := range b.store.TileAt(b.placeOf(column, y)).Materials() {
			if b.enrolled.Sees(m) && !b.store.Static.Sees(m) {
				b.enrolMaterial(m)
			}
		}
	}
	if len(b.powders) == 0 {
		b.powder.refresh(column)
	}
	if len(b.liquids) == 0 {
		b.liquid.refresh(column)
	}
	for i := len(b.tags); i < len(b.allTags); i++ {
		b.allTags[i].refresh(column)
	}
}

func (b *band) enrolMaterial(m store.Material) {
	list := &b.powders
	switch {
	case b.store.Liquid.Sees(m):
		list, b.wet[b.ty] = &b.liquids, !b.powderOnly
	case b.store.Gas.Sees(m):
		if list = &b.gases; len(b.gases) == 0 {
			b.gases = append(b.gases, store.Air)
		}
	}
	rank := len(*list)
	*list, b.ranks[m] = append(*list, m), uint8(rank)
	b.enrolled.Hide(m)
	if needed := bits.Len(uint(rank)); needed > len(b.tags) {
		if needed > len(b.allTags) {
			b.allTags = append(b.allTags, newPlane(b.wall.stride))
		}
		b.tags = b.allTags[:needed]
	}
}

// disband empties the roster, once the band is saved.
func (b *band) disband() {
	for _, column := range b.loaded {
		b.powder.stale[column], b.liquid.stale[column] = len(b.powders) > 0, len(b.liquids) > 0
		for i := range b.tags {
			b.tags[i].stale[column] = true
		}
	}
	b.powders, b.liquids, b.gases, b.tags = b.powders[:0], b.liquids[:0], b.gases[:0], nil
	b.enrolled = store.Filter{}
}

// refresh clears a column that is stale.
func (p *plane) refresh(column int) {
	if p.stale[column] {
		p.scatter(column, 0, store.ClearPlane[:])
		*p.at(column, store.TileSize), p.stale[column] = 0, false
	}
}

// gasAt returns the gas in a word of the band.
func (b *band) gasAt(column, y int) (tagged uint64) {
	for i := range b.tags {
		tagged |= *b.tags[i].at(column, y)
	}
	return tagged &^ (*b.powder.at(column, y) | *b.liquid.at(column, y))
}

// holdBubbles makes a wall of the gas that the latest drop has lifted into row y.
func (b *band) holdBubbles(run span, y int) {
	for column := run.from; column < run.to; column++ {
		lifted := (b.masks.down[column] | b.masks.left[column] | b.masks.right[column]) & b.gasAt(column, y)
		if *b.wall.at(column, y) |= lifted; y == 0 && lifted != 0 && b.ty > 0 {
			b.bubbles = append(b.bubbles, bubble{column, lifted})
		}
	}
}

// holdRisenBubbles carries those walls over from the band below.
func (b *band) holdRisenBubbles() {
	for _, held := range b.bubbles {
		*b.wall.at(held.column, store.TileSize) |= held.pixels
	}
	b.bubbles = b.bubbles[:0]
}

// findGasMoves appends to b.moves the changes of the gases.
func (b *band) findGasMoves(column, top, n int) {
	if len(b.gases) == 0 {
		return
	}
	var gas store.Plane
	for y := range n {
		gas[y] = b.gasAt(column, top+y)
	}
	b.findTaggedMoves(&gas, b.gases, column, top, n)
}
