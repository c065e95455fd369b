package liquid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Sounding says how a body lies in liquid.
type Sounding struct {
	Slot   int32
	Rough  bool  // it drifted, and so was measured at only two places
	Heaped bool  // it is one of several that touch
	First  int32 // the place among the soundings of the first of those

	// Borrowed says that it was found in no liquid itself, and has that of the bodies that it touches.
	Borrowed bool

	// Left and Right are points of the waterline, as the heads on the two sides of the body put it. Their x may be the same.
	Left, Right collide.Vec

	Current float64        // the speed of the liquid, to the right
	Density float64        // its mean; 0 if the body is dry
	Liquid  store.Material // one of its materials

	// Burden is the mass of the liquid that lies on the body, over the waterline, and BurdenX its middle.
	Burden, BurdenX float64
}

// Soundings returns those of the latest step: of each body that was displaced in or beside liquid, and each that lies in moving liquid.
func (l *System) Soundings() []Sounding { return l.soundings }

// ripple is a difference of level, in pixels, that says nothing.
const ripple = 1

// smallestHeap is the fewest bodies that shut liquid in between them.
const smallestHeap = 4

// A gauge is the head at one side of a body.
type gauge struct {
	x, head float64
	known   bool
}

func lineThrough(ends *[2]gauge, x float64) float64 {
	if width := ends[1].x - ends[0].x; width >= 1 {
		return ends[0].head + float64((ends[1].head-ends[0].head)*min(max((x-ends[0].x)/width, 0), 1))
	}
	return (ends[0].head + ends[1].head) / 2
}

// headAt returns the head of a gap after the step, without the spikes of pressure that a full one has as bodies move.
func (l *System) headAt(g *gap, hub *hub) float64 {
	if g.pool == 0 {
		return float64(g.top())
	}
	n, p := &l.nodes[g.node], &l.pools[g.pool-1]
	switch solved := l.basins[n.basin].substeps > 0; {
	case p.open == 0:
		return max(p.level, hub.level)
	case !n.full:
		return n.head
	case p.mixed: // its head is in its own liquid, and must compare with a surface
		return min(n.head-g.offset+p.airiest.offset, max(float64(p.high)+p.airiest.offset, n.ceiling))
	case !solved:
		return max(p.level, n.ceiling)
	}
	return min(n.head, max(float64(p.high), n.ceiling))
}

// sound makes the soundings. A side that touches only other bodies takes its head from the line across its hub.
func (l *System) sound() {
	l.gauges = l.gauges[:0]
	for i := range l.hulls {
		h, hub := &l.hulls[i], l.hubOf(&l.hulls[i])
		s, sides := l.readGauges(h, hub)
		s.First = root(l.hubs, int32(i))
		l.soundings, l.gauges = append(l.soundings, s), append(l.gauges, sides)
		for _, g := range sides {
			if g.known && (!hub.ends[0].known || g.x < hub.ends[0].x) {
				hub.ends[0] = g
			}
			if g.known && (!hub.ends[1].known || g.x > hub.ends[1].x) {
				hub.ends[1] = g
			}
		}
	}
	for i := range l.hulls {
		h, hub, s, sides := &l.hulls[i], l.hubOf(&l.hulls[i]), &l.soundings[i], &l.gauges[i]
		if s.Density == 0 && hub.highest != nil && l.Yielding.Sees(hub.highest.runs[0].material) {
			s.Liquid = hub.highest.runs[0].material
			s.Density, s.Borrowed = l.Density[s.Liquid], true
		}
		for k := range sides {
			if !sides[k].known && hub.ends[0].known {
				sides[k].head = lineThrough(&hub.ends, sides[k].x)
			}
		}
		s.Left, s.Right = collide.Vec{X: sides[0].x, Y: float64(l.height) - sides[0].head}, collide.Vec{X: sides[1].x, Y: float64(l.height) - sides[1].head}
		l.weighBurden(h, hub, s, sides)
	}
}

