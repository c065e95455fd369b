package liquid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/ground/store"
)

// hysteresis is how far a volume must be from its pixels for them to change, so that a still surface does not flicker.
const hysteresis = 0.6

// remainders are the classes, from the first served, by which pixels that are over or short are shared out.
var remainders = [...]float64{0.45, 0.3, 0.15, 0, -0.3, -1}

// rounding turns volumes into whole pixels. Nodes that have traded liquid form a group, which keeps
// exactly the pixels that it owns. So none is made or lost, and none passes between two pools.
type rounding struct {
	groups  []int32 // by node: a union-find forest, and then its root
	tallies []tally // by root
	targets []int32 // by node: its new depth
	demands []int32 // by node: what draws take from it
	tree    []int32 // the edges that span the groups
	loops   []int32 // the others that liquid has passed
	twigs   []twig
	peeled  []int32
}

type tally struct {
	pixels   int64 // that it owns, and has yet to give a place
	volume   float64
	open     int32   // how many of its nodes have a surface
	heads    float64 // the sum of theirs
	lowest   float64 // and the least
	takers   int32   // how many of them make up its volume
	extreme  int32   // its lowest room or its highest surface
	material store.Material
	mixed    bool
}

func cleared[T int32 | tally | twig](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}

func (b *basin) changes() bool { return b.active && !b.asleep || b.disturbed }

// findGroups joins the nodes, and counts what each group owns.
func (l *System) findGroups() {
	r := &l.rounding
	r.groups, r.targets, r.tallies, r.tree = cleared(r.groups, len(l.nodes)), cleared(r.targets, len(l.nodes)), cleared(r.tallies, len(l.nodes)), r.tree[:0]
	r.demands, r.loops = cleared(r.demands, len(l.nodes)), r.loops[:0]
	for i := range l.basins {
		b := &l.basins[i]
		if !b.changes() {
			continue
		}
		for n := b.nodes.from; n < b.nodes.to; n++ {
			r.groups[n] = n
		}
		for k := b.edges.from; k < b.edges.to; k++ {
			switch e := &l.edges[k]; {
			case !l.binds(e):
			case unite(r.groups, e.left, e.right):
				r.tree = append(r.tree, k)
			case e.used:
				r.loops = append(r.loops, k)
			}
		}
		for n := b.nodes.from; n < b.nodes.to; n++ {
			r.groups[n] = r.groups[r.groups[n]] // a parent is lower than its child, so it already has its root
			g, t := l.nodes[n].gap, r.tallyOf(n)
			t.pixels += int64(g.owned)
			if g.owned > 0 {
				t.mixed = t.mixed || g.mixed || g.amounts != 0 || t.material != store.Air && t.material != g.material
				t.material = g.material
			}
		}
	}
}

// binds reports whether an edge's nodes are of one group. A film too thin for pixels stays in the group that
// it came from: else that would be given its volume back, and feed it for ever.
func (l *System) binds(e *edge) bool {
	a, b := &l.nodes[e.left], &l.nodes[e.right]
	if e.used || a.gap.sharesLiquid(b.gap) {
		return true
	}
	return min(a.gap.depth, b.gap.depth) == 0 && a.volume > 0 && b.volume > 0 && floats.Min(a.head, b.head) >= e.sill-shortestJet
}

func (r *rounding) tallyOf(node int32) *tally { return &r.tallies[r.groups[node]] }

// round gives each node its new depth, settles what the draws take, and paints the result.
func (l *System) round() {
	for i := range l.basins {
		if b := &l.basins[i]; b.changes() {
			l.matchVolumes(b)
			l.findTargets(b)
		}
	}
	l.refund()
	l.route()
	l.fillDraws()
	for i := range l.basins {
		if b := &l.basins[i]; b.changes() {
			l.repaint(b)
		}
	}
}

