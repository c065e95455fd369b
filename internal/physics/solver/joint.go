package solver

import (
	"math"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
)

// A Joint is constraints between two bodies that are not contacts: perhaps a pin, and any number of rows.
type Joint struct {
	Link

	// Pinned holds together a point of each body, at ArmA and ArmB from their centres of mass
	// at the start of the step. Impulse is the pin's on A in one substep: give that of the
	// last step, to warm start. Total is that of the whole step.
	Pinned         bool
	ArmA, ArmB     collide.Vec
	Impulse, Total collide.Vec

	// Friction is the lever with which the pin's force resists turning, in pixels.
	Friction float64

	// Weak says that all its forces are small, so that it passes on no blow. Stiff
	// asks for a direct solve, whatever its load.
	Weak, Stiff bool

	// Wall says that it only keeps A out of something, and ties it to nothing.
	Wall bool

	// Mechanism is nil if the rows stay as they are while the bodies move.
	Mechanism Mechanism

	first, end int32 // its rows
	colour     int

	// The pin as it is now, and the inverse of its 2 × 2 mass matrix.
	armA, armB, gap        collide.Vec
	massXX, massXY, massYY float64
}

// A Mechanism says what a joint's rows ask for.
type Mechanism interface {
	// Prepare sets the rows' directions, levers and errors, for the bodies as they are now.
	Prepare(a, b *Body, rows []Row)
}

// AddJoint adds a joint, and returns it to be filled in. The pointer is good until the next call.
func (s *Solver) AddJoint(l Link) *Joint {
	first := int32(len(s.Rows))
	s.Joints = append(s.Joints, Joint{})
	j := &s.Joints[len(s.Joints)-1]
	j.A, j.B, j.Force, j.Direct, j.first, j.end = l.A, l.B, l.Force, l.Direct, first, first
	return j
}

// AddRow adds a row to the latest joint.
func (s *Solver) AddRow(r Row) {
	s.Rows = append(s.Rows, r)
	s.Joints[len(s.Joints)-1].end++
}

// RowsOf returns a joint's rows.
func (s *Solver) RowsOf(j *Joint) []Row { return s.Rows[j.first:j.end] }

// orderJoints colours the iterative joints, so that those that follow each other share no
// body. A processor can then work on several at once, as it cannot along a chain.
func (s *Solver) orderJoints() {
	const colours = 8
	if s.looseJoints = s.looseJoints[:0]; len(s.Joints) == 0 {
		return
	}
	var starts [colours + 1]int32
	s.coloursUsed = zeroed(s.coloursUsed, len(s.Bodies))
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.direct {
			continue
		}
		j.colour = min(bits.TrailingZeros32(^uint32(s.coloursUsed[j.A]|s.coloursUsed[j.B])), colours-1)
		for _, end := range [...]int32{j.A, j.B} {
			if s.Bodies[end].InvMass > 0 {
				s.coloursUsed[end] |= 1 << j.colour
			}
		}
		starts[j.colour+1]++
	}
	for c := range colours {
		starts[c+1] += starts[c]
	}
	s.looseJoints = zeroed(s.looseJoints, int(starts[colours]))
	for i := range s.Joints {
		if j := &s.Joints[i]; !j.direct {
			s.looseJoints[starts[j.colour]] = int32(i)
			starts[j.colour]++
		}
	}
}

func (s *Solver) prepareJoints() {
	joints, bodies := s.Joints, s.Bodies
	for i := range joints {
		j := &joints[i]
		a, b := &bodies[j.A], &bodies[j.B]
		if j.Pinned {
			j.preparePin(a, b)
		}
		if j.first == j.end {
			continue
		}
		rows := s.RowsOf(j)
		if j.Mechanism != nil {
			j.Mechanism.Prepare(a, b, rows)
		}
		for k := range rows {
			rows[k].mass = rows[k].MassFor(a, b)
		}
	}
}

