package query

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/ground/store"
)

// A move is made in legs. Each sweeps the box towards its goal and stops it flush with the
// first pixel that blocks. The response then changes the goal on the axis of that side.

// maxBounces is how often one move may bounce.
const maxBounces = 32

// A mover is a move under way.
type mover struct {
	state *store.State

	// Neither filter sees what is ignored. blocking does not see what the box has been
	// found to pass through, and unlisted what has been reported for that.
	blocking, unlisted store.Filter

	box, goal collide.Box
	size      collide.Vec
	buried    bool    // the box overlaps what blocks it
	elapsed   float64 // as a fraction of the whole move
}

// A responder chooses the response to each material, and is told of each contact.
type responder struct {
	respond func(store.Material) collide.Response
	report  func(Hit, collide.Response)
}

// MoveBox moves b by delta, reports its contacts in order, and returns where it ends.
func (p *Probe) MoveBox(b collide.Box, delta collide.Vec, respond func(store.Material) collide.Response, report func(Hit, collide.Response)) collide.Box {
	m := mover{state: p.State, blocking: *p.Filter, unlisted: *p.Filter, box: b, size: b.Size()}
	m.goal = m.sized(b.Translate(delta))
	if b.Valid() && m.canGo() {
		r := responder{respond, report}
		m.listStart(r)
		m.run(r)
	}
	return m.box
}

func (m *mover) probe(f *store.Filter) *Probe { return &Probe{m.state, f} }
func (m *mover) delta() collide.Vec           { return m.goal.Min.Sub(m.box.Min) }
func (m *mover) canGo() bool                  { return m.goal.Valid() && m.delta().Valid() }

func blocks(r collide.Response) bool { return r != collide.Pass && r != collide.Ignore }

// listStart reports each material that the box starts in.
func (m *mover) listStart(r responder) {
	unseen := m.unlisted
	for p := m.probe(&unseen); p.OverlapsBox(m.box); {
		hit := p.startedInside(m.box, m.delta(), nil)
		response := r.respond(hit.Material)
		if response != collide.Ignore {
			r.report(hit, collide.Pass)
		}
		if unseen.Hide(hit.Material); blocks(response) {
			m.buried = true
		} else {
			m.blocking.Hide(hit.Material)
			m.unlisted.Hide(hit.Material)
		}
	}
}

func (m *mover) run(r responder) {
	bounces := 0
	var cornered [2]bool // has bounced on this axis since it last got anywhere
	for m.goal != m.box && m.canGo() {
		m.buried = m.buried && m.probe(&m.blocking).OverlapsBox(m.box)
		hit, response, blocked := m.firstBlock(r)
		if m.listPasses(r, hit, blocked); !blocked {
			m.box = m.goal
			return
		}
		axis := axisOf(hit.Normal)
		if hit.Fraction > 0 {
			cornered = [2]bool{}
		}
		if response == collide.Bounce && (cornered[axis] || bounces == maxBounces) || response != collide.Bounce && response != collide.Stop {
			response = collide.Slide
		}
		if !hit.StartedInside {
			m.box = m.against(&hit)
		}
		m.elapsed = m.overall(hit.Fraction)
		hit.Fraction = m.elapsed
		if r.report(hit, response); response == collide.Stop {
			return
		}
		var rest collide.Vec
		if response == collide.Bounce {
			rest, cornered[axis] = m.delta().Neg(), true
			bounces++
		}
		m.goal = withAxis(m.goal, axis, m.sized(m.box.Translate(rest)))
	}
}

// firstBlock returns the first hit on the way to the goal that the box cannot go through.
func (m *mover) firstBlock(r responder) (hit Hit, response collide.Response, ok bool) {
	for {
		if hit, ok = m.sweep(&m.blocking); !ok {
			return hit, response, false
		}
		if response = r.respond(hit.Material); blocks(response) {
			return hit, response, true
		}
		if m.blocking.Hide(hit.Material); response == collide.Ignore {
			m.unlisted.Hide(hit.Material)
		}
	}
}

// listPasses reports the materials that the box first enters in this leg, before any block.
func (m *mover) listPasses(r responder, block Hit, blocked bool) {
	for m.unlisted != m.blocking {
		passed := m.unlisted.And(m.blocking.Not())
		hit, ok := m.sweep(&passed)
		if !ok || blocked && hit.Fraction >= block.Fraction {
			return
		}
		m.unlisted.Hide(hit.Material)
		hit.Fraction = m.overall(hit.Fraction)
		r.report(hit, collide.Pass)
	}
}

