package crater

import (
	"image"

	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A Space is a map and all that moves on it: rigid bodies, walkers, balls and pixels in flight.
// Make one with [NewSpace] or [Load]; the zero value is not usable.
type Space struct {
	engine sim.Opaque // see engineOf

	events      ballEvents
	contacts    []Contact // of the latest step
	walkerHits  []WalkerHit
	conversions []Conversion
}

// NewSpace returns a space with no bodies on m, which it keeps and edits. You may go on
// editing m too: the next step drops what an edit has cut loose, and wakes what it has touched.
//
// Whatever the Matter.Strength of its materials, m stands as it now is. What is built later must bear its loads.
//
// m must not be nil, and serves one space at a time. The options are copied, and cannot be changed later.
//
// It panics where [New] fails, which only Options.Reactions and Options.Decays can cause.
func NewSpace(m *terrain.Map, o *Options) *Space {
	s, err := New(m, o)
	if err != nil {
		panic(err)
	}
	return s
}

// New is [NewSpace] for rules that may be wrong, such as those from a file. It fails on a
// reaction or a decay with a material that m does not define, or with a chance that is not from 0 to 1.
func New(m *terrain.Map, o *Options) (s *Space, err error) {
	rules := o.rules()
	if rules.Chemistry, err = o.chemistry(m); err != nil {
		return nil, err
	}
	engine := sim.New(m, rules.Seal(m))
	engine.AcceptAsDrawn()
	return &Space{engine: engine}, nil
}

func spaceOf(engine *sim.Space) *Space {
	s := &Space{engine: engine}
	s.listContacts()
	return s
}

// Map returns the space's terrain, which is the same map for all its life. An edit of
// it cuts no body, and its islands fall at the next step.
//
//go:noinline
func (s *Space) Map() *terrain.Map { return engineOf(s).Map() }

// Step advances the space by one step: its bodies, walkers, balls, particles and loose matter, and
// then its reactions, so do not call [terrain.Map.Flow] as well. [Space.LastStep] then says what happened.
//
// Its cost follows what moves. It allocates nothing once its scratch has grown,
// except where bodies are made, react, fall asleep, go or settle, where something first reaches a
// part of the map, where it first changes what a snapshot shares, and where it analyses stress.
func (s *Space) Step() {
	engineOf(s).Step()
	s.listContacts()
}

// Flowing returns how many pixels of powder, liquid and gas flowed in the latest step. It
// is 0 once they are at rest, and after a restore.
//
//go:noinline
func (s *Space) Flowing() int { return engineOf(s).Flowing() }

// World returns a world for balls and walkers that are plain values, with the space's map, gravity,
// filter, one-way materials and bodies. The walkers that the space owns are not in it, so a
// copy of one can look ahead. It follows the space for all its life, restores included. You may
// set its fields, but must not write into its OneWay.
//
// In each tick call [Space.Step] first, and then step each ball and walker once. One
// with a Mass pushes the bodies, so its step is an edit of the space. The first step
// near a body of a new shape allocates a map of its pixels.
//
// A space from [Load] or [Snapshot.Space] is another space, with a world of its own.
// The call allocates nothing, so the simplest way is to make it in each tick.
func (s *Space) World() move.World { return engineOf(s).World() }

// Draw is [terrain.Map.Draw] for the whole space: the map, the bodies over that in
// order of ID, and then the particles. A pixel shows the body's pixel that its centre
// lies in. Bodies and particles show outside the map too. It allocates only where [Space.Body] does.
//
// It overwrites all of dst, so air is transparent. It draws no walkers, balls, ropes or joints.
//
// Use it for screenshots, tests and renderers of your own. In Ebitengine,
// ebitenview.SpaceView is faster, as it redraws only what has changed.
func (s *Space) Draw(dst *image.RGBA) { engineOf(s).Draw(dst) }