func (j *Joint) preparePin(a, b *Body) {
	armA, armB := a.Turned(j.ArmA), b.Turned(j.ArmB)
	j.armA, j.armB, j.gap = armA, armB, a.Position.Sub(b.Position).Add(a.Delta.Sub(b.Delta)).Add(armA.Sub(armB))
	turnA, turnB, mass := armA.Scale(a.InvInertia), armB.Scale(b.InvInertia), a.InvMass+b.InvMass
	xx, yy := mass+float64(turnA.Y*armA.Y)+float64(turnB.Y*armB.Y), mass+float64(turnA.X*armA.X)+float64(turnB.X*armB.X)
	xy := float64(turnA.X*armA.Y) + float64(turnB.X*armB.Y)
	scale := 1 / floats.Max(float64(xx*yy)-float64(xy*xy), float64(mass*mass))
	j.massXX, j.massXY, j.massYY = float64(yy*scale), float64(xy*scale), float64(xx*scale)
}

func (s *Solver) warmStartJoints() {
	joints, bodies := s.Joints, s.Bodies
	for i := range joints {
		j := &joints[i]
		a, b := &bodies[j.A], &bodies[j.B]
		if impulse := j.Impulse; j.Pinned {
			a.applyImpulse(impulse.X, impulse.Y, j.armA.Cross(impulse))
			b.applyImpulse(-impulse.X, -impulse.Y, impulse.Cross(j.armB))
		}
		for k := j.first; k < j.end; k++ {
			s.Rows[k].apply(a, b, s.Rows[k].Impulse)
		}
	}
}

func (s *Solver) solveJoints(p pass) {
	joints, bodies := s.Joints, s.Bodies
	for _, i := range s.looseJoints {
		j := &joints[i]
		a, b := &bodies[j.A], &bodies[j.B]
		for k := j.first; k < j.end; k++ {
			s.Rows[k].solve(a, b, &s.tuning, p)
		}
		if !j.Pinned {
			continue
		}
		velocity := a.Velocity.Add(geom.Turning(a.Spin, j.armA)).Sub(b.Velocity.Add(geom.Turning(b.Spin, j.armB)))
		kept := j.Impulse
		if p == withBias {
			bias := j.gap.Scale(s.joint.biasRate)
			if bias.Dot(bias) > closingSpeed*closingSpeed {
				bias = s.pinBias(j)
			}
			velocity, kept = velocity.Add(bias).Scale(s.joint.massScale), kept.Scale(s.joint.impulseKept)
		}
		total := collide.Vec{
			X: kept.X - (float64(j.massXX*velocity.X) + float64(j.massXY*velocity.Y)),
			Y: kept.Y - (float64(j.massXY*velocity.X) + float64(j.massYY*velocity.Y)),
		}
		impulse := total.Sub(j.Impulse)
		j.Impulse = total
		a.applyImpulse(impulse.X, impulse.Y, j.armA.Cross(impulse))
		b.applyImpulse(-impulse.X, -impulse.Y, impulse.Cross(j.armB))
	}
}

func (t *tuning) pinBias(j *Joint) collide.Vec {
	bias := j.gap.Scale(t.joint.biasRate)
	if square := bias.Dot(bias); square > closingSpeed*closingSpeed {
		return bias.Scale(closingSpeed / math.Sqrt(square))
	}
	return bias
}

// applyPinFriction acts once a step. It is too slight to need a row of its own.
func (s *Solver) applyPinFriction() {
	for i := range s.Joints {
		j := &s.Joints[i]
		a, b := &s.Bodies[j.A], &s.Bodies[j.B]
		if inverse := a.InvInertia + b.InvInertia; j.Friction > 0 && inverse > 0 {
			most := float64(j.Friction * geom.Length(j.Total))
			impulse := floats.Min(floats.Max((b.Spin-a.Spin)/inverse, -most), most)
			a.Spin, b.Spin = a.Spin+float64(impulse*a.InvInertia), b.Spin-float64(impulse*b.InvInertia)
		}
	}
}

func (s *Solver) sumJointImpulses() {
	for i := range s.Joints {
		s.Joints[i].Total = s.Joints[i].Total.Add(s.Joints[i].Impulse)
	}
	for i := range s.Rows {
		s.Rows[i].Total += s.Rows[i].Impulse
	}
}
