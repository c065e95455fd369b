package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

const (
	// depenetrationSpeed is how fast a body slides out of another, in pixels a step. The
	// speed is taken back after each substep, so it is not thrown.
	depenetrationSpeed = 1

	// patience is how many steps a body may make no headway before it tries another way.
	patience = 4
)

// addDepenetration pushes A the way out of B, with a force that a wall can bear. In the
// ground it also runs on rails, or it would fall through what it is in.
func (w *World) addDepenetration(m *manifold) {
	a, b := &w.solver.Bodies[m.simA], &w.solver.Bodies[m.simB]
	direction, arm := w.sims[m.simB].pose.Rotate(m.depenetration.Direction), a.Position.Sub(b.Position)
	along := func(law solver.Law, direction collide.Vec) solver.Row {
		return solver.Row{Law: law, Direction: direction, LeverB: arm.Cross(direction), Max: math.Inf(1)}
	}
	const spare = 1.5
	push := along(solver.Limit, direction)
	push.Error = -w.solver.ErrorFor(depenetrationSpeed)
	push.Max = (float64(spare*depenetrationSpeed*float64(w.rules.Substeps)) + geom.Length(a.Acceleration)) / (a.InvMass + b.InvMass)
	noTurning := solver.Row{Law: solver.Motor, LeverA: 1, Max: math.Inf(1)}
	switch held := direction == (collide.Vec{}); {
	case m.simB == theMap && held:
		w.addRows(m, along(solver.Motor, collide.Vec{X: 1}), along(solver.Motor, collide.Vec{Y: 1}), noTurning)
	case m.simB == theMap:
		w.addRows(m, push, along(solver.Motor, geom.Perpendicular(direction)), noTurning)
	case !held:
		w.addRows(m, push)
	}
}

// followDepenetration notes whether a pair has made headway.
func (w *World) followDepenetration(m *manifold) {
	const leastHeadway = 0.02
	a, b, d := &w.sims[m.simA], &w.sims[m.simB], &m.depenetration
	a.supported, b.supported = true, true
	if w.solver.Bodies[m.simA].Delta.Sub(w.solver.Bodies[m.simB].Delta).Dot(b.pose.Rotate(d.Direction)) > leastHeadway {
		m.stalls = 0
		return
	}
	switch {
	case d.Direction == collide.Vec{} || m.simB != theMap && (a.body.Kinematic || b.body.Kinematic):
		w.markCrushed(m) // what a kinematic body has caught gets out when that withdraws
	case m.stalls < patience:
		m.stalls++
	default:
		d.GiveUp(b.pose.Unrotate(w.up))
		m.stalls, m.reusable, m.vetted = 0, 0, 0
	}
}

// retry lets a pair that had no way out look for one again.
func (m *manifold) retry() {
	if d := &m.depenetration; d.Active && d.Direction == (collide.Vec{}) {
		*d, m.reusable, m.vetted = contact.Depenetration{}, 0, 0
	}
}

// crossesRock reports whether a line goes into rock from outside it. Rock is what a level is walled
// with, so a body that is buried in something else does not leave through it.
func (w *World) crossesRock(from, to collide.Vec) bool {
	isRock := func(x, y int) bool { return w.ground.Pixels.Material(x, y) == store.Rock }
	last := from.Pixel()
	if isRock(last.X, last.Y) {
		return false
	}
	steps := int(geom.Length(to.Sub(from))) + 1
	for i := 1; i <= steps; i++ {
		next := from.Add(to.Sub(from).Scale(float64(i) / float64(steps))).Pixel()
		if isRock(next.X, next.Y) || isRock(last.X, next.Y) { // the second is for a diagonal wall
			return true
		}
		last = next
	}
	return false
}
