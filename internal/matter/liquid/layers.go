package liquid

import (
	"cmp"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// The liquids of a pool flow as one, and within a gap they lie by density. This file finds which of them
// each flow takes along, and levels the boundaries between them.

// amountsOf returns how many pixels of each liquid a gap owns, densest first, until the next call.
func (l *System) amountsOf(g *gap) []int32 {
	if g.amounts == 0 {
		first := len(l.amounts)
		l.amounts, g.amounts = slices.Grow(l.amounts, len(l.heavy))[:first+len(l.heavy)], int32(first+1)
		own := l.amounts[first:]
		if clear(own); !g.mixed {
			own[l.rank[g.material]] = g.owned
			return own
		}
		for _, r := range g.runs {
			own[l.rank[r.material]] += r.top - r.bottom
		}
	}
	return l.amounts[g.amounts-1:][:len(l.heavy)]
}

// gain adds to the pixels that a gap owns.
func (l *System) gain(g *gap, m store.Material, count int32) {
	if g.amounts == 0 && !g.mixed && (g.owned == 0 || g.material == m) {
		g.material = m
	} else {
		l.amountsOf(g)[l.rank[m]] += count
	}
	g.owned += count
}

// viscosityOf returns that of a gap's most mobile liquid, as the others stay behind when it flows.
func (l *System) viscosityOf(g *gap) float64 {
	least := l.Viscosity[g.material]
	for i := 1; i < len(g.runs); i++ {
		least = min(least, l.Viscosity[g.runs[i].material])
	}
	return least
}

// passageTo returns the top of the liquid that two gaps share, if a passage joins them. Under an open surface, the layers level themselves.
func (g *gap) passageTo(o *gap) (top int32, joined bool) {
	return min(g.top(), o.top()), (g.full() || o.full()) && g.sharesLiquid(o)
}

// headDensity returns the density of the heaviest liquid that presses on any passage of a pool. All its heads are heights of
// that liquid. If each passage had its own, a layer on its floor would part two surfaces that should be level, and drive a fountain.
func (l *System) headDensity(members []*gap) (density float64) {
	for _, g := range members {
		for _, others := range l.besides(g) {
			for _, o := range others {
				top, joined := g.passageTo(o)
				for i := 0; joined && i < len(g.runs); i++ {
					if r := &g.runs[i]; r.top >= top {
						density = max(density, l.Density[r.material])
					}
				}
			}
		}
	}
	return density
}

// biasBetween returns by how much the second gap's head is over the first's when nothing flows between them.
func (l *System) biasBetween(a, b *gap, density float64) float64 {
	top, joined := a.passageTo(b)
	if !joined {
		return 0
	}
	lightness := func(g *gap) (height float64) {
		for _, r := range g.runs {
			height += float64(float64(max(r.top-max(r.bottom, top), 0)) * (1 - l.Density[r.material]/density))
		}
		return height
	}
	return lightness(b) - lightness(a)
}

// newZone starts a breadth-first search from a gap, at the end of l.queue.
func (l *System) newZone(start *gap) {
	l.zones++
	start.zone, l.queue = l.zones, append(l.queue, start)
}

// widenZone adds to the search the gaps beside one that it has not reached, if they pass a test.
func (l *System) widenZone(g *gap, admits func(o *gap) bool) {
	for _, others := range l.besides(g) {
		for _, o := range others {
			if o.zone != l.zones && admits(o) {
				o.zone, l.queue = l.zones, append(l.queue, o)
			}
		}
	}
}

// sharesLiquid reports whether two gaps side by side both have liquid in their opening.
func (g *gap) sharesLiquid(o *gap) bool { return min(g.top(), o.top()) > max(g.floor, o.floor) }

// findOffsets sums the biases from the pool's first gap.
func (l *System) findOffsets(p *pool) {
	members := l.membersOf(p)
	if p.busy || !slices.ContainsFunc(members, (*gap).full) {
		return
	}
	mark, density := len(l.queue), l.headDensity(members)
	l.newZone(slices.MinFunc(members, func(a, b *gap) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.floor, b.floor)) }))
	widen := func(g *gap, passages bool) {
		reached := len(l.queue)
		l.widenZone(g, func(o *gap) bool { return g.sharesLiquid(o) && (passages || !g.full() && !o.full()) })
		for _, o := range l.queue[reached:] {
			o.offset = g.offset + l.biasBetween(g, o, density)
			p.tilted = p.tilted || math.Abs(o.offset) >= 0.5
		}
	}
	for i, open := mark, mark; i < len(l.queue); i++ {
		// Each open surface is followed to its ends first, so that all of it has one offset.
		for ; open < len(l.queue); open++ {
			widen(l.queue[open], false)
			l.widenOverFloors(l.queue[open])
		}
		widen(l.queue[i], true)
	}
	l.queue = l.queue[:mark]
}

