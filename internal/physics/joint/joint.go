// Package joint turns each kind of joint into the solver's constraints.
//
// Every kind leaves one number free: an angle, or a travel along a line. Its motor, its
// spring and its limits act on that number, in the same way for all (freedom.go). The rest
// it locks, as the file of each kind shows.
package joint

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A Kind is a kind of joint.
type Kind uint8

// The kinds, as package crater documents them.
const (
	Hinge Kind = iota
	Weld
	Slider
	Link
	Wheel
	Drag
)

// Settings are the part of a joint that does not depend on where it is.
type Settings struct {
	Kind Kind

	MotorSpeed, MotorMax float64
	Lower, Upper         float64 // both 0 for no limits
	Period, Damping      float64 // of the spring; Period is 0 for none
	Length               float64
	Rope                 bool
}

// HasLimits reports whether the free number is limited.
func (s *Settings) HasLimits() bool { return s.Lower != 0 || s.Upper != 0 }

// NeedsAngle reports whether [Placement.Angle] matters.
func (s *Settings) NeedsAngle() bool {
	return s.Kind == Weld || s.Kind == Slider || s.Kind == Hinge && (s.HasLimits() || s.Period > 0)
}

// A Placement is where a joint is at the start of a step, in the map's directions.
type Placement struct {
	ArmA, ArmB collide.Vec // from each centre of mass to that body's anchor
	Axis       collide.Vec // which turns with A
	Angle      float64     // by which B has turned against A since they were joined
}

// A role is what a row of a joint is for.
type role uint8

const (
	motor role = iota
	spring
	lowerLimit
	upperLimit
	lockAcross
	lockAngle
	roles
)

// Impulses are what a joint keeps for warm starting.
type Impulses struct {
	Pin  collide.Vec
	Rows [roles]float64
}

// A Sim is a joint in one step. It must not move until the step is over.
type Sim struct {
	*Settings
	Placement

	impulses *Impulses
	index    int         // among the solver's joints
	roles    [roles]role // of its rows
	rows     int
	mass     float64 // that its spring carries, or 0 for what its row moves
}

// Add gives a joint to the solver, which must have the bodies.
func (j *Sim) Add(s *solver.Solver, l solver.Link, impulses *Impulses) {
	j.impulses, j.index, j.rows, j.mass = impulses, len(s.Joints), 0, 0
	added := s.AddJoint(l)
	switch j.Kind {
	case Hinge:
		j.addHinge(s, added)
	case Weld:
		j.addWeld(s, added)
	case Slider:
		j.addSlider(s, added)
	case Link:
		j.addLink(s, added)
	case Wheel:
		j.addWheel(s, added)
	case Drag:
		j.addDrag(s, added)
	}
	if j.rows > 0 {
		added.Mechanism = j
	}
}

func (j *Sim) pin(added *solver.Joint) {
	added.Pinned, added.ArmA, added.ArmB, added.Impulse = true, j.ArmA, j.ArmB, j.impulses.Pin
}

func (j *Sim) addRow(s *solver.Solver, r role, row solver.Row) {
	row.Impulse, j.roles[j.rows] = j.impulses.Rows[r], r
	j.rows++
	s.AddRow(row)
}

// Prepare implements [solver.Mechanism].
func (j *Sim) Prepare(a, b *solver.Body, rows []solver.Row) {
	switch j.Kind {
	case Hinge, Weld:
		j.prepareHinge(a, b, rows)
	case Slider:
		j.prepareSlider(a, b, rows)
	case Link:
		j.prepareLink(a, b, rows)
	case Wheel:
		j.prepareWheel(a, b, rows)
	case Drag:
		j.prepareDrag(a, b, rows)
	}
}

// An Outcome is what a joint did in a step.
type Outcome struct {
	Force   collide.Vec // on B
	Torque  float64     // on B, besides that of the force
	Load    solver.Load
	Driving bool // its motor is not stalled
}

// Finish keeps the impulses, once the solver has stepped.
func (j *Sim) Finish(s *solver.Solver) Outcome {
	const stalled = 0.999
	solved := &s.Joints[j.index]
	o := Outcome{Force: s.Force(solved).Neg(), Load: solved.Load}
	*j.impulses = Impulses{Pin: solved.Impulse}
	for i, row := range s.RowsOf(solved) {
		if j.impulses.Rows[j.roles[i]] = row.Impulse; row.Direction == (collide.Vec{}) {
			o.Torque += row.Total
		}
		o.Driving = o.Driving || row.Speed != 0 && math.Abs(row.Total) < float64(stalled*row.Max)
	}
	return o
}
