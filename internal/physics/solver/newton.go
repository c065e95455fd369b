package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
)

// A pass over a cluster finds the change in its bodies' velocities for which their momenta
// change by just what the equations' impulses do. That is the minimum of a convex, piecewise
// quadratic function, which Newton's method with an exact line search finds, as in MuJoCo
// (Todorov, 2014). While no equation changes its state, it takes one back substitution.

const (
	// A change of state may have to pass along a column, a body at a time.
	baseIterations, mostIterations = 24, 200

	fallbackSweeps = 8

	// Friction's bounds lag one solve behind the normal impulses, so a pass may take several.
	mostRounds = 3

	mostRelaxations = 6
	slightSpeed     = 0.005 // pixels a step
)

// newton is the scratch of a solve. Its vectors have a number for each freedom.
type newton struct {
	masses, change, direction []float64
	kinks                     []kink
	budget                    budget
}

// A kink is a place along the search direction where an equation's state changes, and with it the curvature.
type kink struct{ at, curvature float64 }

func (d *direct) warmStart(s *Solver) {
	for _, c := range d.clusters {
		for _, i := range d.links[c.links.first:c.links.end] {
			if int(i) < len(s.Pairs) {
				s.warmStartPair(&s.Pairs[i])
			}
		}
	}
}

func (d *direct) solve(s *Solver, p pass) {
	for i := range d.clusters {
		c := &d.clusters[i]
		c.credit += c.ration
		// A swaying column's two passes press on different corners, and most of its work goes on changing
		// over. It stands without the second, and would not by sequential impulses.
		if p == relaxing && c.column && d.budget.isTight(s.substeps) {
			d.sumImpulses(s, c)
			continue
		}
		slack := d.solveCluster(s, c, p)
		if p == withBias {
			continue
		}
		// Where contacts have little leverage, as in a narrow wedge, one solve leaves some speed.
		for n := 1; n < mostRelaxations && slack > slightSpeed; n++ {
			slack = d.solveCluster(s, c, p)
		}
		d.sumImpulses(s, c)
	}
}

// solveCluster returns the most speed by which a rigid equation has given way.
func (d *direct) solveCluster(s *Solver, c *cluster, p pass) (slack float64) {
	members, equations := d.members[c.members.first:c.members.end], d.equations[c.equations.first:c.equations.end]
	if !d.budget.spend(c, loadingWork*c.size) { // only a further relaxation can be refused
		return 0
	}
	d.load(s, c, p)
	d.begin(s, members, equations)
	converged := !c.hard && d.minimize(c, equations)
	for round := 1; converged && boundFriction(equations, c) && round < mostRounds; round++ {
		converged = d.minimize(c, equations)
	}
	if converged {
		for k := range equations {
			e := &equations[k]
			slack = floats.Max(slack, math.Abs(e.impulse()-*e.applied))
			*e.applied = e.impulse()
		}
	} else {
		c.hard = true
		d.budget.spendOnFallback(c)
		d.iterate(equations, fallbackSweeps)
	}
	for k, body := range members {
		b, change := &s.Bodies[body], d.change[freedoms*k:]
		b.Velocity, b.Spin = b.Velocity.Add(collide.Vec{X: change[0], Y: change[1]}), b.Spin+change[2]
	}
	return slack / c.gain
}

// iterate solves by sequential impulses instead. Short of the minimum, Newton's stiff impulses can
// be far off, while these always agree with the velocities, and each leaves less energy than it found.
func (n *newton) iterate(equations []equation, sweeps int) {
	clear(n.change)
	for range sweeps {
		for i := range equations {
			e := &equations[i]
			if e.friction > 0 {
				e.high = float64(e.friction * *equations[i-1].applied)
				e.low = -e.high
			}
			e.u = e.velocityOf(n.change)
			total := *e.applied + (e.unbounded()-*e.applied)/(1+float64(e.gain*e.inverseMass(n.masses)))
			total = floats.Min(floats.Max(total, e.low), e.high)
			e.addVelocity(n.change, n.masses, total-*e.applied)
			*e.applied = total
		}
	}
}

func (d *direct) sumImpulses(s *Solver, c *cluster) {
	for _, i := range d.links[c.links.first:c.links.end] {
		if int(i) < len(s.Pairs) {
			_, _, contacts := s.unpack(&s.Pairs[i])
			for k := range contacts {
				contacts[k].Total += contacts[k].NormalImpulse
			}
		}
	}
}

func (n *newton) begin(s *Solver, members []int32, equations []equation) {
	n.masses = n.masses[:0]
	for _, body := range members {
		b := &s.Bodies[body]
		// No equation has a lever on a body that cannot turn, so any inertia serves.
		n.masses = append(n.masses, 1/b.InvMass, 1/b.InvMass, 1/cmp.Or(b.InvInertia, 1))
	}
	n.change, n.direction = zeroed(n.change, len(n.masses)), zeroed(n.direction, len(n.masses))
	for i := range equations {
		equations[i].u = 0
	}
}