// widenOverFloors adds to the search of findOffsets the liquid that only a stretch of dry floor parts from a gap's.
func (l *System) widenOverFloors(g *gap) {
	for side, others := range l.besides(g) {
		for _, o := range others {
			if sill := max(g.floor, o.floor); g.top() > sill && o.top() <= sill {
				if o = l.followFloor(new(pool), o, side, sill, 0); o != nil && o.pool == g.pool && o.zone != l.zones {
					o.zone, o.offset, l.queue = l.zones, g.offset, append(l.queue, o)
				}
			}
		}
	}
}

func (l *System) isLayered(p *pool) bool {
	for _, g := range l.membersOf(p) {
		for i := 1; i < len(g.runs); i++ {
			if l.Density[g.runs[i].material] > l.Density[g.runs[i-1].material] {
				return false
			}
		}
	}
	return !l.stratify(p, false)
}

// stratify reports whether some boundary between a pool's liquids is not level. If it is to act, it levels them a little.
func (l *System) stratify(p *pool, act bool) (uneven bool) {
	members := l.membersOf(p)
	var present [256]bool
	for _, g := range members {
		for rank, count := range l.amountsOf(g) {
			present[rank] = present[rank] || count > 0
		}
	}
	denser := -1
	for rank := range l.heavy {
		if !present[rank] {
			continue
		}
		if denser >= 0 && l.Density[l.heavy[denser]] > l.Density[l.heavy[rank]] {
			for _, g := range members {
				g.boundary = g.floor
				for _, count := range l.amountsOf(g)[:rank] {
					g.boundary += count
				}
			}
			done := l.zones
			for _, g := range members {
				if g.zone <= done && g.boundary < g.floor+g.owned && l.levelBoundary(g, rank, act) {
					uneven = true
				}
			}
		}
		denser = rank
	}
	return uneven
}

// levelBoundary is stratify for the stretch of one boundary that starts in a gap. The liquids from a rank on are over it.
func (l *System) levelBoundary(start *gap, rank int, act bool) (uneven bool) {
	hasLight := func(g *gap) bool { return g.boundary < g.floor+g.owned }
	mark, low, high := len(l.queue), int32(math.MaxInt32), int32(0)
	l.newZone(start)
	for i := mark; i < len(l.queue); i++ {
		g := l.queue[i]
		if g.boundary > g.floor {
			high = max(high, g.boundary)
		}
		if hasLight(g) {
			low = min(low, g.boundary)
		}
		l.widenZone(g, func(o *gap) bool {
			// The opening must let the heavy liquid pass one way, and the light the other.
			sill, lintel := max(g.floor, o.floor), min(g.ceiling, o.ceiling)
			return o.pool == g.pool && (hasLight(g) || hasLight(o)) &&
				sill < min(g.floor+g.owned, o.floor+o.owned, max(g.boundary, o.boundary)) && lintel > min(g.boundary, o.boundary)
		})
	}
	zone := l.queue[mark:]
	if l.queue = l.queue[:mark]; high-low < 2 || !act {
		return high-low >= 2
	}
	middle, receivers := (high+low)/2, zone
	for _, g := range zone {
		for ; len(receivers) > 0 && (receivers[0].boundary >= middle || !hasLight(receivers[0])); receivers = receivers[1:] {
		}
		if len(receivers) > 0 && g.boundary > max(middle, g.floor) {
			l.exchange(g, receivers[0], rank, 1+min(g.boundary-middle, middle-receivers[0].boundary)/4)
			receivers = receivers[1:]
		}
	}
	return true
}

// exchange swaps up to a count of the pixels just under one gap's boundary with those just over another's.
func (l *System) exchange(high, low *gap, rank int, count int32) {
	from, to := l.amountsOf(high), l.amountsOf(low)
	heavy, light := rank-1, rank
	for from[heavy] == 0 {
		heavy--
	}
	for to[light] == 0 {
		light++
	}
	count = min(count, from[heavy], to[light])
	if viscosity := max(l.Viscosity[l.heavy[heavy]], l.Viscosity[l.heavy[light]]); viscosity > creeping {
		count = l.dither(float64(count) * creeping / viscosity)
	}
	from[heavy], from[light], high.boundary = from[heavy]-count, from[light]+count, high.boundary-count
	to[heavy], to[light], low.boundary = to[heavy]+count, to[light]-count, low.boundary+count
}

