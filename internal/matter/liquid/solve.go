package liquid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/floats"
)

const (
	// Liquid crosses at most a column in a substep, so this also limits its speed.
	maxSubsteps = 12
	maxSpeed    = maxSubsteps

	// stepBudget is how many nodes times solutions a step may take, of which each body in liquid uses up
	// hullCost. Past it all basins take fewer substeps, and so their liquid runs more slowly.
	stepBudget = 32000
	hullCost   = 48

	// thinnestFlow is the depth under which an edge is dry, in pixels.
	thinnestFlow = 0.2

	// Liquid that would drop by more than shortestJet pixels leaves as particles.
	shortestJet = 3

	// The bed slows a flow of depth d by bedFriction u²/d. A slow one also loses slowDamping
	// of its speed in a step, so that waves die. Slow and damping are for the usual gravity.
	bedFriction  = 0.002
	slowDamping  = 0.01
	slowSpeed    = 0.5
	usualGravity = 0.15

	// A basin whose waves have been lower than calmWave pixels for calmSteps is left to settle.
	calmWave       = 0.3
	tiltedCalmWave = 2
	calmSteps      = 30

	// Whole pixels can keep a trickle going for ever. So a step with waves of up to four times that height counts as calm by this chance.
	weariness = 0.04

	// A pool that is over gentleStep pixels from level goes on flowing while it settles.
	gentleStep = 2

	// Above the viscosity creeping, the moves of single pixels are slowed too. Such a liquid is calm
	// once it carries under slowestCreep pixels a step, and settles no more slowly.
	creeping     = 4
	slowestCreep = 0.1

	highestHead = 1 << 22
)

// planBasins puts to sleep the basins that are calm and level, and stops those that only have to settle.
func (l *System) planBasins() {
	for i := range l.basins {
		b := &l.basins[i]
		uneven, rests := int32(0), b.active && b.calm == calmSteps && !b.disturbed
		for k := b.pools.from; k < b.pools.to; k++ {
			uneven, rests = max(uneven, l.pools[k].unevenness()), rests && l.rests(&l.pools[k])
		}
		b.asleep, b.flows = rests, b.active && (b.calm < calmSteps || uneven > gentleStep)
		if b.flows || !b.changes() {
			continue
		}
		for k := b.edges.from; k < b.edges.to; k++ {
			l.edges[k].speed, l.edges[k].owed = 0, 0
		}
		for k := b.nodes.from; k < b.nodes.to; k++ {
			if n := &l.nodes[k]; n.gap.depth > 0 || n.gap.owned == 0 {
				n.volume = float64(n.gap.depth)
				n.add(0)
			}
		}
	}
}

// solveBasins moves the volumes of each basin that flows.
func (l *System) solveBasins() {
	work, budget := int64(0), max(stepBudget-hullCost*int64(len(l.hulls)), stepBudget/6)
	for i := range l.basins {
		if b := &l.basins[i]; b.flows {
			b.substeps = l.substepsFor(b)
			work += int64(b.substeps) * int64(b.nodes.to-b.nodes.from)
		}
	}
	for i := range l.basins {
		b := &l.basins[i]
		if !b.flows {
			continue
		}
		solutions := int(int64(b.substeps) * budget / work)
		b.substeps = max(min(b.substeps, solutions), 1)
		b.retries = solutions - b.substeps
		l.pressure.plan(l.nodesOf(b), l.edgesOf(b), b.nodes.from)
		for range b.substeps {
			l.substep(b, 1/float64(b.substeps))
		}
		l.measureMotion(b)
	}
}

// substepsFor returns enough for the fastest speed that a basin may reach in this step.
func (l *System) substepsFor(b *basin) int {
	fastest := 0.0
	for i := b.edges.from; i < b.edges.to; i++ {
		e := &l.edges[i]
		left, right := l.nodes[e.left].head, l.nodes[e.right].head
		if drop := floats.Max(left, right) - floats.Max(floats.Min(left, right), e.sill); drop > 0 {
			gain := floats.Min(float64(l.gravity*drop), math.Sqrt(4*l.gravity*drop))
			fastest = floats.Max(fastest, floats.Max(math.Abs(e.speed), gain))
		} else if left > e.sill {
			fastest = floats.Max(fastest, math.Abs(e.speed))
		}
	}
	return int(min(float64(1.15*fastest)+1.3, maxSubsteps))
}

func (l *System) substep(b *basin, dt float64) {
	nodes, edges := l.nodesOf(b), l.edgesOf(b)
	for i := range nodes {
		nodes[i].inflow, nodes[i].momentum = [2]float64{}, [2]float64{}
	}
	l.openEdges(edges)
	l.advect(edges, dt)
	l.solveHeads(b, dt)
	l.transport(b, dt)
}

