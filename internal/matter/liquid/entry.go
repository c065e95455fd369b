package liquid

import (
	"cmp"
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
)

// An entry is pixels that join the liquid at a place in this step. With a negative count it is
// pixels that are already in the map, from there rightwards, and that the liquid has yet to supply.
type entry struct {
	at       image.Point
	count    int32
	material store.Material

	// They are a particle, or else they were under a body: those of a word from a place rightwards.
	arrival int32 // from 1
	from    image.Point
	word    uint64
	shutIn  bool // they found no way out of it
	hub     *hub // of that body, or of one that shuts the particle in

	gap  *gap // nil if they have no way to one
	fall *run // the falling run that they join, if any
}

// Pour adds a particle of liquid, which has come down, at the next step.
func (l *System) Pour(p *particle.Particle) { l.arrivals = append(l.arrivals, *p) }

func (l *System) enterArrivals() {
	for i := range l.arrivals {
		p := &l.arrivals[i]
		at := p.Position.Pixel()
		l.entries = append(l.entries, entry{at: image.Pt(at.X, max(at.Y, 0)), count: 1, material: p.Material, arrival: int32(i + 1)})
	}
}

// placeEntries finds the gap of each entry, and puts it in the network.
func (l *System) placeEntries() {
	for i := range l.entries {
		if e := &l.entries[i]; !e.shutIn && l.place(e) {
			l.seed(e.gap)
			for k := 1; k < -int(e.count); k++ { // beside a falling run, the rest of a wake may be out of reach
				l.seed(l.gapNear(e.at.Add(image.Pt(k, 0))))
			}
		}
	}
}

func (l *System) place(e *entry) bool {
	if e.gap, e.fall = l.gapNear(e.at), nil; e.gap == nil {
		return false
	}
	for k := range e.gap.falls {
		if e.count > 0 && !l.canFly(e.gap) {
			break
		}
		if r, z := &e.gap.falls[k], l.zOf(e.at.Y); r.material == e.material && z >= r.bottom-max(min(e.count, 1), 0) && z <= r.top {
			e.fall = r
		}
	}
	return true
}

// gapNear returns the gap that has a pixel, or else one that can be reached from it through what is loose or in bodies.
func (l *System) gapNear(at image.Point) *gap {
	const furthest = 64
	if g := l.gapAt(int32(at.X), l.zOf(at.Y)); g != nil {
		return g
	}
	chamber := l.cover.ChamberAt(at.X, at.Y)
	for _, step := range [...]image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}} {
		for p, i := at.Add(step), 0; i < furthest && p.In(l.store.Bounds()); p, i = p.Add(step), i+1 {
			if m := l.store.At(p.X, p.Y); m != store.Air && l.store.Static.Sees(m) || chamber >= 0 && !l.cover.Chambers(chamber).Get(p.X, p.Y) {
				break
			}
			if g := l.gapAt(int32(p.X), l.zOf(p.Y)); g != nil && (chamber >= 0 || l.cover.HolderOf(p.X, p.Y) < 0) {
				return g
			}
		}
	}
	return nil
}

// takeInEntries gives the gaps their entries.
func (l *System) takeInEntries() {
	for i := range l.hulls {
		l.takeInDisplaced(&l.hulls[i])
	}
	for i := len(l.entries) - len(l.arrivals); i < len(l.entries); i++ {
		e := &l.entries[i]
		if e.gap != nil && e.fall == nil && !e.gap.full() && !e.gap.void() {
			e.gap = l.rollFrom(e.gap, l.surfaceInNetwork)
		}
		if e.hub = l.hubAt(e); e.gap == nil && e.hub != nil {
			e.gap = cmp.Or(e.hub.roomiest, e.hub.dry)
		}
		if !l.takeIn(e) {
			continue
		}
		n := &l.nodes[e.gap.node]
		if l.basins[n.basin].calm = 0; e.gap.full() && (l.poolOf(e.gap).room > 0 || !l.poolOf(e.gap).spills) {
			l.poolOf(e.gap).surplus++
			continue
		}
		n.add(1)
		if speed := l.arrivals[e.arrival-1].Velocity.X; l.gravity > 0 {
			if edge := l.edgeFrom(n, speed); edge != nil {
				edge.speed += (min(max(speed, -maxSpeed), maxSpeed) - edge.speed) / max(n.volume, 1)
			}
		}
	}
}