// matchVolumes makes each group's volume that of its pixels, by raising or lowering its surface. What
// is missing goes only to the lower surfaces: a pool that was refilled would feed its stream for ever.
func (l *System) matchVolumes(b *basin) {
	const ripple = 0.1
	r := &l.rounding
	for i := b.nodes.from; i < b.nodes.to; i++ {
		n, t := &l.nodes[i], r.tallyOf(i)
		if n.volume = n.surface() - n.floor; n.volume > 0 && !n.full {
			if t.open, t.heads = t.open+1, t.heads+n.head; t.open == 1 || n.head < t.lowest {
				t.lowest = n.head
			}
		}
		t.volume += n.volume
	}
	for i := b.edges.from; i < b.edges.to; i++ {
		if e := &l.edges[i]; e.outlet > 0 { // its pixel has yet to leave
			r.tallyOf(e.left).volume += e.owed
		} else if e.outlet < 0 {
			r.tallyOf(e.right).volume += e.owed
		}
	}
	takes := func(n *node, t *tally) bool {
		return n.volume > 0 && !n.full && (float64(t.pixels) < t.volume || n.head <= t.heads/float64(t.open)+ripple)
	}
	for i := b.nodes.from; i < b.nodes.to; i++ {
		if t := r.tallyOf(i); takes(&l.nodes[i], t) {
			t.takers++
		}
	}
	for i := b.nodes.from; i < b.nodes.to; i++ {
		if n, t := &l.nodes[i], r.tallyOf(i); takes(n, t) {
			// Part of a pixel is let be, or a puddle would be kicked each time that it parts from its pool.
			missing := float64(t.pixels) - t.volume
			n.add((missing - min(max(missing, -hysteresis), hysteresis)) / float64(t.takers))
		}
	}
}

// findTargets rounds the volumes, and gives each group's difference to those with the largest remainders.
// A film that cannot flow gets none if it is up a slope, as that would lift pixels out of the pool for ever.
func (l *System) findTargets(b *basin) {
	r := &l.rounding
	for i := b.nodes.from; i < b.nodes.to; i++ {
		n, target := &l.nodes[i], l.nodes[i].gap.depth
		if math.Abs(n.volume-float64(target)) > hysteresis {
			target = int32(min(n.volume+0.5, float64(n.gap.room())))
		}
		r.targets[i] = target
		r.tallyOf(i).pixels -= int64(target)
	}
	l.capPools(b)
	for _, least := range remainders {
		left := false
		for i := b.nodes.from; i < b.nodes.to; i++ {
			n, t := &l.nodes[i], r.tallyOf(i)
			switch remainder := n.volume - float64(r.targets[i]); {
			case t.pixels == 0:
				continue
			case t.pixels > 0 && remainder > least && n.volume > 0 && (n.volume > thinnestFlow || n.floor <= t.lowest) && r.targets[i] < n.gap.room() && l.countIn(n.gap, b):
				r.targets[i], t.pixels = r.targets[i]+1, t.pixels-1
			case t.pixels < 0 && -remainder > least && !n.full && r.targets[i] > 0:
				r.targets[i], t.pixels = r.targets[i]-1, t.pixels+1
			}
			left = true
		}
		if !left {
			return
		}
	}
	for rows := int64(1); l.fillLowest(b, rows); rows = min(2*rows, math.MaxInt32) {
	}
}

// capPools keeps each pool from having a whole pixel more than its volume. Rounding alone could leave one with many that have
// run over its lip. Once it had parted from the pool below, it would be given their volume back, and so never drain.
func (l *System) capPools(b *basin) {
	r := &l.rounding
	for k := b.pools.from; k < b.pools.to && b.pools.to-b.pools.from > 1; k++ {
		p := &l.pools[k]
		for _, g := range l.membersOf(p) {
			p.excess += float64(r.targets[g.node]) - l.nodes[g.node].volume
		}
		for i := 0; i < len(remainders) && p.excess > 1; i++ {
			for _, g := range l.membersOf(p) {
				if n, target := &l.nodes[g.node], &r.targets[g.node]; p.excess > 1 && float64(*target)-n.volume > max(remainders[i], 0) && !n.full {
					*target, p.excess = *target-1, p.excess-1
					r.tallyOf(g.node).pixels++
				}
			}
		}
	}
}

// countIn adds a pixel to the excess of a gap's pool, if it has one. It fails if that would pass the cap.
func (l *System) countIn(g *gap, b *basin) bool {
	if g.pool == 0 || b.pools.to-b.pools.from < 2 {
		return true
	}
	p := &l.pools[g.pool-1]
	if p.excess > 0 {
		return false
	}
	p.excess++
	return true
}

