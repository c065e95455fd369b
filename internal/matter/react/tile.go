package react

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// The purposes for which dice are forked, besides a side or a group's number.
const (
	forOutcomes = 1 << 32
	forOrder    = 2 << 32
	forContacts = 3 << 32
)

// rollTile makes the rolls of the tile in view, and reports whether there were any.
func (e *Engine) rollTile() (active bool) {
	v := &e.view
	for _, m := range v.materials {
		if g := e.table.decays[m]; g != nil {
			active = e.rollDecay(g) || active
		}
		if !e.table.partners[m].meets(&v.near) {
			continue
		}
		for _, g := range e.table.pairs[m] {
			switch {
			case !v.near.Has(g.beside) || v.layer(m).rows == 0:
			case g.twoSided:
				active = e.rollPairs(g) || active
			default:
				active = e.rollOneSided(g) || active
			}
		}
	}
	return active
}

func (e *Engine) rollDecay(g *group) (active bool) {
	own, d := e.view.layer(g.of), e.view.dice.fork(g.number)
	e.hits.Rows = 0
	for y := range grid.Bits(own.rows) {
		e.hits.Set(y, d.roll(y, own.pixels[y&store.TileMask], g.chance[0]))
	}
	e.claimHits(g, d)
	return own.rows != 0
}

func (e *Engine) rollOneSided(g *group) (active bool) {
	own, partners, d := e.view.layer(g.of), e.view.bordered(g.beside), e.view.dice.fork(g.number)
	e.hits.Rows = 0
	for y := range grid.Bits(own.rows & partners.besideRows) {
		right, down, left, up := partners.around(y)
		across, along := left|right, up|down
		if pixels := own.pixels[y&store.TileMask] & (across | along); pixels != 0 {
			// The two bits of the number of partners, less one.
			even, overTwo := ^(left ^ right ^ up ^ down), left&right&along|up&down&across
			e.hits.Set(y, d.rollBy(y, pixels, even, overTwo, &g.chance))
			active = true
		}
	}
	e.claimHits(g, d)
	return active
}

// claimHits claims e.hits, where only g.of changes.
func (e *Engine) claimHits(g *group, d dice) {
	for i := 0; e.hits.Rows != 0; i++ {
		s := e.sheetOf(e.view.body, e.view.place)
		c := s.addConversion(g.of, g.outcomes[i].into, d.fork(forOrder))
		e.takeOutcome(&c.pixels, g, i, d)
		s.claim(&c.pixels)
	}
}

// takeOutcome moves from e.hits to dst the pixels that get one of a group's outcomes. The last gets all that are left.
func (e *Engine) takeOutcome(dst *store.Sparse, g *group, i int, d dice) {
	rows := e.hits.Rows
	d, dst.Rows, e.hits.Rows = d.fork(forOutcomes+uint64(i)), 0, 0
	for y := range grid.Bits(rows) {
		hits := e.hits.Words[y]
		taken := d.roll(y, hits, g.outcomes[i].share)
		dst.Set(y, taken)
		e.hits.Set(y, hits^taken)
	}
}

func (e *Engine) rollPairs(g *group) (active bool) {
	v := &e.view
	own, partners, corner := v.layer(g.of), v.bordered(g.beside), store.Corner(v.place)
	for i, side := range sides {
		if g.of == g.beside && i == toLeft {
			break
		}
		d := v.dice.fork(g.number).fork(uint64(i))
		e.hits.Rows = 0
		for y := range grid.Bits(own.rows & partners.besideRows) {
			if pixels := own.pixels[y] & partners.toward(i, y); pixels != 0 {
				e.hits.Set(y, d.roll(y, pixels, g.chance[0]))
				active = true
			}
		}
		for k, order := 0, d.fork(forOrder); e.hits.Rows != 0; k++ {
			o := &g.outcomes[k]
			e.takeOutcome(&e.taken, g, k, d)
			for x, y := range e.taken.Pixels() {
				at := corner.Add(image.Pt(x, y))
				e.claimPair(order.single(x, y), e.siteOf(v.body, at, g.of, o.into), e.siteOf(v.body, at.Add(side), g.beside, o.besideInto))
			}
		}
	}
	return active
}