// hubAt returns the hub of a body that is over or under a particle that has come down in a pocket, or in the body itself. It may be nil.
func (l *System) hubAt(e *entry) *hub {
	rows := [...]int{e.at.Y, e.at.Y}
	if e.gap != nil {
		if !e.gap.full() {
			return nil
		}
		rows = [...]int{l.yOf(e.gap.ceiling), l.yOf(e.gap.floor - 1)}
	}
	for _, y := range rows {
		if slot := l.cover.SlotAt(e.at.X, y); slot >= 0 && int(slot) < len(l.hullOf) && l.hullOf[slot] != 0 && l.cover.HolderOf(e.at.X, e.at.Y) != slot {
			return l.hubOf(&l.hulls[l.hullOf[slot]-1])
		}
	}
	return nil
}

func (l *System) surfaceInNetwork(g *gap) float64 {
	if g.reach == 0 || g.void() {
		return math.Inf(1)
	}
	return l.nodes[g.node].head
}

// takeIn makes an entry's pixels its gap's, and reports whether they are. The caller gives them their volume.
func (l *System) takeIn(e *entry) bool {
	switch {
	case e.gap == nil:
		l.sendBack(e, e.material, e.count)
	case e.count < 0:
		l.takeInDebt(*e)
	case e.fall != nil:
		e.fall.extra += e.count
	case e.gap.void():
		for range e.count {
			l.lose(e.material)
		}
		e.gap = nil
	default:
		l.gain(e.gap, e.material, e.count)
		l.disturb(e.gap)
		return true
	}
	return false
}

// takeInDebt takes a row of pixels out of what their gaps own.
func (l *System) takeInDebt(e entry) {
	for ; e.count < 0; e.count, e.at.X = e.count+1, e.at.X+1 {
		if l.place(&e); e.fall != nil {
			e.fall.extra--
		} else {
			l.gain(e.gap, e.material, -1)
			l.disturb(e.gap)
		}
	}
}

func (l *System) disturb(g *gap) {
	b := &l.basins[l.nodes[g.node].basin]
	b.disturbed, b.active = true, l.gravity > 0
}

// add changes a node's volume. What it has over its capacity will raise its pressure.
func (n *node) add(volume float64) {
	if n.volume = max(n.volume+volume, 0); !n.full {
		n.head = n.surface()
	}
}

// edgeFrom returns the edge by which a node's surface would move in a direction, or nil.
func (l *System) edgeFrom(n *node, direction float64) *edge {
	z, left := int32(n.head-0.5), n
	if direction < 0 {
		beside := l.gapAt(n.gap.x-1, z)
		if beside == nil || beside.reach == 0 {
			return nil
		}
		left = &l.nodes[beside.node]
	}
	for i := left.edges.from; i < left.edges.to; i++ {
		if e := &l.edges[i]; e.sill <= float64(z) && float64(z) < e.lintel {
			return e
		}
	}
	return nil
}

// shareOutSurplus raises or lowers the surface of each pool by what it has gained.
func (l *System) shareOutSurplus() {
	for i := range l.pools {
		p := &l.pools[i]
		if p.surplus == 0 || p.open == 0 {
			continue
		}
		for _, g := range l.membersOf(p) {
			if !g.full() {
				l.nodes[g.node].add(p.surplus / float64(p.open))
			}
		}
	}
}

// depthUnderAir returns how far over a pixel the first air is, if only loose matter lies between, and otherwise 0.
// A drop that is shut in by powder wells up through it.
func (l *System) depthUnderAir(at image.Point) int {
	for y := at.Y; y >= 0 && !l.cover.Covers(at.X, y); y-- {
		if m := l.store.At(at.X, y); m == store.Air {
			return at.Y - y
		} else if l.store.Static.Sees(m) {
			break
		}
	}
	return 0
}

// sendBack returns pixels that found no room to where an entry came from: into flight, or under a body.
func (l *System) sendBack(e *entry, m store.Material, count int32) {
	if e.arrival > 0 {
		p := l.arrivals[e.arrival-1]
		p.Material, p.Color = m, l.store.Substances[m].ColorAt(e.at.X, e.at.Y)
		particle.Rebuff(&p, l.dice.Roll())
		p.Position.Y -= float64(l.depthUnderAir(e.at))
		l.flying = append(l.flying, p)
		return
	}
	for ; count > 0; count, e.word = count-1, e.word&(e.word-1) {
		x, y := e.from.X+bits.TrailingZeros64(e.word), e.from.Y
		if e.word != 0 && l.cover.Covers(x, y) && !l.cover.Lines(x, y) && l.store.At(x, y) == store.Air {
			l.writes.Column(x, y, y+1, m)
		} else {
			at := e.at
			if e.shutIn {
				at = l.cover.WallFrom(at, l.store)
			}
			l.launch(float64(at.X)+0.5, float64(l.zOf(at.Y))+0.5, collide.Vec{}, m)
		}
	}
}
