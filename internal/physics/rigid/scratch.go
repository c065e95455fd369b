package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A bodySim is a body that takes part in a step. Its index is also that of its solver.Body.
type bodySim struct {
	body *Body // nil for the map

	// pose is that of its centre, and frame that of its pixels, at the start of the step.
	pose, frame geom.Pose

	// Copies from the body and its shape, which every pair needs.
	id        ID
	velocity  collide.Vec
	spin      float64
	figure    *contour.Figure
	center    collide.Vec
	radius    float64
	digest    uint64
	sole      store.Material
	kinematic bool
	isMover   bool

	// bounds is its box in the broad phase.
	bounds collide.Box

	plain     bool // it was awake, is not kinematic, ignores nothing and has no joint
	placed    bool
	paired    bool // its manifolds have been found
	supported bool // something has pushed it
	crushed   bool
	chip      bool // in rubble
	jointed   bool
	mover     int32 // its place among the moverSims, from 1, if it has one
	fast      bool
	fraction  float64 // of the solver's move that it makes
	shortened int     // the latest round of sweeps that cut its move short

	// next is on a ring of those that joints join, whose moves are cut short together.
	next int32

	// Those that touch form a tree. Its root speaks for them all.
	parent, heaviest, linked int32
	restless, onMap          bool
	group                    *sleepGroup
}

// theMap is the bodySim that stands for the map.
const theMap = 0

// isDynamic reports whether the step's forces move the body.
func (s *bodySim) isDynamic() bool { return s.body != nil && !s.body.Kinematic && !s.body.Asleep() }

// scratch is what a step works in. No result depends on what an earlier step left in it.
type scratch struct {
	anyMover, anyDisc bool // among the bodySims
	moverSims         []moverSim
	moverContacts     []Contact

	sims       []bodySim
	simOf      []int32 // by slot; 0 for a body that takes no part
	jointSims  []jointSim
	overloaded []JointID
	pairing    pairing
	finder     contact.Finder
	pair       contact.Pair
	solver     solver.Solver
	near       []int32
	touched    []int32
	sweeps     []sweep
	sweep      contact.Sweep

	spareManifolds []manifold
	sparePoints    []contact.Point
}

// simFor returns the index of a slot's bodySim, which it adds if need be.
func (w *World) simFor(slot int32) int32 {
	if sim := w.simOf[slot]; sim != 0 {
		return sim
	}
	return w.addSim(slot)
}

func (w *World) addSim(slot int32) int32 {
	b, sim := w.bodies.Edit(slot), int32(len(w.sims))
	w.simOf[slot], w.sims, w.anyMover = sim, append(w.sims, bodySim{}), w.anyMover || b.IsMover()
	s, figure := &w.sims[sim], b.Shape.Figure
	s.next, s.parent, s.body, s.pose, s.bounds, s.fraction = sim, sim, b, b.Pose, w.broad.slots.At(slot).bounds, 1
	s.frame.Origin, s.frame.Axis = b.Pose.Apply(figure.Center.Neg()), b.Pose.Axis
	s.figure, s.center, s.radius, s.digest = figure, figure.Center, figure.Radius, b.Shape.Fitted().Digest
	s.id, s.velocity, s.spin, s.placed = b.ID, b.Velocity, b.Spin, b.placed
	s.sole, s.kinematic, s.isMover = b.Shape.Sole, b.Kinematic, b.IsMover()
	s.plain = !b.Kinematic && b.Ignore == 0 && !b.Asleep() && len(w.jointsOf(b.ID)) == 0
	return sim
}

// releaseSims ends the step.
func (w *World) releaseSims() {
	for i := range w.sims {
		if b := w.sims[i].body; b != nil {
			w.simOf[SlotOf(b.ID)] = 0
			w.reindex(SlotOf(b.ID))
		}
	}
	clear(w.sims)
	clear(w.jointSims)
	w.jointSims, w.anyMover = w.jointSims[:0], false
}