// fillLowest gives what each group has left to its lowest room, or takes it from its highest surface, up to some rows. It reports whether it could.
func (l *System) fillLowest(b *basin, rows int64) (progress bool) {
	r := &l.rounding
	// The key is the lower, the better a node serves.
	key := func(i int32) (key, most int32) {
		g, t := l.nodes[i].gap, r.tallyOf(i)
		if t.pixels > 0 {
			return g.base() + r.targets[i], g.room() - r.targets[i]
		}
		return -g.base() - r.targets[i], r.targets[i]
	}
	for i := b.nodes.from; i < b.nodes.to; i++ {
		t := r.tallyOf(i)
		if r.groups[i] == i {
			t.extreme = math.MaxInt32
		}
		if key, most := key(i); most > 0 {
			t.extreme = min(t.extreme, key)
		}
	}
	for i := b.nodes.from; i < b.nodes.to; i++ {
		t := r.tallyOf(i)
		if key, most := key(i); t.pixels != 0 && most > 0 && int64(key) < int64(t.extreme)+rows {
			change := min(max(t.pixels, -int64(most), -rows), int64(most), rows)
			r.targets[i], t.pixels, progress = r.targets[i]+int32(change), t.pixels-change, true
			n := &l.nodes[i]
			n.volume, n.full = float64(r.targets[i]), false
			n.head = n.surface()
		}
	}
	return progress
}

// refund sends back what a full group was given: first what has a place under a body to go back to.
func (l *System) refund() {
	for _, covered := range [...]bool{true, false} {
		for i := range l.entries {
			e := &l.entries[i]
			count := int32(bits.OnesCount64(e.word))
			if !covered {
				count = e.count - count
			}
			if e.gap != nil && e.fall == nil && count > 0 {
				l.addDraw(draw{from: e.gap, count: count, refund: e})
			}
		}
	}
}

// repaint writes the difference between a basin's old pixels and its new ones.
func (l *System) repaint(b *basin) {
	r, nodes := &l.rounding, l.nodesOf(b)
	for i := b.nodes.from; i < b.nodes.to; i++ {
		if g, t := l.nodes[i].gap, r.tallyOf(i); !t.mixed {
			g.material, g.owned, g.mixed, g.amounts = t.material, r.targets[i], false, 0
		}
	}
	for i := b.pools.from; i < b.pools.to && b.active; i++ {
		if p := &l.pools[i]; p.mixed && !p.busy {
			l.stratify(p, true)
		}
	}
	for i := range nodes {
		n, g := &nodes[i], nodes[i].gap
		if g.amounts != 0 || g.owned != g.depth || slices.ContainsFunc(g.runs, func(r run) bool { return r.material != g.material }) {
			l.paintGap(g)
		}
		if g.depth = g.owned; b.substeps == 0 && g.pool != 0 && !n.full && math.Abs(l.pools[g.pool-1].level-n.head) <= 1 {
			n.head = max(l.pools[g.pool-1].level, n.floor) // so that it is flat when it flows again
		}
	}
}

// paintGap stacks the pixels that a gap owns on its floor, densest first, and round its inclusions.
func (l *System) paintGap(g *gap) {
	z, inclusions := g.floor, g.inclusions
	stack := func(count int32, m store.Material) {
		for count > 0 {
			end, next := z+count, z+count
			if len(inclusions) > 0 && inclusions[0].bottom < end {
				end, next, inclusions = inclusions[0].bottom, inclusions[0].top, inclusions[1:]
			}
			l.paintLayer(g, z, end, m)
			count, z = count-(end-z), next
		}
	}
	if g.amounts == 0 && !g.mixed {
		stack(g.owned, g.material)
	} else {
		for rank, count := range l.amountsOf(g) {
			stack(count, l.heavy[rank])
		}
	}
	for _, old := range g.runs {
		l.paint(g.x, max(old.bottom, z), old.top, store.Air)
	}
}

// paintLayer paints those of some pixels of a gap that were not of a material.
func (l *System) paintLayer(g *gap, bottom, top int32, m store.Material) {
	for i := range g.runs {
		if old := &g.runs[i]; old.material == m && old.top > bottom {
			l.paint(g.x, bottom, min(old.bottom, top), m)
			bottom = old.top
		}
	}
	l.paint(g.x, bottom, top, m)
}
