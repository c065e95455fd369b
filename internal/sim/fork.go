package sim

import (
	"slices"
	"sync/atomic"

	"github.com/crater2d/crater/internal/physics/rigid"
)

// A lineage is what the forks of a space share, with their own forks. Indexing the bodies, walkers and
// sensors, and drawing footprints, would be most of a fork's cost. So a fork copies those of an earlier one,
// and is then restored from there, at the cost of what differs. No result depends on the earlier fork.
type lineage struct {
	model atomic.Pointer[Space] // has only what forks copy, and never changes; nil at first
}

// Space returns a new space in the state of the snapshot.
func (from *Snapshot) Space() *Space {
	s := New(from.terrain.Map(), from.rules)
	s.lineage = from.lineage
	model := s.lineage.model.Load()
	if model != nil {
		s.inherit(model)
		if s.footprints.begun = model.footprints.cover != nil; s.footprints.begun {
			s.ensureCover().Inherit(model.footprints.cover)
		}
	}
	// What is awake will differ again by the next fork, so it is no reason for a new model.
	const fewestForModel = 32
	differing := -2 * from.bodies.CountAwake()
	s.bodies.Changed = func(slot int32) {
		differing++
		s.bodyChanged(slot)
	}
	indexed := s.restore(from)
	s.bodies.Changed = s.bodyChanged
	if differing+indexed >= fewestForModel || model != nil && from.agenda.covers && !s.footprints.begun {
		s.becomeModel(from.agenda.covers || s.footprints.begun)
	}
	s.resume(&from.agenda)
	return s
}

// becomeModel makes a fork that has just been restored the one that later forks copy.
func (s *Space) becomeModel(withCover bool) {
	model := &Space{bodies: new(rigid.World)}
	if model.inherit(s); withCover {
		model.footprints.cover = s.cover().Freeze()
	}
	s.lineage.model.Store(model)
}

// inherit gives a new space the indexed things of one that has not changed since it was restored.
func (s *Space) inherit(from *Space) {
	s.bodies.Inherit(from.bodies)

	walkers := &s.walkers
	walkers.table.Become(&from.walkers.table)
	walkers.index.CopyFrom(&from.walkers.index)
	walkers.entries, walkers.obstacles = slices.Clone(from.walkers.entries), slices.Clone(from.walkers.obstacles)
	walkers.blows = make([]blow, len(walkers.entries))

	s.sensors.become(&from.sensors.roster)
	s.sensors.index.Inherit(&from.sensors.index)
	s.lulls.balls.inherit(&from.lulls.balls)
	s.lulls.walkers.inherit(&from.lulls.walkers)
}
