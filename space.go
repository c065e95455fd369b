package crater

import (
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Space is a map, the rigid bodies on it and the pixels in flight over it.
// Make one with [NewSpace] or [Load]; the zero value is not usable.
type Space struct {
	terrain *terrain.Map
	bodies  *rigid.World
	rules   *rules

	rulesHash uint64

	particles []particle.Particle

	// clock counts steps, in a space whose rules need to know the time. In any other it
	// counts those in which something flowed, so that the hash at rest stays the same.
	clock uint64

	// No body is due to be settled before settleAt.
	settleAt uint64

	lastStep Report
	flowing  int

	// Scratch, and shapes to share between bodies that look alike.
	ids       []ID
	flight    *particle.Flight
	automaton flow.Flow
	cutting   edit.Scratch
	recent    [8]*rigid.Shape
}

// NewSpace returns a space with no bodies on m, which it keeps and edits. You may
// go on editing m too: the next step wakes the bodies that an edit has touched.
//
// m must not be nil. The options are copied, and cannot be changed later.
func NewSpace(m *terrain.Map, o *Options) *Space {
	return newSpace(m, newRules(o, edit.Of(m).Store().Rules))
}

func newSpace(m *terrain.Map, r *rules) *Space {
	var hasher rigid.Coder
	r.code(&hasher)
	if r.debris != (debrisRules{}) {
		r.debris.code(&hasher, edit.Of(m).Store().Rules)
	}
	return &Space{terrain: m, bodies: rigid.NewWorld(m, &r.Rules), rules: r, rulesHash: hasher.Hash}
}

// Map returns the space's terrain, which is the same map for all its life. An edit of
// it cuts no body and lifts no island: see [Space.Lift].
func (s *Space) Map() *terrain.Map { return s.terrain }

// Step advances the space by one step: its bodies, its particles, and then its powder
// and liquid, so do not call [terrain.Map.Flow] as well. [Space.LastStep] and
// [Space.Contacts] then say what happened.
//
// Its cost follows what moves. It allocates nothing once its scratch has grown,
// except where bodies fall asleep, go or settle, where something first reaches a
// part of the map, and where it first changes what a snapshot shares.
func (s *Space) Step() {
	if r := &s.lastStep; r.Removed > 0 || len(r.Gone)+len(r.Settled) > 0 {
		*r = Report{} // which is too large to clear in every step
	}
	if s.rules.timed() {
		s.clock++
	}
	loose := s.store().HasLoose()
	if loose {
		s.bodies.Plough()
	}
	s.ids = s.bodies.Step(s.ids[:0], s.clock)
	for _, id := range s.ids {
		s.discard(id, &s.lastStep)
	}
	if loose {
		s.pushAside()
	}
	if len(s.particles) > 0 {
		s.stepParticles()
	}
	if loose {
		s.flow()
	}
	s.settleDue(&s.lastStep)
	s.enforceCap(&s.lastStep)
}

// LastStep reports the bodies that the latest step removed or settled: those that
// left the map, and those that Options.SettleAfter and Options.MaxBodies took.
// Its Removed also counts the particles that were lost, and the powder and liquid
// that spilled over an open edge. It is empty after a restore.
//
// A body has left when it is wholly beyond an edge, and neither its velocity nor
// gravity leads back. A kinematic one leaves only at ±2^24.
func (s *Space) LastStep() Report { return s.lastStep }

// A Contact is two things that pushed each other in a step.
type Contact struct {
	A, B ID // B is 0 for the map

	// Point and Normal are means over all the places where the two touch. The
	// normal points from B to A. It has length 1, or 0 if the pushes cancel.
	Point, Normal collide.Vec

	// Impulse is how hard they pushed, as mass times pixels a step. A body at rest
	// gives its mass times gravity.
	Impulse float64

	// Speed is how fast they were closing, in pixels a step.
	Speed float64

	// Began says that they did not push each other in the step before.
	Began bool
}

// Contacts yields those of the latest step, one for each pair, in a fixed order.
// Bodies that sleep have none. The loop must not change the space.
func (s *Space) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for touch := range s.bodies.Touches() {
			if !yield(Contact(*touch)) {
				return
			}
		}
	}
}