// openEdges finds the wet area of each edge, from the node upstream, and sums what flows into each node.
func (l *System) openEdges(edges []edge) {
	nodes := l.nodes
	for i := range edges {
		e := &edges[i]
		a, b := &nodes[e.left], &nodes[e.right]
		fromLeft, fromRight := floats.Min(a.surface(), e.lintel)-e.sill, floats.Min(b.surface(), e.lintel)-e.sill
		if e.speed > 0 && fromLeft < thinnestFlow || e.speed < 0 && fromRight < thinnestFlow {
			e.speed = 0
		}
		up, down, area, side := a, b, fromLeft, 0
		if e.speed < 0 || e.speed == 0 && a.head <= b.head-e.bias {
			up, down, area, side = b, a, fromRight, 1
		}
		if e.area, e.outlet = area, 0; area < thinnestFlow || up.floor < 0 {
			e.area, e.speed = 0, 0
			continue
		}
		if down.head < e.sill-shortestJet {
			e.outlet = int8(1 - 2*side)
			continue
		}
		flux := float64(area * math.Abs(e.speed))
		down.inflow[side] += flux
		down.momentum[side] += float64(flux * math.Abs(e.speed))
	}
}

// advect carries each edge's speed along with the flow, and takes friction off it.
func (l *System) advect(edges []edge, dt float64) {
	nodes, pace := l.nodes, math.Sqrt(l.gravity/usualGravity)
	slow, damping, pull := float64(slowSpeed*pace), float64(slowDamping*pace), float64(l.gravity*dt)
	for i := range edges {
		e := &edges[i]
		if e.area == 0 {
			continue
		}
		up, side, speed := &nodes[e.left], 0, e.speed
		if speed < 0 || speed == 0 && up.head <= nodes[e.right].head-e.bias {
			up, side, speed = &nodes[e.right], 1, -speed
		}
		inflow, arriving, thin := up.inflow[side], 0.0, 1/e.area
		if inflow > 1e-9 {
			arriving = up.momentum[side] / inflow
		}
		if e.steep = arriving > speed+0.02; arriving < speed {
			speed -= float64(dt * (float64(speed*speed) - float64(arriving*arriving)) / 2)
		} else {
			share := float64(inflow * thin)
			if up.full || up.gap.full() { // where a passage forks, each branch takes only its own flow's momentum, or it would be a pump
				share = floats.Min(share, speed)
			}
			speed += float64(floats.Min(dt*share, 1) * (arriving - speed))
		}
		friction := float64(bedFriction * speed * thin)
		if speed < slow {
			friction += damping
		}
		if up.viscosity > 0 {
			profile := 3.0 // of a laminar film; between two walls it is 12
			if e.area >= e.lintel-e.sill {
				profile = 12
			}
			friction += float64(profile * up.viscosity * thin * thin)
		}
		kept := 1 / (1 + float64(dt*friction))
		if e.speed, e.response = float64(speed*kept), float64(pull*kept); side == 1 {
			e.speed = -e.speed
		}
	}
}

// solveHeads finds the heads at the end of the substep. A node that fills or opens changes the system, so that may take several tries.
func (l *System) solveHeads(b *basin, dt float64) {
	const (
		tries     = 3
		slot      = 1e-4 // how much a full node swells with its head
		tolerance = 0.05
	)
	nodes, edges, p := l.nodesOf(b), l.edgesOf(b), &l.pressure
	for range tries {
		for i := range nodes {
			n, row := &nodes[i], &p.rows[i]
			if row.diagonal, row.value = 1, n.floor+n.volume; n.full {
				row.diagonal, row.value = slot, n.volume-(n.ceiling-n.floor)+float64(slot*floats.Max(n.head, n.ceiling))
			}
			if p.leaks && n.gap.leaky {
				kept, response := l.drainage(n, dt)
				row.diagonal += float64(dt * response)
				row.value += float64(dt * (float64(response*n.floor) - kept))
			}
		}
		for i := range edges {
			e := &edges[i]
			if p.links[i].weight = 0; e.area == 0 {
				continue
			}
			left, right, passing := &p.rows[e.left-b.nodes.from], &p.rows[e.right-b.nodes.from], float64(dt*e.area)
			weight, flux := float64(passing*e.response), float64(passing*e.speed)
			switch e.outlet {
			case 1:
				left.diagonal, left.value = left.diagonal+weight, left.value+float64(weight*e.outletHead())-flux
			case -1:
				right.diagonal, right.value = right.diagonal+weight, right.value+float64(weight*e.outletHead())+flux
			default:
				flux += float64(weight * e.bias)
				left.diagonal, left.value = left.diagonal+weight, left.value-flux
				right.diagonal, right.value = right.diagonal+weight, right.value+flux
				p.links[i].weight = weight
			}
		}
		p.solve(nodes)
		changed := false
		for i := range nodes {
			if n, head := &nodes[i], p.rows[i].value; n.full != (head > n.ceiling) {
				n.full, changed = !n.full, changed || math.Abs(head-n.ceiling) > tolerance
			}
		}
		if !changed || b.retries <= 0 {
			return
		}
		b.retries--
	}
}

