package liquid

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A body is a wall to liquid. When it moves, the liquid that it covers is credited to the pool ahead of it, and
// the place that it leaves under water is filled on credit. In one pool the two cancel, so a body
// that is deep down does not stir the surface. What is left raises or lowers the pool.

// A Move is what a body has done in a step.
type Move struct {
	Slot        int32
	Before, Now *grid.Grid // the pixels that it kept liquid out of
	Center      collide.Vec
	Delta       collide.Vec
	Turn        float64
	Waterline   float64 // the y under which it lay in liquid; +Inf if it was dry
	Crowded     bool    // very many bodies move in liquid, so a small one that is deep down may drift
	Splash      float64 // the fraction that flies of what it pushes to the surface
}

// immersion is the bodies that are in or beside liquid in a step.
type immersion struct {
	hulls     []hull
	hullOf    []int32 // by slot, from 1
	touches   []touch
	hubs      []int32 // by hull: a union-find forest of those that touch
	lakes     []int32 // likewise, of those that share liquid
	soundings []Sounding
	gauges    [][2]gauge // by hull
	slots     []int32

	side, otherSide           cover.Side
	wet, swept, area, covered grid.Grid
	planes                    [2]store.Plane
}

type hull struct {
	slot     int32
	speed    float64
	splash   float64
	middle   float64 // its x
	drifts   bool
	credit   entry // for one that drifts: all that it has covered
	entries  span
	touches  span
	distance int  // how many bodies lie between it and the liquid
	hub      hub  // if it is the first of those that touch
	lake     *gap // if it is the first of a lake: one in the pool that has most room, or nil
}

// Displace takes the liquid out of a body's way, and has the next step sound the body. The caller commits the writes.
func (l *System) Displace(m *Move) {
	r := m.Now.Rect().Union(m.Before.Rect()).Inset(-2).Intersect(l.store.Bounds())
	if !l.readWet(r) {
		return
	}
	h := l.watch(m.Slot)
	h.speed, h.splash, h.middle = m.Delta.Len()+float64(math.Abs(m.Turn)*float64(r.Dx()+r.Dy())/4), m.Splash, m.Center.X
	h.entries.from = int32(len(l.entries))

	l.swept.Reset(r)
	steps := max(int(min(max(math.Abs(m.Delta.X), math.Abs(m.Delta.Y)), float64(r.Dx()+r.Dy()))), 1)
	for i := range steps {
		back := m.Delta.Scale(-float64(i) / float64(steps))
		l.swept.Or(m.Now, image.Pt(int(math.Round(back.X)), int(math.Round(back.Y))))
	}
	l.area.Reshape(r)
	l.area.SetBoth(&l.swept, &l.wet)
	if h.drifts = m.Crowded && l.drift(m, h); !h.drifts && !l.area.Empty() {
		l.creditCovered(m, h)
	}
	l.fillWake(m, h)
	h.entries.to = int32(len(l.entries))
}

// readWet makes l.wet the liquid in a rectangle that makes way for bodies, and reports whether there is any.
func (l *System) readWet(r image.Rectangle) bool {
	others := l.Yielding.Not()
	for place := range store.TilesOver(r) {
		if l.store.TileAt(place).Hides(&others) {
			l.wet.Reshape(r)
			l.store.Read(&l.wet, &l.Yielding, &l.planes)
			return !l.wet.Empty()
		}
	}
	return false
}

// creditCovered makes entries of the pixels of l.area, and takes them out of the map.
func (l *System) creditCovered(m *Move, h *hull) {
	r := l.area.Rect()
	for c := range l.area.Strips() {
		for row, word := range l.area.Strip(c) {
			for from, to := range grid.Runs(word) {
				corner := r.Min.Add(image.Pt(c<<6, row))
				exit, found := l.exitFrom(corner.Add(image.Pt((from+to)/2, 0)), m, int(h.speed)+3)
				for from < to {
					material, end := l.store.At(corner.X+from, corner.Y), to
					for x := from + 1; x < end && len(l.heavy) > 1; x++ {
						if l.store.At(corner.X+x, corner.Y) != material {
							end = x
						}
					}
					l.entries = append(l.entries, entry{at: exit, shutIn: !found, count: int32(end - from), material: material, from: corner, word: grid.Span(from, end) & m.Now.Word(corner.X, corner.Y)})
					from = end
				}
			}
		}
	}
	l.store.EraseGrid(&l.area, r, nil, &l.planes[0])
	l.wet.SetOnly(&l.wet, &l.area)
}

