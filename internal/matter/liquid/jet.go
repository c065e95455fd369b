package liquid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
)

// A draw is pixels that leave a gap by another way than its edges.
type draw struct {
	from        *gap
	count       int32
	bottom, top float64        // the layers that they come from; both 0 for the surface
	material    store.Material // known once they have been taken

	into   *gap
	refund *entry // instead of into: they go back where that came from

	// If they fly, they start in the column of into, from one elevation up to another.
	flies     bool
	low, high float64
	velocity  collide.Vec
	scatter   float64 // the most that each differs from that, on each axis
}

// addDraw takes as much of a draw as its gap's group has.
func (l *System) addDraw(d draw) {
	if t := l.rounding.tallyOf(d.from.node); t.pixels > 0 {
		d.count = int32(min(int64(d.count), t.pixels))
		t.pixels -= int64(d.count)
		l.rounding.demands[d.from.node] += d.count
		l.draws = append(l.draws, d)
	}
}

// drawJets turns what has left by outlets and leaky floors into draws, and lets calm pools settle.
func (l *System) drawJets() {
	for _, d := range l.early {
		l.addDraw(d)
	}
	for i := range l.basins {
		b := &l.basins[i]
		if !b.active || b.asleep {
			continue
		}
		for k := b.edges.from; k < b.edges.to; k++ {
			if e := &l.edges[k]; e.owed >= 1 {
				l.drawJet(e)
			} else if e.steep && e.area > 0 && e.outlet == 0 {
				l.drawSpray(e)
			}
		}
		for k := b.nodes.from; k < b.nodes.to; k++ {
			if n := &l.nodes[k]; n.owed >= 1 {
				count, under := math.Floor(n.owed), l.gapAt(n.gap.x, n.gap.floor-1)
				n.owed -= count
				l.addDraw(draw{
					from: n.gap, count: int32(count), bottom: n.floor, top: n.floor + 1, into: under,
					flies: true, low: max(n.floor-count, float64(under.floor)), high: n.floor, velocity: collide.Vec{Y: n.drain}, scatter: n.drain / 100,
				})
			}
		}
		for k := b.pools.from; k < b.pools.to && b.calm == calmSteps; k++ {
			if p := &l.pools[k]; p.unevenness() > 0 {
				l.settle(p)
			}
		}
	}
}

func (l *System) drawJet(e *edge) {
	from, into := &l.nodes[e.left], &l.nodes[e.right]
	if e.outlet < 0 || e.outlet == 0 && into.head > from.head {
		from, into = into, from
	}
	count, top := math.Floor(e.owed), min(e.sill+max(e.area, 1), e.lintel)
	e.owed -= count
	l.addDraw(draw{
		from: from.gap, count: int32(count), bottom: e.sill, top: top, into: into.gap,
		flies: true, low: e.sill, high: top, velocity: collide.Vec{X: e.speed}, scatter: math.Abs(e.speed) / 200,
	})
}

// drawSpray lets the crest of a bore break, which would otherwise be an upright wall.
func (l *System) drawSpray(e *edge) {
	const steepest, share = 3, 0.25
	high, low, side := &l.nodes[e.left], &l.nodes[e.right], 1.0
	if high.head < low.head {
		high, low, side = low, high, -1
	}
	step := high.head - low.head
	if step < steepest || high.full || low.full || high.head >= e.lintel || low.head < e.sill || !l.canFly(low.gap) {
		return
	}
	if count := l.dither(float64((step - steepest) * share)); count > 0 {
		speed := math.Sqrt(l.gravity * step)
		high.volume = max(high.volume-float64(count), 0)
		l.addDraw(draw{
			from: high.gap, count: count, into: low.gap,
			flies: true, low: high.head - float64(step/2), high: high.head, velocity: collide.Vec{X: float64(side * speed), Y: float64(-speed / 2)}, scatter: speed / 2,
		})
	}
}

// canFly reports whether liquid may enter a gap as particles. In a body's hold they would not go with the body.
func (l *System) canFly(g *gap) bool {
	return len(l.flying) < particle.Budget && (g.void() || l.cover.HolderOf(int(g.x), l.yOf(min(g.top(), g.ceiling-1))) < 0)
}

