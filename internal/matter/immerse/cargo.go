package immerse

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Cargo is the loose pixels that go with a body. They are lifted out of the map where the body
// was, and stowed where it now is, so its walls are tight at any speed.
type Cargo struct {
	items []item
	lots  []lot
}

type item struct {
	at       image.Point
	material store.Material
}

// A lot is the contents of one hold, or the heap on the body.
type lot struct {
	end    int         // in the items
	offset image.Point // by which it moves
	inside image.Point // where a pixel in its middle goes
	heap   bool
	sealed bool // it is in a chamber
}

// Empty reports whether there is nothing to stow.
func (c *Cargo) Empty() bool { return len(c.items) == 0 }

// A Passage is a body as it was before a move, and its frame after it.
type Passage struct {
	Body, Held, Chambers *grid.Grid // the last two are nil if it had none
	Before, Now          geom.Pose
}

// Carry returns where a point that goes with the body ends.
func (p *Passage) Carry(at collide.Vec) collide.Vec { return p.Now.Apply(p.Before.ToLocal(at)) }

// offsetAt returns the whole pixels by which what is at a point moves. For a body that is upright, they are those by which its footprint does.
func (p *Passage) offsetAt(at collide.Vec) image.Point {
	whole := func(v collide.Vec) image.Point { return image.Pt(int(math.Ceil(v.X-0.5)), int(math.Ceil(v.Y-0.5))) }
	turning := p.Carry(at).Sub(at).Sub(p.Now.Origin.Sub(p.Before.Origin))
	return whole(p.Now.Origin).Sub(whole(p.Before.Origin)).Add(whole(turning))
}

// Lift makes c the cargo of a body that has moved, and takes it out of the map. holds is what [Medium.Holds] returns for it as it was.
func (m *Medium) Lift(c *Cargo, p *Passage, holds *grid.Grid) {
	c.items, c.lots = c.items[:0], c.lots[:0]
	r := p.Body.Rect()
	if !m.mayHold(r.Inset(-1), &m.store.Loose) {
		return
	}
	heaped := m.findLoad(p.Body, holds) && m.standsAlone(p.Body, holds)
	if holds != nil {
		m.liftHolds(c, p, holds)
	}
	if heaped {
		_, x, y := m.load.Centroid()
		middle := collide.Vec{X: x, Y: y}
		m.liftLot(c, &m.load, lot{offset: p.offsetAt(middle), inside: p.Carry(middle).Pixel(), heap: true})
	}
	m.store.CommitLoose()
}

// standsAlone reports whether m.load is a heap of its own, and not a part of one that buries the body.
func (m *Medium) standsAlone(body, holds *grid.Grid) bool {
	m.read(&m.seen, m.load.Rect().Inset(-1), &m.store.Powder)
	m.seen.Erase(&m.load, image.Point{})
	m.seen.Erase(body, image.Point{})
	m.seen.Erase(grid.OrEmpty(holds), image.Point{})
	// Grains that are sliding off it touch it too.
	const sliding = 8
	return m.seen.Overlap(&m.load, image.Pt(1, 0), false)+m.seen.Overlap(&m.load, image.Pt(-1, 0), false) < sliding &&
		m.seen.Overlap(&m.load, image.Pt(0, -1), false) < sliding
}

func (m *Medium) liftHolds(c *Cargo, p *Passage, holds *grid.Grid) {
	r := holds.Rect()
	m.read(&m.grains, r, &m.store.Loose)
	m.area.Copy(holds)
	for {
		start, found := m.area.FirstOverlap(&m.grains, image.Point{})
		if !found {
			return
		}
		m.todo.Reset(r)
		m.flood.Add(&m.area, start.X, start.Y)
		m.flood.Run(&m.area, &m.todo, false)
		middle := geom.Middle(middleOf(&m.todo))

		sealed := grid.OrEmpty(p.Chambers).Get(start.X, start.Y)
		if sealed { // what it had no room for lies in its lining
			cover.Lining(&m.firm, &m.todo, p.Body)
			m.todo.Or(&m.firm, image.Point{})
		}
		m.todo.SetBoth(&m.todo, &m.grains)
		m.grains.SetOnly(&m.grains, &m.todo)
		m.liftLot(c, &m.todo, lot{offset: p.offsetAt(middle), inside: p.Carry(middle).Pixel(), sealed: sealed})
	}
}

// middleOf returns the middle of the first run in the middle row of a connected piece.
func middleOf(g *grid.Grid) image.Point {
	r := g.Extent()
	y := (r.Min.Y + r.Max.Y) >> 1
	from, _ := g.Next(r.Min.X, y)
	return image.Pt((from+g.NextClear(from, y))>>1, y)
}

