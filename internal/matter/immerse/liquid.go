package immerse

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// levelMargin is how far round a body it levels the liquid.
const levelMargin = 24

// A Drop is a pixel of liquid that a body has splashed out of the map.
type Drop struct {
	From     image.Point // free air beside the body
	Material store.Material
}

// A wake is one body's turn at the liquid.
type wake struct {
	extent image.Rectangle
	splash float64
	drops  []Drop
}

// PushLiquid moves the liquid under a footprint to the lowest room in the pool that it
// is part of. At the surface a fraction of it, splash, is appended to drops instead.
//
// It also levels each pool that the body touches, near the body. Flow knows no
// pressure, so it would leave a film of air under a raft, and a step across it.
func (m *Medium) PushLiquid(drops []Drop, body *grid.Grid, splash float64) []Drop {
	w := wake{splash: splash, drops: drops}
	if w.extent = m.extentNearLiquid(body); w.extent.Empty() {
		return drops
	}
	r := w.extent.Inset(-levelMargin).Intersect(m.store.Bounds())
	m.readLiquid(r)
	m.todo.Copy(&m.wet)
	m.area.Reset(r)
	m.area.Or(body, image.Point{})
	m.findTouching()
	stuck := false
	for p := range m.touching.Points() {
		if !m.todo.Get(p.X, p.Y) {
			continue
		}
		m.pool.Reset(r)
		m.flood.Add(&m.todo, p.X, p.Y)
		m.flood.Run(&m.todo, &m.pool, false)
		m.level(&w)
		stuck = !m.raiseSurface() || stuck
	}
	m.store.CommitLoose()
	if stuck {
		m.evict(body, m.liquid)
	}
	return w.drops
}

// findTouching makes m.touching the liquid that is in or beside m.area.
func (m *Medium) findTouching() {
	m.touching.Reshape(m.area.Rect())
	for c := range m.area.Strips() {
		area, wet, touching := m.area.Strip(c), m.wet.Strip(c), m.touching.Strip(c)
		for y, w := range wet {
			if w != 0 {
				w &= area[y] | beside(&m.area, c, y) | area[max(y-1, 0)] | area[min(y+1, len(area)-1)]
			}
			touching[y] = w
		}
	}
}

// beside returns the pixels of a strip's row whose left or right neighbour is set.
func beside(g *grid.Grid, strip, row int) uint64 {
	w := g.Strip(strip)[row]
	w = w<<1 | w>>1
	if strip > 0 {
		w |= g.Strip(strip - 1)[row] >> 63
	}
	if strip+1 < g.Strips() {
		w |= g.Strip(strip + 1)[row] << 63
	}
	return w
}

// extentNearLiquid returns a footprint's extent if there is liquid in it or near it.
func (m *Medium) extentNearLiquid(body *grid.Grid) image.Rectangle {
	if !m.anyLiquid || !m.mayHold(body.Rect().Inset(-underRows), &m.liquid) {
		return image.Rectangle{}
	}
	extent := body.Extent()
	if extent.Empty() {
		return extent
	}
	if m.read(&m.wet, extent.Inset(-underRows), &m.liquid); m.wet.Empty() {
		return image.Rectangle{}
	}
	return extent
}

// readLiquid fills the windows wet, covered and free, which is the air outside bodies.
func (m *Medium) readLiquid(r image.Rectangle) {
	m.read(&m.wet, r, &m.liquid)
	m.read(&m.free, r, new(store.Filter))
	m.cover.Read(&m.covered, r)
	for c := range m.free.Strips() {
		free, covered, columns := m.free.Strip(c), m.covered.Strip(c), m.free.StripBits(c)
		for y := range free {
			free[y] = columns &^ (free[y] | covered[y])
		}
	}
}

