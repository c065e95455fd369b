package react

import (
	"image"
	"iter"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// sides are the steps to a pixel's neighbours. The first two give each pair of pixels once.
var sides = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

const lastRow = store.TileSize - 1

// The purposes for which dice are forked, besides a side or a group's number.
const (
	forOutcomes = 1 << 32
	forOrder    = 2 << 32
	forContacts = 3 << 32
)

// eachPixel is [store.EachBit] for a plane that is mostly clear.
func eachPixel(p *store.Plane) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := range grid.Bits(p.Occupied()) {
			for x := range grid.Bits(p[y]) {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// A view is the tile that is being rolled.
type view struct {
	body  *Body
	place image.Point
	dice  dice

	materials []store.Material
	own, near Set // the second is with those of the four tiles round it
	beside    [4]Set

	planes  [256]*store.Plane // of the materials in loaded
	loaded  Set
	buffers []*store.Plane
	used    int

	partners    [4]store.Plane // by side: the pixels that have a partner there
	partnerRows uint64         // that any of those has a pixel in
	buffer      store.Plane
	hits        store.Plane
}

// look turns the view to a tile.
func (e *Engine) look(b *Body, place image.Point) {
	v := &e.view
	v.body, v.place, v.dice, v.loaded, v.used = b, place, diceFor(mix.In(e.seed, uint64(b.ID)), place), Set{}, 0
	v.materials, v.own = b.Pixels.AppendMaterials(v.materials[:0], place), Set{}
	if b.isMap() { // a body has no air of its own: it touches the map's
		v.materials = append(v.materials, store.Air)
	}
	for _, m := range v.materials {
		v.own.Add(m)
	}
	v.near = v.own
	for i, side := range sides {
		v.beside[i] = Set{v.own[0] & 1}
		if next := place.Add(side); b.isMap() || store.TileBounds(next).Overlaps(b.Bounds) {
			e.materials = b.Pixels.AppendMaterials(e.materials[:0], next)
			for _, m := range e.materials {
				v.beside[i].Add(m)
			}
		}
		v.near.addAll(&v.beside[i])
	}
}

// rows returns the tile's pixels of a material.
func (v *view) rows(m store.Material) *store.Plane {
	if !v.loaded.Has(m) {
		if v.used == len(v.buffers) {
			v.buffers = append(v.buffers, new(store.Plane))
		}
		v.planes[m] = v.body.Pixels.Rows(v.place, m, v.buffers[v.used])
		v.loaded.Add(m)
		v.used++
	}
	return v.planes[m]
}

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
			if !v.near.Has(g.beside) || !v.findPartners(v.rows(m), g.beside) {
				continue
			}
			if g.twoSided {
				active = e.rollPairs(g) || active
			} else {
				active = e.rollOneSided(g) || active
			}
		}
	}
	return active
}

// findPartners sets v.partners to those of some pixels that have a material on each side. It reports whether any has.
func (v *view) findPartners(pixels *store.Plane, m store.Material) bool {
	own := &store.ClearPlane
	if v.own.Has(m) {
		own = v.rows(m)
	}
	next := func(side int, needed bool) *store.Plane {
		if !needed || !v.beside[side].Has(m) {
			return &store.ClearPlane
		}
		return v.body.Pixels.Rows(v.place.Add(sides[side]), m, &v.buffer)
	}
	right, down, left, up := &v.partners[0], &v.partners[1], &v.partners[2], &v.partners[3]
	columns := grid.Xor(v.hits[:], pixels[:], store.ClearPlane[:])
	if columns == 0 {
		return false
	}
	grid.Funnel(right[:], own[:], next(0, columns>>store.TileMask != 0)[:], 1, ^uint64(0))
	grid.Funnel(left[:], next(2, columns&1 != 0)[:], own[:], store.TileMask, ^uint64(0))
	copy(down[:], own[1:])
	down[lastRow] = next(1, pixels[lastRow] != 0)[0]
	copy(up[1:], own[:])
	up[0] = next(3, pixels[0] != 0)[lastRow]
	v.partnerRows = 0
	for i := range v.partners {
		grid.And(v.partners[i][:], v.partners[i][:], pixels[:])
		v.partnerRows |= v.partners[i].Occupied()
	}
	return v.partnerRows != 0
}

func (e *Engine) rollDecay(g *group) (active bool) {
	v := &e.view
	d := v.dice.fork(g.number)
	active = d.roll(&v.hits, v.rows(g.of), g.chance[0])
	e.claimHits(g, d)
	return active
}

func (e *Engine) rollOneSided(g *group) (active bool) {
	v := &e.view
	d := v.dice.fork(g.number)
	v.hits = store.Plane{}
	for y := range grid.Bits(v.partnerRows) {
		right, down, left, up := v.partners[0][y], v.partners[1][y], v.partners[2][y], v.partners[3][y]
		across, along := left|right, up|down
		// The two bits of the number of partners, less one.
		even, overTwo := (across|along)&^(left^right^up^down), left&right&along|up&down&across
		v.hits[y] = d.rollBy(y, across|along, even, overTwo, &g.chance)
	}
	e.claimHits(g, d)
	return true
}

// claimHits claims v.hits, where only g.of changes.
func (e *Engine) claimHits(g *group, d dice) {
	v := &e.view
	for i := 0; i < len(g.outcomes) && !grid.Blank(v.hits[:]); i++ {
		e.claim(e.sheetOf(v.body, v.place), g.of, g.outcomes[i].into, v.takeOutcome(g, i, d), d.fork(forOrder))
	}
}

// takeOutcome takes out of v.hits, and returns, the pixels that get one of a group's outcomes.
func (v *view) takeOutcome(g *group, i int, d dice) *store.Plane {
	d.fork(forOutcomes+uint64(i)).roll(&v.buffer, &v.hits, g.outcomes[i].share)
	grid.Xor(v.hits[:], v.hits[:], v.buffer[:])
	return &v.buffer
}

func (e *Engine) rollPairs(g *group) (active bool) {
	v, corner := &e.view, store.Corner(e.view.place)
	for i, side := range sides {
		if g.of == g.beside && i == 2 {
			break
		}
		d := v.dice.fork(g.number).fork(uint64(i))
		active = d.roll(&v.hits, &v.partners[i], g.chance[0]) || active
		for k, order := 0, d.fork(forOrder); k < len(g.outcomes) && !grid.Blank(v.hits[:]); k++ {
			o := &g.outcomes[k]
			for x, y := range eachPixel(v.takeOutcome(g, k, d)) {
				at := corner.Add(image.Pt(x, y))
				e.claimPair(order.single(x, y), e.siteOf(v.body, at, g.of, o.into), e.siteOf(v.body, at.Add(side), g.beside, o.besideInto))
			}
		}
	}
	return active
}