func (m *Medium) liftLot(c *Cargo, pixels *grid.Grid, l lot) {
	for at := range pixels.Points() {
		c.items = append(c.items, item{at, m.store.At(at.X, at.Y)})
	}
	l.end = len(c.items)
	c.lots = append(c.lots, l)
	m.store.EraseGrid(pixels, pixels.Rect().Intersect(m.store.Bounds()), nil, &m.buffers[0])
}

// Stow puts a cargo back in the map, at the body of a slot. throw gets the pixels
// that find no place, and lose any gas that they crowd out.
func (m *Medium) Stow(c *Cargo, slot int32, throw func(image.Point, store.Material), lose func(store.Material)) {
	first, body, held := 0, m.cover.Footprint(slot), m.cover.Held(slot)
	for _, l := range c.lots {
		items := c.items[first:l.end]
		first = l.end
		r := body.Rect().Inset(-2)
		r.Min.Y -= HighestLoad
		m.readRoom(r.Intersect(m.store.Bounds()), body)
		inHold := m.findHold(&l, slot)
		m.cover.EraseChambers(&m.area, l.inside)
		// A heap may top up an open hold, but never enters a roofed one. It may lie in one that is flooded, though.
		if !inHold && held != nil && l.heap && l.offset != (image.Point{}) {
			m.closeLowerHolds(held, body)
		}
		m.misfits = m.misfits[:0]
		for _, it := range items {
			if to := it.at.Add(l.offset); inHold && !m.todo.Get(to.X, to.Y) || !m.put(to, it.material) {
				m.misfits = append(m.misfits, it)
			}
		}
		if inHold {
			m.fillHold(body)
		}
		if len(m.misfits) > 0 {
			m.readLiquid(l.inside)
		}
		for _, it := range m.misfits {
			switch to := it.at.Add(l.offset); {
			case m.putAbove(to, it.material, held) || m.put(it.at, it.material):
			case (l.heap || !l.sealed && l.offset == image.Point{}) && m.isLeftBehind(it.at, body):
				m.writes.Column(it.at.X, it.at.Y, it.at.Y+1, it.material)
			case inHold && m.side.Get(l.inside.X, l.inside.Y):
				throw(l.inside, it.material)
			case m.side.Get(to.X, to.Y):
				throw(m.cover.WallFrom(to, m.store), it.material)
			default:
				throw(m.cover.WallFrom(it.at, m.store), it.material)
			}
		}
		m.writes.Commit(func(gas store.Material) {
			if !m.putBehind(&items, gas, func(image.Point) bool { return true }) {
				lose(gas)
			}
		})
		for _, it := range m.ousted {
			if !m.putBehind(&items, it.material, func(p image.Point) bool {
				return m.side.Get(p.X, p.Y) && m.cover.ChamberAt(p.X, p.Y) == m.cover.ChamberAt(it.at.X, it.at.Y)
			}) {
				throw(it.at, it.material)
			}
		}
		m.ousted = m.ousted[:0]
		m.store.CommitLoose()
	}
}

// isLeftBehind reports whether a place that a grain was lifted from is still free, and ground parts it from the body's side.
// If it were thrown, it would land there again, and keep the body awake.
func (m *Medium) isLeftBehind(at image.Point, body *grid.Grid) bool {
	return !m.side.Get(at.X, at.Y) && m.store.At(at.X, at.Y) == store.Air && !body.Get(at.X, at.Y) && m.cover.ChamberAt(at.X, at.Y) < 0
}

// putBehind puts a pixel in the first air that some items have left and that passes a test. It drops from them those that it has tried.
func (m *Medium) putBehind(items *[]item, material store.Material, test func(image.Point) bool) bool {
	for len(*items) > 0 {
		at := (*items)[0].at
		if *items = (*items)[1:]; m.store.At(at.X, at.Y) == store.Air && !m.cover.Covers(at.X, at.Y) && test(at) {
			m.store.Put(at.X, at.Y, material)
			return true
		}
	}
	return false
}

// Expel throws from a body's walls what has found no way out of its chambers, or of their lining. It would pass for cargo.
func (m *Medium) Expel(body, chambers *grid.Grid, liquidToo bool, throw func(image.Point, store.Material)) {
	r, f := body.Rect(), &m.powder
	if liquidToo {
		f = &m.store.Loose
	}
	if !m.mayHold(r, f) {
		return
	}
	cover.Lining(&m.firm, chambers, body)
	m.firm.Or(chambers, image.Point{})
	m.read(&m.area, r, f)
	m.area.SetBoth(&m.area, &m.firm)
	for at := range m.area.Points() {
		throw(m.cover.WallFrom(at, m.store), m.store.Take(at.X, at.Y))
	}
	m.store.CommitLoose()
}

