package immerse

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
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
	inside image.Point // where a pixel in the middle of the hold goes
	heap   bool
}

// Empty reports whether there is nothing to stow.
func (c *Cargo) Empty() bool { return len(c.items) == 0 }

// A Passage is a body as it was before a move, and its frame after it.
type Passage struct {
	Body, Held  *grid.Grid // Held is nil if it had no holds
	Before, Now geom.Pose
}

// Carry returns where a point that goes with the body ends.
func (p *Passage) Carry(at collide.Vec) collide.Vec { return p.Now.Apply(p.Before.ToLocal(at)) }

// offsetAt returns the whole pixels by which what is at a point moves. For a body that is upright, they are those by which its footprint does.
func (p *Passage) offsetAt(at collide.Vec) image.Point {
	whole := func(v collide.Vec) image.Point { return image.Pt(int(math.Ceil(v.X-0.5)), int(math.Ceil(v.Y-0.5))) }
	turning := p.Carry(at).Sub(at).Sub(p.Now.Origin.Sub(p.Before.Origin))
	return whole(p.Now.Origin).Sub(whole(p.Before.Origin)).Add(whole(turning))
}

// Lift makes c the cargo of a body that has moved, and takes it out of the map.
func (m *Medium) Lift(c *Cargo, p *Passage) {
	c.items, c.lots = c.items[:0], c.lots[:0]
	r := p.Body.Rect()
	if !m.mayHold(r.Inset(-1), &m.store.Loose) {
		return
	}
	holds := m.Holds(p.Body, p.Held)
	heaped := m.findLoad(p.Body, holds) && m.standsAlone(p.Body, holds)
	if holds != nil {
		m.liftHolds(c, p, holds)
	}
	if heaped {
		_, x, y := m.load.Centroid()
		m.liftLot(c, &m.load, lot{offset: p.offsetAt(collide.Vec{X: x, Y: y}), heap: true})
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

		// What a full hold had no room for lies in its walls.
		fringe(&m.firm, &m.todo, p.Body)
		m.todo.Or(&m.firm, image.Point{})
		m.todo.SetBoth(&m.todo, &m.grains)
		m.grains.SetOnly(&m.grains, &m.todo)
		m.liftLot(c, &m.todo, lot{offset: p.offsetAt(middle), inside: p.Carry(middle).Pixel()})
	}
}

// middleOf returns the middle of the first run in the middle row of a connected piece.
func middleOf(g *grid.Grid) image.Point {
	r := g.Extent()
	y := (r.Min.Y + r.Max.Y) >> 1
	from, _ := g.Next(r.Min.X, y)
	return image.Pt((from+g.NextClear(from, y))>>1, y)
}

// fringe makes dst the pixels of a body that are beside a hold.
func fringe(dst, hold, body *grid.Grid) {
	dst.Reset(hold.Rect())
	for _, step := range [...]image.Point{{0, 1}, {-1, 0}, {1, 0}, {0, -1}} {
		dst.Or(hold, step)
	}
	dst.And(body, image.Point{})
}

func (m *Medium) liftLot(c *Cargo, pixels *grid.Grid, l lot) {
	for at := range pixels.Points() {
		c.items = append(c.items, item{at, m.store.At(at.X, at.Y)})
	}
	l.end = len(c.items)
	c.lots = append(c.lots, l)
	m.store.EraseGrid(pixels, pixels.Rect().Intersect(m.store.Bounds()), nil, &m.buffers[0])
}

// Stow puts a cargo back in the map, given the body's new footprint and all its holds, which may
// be nil. throw gets the pixels that find no place, and lose any gas that they crowd out.
func (m *Medium) Stow(c *Cargo, body, held *grid.Grid, throw func(image.Point, store.Material), lose func(store.Material)) {
	first := 0
	for _, l := range c.lots {
		items := c.items[first:l.end]
		first = l.end
		r := body.Rect().Inset(-2)
		r.Min.Y -= HighestLoad
		m.readRoom(r.Intersect(m.store.Bounds()))
		inHold := !l.heap && held != nil && m.findHold(held, l.inside)
		if !inHold && held != nil && l.heap { // it may top up an open hold, but never enters a closed one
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
		for _, it := range m.misfits {
			if !m.putAbove(it.at.Add(l.offset), it.material, held) && !m.put(it.at, it.material) {
				throw(it.at.Add(l.offset), it.material)
			}
		}
		m.writes.Commit(lose)
	}
}

// readRoom makes m.area the air, or gas, outside bodies.
func (m *Medium) readRoom(r image.Rectangle) {
	m.read(&m.area, r, &m.store.Dense)
	m.cover.Read(&m.covered, r)
	for c := range m.area.Strips() {
		room, covered, columns := m.area.Strip(c), m.covered.Strip(c), m.area.StripBits(c)
		for y := range room {
			room[y] = columns &^ (room[y] | covered[y])
		}
	}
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

// findHold makes m.todo the hold that has a pixel or one of its neighbours, and reports whether there is one.
func (m *Medium) findHold(held *grid.Grid, near image.Point) bool {
	for _, step := range [...]image.Point{{0, 0}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}} {
		if p := near.Add(step); held.Get(p.X, p.Y) {
			m.seen.Copy(held)
			m.todo.Reset(held.Rect())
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
	fringe(&m.firm, &m.todo, body)
	m.read(&m.area, r, &m.store.Dense)
	m.area.SetOnly(&m.firm, &m.area)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x += 64 {
			fill(x, y, ^uint64(0))
		}
	}
}

// putAbove puts a pixel in the first room over a place, if no ground is between and that is in no hold.
func (m *Medium) putAbove(at image.Point, material store.Material, held *grid.Grid) bool {
	for ; at.In(m.area.Rect()); at.Y-- {
		if there := m.store.At(at.X, at.Y); there != store.Air && m.store.Static.Sees(there) {
			return false
		}
		if !grid.OrEmpty(held).Get(at.X, at.Y) && m.put(at, material) {
			return true
		}
	}
	return false
}
