package liquid

import (
	"math"
	"slices"
)

const (
	// wetReach is the reach of a gap with liquid. That of a dry one is less by its distance from one.
	wetReach = dryReach + 1

	// highestClimb is how far over a surface an opening can be, for liquid to pass it within a step.
	highestClimb = 12
)

// A network is the gaps that a step works on. Each is a node.
type network struct {
	queue    []*gap
	reached  int    // how many gaps are in it so far
	included []*gap // in order of column, and then of height
	parents  []int32
	nodes    []node // basin by basin, and within one in that order
	edges    []edge // in the order of their left nodes
	basins   []basin
}

// A basin is nodes that edges join. It is solved alone, and sleeps as one.
type basin struct {
	nodes, edges   span
	pools          span
	calm           int32
	active, asleep bool
	disturbed      bool // it has gained or lost pixels in this step
	flows          bool // it is solved in this step
	substeps       int
	retries        int // how many more times the budget lets it solve a substep again
}

type node struct {
	floor, ceiling float64
	volume, head   float64
	full           bool

	// What flows in from the left and from the right: its volume, and that times its speed.
	inflow, momentum [2]float64

	viscosity   float64
	drain, owed float64 // as in a level
	current     float64

	gap   *gap
	edges span // to its right
	basin int32
}

// surface is the height of the liquid, which for a full node is not its head.
func (n *node) surface() float64 {
	if top := n.floor + n.volume; top < n.ceiling {
		return top
	}
	return n.ceiling
}

type edge struct {
	left, right  int32
	sill, lintel float64
	speed        float64 // to the right
	area         float64 // that is wet; 0 if it is closed
	bias         float64 // how much of the right node's head is only lighter liquid, less the left's
	owed         float64 // what has left by an outlet, and is not yet a particle

	outlet   int8    // 1 if it pours off to the right, -1 to the left
	response float64 // the speed that a unit of head gives it in a substep
	steep    bool    // the flow slows here, as at a bore
	used     bool    // liquid has passed in this step
}

// seed puts a gap in the network. Its surroundings follow at the next spread.
func (l *System) seed(g *gap) {
	if g.reach < wetReach {
		l.reach(g, wetReach)
	}
}

func (l *System) reach(g *gap, reach int8) {
	if g.reach == 0 {
		l.reached++
	}
	if g.reach = reach; reach == wetReach || !g.void() {
		l.queue = append(l.queue, g)
	}
}

// spread adds all liquid that the seeds can reach, and the dry gaps near that.
func (l *System) spread() {
	for i := 0; i < len(l.queue) && !l.isOverBudget(); i++ {
		g := l.queue[i]
		for _, others := range l.besides(g) {
			for _, o := range others {
				if o.floor > g.top()+highestClimb {
					break
				}
				if o.depth > 0 || len(o.falls) > 0 {
					l.seed(o)
				} else if o.reach < g.reach-1 {
					l.reach(o, g.reach-1)
				}
			}
		}
	}
	l.queue = l.queue[:0]
}

// joins reports whether two gaps of the network that overlap have an edge.
func joins(a, b *gap) bool {
	return b.reach > 0 && max(a.floor, b.floor) <= max(a.top(), b.top())+highestClimb && (!a.void() || !b.void())
}

func root(parents []int32, i int32) int32 {
	for parents[i] != i {
		parents[i] = parents[parents[i]]
		i = parents[i]
	}
	return i
}

// unite joins two sets under the lower root, and reports whether they were two.
func unite(parents []int32, a, b int32) bool {
	a, b = root(parents, a), root(parents, b)
	parents[max(a, b)] = min(a, b)
	return a != b
}

func (l *System) buildNetwork() {
	slices.Sort(l.taken)
	l.included, l.parents = l.included[:0], l.parents[:0]
	for _, i := range l.taken {
		for _, g := range l.strips[i].listed {
			if g.reach > 0 {
				g.node = int32(len(l.included))
				l.included, l.parents = append(l.included, g), append(l.parents, g.node)
			}
		}
	}
	for _, g := range l.included {
		for _, o := range l.besides(g)[1] {
			if joins(g, o) {
				unite(l.parents, g.node, o.node)
			}
		}
	}
	l.numberNodes()
	l.edges = slices.Grow(l.edges[:0], len(l.nodes))
	for i := range l.basins {
		l.buildBasin(&l.basins[i])
	}
}