// exitFrom returns where liquid leaves a body from a pixel: if it can, into liquid that is near and on the side where it was met.
func (l *System) exitFrom(p image.Point, m *Move, near int) (exit image.Point, found bool) {
	const creep = 0.05
	velocity := m.Delta.Add(geom.Turning(m.Turn, geom.Middle(p).Sub(m.Center)))
	ways := [...]image.Point{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}
	if velocity.Y < 0 {
		ways[0], ways[3] = ways[3], ways[0]
	}
	if velocity.X < 0 {
		ways[1], ways[2] = ways[2], ways[1]
	}
	if math.Abs(velocity.X) > math.Abs(velocity.Y) {
		ways[0], ways[1], ways[2], ways[3] = ways[1], ways[0], ways[3], ways[2]
	}
	forwards := ways[:]
	if velocity.Len() > creep {
		forwards = ways[:3]
	}
	for i, way := range forwards {
		q := p.Add(way)
		for n := 1; n < near && l.swept.Get(q.X, q.Y) && !l.store.HasAt(q, &l.store.Solid); n++ {
			q = q.Add(way)
		}
		if !q.In(l.store.Bounds()) || l.swept.Get(q.X, q.Y) || l.cover.Covers(q.X, q.Y) {
			continue
		}
		if l.wet.Get(q.X, q.Y) {
			return q, true
		}
		if i == 0 && !l.store.HasAt(q, &l.store.Solid) {
			exit, found = q, true
		}
	}
	if !found {
		exit = p
	}
	return exit, found
}

// fillWake makes entries for the air that a body has left and that liquid closes over at once: that under
// liquid, a little way beside it, or over it and below the waterline.
func (l *System) fillWake(m *Move, h *hull) {
	r, wake := l.swept.Rect(), &l.swept
	wake.Or(m.Before, image.Point{})
	wake.Erase(m.Now, image.Point{})
	if wake.Empty() {
		return
	}
	l.cover.Read(&l.covered, r)
	wake.SetOnly(wake, &l.covered)
	l.wet.SetOnly(&l.wet, &l.covered)
	material, reach := l.anyLiquid(), int(min(math.Abs(m.Delta.X), 62))+2
	if material == store.Air {
		return
	}
	wake.SetOnly(wake, &l.wet)
	for c := range wake.Strips() {
		left, open, wet := r.Min.X+c<<6, wake.Strip(c), l.wet.Strip(c)
		for y := len(open) - 2; y >= 0 && float64(r.Min.Y+y)+0.5 > m.Waterline; y-- {
			wet[y] |= open[y] & wet[y+1]
		}
		for y := range open {
			if open[y] == 0 {
				continue
			}
			if y > 0 {
				wet[y] |= open[y] & wet[y-1]
			}
			near := l.wet.Word(left-1, r.Min.Y+y) | l.wet.Word(left+1, r.Min.Y+y)
			for range reach {
				wet[y] |= open[y] & near
				near = wet[y]<<1 | wet[y]>>1
			}
			if filled := open[y] & wet[y]; filled != 0 {
				from := image.Pt(left, r.Min.Y+y)
				if beside := wet[y] &^ open[y]; beside != 0 && len(l.heavy) > 1 { // so that it keeps the layers
					material = l.store.At(left+nearestBit(beside, bits.TrailingZeros64(filled)), from.Y)
				}
				l.entries = append(l.entries, entry{count: -1, material: material, from: from, word: filled})
			}
		}
	}
}

// nearestBit returns the set bit of a word that is nearest to a place. There must be one.
func nearestBit(word uint64, to int) int {
	up, down := bits.TrailingZeros64(word>>to), bits.LeadingZeros64(word<<(63-to))
	if up <= down {
		return to + up
	}
	return to - down
}

// anyLiquid returns the material of a pixel of l.wet, or Air.
func (l *System) anyLiquid() store.Material {
	for p := range l.wet.Points() {
		return l.store.At(p.X, p.Y)
	}
	return store.Air
}