// outletHead is the head of a jet as it leaves: that of its middle, as it is under no pressure.
func (e *edge) outletHead() float64 { return e.sill + float64(e.area/2) }

// drainage returns the speed that the flow through a leaky floor keeps after a substep, and what each unit of head adds to it.
// That is Bernoulli's law for a column that has to get moving.
func (l *System) drainage(n *node, dt float64) (kept, response float64) {
	length := max(n.volume, 1)
	share := 1 / (1 + dt*n.drain/(2*length) + float64(dt*n.viscosity/8))
	return float64(n.drain * share), float64(share * dt * l.gravity / length)
}

// transport gives the edges the speeds that the new heads cause, and moves the volumes.
func (l *System) transport(b *basin, dt float64) {
	nodes, edges, rows, fastest := l.nodesOf(b), l.edgesOf(b), l.pressure.rows, float64(b.substeps)
	for i := range edges {
		e := &edges[i]
		if e.area == 0 {
			continue
		}
		left, right := &l.nodes[e.left], &l.nodes[e.right]
		leftHead, rightHead := rows[e.left-b.nodes.from].value, rows[e.right-b.nodes.from].value
		switch e.outlet {
		case 1:
			e.speed = floats.Min(floats.Max(e.speed+float64(e.response*(leftHead-e.outletHead())), 0), maxSpeed)
			flux := floats.Min(float64(dt*e.area*e.speed), left.volume)
			left.volume, e.owed = left.volume-flux, e.owed+flux
		case -1:
			e.speed = floats.Max(floats.Min(e.speed-float64(e.response*(rightHead-e.outletHead())), 0), -maxSpeed)
			flux := floats.Min(float64(-dt*e.area*e.speed), right.volume)
			right.volume, e.owed = right.volume-flux, e.owed+flux
		default:
			e.speed = floats.Min(floats.Max(e.speed+float64(e.response*(leftHead-rightHead+e.bias)), -fastest), fastest)
			flux := floats.Min(floats.Max(float64(dt*e.area*e.speed), -right.volume), left.volume)
			left.volume, right.volume, e.used = left.volume-flux, right.volume+flux, true
		}
	}
	for i := range nodes {
		n := &nodes[i]
		if l.pressure.leaks && n.gap.leaky {
			kept, response := l.drainage(n, dt)
			n.drain = min(max(kept+float64(response*(rows[i].value-n.floor)), 0), maxSpeed)
			flux := min(float64(dt*n.drain), n.volume)
			n.volume, n.owed = n.volume-flux, n.owed+flux
		}
		if n.head = n.surface(); n.full {
			n.head = floats.Min(rows[i].value, highestHead)
		}
	}
}

// measureMotion finds the currents, and counts the steps for which a basin has been calm.
func (l *System) measureMotion(b *basin) {
	// The speed of a wave of height h in depth d is h √(g/d). Shallows count as at least
	// this deep, as their waves are slow. A film counts for little, as whole pixels keep it trembling.
	const shallowest, film = 8, 2
	liveliest, creeps := 0.0, false
	for i := b.edges.from; i < b.edges.to; i++ {
		e := &l.edges[i]
		flux := float64(e.area * e.speed / 2)
		l.nodes[e.left].current += flux
		l.nodes[e.right].current += flux
		if e.area < 1 {
			continue
		}
		depth := e.area / 4
		if e.area >= film || e.area >= e.lintel-e.sill {
			depth = floats.Max(e.area, shallowest)
		}
		liveliest = floats.Max(liveliest, e.speed*e.speed*depth)
		creeps = creeps || l.nodes[e.left].viscosity > creeping && math.Abs(flux) > slowestCreep/2
	}
	nodes := l.nodesOf(b)
	for i := range nodes {
		nodes[i].current /= floats.Max(nodes[i].volume, 1)
	}
	// Where layers hold the surfaces apart, each pixel by which a boundary shifts makes a wave of its own.
	wave := calmWave
	if slices.ContainsFunc(l.pools[b.pools.from:b.pools.to], func(p pool) bool { return p.tilted }) {
		wave = tiltedCalmWave
	}
	// In a sealed and full pocket, layers can keep up a speed that moves nothing.
	if !slices.ContainsFunc(l.pools[b.pools.from:b.pools.to], func(p pool) bool { return p.open > 0 || p.spills || p.busy }) {
		liveliest = 0
	}
	switch limit := wave * wave * l.gravity; {
	case liveliest > 16*limit: // settling stirs it a little
		b.calm = 0
	case b.calm < calmSteps && (creeps || liveliest > max(limit, 16*calmWave*calmWave*l.gravity)):
		b.calm = 0
	case liveliest <= limit || liveliest <= 16*calmWave*calmWave*l.gravity && l.dice.Roll() < weariness:
		b.calm = min(b.calm+1, calmSteps)
	}
}