// numberNodes sorts the included gaps by basin.
func (l *System) numberNodes() {
	l.basins = l.basins[:0]
	for i, g := range l.included { // for now, g.node is its basin
		if first := root(l.parents, int32(i)); first == int32(i) {
			g.node, l.basins = int32(len(l.basins)), append(l.basins, basin{calm: math.MaxInt32})
		} else {
			g.node = l.included[first].node
		}
		l.basins[g.node].nodes.to++
	}
	total := int32(0)
	for i := range l.basins {
		nodes := &l.basins[i].nodes
		nodes.from, nodes.to, total = total, total, total+nodes.to
	}
	l.nodes = slices.Grow(l.nodes[:0], int(total))[:total]
	clear(l.nodes)
	for _, g := range l.included {
		nodes := &l.basins[g.node].nodes
		l.nodes[nodes.to].gap, l.nodes[nodes.to].basin = g, g.node
		g.node = nodes.to
		nodes.to++
	}
}

func (l *System) nodesOf(b *basin) []node { return l.nodes[b.nodes.from:b.nodes.to] }
func (l *System) edgesOf(b *basin) []edge { return l.edges[b.edges.from:b.edges.to] }

func (l *System) buildBasin(b *basin) {
	nodes := l.nodesOf(b)
	b.edges.from, b.pools.from = int32(len(l.edges)), int32(len(l.pools))
	for i := range nodes {
		n, g := &nodes[i], nodes[i].gap
		if l.startNode(n); g.level != 0 {
			b.active, b.calm = true, min(b.calm, l.levels[g.level-1].calm)
		}
		if len(g.falls) > 0 || g.leaky {
			b.active, b.calm = true, 0
		}
		n.edges.from = int32(len(l.edges))
		for _, o := range g.beside[1] {
			if joins(g, o) {
				l.addEdge(g, o)
			}
		}
		n.edges.to = int32(len(l.edges))
	}
	b.edges.to, b.pools.to = int32(len(l.edges)), int32(len(l.pools))
	if !b.active {
		b.calm = 0
		for i := b.pools.from; i < b.pools.to && !b.active; i++ {
			b.active = !l.rests(&l.pools[i])
		}
	}
	b.active = b.active && l.gravity > 0
}

func (l *System) addEdge(g, o *gap) {
	sill, lintel := max(g.floor, o.floor), min(g.ceiling, o.ceiling)
	if g.isScreenedBy(o, sill) || o.isScreenedBy(g, sill) {
		return
	}
	before := l.streamAt(l.columnAt(g.x), sill, lintel)
	l.edges = append(l.edges, edge{})
	e := &l.edges[len(l.edges)-1]
	e.left, e.right, e.sill, e.lintel, e.speed, e.owed = g.node, o.node, float64(sill), float64(lintel), before.speed, before.owed
	// As a difference of offsets it sums to 0 round a loop, where it would otherwise drive a current for ever.
	if g.depth > 0 && o.depth > 0 && l.poolOf(o).mixed && g.pool == o.pool {
		e.bias = o.offset - g.offset
	}
}

// isScreenedBy reports whether liquid that falls in another gap stands in the way of a gap's liquid over a sill.
func (g *gap) isScreenedBy(o *gap, sill int32) bool {
	middle := (sill + min(g.top(), o.ceiling)) / 2
	return len(o.falls) > 0 && g.top() > sill && o.top() <= sill && slices.ContainsFunc(o.falls, func(r run) bool { return r.bottom <= middle && middle < r.top })
}

// startNode gives a node the head that its state has, if the pixels bear that out.
func (l *System) startNode(n *node) {
	g := n.gap
	n.floor, n.ceiling, n.head = float64(g.base()), float64(g.ceiling), float64(g.top())
	known := n.head
	if g.depth > 0 {
		if p := l.poolOf(g); g.full() && g.level == 0 {
			known = max(p.level, known)
		} else if p.unevenness() <= 0 && !p.tilted {
			known = p.level
		}
		n.viscosity = l.viscosityOf(g)
	}
	if g.level != 0 {
		v := &l.levels[g.level-1]
		if known = v.head; g.leaky {
			n.drain, n.owed = v.drain, v.owed
		}
	}
	if n.full = g.full() && known >= n.ceiling; n.full || math.Abs(known-n.head) <= 1 && !g.void() {
		n.head = max(known, n.floor)
	}
	n.volume = min(n.head, n.ceiling) - n.floor
}
