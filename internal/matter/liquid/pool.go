package liquid

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// dryReach is how many columns of dry floor liquid can cross in a step, and so how far it looks for a way down.
const dryReach = maxSubsteps + 1

// A pool is gaps whose liquid is joined, or lies on one floor with no more than dryReach between.
type pool struct {
	members span
	high    int32 // its highest surface
	low     int32 // the lowest place to which a pixel could go; a way down counts as one below its lip
	outlet  *gap  // that place, or nil if there is none
	spills  bool  // it can leave
	mixed   bool
	busy    bool // it drains through a floor, or has inclusions
	tilted  bool // its liquids hold its surfaces at different heights

	level   float64 // the mean of its open surfaces; high if it has none
	open    int32   // members
	room    int32   // in those
	airiest *gap    // the one that has most
	surplus float64 // the volume that is to be shared among them
	excess  float64 // of its new pixels over its volume
	balance int32   // with the body that is being dealt with
	hull    int32   // if it is a pocket, one that touches it, from 1
	swimmer int32   // in a crowd, the first hull that touches it, from 1
}

func (l *System) membersOf(p *pool) []*gap { return l.members[p.members.from:p.members.to] }

// poolOf returns the pool of a gap that has liquid, until the next pool is made.
func (l *System) poolOf(g *gap) *pool {
	if g.pool == 0 {
		l.findPool(g)
	}
	return &l.pools[g.pool-1]
}

func (l *System) findPool(start *gap) {
	l.pools = append(l.pools, pool{members: span{from: int32(len(l.members))}, low: math.MaxInt32})
	id, p := int32(len(l.pools)), &l.pools[len(l.pools)-1]
	join := func(g *gap) {
		if g.pool == 0 {
			g.pool, l.members = id, append(l.members, g)
			p.busy = p.busy || g.leaky || g.inert > 0
			p.mixed = p.mixed || g.mixed || g.material != start.material
		}
	}
	join(start)
	highest, lowest := int32(0), l.height
	for i := int(p.members.from); i < len(l.members); i++ {
		g := l.members[i]
		if !g.full() {
			highest, lowest = max(highest, g.top()), min(lowest, g.top())
		}
		if i-int(p.members.from) > mostNodes && highest-lowest > 1 && !p.mixed && l.gravity > 0 {
			break // it will not rest, and is past the budget
		}
		for side, others := range l.besides(g) {
			for _, o := range others {
				sill := max(g.floor, o.floor)
				if g.top() <= sill {
					break
				}
				if o.top() <= sill {
					p.spills = true
					o = l.followFloor(p, o, side, sill, 0)
				}
				if o != nil {
					join(o)
				}
			}
		}
	}
	if p.members.to = int32(len(l.members)); p.mixed {
		l.findOffsets(p)
	}
	if p.tilted {
		l.offerAgain(p)
	}
	l.measure(p)
}

// offerAgain finds the ways out of a tilted pool afresh, each as high as it is for the surface that it is at.
func (l *System) offerAgain(p *pool) {
	p.low, p.outlet = math.MaxInt32, nil
	for _, g := range l.membersOf(p) {
		for side, others := range l.besides(g) {
			for _, o := range others {
				if sill := max(g.floor, o.floor); g.top() > sill && o.top() <= sill {
					l.followFloor(p, o, side, sill, g.top()-g.surface())
				}
			}
		}
	}
}

// followFloor notes where liquid that passes over a sill into a gap could go. It returns the first gap that has liquid on the same floor.
func (l *System) followFloor(p *pool, g *gap, side int, sill, offset int32) *gap {
	p.offer(g, max(g.top(), sill-1)-offset)
	for range dryReach - 1 {
		if g.top() != sill || g.depth > 0 {
			break
		}
		if g = l.gapAt(g.x+int32(2*side-1), sill); g == nil {
			break
		}
		if g.top() > sill {
			return g
		}
		p.offer(g, max(g.top(), sill-1)-offset)
	}
	return nil
}

func (p *pool) offer(g *gap, height int32) {
	if height < p.low {
		p.low, p.outlet = height, g
	}
}

// surface returns the height of a gap's liquid, as it counts in its pool.
func (g *gap) surface() int32 {
	if g.offset == 0 {
		return g.top()
	}
	return g.top() - int32(math.Round(g.offset))
}

