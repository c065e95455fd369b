package solids

import "github.com/crater2d/crater/collide"

// The tags of the obstacles that stand for a space's walkers. A walker's own Tag is the game's.
const (
	SteppingTag = 1 + iota // the one that is moving, which has this tag meanwhile too
	DueTag                 // one that has yet to move in this step, and so can be lifted
	StandingTag
)

// SlowestSwim is the speed under which a swimmer stops, on either axis.
const SlowestSwim = 1.0 / 128

// A Guide goes with the step of a walker that a space owns. The bodies have already felt
// that walker in their solver, so it gives them no impulses, and tells the space how it stands.
type Guide struct {
	// Trapped says that it is crushed, Wedged or in a crushed walker, so that it does not leap out.
	Trapped bool

	// Shoved says that its pace is the whole of its move, so that a conveyor belt adds nothing.
	Shoved bool

	// Ducked says that something pushes it up or down in liquid, where the solver has counted
	// its buoyancy. Off the ground, its velocity along y is then the whole of that move.
	Ducked bool

	// Propped says that bodies bear its weight, some by faces that it would otherwise slide down.
	Propped bool

	Footing
}

// A Footing is how a walker's step ended.
type Footing struct {
	// It stands on this body, or on the obstacle with this index plus 1, or with neither on the map.
	Body     collide.ID
	Obstacle int

	// Drive is the speed at which it heads into what is beside it: 0 if it will step up on to that.
	// Pushing says that a body or an obstacle is in its way.
	Drive   float64
	Pushing bool

	// Belt is the horizontal speed of the conveyor belt that it started on. Drive includes it.
	Belt float64

	// Drag is the fraction of its speed along y that liquid takes in a step.
	Drag float64

	// StruckX and StruckY say that it flew into a body or an obstacle along an axis.
	StruckX, StruckY bool

	// Pinned says that the bodies that crush it are heavy.
	Pinned bool

	// Wedged says that it has room only while the bodies in it count as light.
	Wedged bool
}

// Guided returns the set for the step of an owned walker.
func (s Set) Guided(g *Guide) Set {
	s.guide = g
	return s
}

// Guide returns nil for the step of a plain value.
func (s Set) Guide() *Guide { return s.guide }