// boundFriction sets the bounds from the normal impulses, and reports whether that calls for another solve.
func boundFriction(equations []equation, c *cluster) (again bool) {
	const slack = 0.05
	for i := range equations {
		e := &equations[i]
		if e.friction == 0 {
			continue
		}
		limit, before := float64(e.friction*equations[i-1].impulse()), e.impulse()
		wanted := floats.Min(floats.Max(e.unbounded(), -limit), limit)
		if math.Abs(wanted-before) <= float64(slack*math.Abs(before))+e.tolerance {
			if e.state == free {
				e.low, e.high = floats.Min(-limit, before), floats.Max(limit, before)
			}
			continue
		}
		if e.state != free && limit > float64(2*e.high) { // a contact that has just closed is likely to stick
			e.state, c.factored = free, false
		}
		e.low, e.high, again = -limit, limit, true
	}
	return again
}

// minimize reports whether it reached the minimum.
func (n *newton) minimize(c *cluster, equations []equation) bool {
	for iteration := range min(baseIterations+len(n.masses), mostIterations) {
		work := c.iterationWork()
		if !c.factored {
			work += c.factoringWork()
		}
		if !n.budget.spend(c, work) {
			return false
		}
		if !c.factored {
			n.assemble(&c.matrix, equations)
			c.factored = true
		}
		for i, mass := range n.masses {
			n.direction[i] = -float64(mass * n.change[i])
		}
		for i := range equations {
			e := &equations[i]
			e.addImpulse(n.direction, e.assumed()-*e.applied)
		}
		c.matrix.solve(n.direction)
		for i := range equations {
			equations[i].rate = equations[i].velocityOf(n.direction)
		}
		// The first step trusts the states of the pass before, which are nearly always right.
		length := 1.0
		if iteration > 0 {
			length = n.lineSearch(equations)
		}
		for i, v := range n.direction {
			n.change[i] += float64(length * v)
		}
		changed := false
		for i := range equations {
			e := &equations[i]
			e.u += float64(length * e.rate)
			changed = e.classify() || changed
		}
		if !changed {
			return true
		}
		c.factored = false
	}
	return false
}

// assemble factors the Hessian: the masses, and each free equation's gain times the square of its Jacobian.
func (n *newton) assemble(m *skyline, equations []equation) {
	clear(m.values)
	for i, mass := range n.masses {
		*m.at(int32(i), int32(i)) = mass
	}
	for i := range equations {
		e := &equations[i]
		if e.state != free {
			continue
		}
		early, late, onEarly, onLate := e.a, e.b, &e.onA, &e.onB
		if early > late {
			early, late, onEarly, onLate = late, early, onLate, onEarly
		}
		m.addSquare(late, onLate, e.gain)
		if early < 0 {
			continue
		}
		m.addSquare(early, onEarly, e.gain)
		for r := range int32(freedoms) {
			scaled, row := float64(e.gain*onLate[r]), m.row(late+r, early)[:freedoms]
			row[0], row[1], row[2] = row[0]+float64(scaled*onEarly[0]), row[1]+float64(scaled*onEarly[1]), row[2]+float64(scaled*onEarly[2])
		}
	}
	m.factor(n.masses)
}

// addSquare adds gain × v·vᵀ to the block on the diagonal that starts at a row.
func (m *skyline) addSquare(first int32, v *[freedoms]float64, gain float64) {
	for r := range int32(freedoms) {
		scaled, row := float64(gain*v[r]), m.values[m.starts[first+r]+first:][:r+1]
		for k := range row {
			row[k] += float64(scaled * v[k])
		}
	}
}

// lineSearch returns how much of the step in n.direction leads to the lowest point, up to all of it.
func (n *newton) lineSearch(equations []equation) float64 {
	var inertial float64
	for i, v := range n.direction {
		inertial += float64(n.masses[i] * v * v)
	}
	curvature := inertial
	n.kinks = n.kinks[:0]
	for i := range equations {
		e := &equations[i]
		own, start, fall := float64(e.gain*e.rate*e.rate), e.unbounded(), float64(e.gain*e.rate)
		if e.state == free {
			curvature += own
		}
		if fall == 0 || e.low == e.high {
			continue
		}
		// It is free between the places where it meets its two bounds.
		enter, leave := (start-e.high)/fall, (start-e.low)/fall
		if fall < 0 {
			enter, leave = leave, enter
		}
		if e.state != free {
			if enter >= 1 || leave <= 0 {
				continue
			}
			n.kinks = append(n.kinks, kink{floats.Max(enter, 0), own})
		}
		if leave < 1 {
			n.kinks = append(n.kinks, kink{floats.Max(leave, 0), -own})
		}
	}
	if len(n.kinks) == 0 {
		return 1
	}
	slices.SortStableFunc(n.kinks, func(a, b kink) int { return cmp.Compare(a.at, b.at) })
	at, slope := 0.0, -curvature // as the whole step would be right, but for the kinks
	for _, k := range n.kinks {
		next := slope + float64(curvature*(k.at-at))
		if next >= 0 {
			break
		}
		at, slope, curvature = k.at, next, floats.Max(curvature+k.curvature, inertial)
	}
	return floats.Min(at-slope/curvature, 1)
}