// fillDraws finds the materials that the draws take. One that takes several becomes several.
func (l *System) fillDraws() {
	for i := range len(l.draws) {
		d := l.draws[i]
		if t := l.rounding.tallyOf(d.from.node); !t.mixed {
			l.draws[i].material = t.material
			continue
		}
		l.draws[i].count = 0
		for rank, count := range l.takeLayers(d.from, d.bottom, d.top, d.count) {
			if d.count, d.material = count, l.heavy[rank]; count > 0 {
				l.draws = append(l.draws, d)
			}
		}
	}
}

func (l *System) handOutDraws() {
	for i := range l.draws {
		d := &l.draws[i]
		l.moved += int(d.count)
		switch {
		case d.count == 0:
		case d.refund != nil && l.roomAt(d.refund.hub, d.count) != nil:
			l.deposit(l.roomAt(d.refund.hub, d.count), d.material, d.count)
		case d.refund != nil:
			l.sendBack(d.refund, d.material, d.count)
		case d.flies && d.into.x >= 0 && int(d.into.x) < l.store.Width && l.canFly(d.into):
			for k := range d.count {
				z := d.low + (d.high-d.low)*(float64(k)+l.dice.Roll())/float64(d.count)
				scatter := collide.Vec{X: float64(2*l.dice.Roll()) - 1, Y: float64(2*l.dice.Roll()) - 1}.Scale(d.scatter)
				l.launch(float64(d.into.x)+0.5, z, d.velocity.Add(scatter), d.material)
			}
		default:
			const portions = 8
			for left := d.count; left > 0; left -= 1 + d.count/portions {
				l.deposit(d.into, d.material, min(left, 1+d.count/portions))
			}
		}
	}
}

func (l *System) launch(x, z float64, velocity collide.Vec, m store.Material) {
	const inside = 1e-6 // an elevation's pixel is above it, and a y's below
	at := collide.Vec{X: x, Y: float64(l.height) - z - inside}
	l.flying = append(l.flying, particle.Particle{Position: at, Velocity: velocity, Material: m, Color: l.store.Substances[m].ColorAt(int(x), int(at.Y))})
}

// deposit puts pixels on the surface of a gap that has been painted, or of one near it.
func (l *System) deposit(g *gap, m store.Material, count int32) {
	const furthest = 128
	g = l.rollFrom(g, func(g *gap) float64 { return float64(g.top()) })
	if g.void() {
		for range count {
			l.lose(m)
		}
		return
	}
	l.newZone(g)
	for i := 0; i < min(len(l.queue), furthest) && count > 0; i++ {
		if count -= l.topUp(l.queue[i], m, count); count > 0 {
			l.widenZone(l.queue[i], func(*gap) bool { return true })
		}
	}
	l.queue = l.queue[:0]
	for range count {
		l.launch(float64(g.x)+0.5, float64(min(g.top(), g.ceiling-1))+0.5, collide.Vec{}, m)
	}
}

// topUp paints as many of some pixels as fit on a gap's surface, and returns how many that is.
func (l *System) topUp(g *gap, m store.Material, count int32) int32 {
	if count = min(count, g.room()-g.depth); count <= 0 || g.top() < g.clearFrom() {
		return 0
	}
	l.paint(g.x, g.top(), g.top()+count, m)
	if g.depth += count; g.reach > 0 {
		l.nodes[g.node].add(float64(count))
	}
	return count
}

// rollFrom follows the surface downhill for a few columns, so that a stream does not build a needle where it lands.
func (l *System) rollFrom(g *gap, surface func(*gap) float64) *gap {
	const furthest, steepest, gentlest = 8, 8, 1.5
	for range furthest {
		here, next := surface(g), g
		lowest := here - gentlest
		if g.void() {
			break
		}
		for _, others := range l.besides(g) {
			for _, o := range others {
				if height := surface(o); height <= lowest && (height >= here-steepest || height >= float64(g.floor)) && height+1 <= float64(min(o.base()+o.room(), g.ceiling)) {
					next, lowest = o, height
				}
			}
		}
		if next == g {
			break
		}
		g = next
	}
	return g
}
