package liquid

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// A wide body's top and bottom are probed at every probeSpacing columns, and its sides at up to sideProbes rows.
	probeSpacing = 4
	sideProbes   = 24

	// Liquid seeps through a wall of up to thickestWall bodies on each side.
	thickestWall = 8

	// seam is the width in pixels of the crack by which liquid passes a body.
	seam = 0.4
)

// A touch is a pixel beside a body, outside its holds, that is in a gap.
type touch struct {
	gap  *gap
	z    int32
	face face
}

type face uint8

const (
	leftFace face = iota
	rightFace
	underFace
	topFace
	innerFace // a side that has more of the body beyond it
)

// A hub is bodies that touch. There are seams all round each, so all the gaps that they touch are joined by seepage.
type hub struct {
	highest  *gap    // the gap at them whose liquid stands highest, or nil
	level    float64 // its head
	roomiest *gap    // one in the pool that has most room, or nil
	dry      *gap    // the lowest that has no liquid, and has room
	crowded  bool    // some of them drift
	bodies   int
	ends     [2]gauge
}

// roomAt returns a gap at a hub, which may be nil, that has room for some pixels, or nil.
func (l *System) roomAt(h *hub, count int32) *gap {
	if h == nil {
		return nil
	}
	if h.roomiest != nil {
		if g := l.poolOf(h.roomiest).airiest; g.room()-g.depth >= count {
			return g
		}
	}
	if h.dry != nil && h.dry.room()-h.dry.depth >= count {
		return h.dry
	}
	return nil
}

func (l *System) watch(slot int32) *hull {
	for len(l.hullOf) <= int(slot) {
		l.hullOf = append(l.hullOf, 0)
	}
	if l.hullOf[slot] == 0 {
		l.hubs = append(l.hubs, int32(len(l.hulls)))
		l.hulls = append(l.hulls, hull{slot: slot})
		l.hullOf[slot] = int32(len(l.hulls))
	}
	return &l.hulls[l.hullOf[slot]-1]
}

func (l *System) forgetHulls() {
	for i := range l.hulls {
		l.hullOf[l.hulls[i].slot] = 0
	}
	l.hulls, l.hubs, l.touches = l.hulls[:0], l.hubs[:0], l.touches[:0]
}

// watchSleepers adds the bodies that lie in moving liquid.
func (l *System) watchSleepers() {
	l.slots = l.slots[:0]
	for rest := l.levels; len(rest) > 0; {
		strip, floor, top := int(rest[0].x)>>store.TileShift, l.height, int32(0)
		for ; len(rest) > 0 && int(rest[0].x)>>store.TileShift == strip; rest = rest[1:] {
			floor, top = min(floor, rest[0].floor), max(top, min(rest[0].ceiling, int32(max(rest[0].head, 0))+1))
		}
		for place := range store.TilesOver(image.Rect(strip<<store.TileShift-1, l.yOf(top), (strip+1)<<store.TileShift+1, l.yOf(floor-2))) {
			for _, slot := range l.cover.SlotsIn(place) {
				if int(slot) >= len(l.hullOf) || l.hullOf[slot] == 0 {
					l.slots = append(l.slots, slot)
				}
			}
		}
	}
	slices.Sort(l.slots)
	for _, slot := range slices.Compact(l.slots) {
		if l.readWet(l.cover.Footprint(slot).Rect().Inset(-1)) {
			l.watch(slot)
		}
	}
}

// traceRims finds what each body touches, and goes on to the bodies that it leans on.
func (l *System) traceRims() {
	for i := 0; i < len(l.hulls); i++ {
		first := int32(len(l.touches))
		if l.hulls[i].drifts {
			l.touchSides(&l.hulls[i])
		} else {
			l.traceRim(int32(i))
		}
		l.hulls[i].touches = span{first, int32(len(l.touches))}
	}
	for i := range l.hulls {
		h, hub := &l.hulls[i], l.hubOf(&l.hulls[i])
		for _, t := range l.touches[h.touches.from:h.touches.to] {
			if g := t.gap; g.depth > 0 {
				l.seed(g)
			} else if g.room() > 0 && (hub.dry == nil || g.floor < hub.dry.floor) {
				hub.dry = g
			}
		}
	}
	for i := range l.hulls {
		if dry := l.hulls[i].hub.dry; dry != nil {
			l.seed(dry)
		}
	}
}