// level fills the room beside and above the pool from the bottom up: first with its
// pixels that the body covers, and then with those of its surface that are higher.
// It leaves in m.trapped those of the first kind that found no room.
func (m *Medium) level(w *wake) {
	r, extent := m.pool.Rect(), m.pool.Extent()
	m.trapped, m.donors = m.trapped[:0], m.donors[:0]
	for y := extent.Min.Y; y < extent.Max.Y; y++ {
		first, row := len(m.donors), y-r.Min.Y
		for c := (extent.Min.X - r.Min.X) >> 6; r.Min.X+c<<6 < extent.Max.X; c++ {
			pool, x := m.pool.Strip(c)[row], r.Min.X+c<<6
			m.trapped = appendBits(m.trapped, pool&m.area.Strip(c)[row], x, y)
			if row > 0 {
				m.donors = appendBits(m.donors, pool&m.free.Strip(c)[row-1]&^m.covered.Strip(c)[row], x, y)
			}
		}
		w.sortOutwards(m.donors[first:])
		slices.Reverse(m.donors[first:])
	}
	m.pool.SetOnly(&m.pool, &m.covered)
	m.splash(w)

	// A flood must not pass a body faster than it would pass open ground.
	donors := m.donors[:min(len(m.donors), w.extent.Dx())]
	top := extent.Min.Y
	for y := extent.Max.Y - 1; y >= max(top-1, r.Min.Y) && (len(m.trapped) > 0 || len(donors) > 0 && donors[0].Y < y); y-- {
		m.findReceivers(w, y)
		for _, to := range m.receivers {
			switch {
			case len(m.trapped) > 0:
				m.store.Put(to.X, to.Y, m.takeTrapped())
			case len(donors) > 0 && donors[0].Y < y:
				m.store.Put(to.X, to.Y, m.store.Take(donors[0].X, donors[0].Y))
				m.pool.Set(donors[0].X, donors[0].Y, false)
				donors = donors[1:]
			default:
				return
			}
			m.pool.Set(to.X, to.Y, true)
			m.free.Set(to.X, to.Y, false)
			top = min(top, y)
		}
	}
}

func (m *Medium) takeTrapped() store.Material {
	from := m.trapped[len(m.trapped)-1]
	m.trapped = m.trapped[:len(m.trapped)-1]
	return m.store.Take(from.X, from.Y)
}

// findReceivers lists the air of a row that the pool could fill without falling, nearest the body first.
func (m *Medium) findReceivers(w *wake, y int) {
	r := m.pool.Rect()
	m.receivers = m.receivers[:0]
	for c, row := 0, y-r.Min.Y; c < m.pool.Strips(); c++ {
		room, under := m.free.Strip(c)[row], uint64(0)
		if y+1 < r.Max.Y {
			room, under = room&^m.free.Strip(c)[row+1], m.pool.Strip(c)[row+1]
		}
		if room == 0 {
			continue
		}
		if seeds := room & (under | beside(&m.pool, c, row)); seeds != 0 {
			m.receivers = appendBits(m.receivers, grid.FillRuns(room, seeds), r.Min.X+c<<6, y)
		}
	}
	w.sortOutwards(m.receivers)
}

// splash throws its share of the trapped pixels from the surface on both sides of the body, if that is near.
func (m *Medium) splash(w *wake) {
	const width = 3
	m.receivers = m.receivers[:0]
	for _, p := range m.donors {
		if p.In(w.extent.Inset(-width)) && (p.X < w.extent.Min.X || p.X >= w.extent.Max.X) {
			m.receivers = append(m.receivers, image.Pt(p.X, p.Y-1))
		}
	}
	if len(m.receivers) == 0 {
		return
	}
	for i := range int(w.splash * float64(len(m.trapped))) {
		w.drops = append(w.drops, Drop{m.receivers[i%len(m.receivers)], m.takeTrapped()})
	}
}

// raiseSurface takes the trapped pixels of a body in deep liquid straight up to the
// surface. It reports whether all found room.
func (m *Medium) raiseSurface() bool {
	r := m.pool.Rect()
	for placed := true; placed && len(m.trapped) > 0; {
		placed = false
		for x := r.Min.X; x < r.Max.X && len(m.trapped) > 0; x++ {
			if !m.pool.Get(x, r.Min.Y) {
				continue
			}
			if y, ok := m.cover.Surface(&m.store.State, x, r.Min.Y); ok {
				m.store.Put(x, y, m.takeTrapped())
				placed = true
			}
		}
	}
	return len(m.trapped) == 0
}

// sortOutwards sorts pixels of one row by their distance from the body's middle.
func (w *wake) sortOutwards(row []image.Point) {
	if len(row) < 2 {
		return
	}
	middle := w.extent.Min.X + w.extent.Max.X - 1 // doubled
	slices.SortFunc(row, func(a, b image.Point) int {
		return cmp.Or(max(2*a.X-middle, middle-2*a.X)-max(2*b.X-middle, middle-2*b.X), a.X-b.X)
	})
}

func appendBits(dst []image.Point, word uint64, x, y int) []image.Point {
	for bit := range grid.Bits(word) {
		dst = append(dst, image.Pt(x+bit, y))
	}
	return dst
}