// readRoom finds a body's side, and makes m.area the air, or gas, there that is outside bodies.
func (m *Medium) readRoom(r image.Rectangle, body *grid.Grid) {
	m.side.Find(m.store, body, r)
	m.read(&m.area, r, &m.store.Dense)
	m.cover.Read(&m.covered, r)
	m.area.SetOnly(&m.side.Grid, &m.area)
	m.area.SetOnly(&m.area, &m.covered)
}

// readLiquid makes m.grains the liquid in m.side that is outside bodies, and in no chamber but one that has a pixel.
func (m *Medium) readLiquid(inside image.Point) {
	m.read(&m.grains, m.side.Rect(), &m.liquid)
	m.grains.SetBoth(&m.grains, &m.side.Grid)
	m.grains.SetOnly(&m.grains, &m.covered)
	m.cover.EraseChambers(&m.grains, inside)
}

// closeLowerHolds takes out of the room the held pixels that have the body over them.
func (m *Medium) closeLowerHolds(held, body *grid.Grid) {
	m.seen.Copy(held)
	for c := range body.Strips() {
		var roof uint64
		for y, w := range body.Strip(c) {
			roof |= w
			m.seen.Strip(c)[y] &= roof
		}
	}
	m.area.Erase(&m.seen, image.Point{})
}

// findHold makes m.todo the hold that a lot has come to, and reports whether there is one. Rounding
// may have put the lot's middle across a thin wall, so this moves it to its own side.
func (m *Medium) findHold(l *lot, slot int32) bool {
	chambers := grid.OrEmpty(m.cover.Chambers(slot))
	if m.seen.Copy(chambers); l.sealed && m.floodNear(&l.inside) {
		return true
	}
	m.seen.Copy(grid.OrEmpty(m.cover.Held(slot)))
	if m.seen.Erase(chambers, image.Point{}); !l.heap && m.floodNear(&l.inside) {
		return true
	}
	for chambers.Get(l.inside.X, l.inside.Y) {
		l.inside.Y--
	}
	return false
}

// floodNear makes m.todo the part of m.seen that has a pixel or one of its neighbours, and reports whether there is one. It moves the pixel into it.
func (m *Medium) floodNear(near *image.Point) bool {
	for _, step := range [...]image.Point{{0, 0}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}} {
		if p := near.Add(step); m.seen.Get(p.X, p.Y) {
			*near = p
			m.todo.Reset(m.seen.Rect())
			m.flood.Add(&m.seen, p.X, p.Y)
			m.flood.Run(&m.seen, &m.todo, false)
			return true
		}
	}
	return false
}

func (m *Medium) put(at image.Point, material store.Material) bool {
	if !m.area.Get(at.X, at.Y) {
		return false
	}
	m.area.Set(at.X, at.Y, false)
	m.writes.Column(at.X, at.Y, at.Y+1, material)
	return true
}

// fillHold puts the misfits in the room of m.todo, from the bottom up. If it is open the rest go over it, and otherwise in its walls.
func (m *Medium) fillHold(body *grid.Grid) {
	r, open := m.todo.Rect(), false
	fill := func(x, y int, word uint64) {
		for bit := range grid.Bits(word & m.area.Word(x, y)) {
			if last := len(m.misfits) - 1; last >= 0 && m.put(image.Pt(x+bit, y), m.misfits[last].material) {
				m.misfits = m.misfits[:last]
			}
		}
	}
	for y := r.Max.Y - 1; y >= r.Min.Y && len(m.misfits) > 0; y-- {
		for x := r.Min.X; x < r.Max.X; x += 64 {
			word := m.todo.Word(x, y)
			fill(x, y, word)
			open = open || word&^m.todo.Word(x, y-1)&^body.Word(x, y-1) != 0
		}
	}
	if open || len(m.misfits) == 0 {
		return
	}
	cover.Lining(&m.firm, &m.todo, body)
	m.read(&m.area, r, &m.store.Dense)
	m.area.SetOnly(&m.firm, &m.area)
	slices.Reverse(m.misfits) // so that they go back in the order that they were lifted in, and a still body's stay put
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x += 64 {
			fill(x, y, ^uint64(0))
		}
	}
}

// putAbove puts a pixel in the first room over a place, if no ground is between and that is in no hold.
// A grain ousts liquid: if it rose to the surface it would sink back on the body, and keep that awake.
func (m *Medium) putAbove(at image.Point, material store.Material, held *grid.Grid) bool {
	for ; at.In(m.area.Rect()) && !m.store.HasAt(at, &m.store.Static); at.Y-- {
		if grid.OrEmpty(held).Get(at.X, at.Y) {
			continue
		}
		if m.grains.Get(at.X, at.Y) && !m.Floats(material) {
			m.ousted = append(m.ousted, item{at, m.store.At(at.X, at.Y)})
			m.grains.Set(at.X, at.Y, false)
			m.writes.Column(at.X, at.Y, at.Y+1, material)
			return true
		}
		if m.put(at, material) {
			return true
		}
	}
	return false
}