// readGauges averages the heads of the wet pixels round a body. Deep liquid counts for more, so a film that runs down it lifts nothing.
func (l *System) readGauges(h *hull, hub *hub) (s Sounding, sides [2]gauge) {
	const deep = 8
	r, touches := l.cover.Footprint(h.slot).Rect(), l.touches[h.touches.from:h.touches.to]
	sideOf := func(t *touch) int {
		if t.face == rightFace || t.face != leftFace && 2*int(t.gap.x) >= r.Min.X+r.Max.X {
			return 1
		}
		return 0
	}
	var weights [2]float64
	for i := range touches {
		t := &touches[i]
		if t.face == topFace || t.face == innerFace || t.gap.pool == 0 || l.isCrack(t.gap, hub) || !l.Yielding.Sees(t.gap.runs[0].material) {
			continue
		}
		head := l.headAt(t.gap, hub)
		if head <= float64(t.z) {
			continue
		}
		depth := min(head-float64(t.gap.floor), deep)
		weight, side := float64(depth*depth), sideOf(t)
		if t.face == underFace {
			weight /= 8 // a side that is wet says more
		}
		sides[side].x += float64(weight * (float64(t.gap.x) + 0.5))
		sides[side].head += float64(weight * head)
		weights[side] += weight
		s.Liquid = t.gap.runs[len(t.gap.runs)-1].material
		for k := len(t.gap.runs) - 2; k >= 0 && t.z < t.gap.runs[k].top; k-- {
			s.Liquid = t.gap.runs[k].material
		}
		s.Density += float64(weight * l.Density[s.Liquid])
		s.Current += float64(weight * l.nodes[t.gap.node].current)
	}
	if total := weights[0] + weights[1]; total > 0 {
		s.Density, s.Current = s.Density/total, min(max(s.Current/total, -maxSpeed), maxSpeed)
	}
	bottom, top := float64(l.zOf(r.Max.Y-1)), float64(l.zOf(r.Min.Y-1))
	for side, edge := range [...]int{r.Min.X, r.Max.X} {
		if g := &sides[side]; weights[side] > 0 {
			*g = gauge{g.x / weights[side], g.head / weights[side], true}
		} else {
			*g = gauge{x: float64(edge), head: bottom}
		}
	}
	dryRows, lowestDry := [2]int{}, [2]float64{top, top}
	for i := range touches {
		if t, z := &touches[i], float64(touches[i].z); t.face <= rightFace && !l.isCrack(t.gap, hub) && l.headAt(t.gap, hub) <= z {
			if lowestDry[t.face] = min(lowestDry[t.face], z); z+ripple+1 < sides[t.face].head {
				dryRows[t.face] += sideStride(r)
			}
		}
	}
	for side := range sides {
		switch g := &sides[side]; {
		case g.known && dryRows[side] > 0:
			g.head = max(min(g.head, top)-float64(dryRows[side]), bottom)
		case !g.known && lowestDry[side] < top && (hub.highest == nil || lowestDry[side]+ripple+1 < hub.level):
			g.head, g.known = lowestDry[side], true
		}
	}
	s.Slot, s.Rough, s.Heaped = h.slot, h.drifts, hub.bodies >= smallestHeap
	return s, sides
}

// isCrack reports whether a gap is only a crack or a notch at a hub that lies in a larger pool. Its level comes and goes with each pixel that the bodies move.
func (l *System) isCrack(g *gap, hub *hub) bool {
	const widest, highest = 12, 6
	size := func(g *gap) int32 { return l.pools[g.pool-1].members.to - l.pools[g.pool-1].members.from }
	if g.pool == 0 {
		return g.ceiling-g.floor <= highest
	}
	return size(g) <= widest && hub.roomiest != nil && size(hub.roomiest) > widest
}

func (l *System) weighBurden(h *hull, hub *hub, s *Sounding, sides *[2]gauge) {
	width := float64(topStride(l.cover.Footprint(h.slot).Rect()))
	for _, t := range l.touches[h.touches.from:h.touches.to] {
		if t.face != topFace || t.gap.pool == 0 || l.isCrack(t.gap, hub) {
			continue
		}
		x := float64(t.gap.x) + 0.5
		if depth := l.headAt(t.gap, hub) - max(lineThrough(sides, x)+ripple, float64(t.z)); depth > 0 {
			mass := float64(width * depth * l.Density[t.gap.runs[0].material])
			s.Burden, s.BurdenX = s.Burden+mass, s.BurdenX+float64(mass*x)
		}
	}
	if s.Burden > 0 {
		s.BurdenX /= s.Burden
	}
}