// fillWakes puts the wakes in the map, now that every body has taken its liquid out.
func (l *System) fillWakes() {
	given, all := l.entries, l.spareEntries[:0]
	for i := range l.hulls {
		h, first := &l.hulls[i], int32(len(all))
		for _, e := range given[h.entries.from:h.entries.to] {
			if e.count > 0 {
				all = append(all, e)
				continue
			}
			place, shift, row := store.PlaceOf(e.from), e.from.X&store.TileMask, e.from.Y&store.TileMask
			for _, part := range [...]uint64{e.word << shift, e.word >> (store.TileSize - shift)} {
				if part == 0 {
					place.X++
					continue
				}
				air := [1]uint64{part &^ l.store.TileAt(place).Rows(new(store.Filter), row, row+1, &l.planes[0])[row]}
				l.store.Write(place, row, air[:], e.material, nil)
				for word := air[0]; word != 0; {
					from := bits.TrailingZeros64(word)
					length := int32(bits.TrailingZeros64(^(word >> from)))
					paid := min(length, h.credit.count)
					if word, h.credit.count = word&^grid.Span(from, from+int(length)), h.credit.count-paid; paid < length {
						all = append(all, entry{at: image.Pt(place.X<<store.TileShift+from, e.from.Y), count: paid - length, material: e.material})
					}
				}
				place.X++
			}
		}
		if h.credit.count > 0 {
			all = append(all, h.credit)
		}
		h.entries = span{first, int32(len(all))}
	}
	l.entries, l.spareEntries = all, given
	l.store.CommitLoose()
}

// takeInDisplaced gives the pools what a body has pushed into them, less what has filled its wake.
func (l *System) takeInDisplaced(h *hull) {
	entries, hub := l.entries[h.entries.from:h.entries.to], l.hubOf(h)
	outside := hub.roomiest
	for i := range entries {
		if entries[i].hub = hub; entries[i].gap == nil {
			entries[i].gap = cmp.Or(outside, hub.dry, hub.highest)
		}
		if e := &entries[i]; e.gap != nil && e.fall == nil && e.gap.depth > 0 {
			l.poolOf(e.gap).balance += e.count
		}
	}
	for i := range entries {
		e := &entries[i]
		if e.gap != nil && e.fall == nil && e.gap.depth > 0 && e.count > 0 && outside != nil {
			// What is squeezed in a pocket escapes by the seams.
			if p := l.poolOf(e.gap); p.balance > p.room && !p.spills {
				p.balance, e.gap = p.balance-e.count, outside
				l.poolOf(outside).balance += e.count
			}
		}
		if l.takeIn(e) && e.gap.depth == 0 {
			l.nodes[e.gap.node].add(float64(e.count))
			l.basins[l.nodes[e.gap.node].basin].calm = 0
		}
	}
	for i := range entries {
		if e := &entries[i]; e.gap != nil && e.fall == nil && e.gap.depth > 0 {
			if p := l.poolOf(e.gap); p.balance != 0 {
				l.raise(p, e.gap, h)
				p.balance = 0
			}
		}
	}
}

// raise gives a pool the volume of its balance with a body. That of a fast one stays near it, and makes a wave.
func (l *System) raise(p *pool, at *gap, h *hull) {
	const slowest, least = 0.4, 8
	volume := float64(p.balance)
	switch {
	case p.open == 0 && p.spills:
		l.nodes[at.node].add(volume)
		return
	case h.speed < slowest || math.Abs(volume) < least || l.gravity <= 0:
		p.surplus += volume
		return
	}
	l.basins[l.nodes[at.node].basin].calm = 0
	columns := 8 + float64(2*math.Sqrt(math.Abs(volume)))
	rise, drops := volume/columns, l.dither(float64(h.splash*max(volume, 0)))
	l.newZone(at)
	for _, t := range l.touches[h.touches.from:h.touches.to] {
		if t.gap.pool == at.pool && t.gap.zone != l.zones {
			t.gap.zone, l.queue = l.zones, append(l.queue, t.gap)
		}
	}
	for i, most := 0, len(l.queue)+8*int(columns); i < min(len(l.queue), most) && columns >= 1; i++ {
		g := l.queue[i]
		if !g.full() {
			n, flying := &l.nodes[g.node], min(drops, int32(2*rise)+1)
			if flying = min(flying, int32(volume)); flying > 0 && l.canFly(g) {
				velocity := collide.Vec{X: math.Copysign(float64(0.2*h.speed), float64(g.x)-h.middle), Y: float64(-0.55 * h.speed)}
				surface := min(float64(g.top())+rise, n.ceiling-1)
				l.early = append(l.early, draw{from: g, count: flying, into: g, flies: true, low: surface, high: surface + 1, velocity: velocity, scatter: float64(0.2 * h.speed)})
				drops, volume = drops-flying, volume-float64(flying)
			}
			share := volume / columns
			n.add(share)
			volume, columns = volume-share, columns-1
		}
		l.widenZone(g, g.sharesLiquid)
	}
	l.queue, p.surplus = l.queue[:0], p.surplus+volume
}