// takeLayers takes pixels from a gap's liquids, by how much of an opening each fills and how freely it runs.
// It returns how many of each, until the next call.
func (l *System) takeLayers(g *gap, sill, lintel float64, count int32) []int32 {
	own, taken := l.amountsOf(g), l.taking[:len(l.heavy)]
	clear(taken)
	// While pixels pass through, a gap owns more than it has room for.
	depth := float64(max(g.depth+g.inert, 1))
	scale, surface := depth/float64(g.owned), float64(g.floor)+depth
	if lintel <= sill || sill >= surface {
		sill, lintel = surface-1, surface
	}
	weights, total, bottom := l.weights[:len(own)], 0.0, float64(g.floor)
	for rank, pixels := range own {
		top := bottom + float64(float64(pixels)*scale)
		weights[rank] = max(min(top, lintel)-max(bottom, sill), 0) / (1 + l.Viscosity[l.heavy[rank]])
		total, bottom = total+weights[rank], top
	}
	left, share := count, l.dice.Roll()
	for rank := range own {
		if weights[rank] > 0 {
			share += float64(count) * weights[rank] / total
			taken[rank] = min(int32(share), own[rank], left)
			share, left = share-math.Floor(share), left-taken[rank]
		}
	}
	for rank := range slices.Backward(own) {
		more := min(left, own[rank]-taken[rank])
		taken[rank], left = taken[rank]+more, left-more
		own[rank] -= taken[rank]
	}
	g.owned -= count
	return taken
}

// A twig is a node of the tree that spans a group.
type twig struct {
	degree int32
	edges  int32 // the XOR of those that it has left, which for a leaf is its edge
	excess int32 // the pixels that it and its descendants own beyond their needs
}

// route moves pixels along the tree of each mixed group, until each node owns what it needs. The
// flows of a tree follow from its nodes' changes, so they are whole, and no liquid jumps a passage.
func (l *System) route() {
	r := &l.rounding
	r.tree = slices.DeleteFunc(r.tree, func(e int32) bool { return !r.tallyOf(l.edges[e].left).mixed })
	if len(r.tree) == 0 {
		return
	}
	l.circulate()
	r.twigs, r.peeled = cleared(r.twigs, len(l.nodes)), r.peeled[:0]
	for _, e := range r.tree {
		for _, n := range [...]int32{l.edges[e].left, l.edges[e].right} {
			t := &r.twigs[n]
			t.degree, t.edges, t.excess = t.degree+1, t.edges^e, l.nodes[n].gap.owned-r.demands[n]-r.targets[n]
		}
	}
	parentOf := func(n int32) int32 { return l.edges[r.twigs[n].edges].left + l.edges[r.twigs[n].edges].right - n }
	for first := range int32(len(r.twigs)) {
		for n := first; r.twigs[n].degree == 1; n = parentOf(n) {
			t, parent := &r.twigs[n], &r.twigs[parentOf(n)]
			t.degree, parent.degree, parent.edges, parent.excess = 0, parent.degree-1, parent.edges^t.edges, parent.excess+t.excess
			if r.peeled = append(r.peeled, n); t.excess > 0 {
				l.pass(n, parentOf(n), &l.edges[t.edges], t.excess)
			}
		}
	}
	for _, n := range slices.Backward(r.peeled) {
		if t := &r.twigs[n]; t.excess < 0 {
			l.pass(parentOf(n), n, &l.edges[t.edges], -t.excess)
		}
	}
}

// circulate moves pixels over the edges that close loops, and the tree then brings as many round. A current
// round a loop changes no depth. If it carried no layers either, the layers that drive it would do so for ever.
func (l *System) circulate() {
	r := &l.rounding
	for _, k := range r.loops {
		e := &l.edges[k]
		from, to := e.left, e.right
		if e.speed < 0 {
			from, to = to, from
		}
		if !r.tallyOf(from).mixed {
			continue
		}
		if count := min(l.dither(float64(e.area*math.Abs(e.speed))), l.nodes[from].gap.owned); count > 0 {
			l.pass(from, to, e, count)
		}
	}
}

func (l *System) pass(from, to int32, e *edge, count int32) {
	for rank, pixels := range l.takeLayers(l.nodes[from].gap, e.sill, e.lintel, count) {
		if pixels > 0 {
			l.gain(l.nodes[to].gap, l.heavy[rank], pixels)
		}
	}
}
