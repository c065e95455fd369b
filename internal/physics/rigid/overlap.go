package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file deals with the overlaps that the solver has not been able to undo.

// What is crushingDepth in, and is not on its way out, has no room.
const crushingDepth, leastOpening = 1, 0.02

func (w *World) judgeOverlap(m *manifold, pair *solver.Pair, c *solver.Contact, p *contact.Point) {
	crushed := p.Separation+p.Allowance < -crushingDepth
	switch {
	case !crushed && !pair.Wedged || w.solver.Opening(pair, c) >= leastOpening:
	case crushed:
		w.markCrushed(m)
	default: // an overlap that cannot be undone should strain nothing
		p.Allowance = max(p.Allowance, min(-p.Separation, 1))
	}
}

// yieldToJam leaves alone the overlap that a jam cannot undo. It would build up forces that shoot off whatever they reach.
func (w *World) yieldToJam(m *manifold) {
	points := w.manifolds.pointsOf(m)
	for i := range points {
		p := &points[i]
		p.NormalImpulse, p.TangentImpulse, p.Allowance = 0, 0, max(p.Allowance, -p.Separation)
	}
}

// reopenJam lets two bodies that a jam has left deep in each other try to part, as they may now have room.
func (w *World) reopenJam(m *manifold) {
	points := w.manifolds.pointsOf(m)
	for i := 0; m.B != 0 && i < len(points); i++ {
		points[i].Allowance = min(points[i].Allowance, crushingDepth)
	}
}

// holdIfBoring cancels the move of a body that is wedged in the map, if that leaves one face by sinking into
// another. The solver shares an overlap out between the two, and would take it through a thin wall.
func (w *World) holdIfBoring(m *manifold, pair *solver.Pair) {
	// The push out of an overlap leaves no speed. What has some is on its own way, as a tower that topples in a notch.
	if b := &w.solver.Bodies[m.simA]; geom.Length(b.Velocity)+float64(math.Abs(b.Spin)*w.sims[m.simA].radius) > leastOpening {
		return
	}
	solved, points := w.solver.ContactsOf(pair), w.manifolds.pointsOf(m)
	for i := range points {
		p := &points[i]
		if opening := w.solver.Opening(pair, &solved[i]); opening >= -leastOpening || p.Separation+opening >= -contact.SweepDepth {
			continue
		}
		if slices.ContainsFunc(points, func(q contact.Point) bool { return q.Separation < 0 && geom.Opposed(q.Normal, p.Normal) }) {
			w.scaleOwnMove(m.simA, 0, 0)
			for k := range points { // or the solver would try again in each step, and drag along what rests on the body
				points[k].Allowance = max(-points[k].Separation, 0)
			}
			return
		}
	}
}

// markCrushed blames the lighter of a pair.
func (w *World) markCrushed(m *manifold) {
	if w.solver.Bodies[m.simA].InvMass >= w.solver.Bodies[m.simB].InvMass {
		w.sims[m.simA].crushed = true
	} else {
		w.sims[m.simB].crushed = true
	}
}