func (l *System) measure(p *pool) {
	var sum int64
	for _, g := range l.membersOf(p) {
		p.high = max(p.high, g.surface())
		if !g.full() {
			if p.offer(g, g.surface()); p.airiest == nil || g.room()-g.depth > p.airiest.room()-p.airiest.depth {
				p.airiest = g
			}
			p.open, p.room, sum = p.open+1, min(p.room+g.room()-g.depth, math.MaxInt32/2), sum+int64(g.top())
		}
	}
	if p.level = float64(p.high); p.open > 0 {
		p.level = float64(sum) / float64(p.open)
	}
}

// unevenness returns by how many pixels more than at rest a pool's highest surface is over its lowest room.
func (p *pool) unevenness() int32 {
	if p.tilted {
		return p.high - p.low - 2
	}
	return p.high - p.low - 1
}

// rests reports whether a pool's pixels are at rest.
func (l *System) rests(p *pool) bool {
	return p.unevenness() <= 0 && !p.busy && (!p.mixed || l.isLayered(p))
}

// lookAtChanges starts the network from the liquid near each change that is not at rest.
func (l *System) lookAtChanges() {
	others := l.store.Liquid.Not()
	for _, r := range l.changed {
		r.Min.X, r.Max.X, r.Min.Y, r.Max.Y = r.Min.X-dryReach-1, r.Max.X+dryReach+1, r.Min.Y-2, r.Max.Y+2
		r = r.Intersect(l.store.Bounds())
		for x := r.Min.X; x < r.Max.X; x = store.NextTile(x) {
			wet := l.strips[x>>store.TileShift+1] != nil
			for y := r.Min.Y; y < r.Max.Y && !wet; y = store.NextTile(y) {
				wet = l.store.TileAt(store.PlaceOf(image.Pt(x, y))).Hides(&others)
			}
			if wet && !l.isOverBudget() {
				l.lookAt(int32(x), int32(r.Max.X), l.zOf(r.Max.Y-1), l.zOf(r.Min.Y-1))
				l.spread()
			}
		}
	}
	// The pools are found again for the network, so that their order does not depend on what was looked at.
	for _, g := range l.members {
		g.pool = 0
	}
	l.pools, l.members = l.pools[:0], l.members[:0]
}

// lookAt looks at a rectangle, as far as it is in the strip of its left side.
func (l *System) lookAt(left, right, floor, ceiling int32) {
	l.columnAt(left)
	s := l.strips[left>>store.TileShift+1]
	s.unreached = slices.DeleteFunc(s.unreached, func(g *gap) bool {
		if g.reach == wetReach || len(g.falls) == 0 && (g.depth == 0 || g.pool != 0) {
			return true
		}
		if g.x < left || g.x >= right || g.floor >= ceiling || g.ceiling <= floor {
			return false
		}
		if len(g.falls) > 0 {
			l.seed(g)
		}
		if g.depth > 0 && g.pool == 0 && g.top() >= floor && !l.rests(l.poolOf(g)) {
			for _, member := range l.membersOf(l.poolOf(g)) {
				l.seed(member)
			}
		}
		return false
	})
}

// settle moves a few pixels from the top of a pool that has almost stopped to the lowest room. That drains
// the last film off a ledge, and as each move is downwards, it comes to an end.
func (l *System) settle(p *pool) {
	const most = 16
	members := l.membersOf(p)
	moves := min(2+len(members)/64, most)
	if viscosity := l.nodes[members[0].node].viscosity; viscosity > creeping {
		moves = int(l.dither(max(float64(len(members))/64/viscosity, slowestCreep)))
	}
	to, low := p.outlet, p.low
	height, high := (*gap).surface, p.high
	uphill := func(g *gap) bool { return g.surface() == p.high && g.top() <= to.top()+1 }
	if p.tilted && to.surface() > low && (to.pool == members[0].pool || slices.ContainsFunc(members, uphill)) { // one of its arms spills, and towards another
		height, high = (*gap).top, slices.MaxFunc(members, func(a, b *gap) int { return cmp.Compare(a.top(), b.top()) }).top()
	}
	for range moves {
		// The furthest goes first, so that a film stays joined to its way down.
		var from *gap
		furthest := int32(-1)
		for _, g := range members {
			if distance := max(g.x-to.x, to.x-g.x); height(g) == high && l.rounding.demands[g.node] == 0 && distance > furthest {
				from, furthest = g, distance
			}
		}
		if from == nil {
			return
		}
		l.addDraw(draw{from: from, count: 1, into: to})
		l.nodes[from.node].full = false
		l.nodes[from.node].add(-1)
		if i := slices.Index(members, to); i >= 0 {
			next := slices.IndexFunc(members[i+1:], func(g *gap) bool { return !g.full() && g.surface() == low })
			if next < 0 {
				return
			}
			to = members[i+1+next]
		}
	}
}
