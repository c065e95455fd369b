package sim

import (
	"slices"
	"sync/atomic"

	"github.com/crater2d/crater/internal/physics/rigid"
)

// A lineage is what the forks of a space share, with their own forks. Indexing the bodies, walkers and
// sensors would be most of a fork's cost. So a fork copies the indexes of an earlier one, and is then
// restored from there, at the cost of what differs. No result depends on the earlier fork.
type lineage struct {
	model atomic.Pointer[Space] // has only what inherit copies, and never changes; nil at first
}

// Space returns a new space in the state of the snapshot.
func (from *Snapshot) Space() *Space {
	s := New(from.terrain.Map(), from.rules)
	s.lineage = from.lineage
	if model := s.lineage.model.Load(); model != nil {
		s.inherit(model)
	}
	// What is awake will differ again by the next fork, so it is no reason for a new model.
	const fewestForModel = 32
	differing := -2 * from.bodies.CountAwake()
	s.bodies.Changed = func(int32) { differing++ } // nothing else has yet begun to listen
	s.restore(from)
	s.bodies.Changed = s.bodyChanged
	if differing+len(s.sensors.changed) >= fewestForModel {
		model := &Space{bodies: new(rigid.World)}
		model.inherit(s)
		s.lineage.model.Store(model)
	}
	return s
}

// inherit gives a new space the indexed things of one that has not changed since it was restored.
func (s *Space) inherit(from *Space) {
	s.bodies.Inherit(from.bodies)

	walkers := &s.walkers
	walkers.table.Become(&from.walkers.table)
	walkers.index.CopyFrom(&from.walkers.index)
	walkers.entries, walkers.obstacles = slices.Clone(from.walkers.entries), slices.Clone(from.walkers.obstacles)
	walkers.blows = make([]blow, len(walkers.entries))

	s.sensors.roster.become(&from.sensors.roster)
	s.sensors.index.CopyFrom(&from.sensors.index)
	s.sensors.entries = slices.Clone(from.sensors.entries)
}