// sweep returns the box's first hit on the way to the goal. Its fraction is not rounded down.
func (m *mover) sweep(f *store.Filter) (Hit, bool) {
	p, delta := m.probe(f), m.delta()
	if !m.buried {
		return p.sweepTo(m.box, m.goal, delta)
	}
	// Only the leading sides of a buried box can enter more ground.
	var first Hit
	found := false
	for _, normal := range [...]collide.Vec{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}} {
		if normal.Dot(delta) >= 0 {
			continue
		}
		side := leadingSide(m.box, normal)
		if p.OverlapsBox(side) {
			first = p.startedInside(side, delta, nil)
			first.Normal = normal
			return first, true
		}
		if hit, ok := p.sweepTo(side, leadingSide(m.goal, normal), delta); ok && (!found || hit.Fraction < first.Fraction) {
			first, found = hit, true
		}
	}
	return first, found
}

// sweepTo is sweepBox with the end given, and with the time of impact not rounded down.
func (p *Probe) sweepTo(b, end collide.Box, delta collide.Vec) (Hit, bool) {
	short, scale := shorten(b, delta)
	if scale < 1 {
		end = b.Translate(short)
	}
	c := p.boxContact(b, end, short)
	if !c.met {
		return Hit{}, false
	}
	return p.hit(float64(c.time*scale), c.point, c.normal, c.pixel), true
}

// against returns the box where a hit stops it, flush with the pixel. If rounding would put
// that in other ground, it stops a trace sooner.
func (m *mover) against(hit *Hit) collide.Box {
	pixel, axis, delta := pixelBox(hit.Pixel), axisOf(hit.Normal), m.delta()
	flush := collide.Box{Min: pixel.Min.Sub(m.size), Max: pixel.Min}
	if hit.Normal.X+hit.Normal.Y > 0 {
		flush = collide.Box{Min: pixel.Max, Max: pixel.Max.Add(m.size)}
	}
	at := func(fraction float64) collide.Box { return m.sized(m.box.Translate(delta.Scale(fraction))) }
	a, p := impact{pixel: hit.Pixel, normal: hit.Normal}, m.probe(&m.blocking)
	blocked := func(b collide.Box) bool { return a.passed(b, delta) || !m.buried && p.OverlapsBox(b) }
	if flush = withAxis(at(hit.Fraction), axis, flush); !blocked(flush) {
		return flush
	}
	return at(retreat(hit.Fraction, m.box, delta, func(fraction float64) bool { return blocked(at(fraction)) }))
}

// overall turns a fraction of the present leg into one of the whole move.
func (m *mover) overall(fraction float64) float64 {
	return math.Min(m.elapsed+float64((1-m.elapsed)*fraction), 1)
}

// sized gives a moved copy of the box its size back.
func (m *mover) sized(b collide.Box) collide.Box {
	b.Min.X, b.Max.X = floats.KeepSize(m.box.Min.X, m.box.Max.X, b.Min.X, b.Max.X, m.size.X)
	b.Min.Y, b.Max.Y = floats.KeepSize(m.box.Min.Y, m.box.Max.Y, b.Min.Y, b.Max.Y, m.size.Y)
	return b
}

// axisOf returns 0 for a normal along x, and 1 for one along y.
func axisOf(normal collide.Vec) int {
	if normal.X != 0 {
		return 0
	}
	return 1
}

// withAxis returns b with the range of o on one axis.
func withAxis(b collide.Box, axis int, o collide.Box) collide.Box {
	if axis == 0 {
		b.Min.X, b.Max.X = o.Min.X, o.Max.X
	} else {
		b.Min.Y, b.Max.Y = o.Min.Y, o.Max.Y
	}
	return b
}

// leadingSide returns the side of b that would meet a surface with this normal.
func leadingSide(b collide.Box, normal collide.Vec) collide.Box {
	if normal.X+normal.Y < 0 {
		return withAxis(b, axisOf(normal), pointBox(b.Max))
	}
	return withAxis(b, axisOf(normal), pointBox(b.Min))
}
