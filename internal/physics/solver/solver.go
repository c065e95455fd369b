package solver

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
)

// A Body is what the solver knows of one. With no inverse mass, nothing moves it
// but its own velocity.
type Body struct {
	// SIMD reads four numbers at a time, from Velocity, Delta, Acceleration and lastVelocity.
	Velocity collide.Vec
	Spin     float64
	InvMass  float64

	// Delta and Turn are how far it has moved in this step.
	Delta collide.Vec
	Turn  float64

	InvInertia          float64 // 0 if it cannot be turned
	Acceleration        collide.Vec
	AngularAcceleration float64
	Radius              float64 // 0 unless it is a disc

	lastVelocity collide.Vec // at the start of the latest substep
	lastSpin     float64
	_            float64

	Position collide.Vec // of its centre of mass, at the start of the step
	Frame    Frame

	axis collide.Vec // the cosine and sine of Turn, while joints or contacts need them

	startVelocity collide.Vec
	startSpin     float64

	ownInvInertia, tautInertia float64 // see tension.go

	// Kinematic says that it has no inverse mass and yet may move, so that it can crush others.
	Kinematic bool
}

// A Frame is how the coordinates of a body's contact points lie at the start of the step.
type Frame struct {
	Axis   collide.Vec // where their x axis points in the map
	Center collide.Vec // the centre of mass, in them
}

// Turned returns a direction that is fixed in the body, given as it was at the start of the step.
func (b *Body) Turned(v collide.Vec) collide.Vec { return rotated(v, b.axis) }

func rotated(v, axis collide.Vec) collide.Vec {
	return collide.Vec{X: float64(axis.X*v.X) - float64(axis.Y*v.Y), Y: float64(axis.Y*v.X) + float64(axis.X*v.Y)}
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
	Points   []contact.Point // which it only reads
	Contacts []Contact       // which the step makes, pair by pair
	Joints   []Joint
	Rows     []Row

	tuning
	contacts  int32      // how many the pairs have
	geometry  []geometry // by contact, of the pairs that are followed
	turning   []uint8    // by body: 1 if it has turned by more than linearTurn
	following []int32    // the pairs that have such a body
	iterative []int32    // the pairs that are in no cluster, in the order of solving
	anyImpact bool       // some contact closes faster than slowestImpact
	accounts  []account
	shocks    []int32 // the pairs that have a shocked body
	shocked   []int32 // by body: 1 if it is

	looseJoints []int32 // those that are in no cluster, in the order of their colours
	coloursUsed []int32 // by body, a bit for each

	colouring colouring
	schedule  schedule
	simd      bool // the step uses it, for the bodies and to prepare contacts
	batched   bool // the schedule holds the contacts of the iterative pairs

	overload overload
	direct   direct
	ballast  ballast
}

// New returns a solver that cuts a step into substeps.
func New(substeps int) Solver {
	s := Solver{tuning: newTuning(substeps)}
	s.schedule.tune(&s.tuning)
	return s
}

// Reset removes the bodies and the constraints.
func (s *Solver) Reset() {
	s.Bodies, s.Pairs, s.Joints, s.Rows, s.contacts = s.Bodies[:0], s.Pairs[:0], s.Joints[:0], s.Rows[:0], 0
}

// Step advances the bodies by one step.
func (s *Solver) Step() { s.step(simdLanes()) }

// step takes the width of the SIMD to use, or 0.
func (s *Solver) step(lanes int32) {
	for i, bodies := 0, s.Bodies; i < len(bodies); i++ {
		b := &bodies[i]
		b.axis, b.startVelocity, b.startSpin, b.ownInvInertia = collide.Vec{X: 1}, b.Velocity, b.Spin, b.InvInertia
	}
	s.simd = lanes > 0 && len(s.Bodies) > 0
	s.prepareContacts()
	s.direct.form(s, s.overload.find(s))
	coloured := s.colouring.order(s)
	s.ballast.add(s)
	s.prepareJoints()
	s.direct.prepare(s)
	s.dropOverloads()
	s.orderJoints()
	if s.batched = coloured && s.simd; s.batched {
		s.schedule.pack(s, lanes)
	}

	// Contacts come after joints, so that a joint cannot pull a body into a wall.
	onlyContacts, repeatable := coloured && len(s.Joints) == 0 && len(s.iterative) == len(s.Pairs), false
	for range s.substeps {
		if repeatable {
			s.repeatChanges()
		} else {
			s.integrateVelocities()
			s.steadyTautLinks()
			s.warmStartJoints()
			s.warmStartContacts()
			s.direct.warmStart(s)
		}

		s.solveJoints(withBias)
		s.solveContactsWithBias()
		s.direct.solve(s, withBias)

		turning, clamped := s.integratePositions()
		repeatable = onlyContacts && !turning && !clamped
		if turning || len(s.Joints) > 0 {
			s.findAxes()
		}
		if turning {
			s.followTurns()
		}
		s.prepareJoints()

		s.solveJoints(relaxing)
		s.relaxContacts()
		s.direct.solve(s, relaxing)
		s.sumJointImpulses()
	}
	if s.batched {
		s.schedule.unpack()
	}
	s.applyPinFriction()
	s.sumImpulses()
	if recoiled := s.takeBackRecoil(); recoiled || s.anyImpact {
		s.applyRestitution()
		s.sumImpulses()
	}
	s.direct.markJams(s)
	s.ballast.remove(s)
	s.takeBackSurges()
	s.recordLoads()
	s.dropSignsOfZeros()
}

// A pass is one of the two in a substep.
type pass bool

const (
	withBias pass = true  // constraints are springs, which undo their errors
	relaxing pass = false // constraints are rigid, which takes back the speed that the springs gave
)

// dropSignsOfZeros removes the one difference between SIMD and the plain loops, which skip
// contacts that do nothing. Adding 0 turns −0 into 0, and changes no other number.
// sumImpulses does the same for the impulses, on its way through them.
func (s *Solver) dropSignsOfZeros() {
	for i, bodies := 0, s.Bodies; i < len(bodies); i++ {
		b := &bodies[i]
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X+0, b.Velocity.Y+0, b.Spin+0
	}
}
