package solver

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// The limits of a body's motion in a step.
const (
	MaxSpeed = 256
	MaxSpin  = 1.5
)

// A Body is what the solver knows of one. With no inverse mass, nothing moves it
// but its own velocity.
type Body struct {
	Velocity collide.Vec
	Spin     float64
	InvMass  float64 // SIMD reads it together with Spin

	// Delta and Turn are how far it has moved in this step.
	Delta collide.Vec
	Turn  float64

	InvInertia          float64 // 0 if it cannot be turned
	Acceleration        collide.Vec
	AngularAcceleration float64

	Position collide.Vec // of its centre of mass, at the start of the step
	Radius   float64     // 0 unless it is a disc

	// Kinematic says that it has no inverse mass and yet may move, so that it can crush others.
	Kinematic bool

	axis collide.Vec // the cosine and sine of Turn

	startVelocity collide.Vec
	startSpin     float64

	ownInvInertia, tautInertia float64 // see tension.go
}

// Turned returns a direction that is fixed in the body, given as it was at the start of the step.
func (b *Body) Turned(v collide.Vec) collide.Vec {
	return collide.Vec{X: float64(b.axis.X*v.X) - float64(b.axis.Y*v.Y), Y: float64(b.axis.Y*v.X) + float64(b.axis.X*v.Y)}
}

// Start returns how it moved before the step.
func (b *Body) Start() (velocity collide.Vec, spin float64) { return b.startVelocity, b.startSpin }

func (b *Body) applyImpulse(x, y, angular float64) {
	b.Velocity.X += float64(x * b.InvMass)
	b.Velocity.Y += float64(y * b.InvMass)
	b.Spin += float64(angular * b.InvInertia)
}

// A Link is what contacts and joints have in common: two bodies, given by their places
// in Solver.Bodies, and how hard they are loaded.
type Link struct {
	A, B int32

	Load // give what the last step left

	direct bool
}

// A Load is what decides whether a link is solved directly.
type Load struct {
	Force  float64 // that it will go on bearing
	Direct bool    // it was solved directly
}

// A Solver is one step's bodies and constraints. Make one with [New].
type Solver struct {
	Bodies   []Body
	Pairs    []Pair
	Contacts []Contact
	Joints   []Joint
	Rows     []Row

	tuning
	geometry  []Geometry // of each contact
	iterative []int32    // the pairs that are in no cluster
	anyImpact bool       // some contact closes faster than slowestImpact
	accounts  []account
	shocks    []shock
	shocked   []int32 // by body: 1 if it is

	looseJoints []int32 // those that are in no cluster, in the order of their colours
	coloursUsed []int32 // by body, a bit for each

	schedule schedule
	batched  bool // the schedule holds the contacts of the iterative pairs

	overload overload
	direct   direct
	ballast  ballast
}

// New returns a solver that cuts a step into substeps.
func New(substeps int) Solver { return Solver{tuning: newTuning(substeps)} }

// Reset removes the bodies and the constraints.
func (s *Solver) Reset() {
	s.Bodies, s.Contacts, s.geometry, s.Pairs = s.Bodies[:0], s.Contacts[:0], s.geometry[:0], s.Pairs[:0]
	s.Joints, s.Rows, s.anyImpact = s.Joints[:0], s.Rows[:0], false
}

// Step advances the bodies by one step.
func (s *Solver) Step() { s.step(hasSIMD()) }

func (s *Solver) step(simd bool) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.axis, b.startVelocity, b.startSpin, b.ownInvInertia = collide.Vec{X: 1}, b.Velocity, b.Spin, b.InvInertia
	}
	s.direct.form(s, s.overload.find(s))
	s.iterative = s.iterative[:0]
	for i := range s.Pairs {
		if !s.Pairs[i].direct {
			s.iterative = append(s.iterative, int32(i))
		}
	}
	s.ballast.add(s)
	s.prepareJoints()
	s.direct.prepare(s)
	s.dropOverloads()
	s.orderJoints()
	s.batched = simd && s.schedule.pack(s)

	// Contacts come after joints, so that a joint cannot pull a body into a wall.
	for range s.substeps {
		s.integrateVelocities()
		s.steadyTautLinks()
		s.warmStartJoints()
		s.warmStartContacts()
		s.direct.warmStart(s)

		s.solveJoints(withBias)
		s.solveContactsWithBias()
		s.direct.solve(s, withBias)

		s.followTurns(s.integratePositions())
		s.prepareJoints()

		s.solveJoints(relaxing)
		s.relaxContacts()
		s.direct.solve(s, relaxing)
		s.sumJointImpulses()
	}
	if s.batched {
		s.schedule.unpack(s)
	}
	s.applyPinFriction()
	s.takeBackRecoil()
	s.applyRestitution()
	s.ballast.remove(s)
	s.recordLoads()
	s.dropSignsOfZeros()
}

// A pass is one of the two in a substep.
type pass bool

const (
	withBias pass = true  // constraints are springs, which undo their errors
	relaxing pass = false // constraints are rigid, which takes back the speed that the springs gave
)

func (s *Solver) integrateVelocities() {
	h := s.substep
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.Velocity = b.Velocity.Add(b.Acceleration.Scale(h))
		b.Spin += float64(b.AngularAcceleration * h)
	}
}

// integratePositions reports whether any body has turned so far that its contacts must follow.
func (s *Solver) integratePositions() (turning bool) {
	h := s.substep
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Velocity.Dot(b.Velocity) > MaxSpeed*MaxSpeed || math.Abs(b.Spin) > MaxSpin {
			b.Velocity, b.Spin = Clamp(b.Velocity, b.Spin)
		}
		b.Delta = b.Delta.Add(b.Velocity.Scale(h))
		b.Turn += float64(b.Spin * h)
		if math.Abs(b.Turn) > linearTurn {
			b.axis, turning = geom.Axis(b.Turn), true
		} else {
			b.axis = collide.Vec{X: 1 - float64(float64(b.Turn*b.Turn)*0.5), Y: b.Turn}
		}
	}
	return turning
}

// dropSignsOfZeros removes the one difference between SIMD and the plain loops, which skip
// contacts that do nothing. Adding 0 turns −0 into 0, and changes no other number.
// recordLoads does the same for the impulses, on its way through them.
func (s *Solver) dropSignsOfZeros() {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X+0, b.Velocity.Y+0, b.Spin+0
	}
}

// Clamp limits a velocity to MaxSpeed, and a spin to MaxSpin.
func Clamp(velocity collide.Vec, spin float64) (collide.Vec, float64) {
	if velocity.Dot(velocity) > MaxSpeed*MaxSpeed {
		velocity = velocity.Unit().Scale(MaxSpeed)
	}
	if math.Abs(spin) > MaxSpin {
		spin = math.Copysign(MaxSpin, spin)
	}
	return velocity, spin
}
