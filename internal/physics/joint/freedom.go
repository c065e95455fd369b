package joint

import (
	"cmp"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A coordinate is a number that says where B is against A, and how it changes as they move.
type coordinate struct {
	value          float64
	direction      collide.Vec
	leverA, leverB float64
}

func (j *Sim) angle(a, b *solver.Body) coordinate {
	return coordinate{value: j.Angle + (b.Turn - a.Turn), leverA: -1, leverB: -1}
}

// anchors are a joint's two, in a substep.
type anchors struct{ armA, armB, gap collide.Vec }

func (j *Sim) anchors(a, b *solver.Body) anchors {
	armA, armB := a.Turned(j.ArmA), b.Turned(j.ArmB)
	return anchors{armA, armB, b.Position.Sub(a.Position).Add(b.Delta.Sub(a.Delta)).Add(armB.Sub(armA))}
}

// along returns how far B's anchor is from A's, in a direction that turns with A.
func (p *anchors) along(direction collide.Vec) coordinate {
	return coordinate{p.gap.Dot(direction), direction.Neg(), direction.Cross(p.armA.Add(p.gap)), direction.Cross(p.armB)}
}

// drive makes a row act on c, with an error of how far that is above a goal.
func (c *coordinate) drive(r *solver.Row, goal float64) {
	r.Direction, r.LeverA, r.LeverB, r.Error = c.direction, c.leverA, c.leverB, c.value-goal
}

// unlimited is the most force of a row that has no most.
var unlimited = math.Inf(1)

// addFreedom adds the rows that act on the free number.
func (j *Sim) addFreedom(s *solver.Solver) {
	if j.Period > 0 {
		j.addRow(s, spring, solver.Row{Law: solver.Spring, Max: unlimited})
	}
	if j.MotorMax > 0 {
		j.addRow(s, motor, solver.Row{Law: solver.Motor, Speed: j.MotorSpeed, Max: j.MotorMax})
	}
	if j.HasLimits() {
		j.addRow(s, lowerLimit, solver.Row{Law: solver.Limit, Max: unlimited})
		j.addRow(s, upperLimit, solver.Row{Law: solver.Limit, Max: unlimited})
	}
}

func (j *Sim) addLock(s *solver.Solver, r role) {
	j.addRow(s, r, solver.Row{Law: solver.Lock, Max: unlimited})
}

// prepareFreedom prepares a row from addFreedom. The spring pulls the number to rest.
func (j *Sim) prepareFreedom(a, b *solver.Body, r *solver.Row, role role, free *coordinate, rest float64) {
	switch role {
	case lowerLimit:
		free.drive(r, j.Lower)
	case upperLimit:
		free.limitAbove(r, j.Upper)
	case spring:
		free.drive(r, rest)
		j.tune(r, cmp.Or(j.mass, r.MassFor(a, b)))
	default:
		free.drive(r, rest)
	}
}

// limitAbove makes a row's error how far c is below a limit.
func (c *coordinate) limitAbove(r *solver.Row, limit float64) {
	r.Direction, r.LeverA, r.LeverB, r.Error = c.direction.Neg(), -c.leverA, -c.leverB, limit-c.value
}

// tune gives a spring's row the joint's period and damping ratio, under a mass.
func (j *Sim) tune(r *solver.Row, mass float64) {
	frequency := 2 * math.Pi / j.Period
	r.Stiffness, r.Damping = float64(mass*frequency*frequency), float64(2*j.Damping*mass*frequency)
}