func (l *System) traceRim(index int32) {
	slot := l.hulls[index].slot
	body, held := l.cover.Footprint(slot), grid.OrEmpty(l.cover.Held(slot))
	r, neighbour, encloser := body.Rect(), grid.OrEmpty(nil), l.cover.Encloser(slot)
	grounded := l.side.Meets(l.store, body)
	if grounded {
		l.side.Find(l.store, body, r.Inset(-1))
	}
	probe := func(x, y int, own image.Point, f face) {
		if held.Get(x, y) || y < 0 || l.cover.ChamberAt(x, y) != encloser || grounded && !l.side.Get(x, y) {
			return
		}
		if g := l.gapAt(int32(x), l.zOf(y)); g != nil {
			l.touches = append(l.touches, touch{g, l.zOf(y), f})
			return
		}
		if neighbour.Get(x, y) || !l.cover.Covers(x, y) {
			return
		}
		other := l.cover.SlotAt(x, y)
		if neighbour = l.cover.Footprint(other); grid.OrEmpty(l.cover.Held(other)).Get(own.X, own.Y) {
			return // it is that one's cargo
		}
		known, distance := int(other) < len(l.hullOf) && l.hullOf[other] != 0, l.hulls[index].distance+1
		if !known && distance <= thickestWall {
			l.watch(other).distance, known = distance, true
		}
		if known && root(l.hubs, index) != root(l.hubs, l.hullOf[other]-1) && l.isOnSideOf(other, x, y) {
			unite(l.hubs, index, l.hullOf[other]-1)
		}
	}
	for y, stride := r.Min.Y, sideStride(r); y < r.Max.Y; y += stride {
		start := leftFace
		for from, more := body.Next(r.Min.X, y); more; start = innerFace {
			to, end := body.NextClear(from, y), innerFace
			probe(from-1, y, image.Pt(from, y), start)
			if from, more = body.Next(to, y); !more {
				end = rightFace
			}
			probe(to, y, image.Pt(to-1, y), end)
		}
	}
	columns := ^uint64(0)
	if topStride(r) > 1 {
		columns = 0x4444444444444444
	}
	for c := range body.Strips() {
		rows, left := body.Strip(c), r.Min.X+c<<6
		var above uint64
		for y := 0; y <= len(rows); y++ {
			var row uint64
			if y < len(rows) {
				row = rows[y] & columns
			}
			for x := range grid.Bits(row &^ above) {
				probe(left+x, r.Min.Y+y-1, image.Pt(left+x, r.Min.Y+y), topFace)
			}
			for x := range grid.Bits(above &^ row) {
				probe(left+x, r.Min.Y+y, image.Pt(left+x, r.Min.Y+y-1), underFace)
			}
			above = row
		}
	}
}

// isOnSideOf reports whether a pixel of a body is not in the ground, or through a wall from the most of it.
func (l *System) isOnSideOf(slot int32, x, y int) bool {
	body := l.cover.Footprint(slot)
	if !l.otherSide.Meets(l.store, body) {
		return true
	}
	l.otherSide.Find(l.store, body, body.Rect().Inset(-1))
	return l.otherSide.Get(x, y)
}

func topStride(r image.Rectangle) int {
	if r.Dx() < 3*probeSpacing {
		return 1
	}
	return probeSpacing
}

func sideStride(r image.Rectangle) int { return 1 + r.Dy()/sideProbes }

func (l *System) hubOf(h *hull) *hub { return &l.hulls[root(l.hubs, l.hullOf[h.slot]-1)].hub }

// stillHead returns the height of a gap's surface, or for a full one that of its pool.
func (l *System) stillHead(g *gap) float64 {
	if g.depth > 0 && g.full() {
		return max(l.poolOf(g).level, float64(g.top()))
	}
	return float64(g.top())
}

// joinCages joins the hubs of the bodies that lie round or in one pocket.
func (l *System) joinCages() {
	const largestPocket = 64 // its room
	for i := range l.hulls {
		h := &l.hulls[i]
		for _, t := range l.touches[h.touches.from:h.touches.to] {
			if t.gap.depth == 0 || l.poolOf(t.gap).room > largestPocket {
				continue
			}
			p := l.poolOf(t.gap)
			if p.hull != 0 {
				dry := cmp.Or(l.hubOf(h).dry, l.hubOf(&l.hulls[p.hull-1]).dry)
				unite(l.hubs, int32(i), p.hull-1)
				l.hubOf(h).dry = dry
			}
			p.hull = int32(i + 1)
		}
	}
}

// surveyHubs finds the liquid that each hub touches.
func (l *System) surveyHubs() {
	l.joinCages()
	for i := range l.hulls {
		h, hub := &l.hulls[i], l.hubOf(&l.hulls[i])
		hub.crowded, hub.bodies = hub.crowded || h.drifts, hub.bodies+1
		for _, t := range l.touches[h.touches.from:h.touches.to] {
			if t.gap.depth == 0 {
				continue
			}
			if head := l.stillHead(t.gap); t.z < t.gap.top() && (hub.highest == nil || head > hub.level) {
				hub.highest, hub.level = t.gap, head
			}
			if room := l.poolOf(t.gap).room; room > 0 && (hub.roomiest == nil || room > l.poolOf(hub.roomiest).room) {
				hub.roomiest = t.gap
			}
		}
	}
	l.shareRoom()
}

// shareRoom gives each crowded hub the roomiest pool of its lake, as bodies that drift do not tell what they
// touch. A lake is the hubs that lie in one pool, or are linked by a chain of such.
func (l *System) shareRoom() {
	if !slices.ContainsFunc(l.hulls, func(h hull) bool { return h.drifts }) {
		return
	}
	l.lakes = append(l.lakes[:0], l.hubs...)
	for i := range l.hulls {
		h := &l.hulls[i]
		for _, t := range l.touches[h.touches.from:h.touches.to] {
			if t.gap.depth > 0 {
				p := l.poolOf(t.gap)
				p.swimmer = cmp.Or(p.swimmer, int32(i+1))
				unite(l.lakes, int32(i), p.swimmer-1)
			}
		}
	}
	for i := range l.hulls {
		own, first := l.hulls[i].hub.roomiest, &l.hulls[root(l.lakes, int32(i))]
		if own != nil && (first.lake == nil || l.poolOf(own).room > l.poolOf(first.lake).room) {
			first.lake = own
		}
	}
	for i := range l.hulls {
		if hub := &l.hulls[i].hub; hub.crowded {
			hub.roomiest = l.hulls[root(l.lakes, int32(i))].lake
		}
	}
}

// seep passes liquid from the highest pool at each hub to the lowest other room at each of its bodies, by Torricelli's law.
func (l *System) seep() {
	const leastStep = 1.5
	for i := range l.hulls {
		h, hub := &l.hulls[i], l.hubOf(&l.hulls[i])
		if hub.highest == nil || l.gravity <= 0 || h.drifts {
			continue
		}
		from := l.poolOf(hub.highest)
		var into *gap
		lowest, drop, width := hub.level-leastStep, 0.0, from.open
		for _, t := range l.touches[h.touches.from:h.touches.to] {
			g, head := t.gap, float64(t.gap.top())
			if g.pool == hub.highest.pool || float64(t.z) >= hub.level-leastStep {
				continue
			}
			if g.depth > 0 {
				if p := l.poolOf(g); p.outlet == nil {
					continue
				} else if g.full() {
					g, head = p.outlet, p.level
				}
			}
			if head <= lowest && (g.void() || g.depth < g.room()) {
				into, lowest, drop = g, head, hub.level-max(head, float64(t.z))
			}
		}
		if into == nil {
			continue
		}
		if !into.void() {
			width = min(width, into.room()-into.depth)
		}
		// It must not overshoot in a narrow pool.
		flow := min(float64(seam*math.Sqrt(2*l.gravity*drop)), max(float64(width), 1))
		count := l.dither(flow)
		if l.disturb(hub.highest); count > 0 {
			l.early = append(l.early, draw{from: hub.highest, count: count, bottom: lowest, top: lowest + 1, into: into})
			from.surplus -= float64(count)
		}
	}
}
