package sim

import (
	"errors"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Snapshot is a space as it once was. It never changes.
type Snapshot struct {
	rules    *Rules
	terrain  *terrain.Snapshot
	losses   []store.Loss
	bodies   *rigid.State
	walkers  table.Table[Walker]
	balls    roster[Ball]
	ropes    ropeTables
	sensors  sensorState
	collapse *collapseSnapshot
	past     past
	liquid   liquid.State
	lineage  *lineage
	agenda   agenda
	lulls    lullTables
	state
}

// Snapshot returns the space's current state.
func (s *Space) Snapshot() *Snapshot {
	s.noteEdits()
	from := &Snapshot{rules: s.rules, terrain: s.terrain.Snapshot(), losses: s.pixels.AppendLosses(nil), bodies: s.bodies.Snapshot()}
	from.walkers, from.lineage = s.walkers.table.Share(), s.lineage
	from.balls, from.ropes, from.sensors = s.balls.share(), s.ropes.share(), s.sensors.share()
	from.collapse = s.collapse.share()
	from.past = s.closeChapter()
	if s.liquid != nil {
		from.liquid.Copy(&s.liquid.State)
	}
	from.copy(&s.state)
	from.agenda, from.lulls = s.agenda(), s.shareLulls()
	return from
}

func (s *state) copy(from *state) {
	s.reacted.copy(&from.reacted)
	s.clock, s.splits, s.breaks = from.clock, slices.Clone(from.splits), slices.Clone(from.breaks)
	s.strains = append(s.strains[:0], from.strains...)
	s.particles, s.perches, s.edited = append(s.particles[:0], from.particles...), append(s.perches[:0], from.perches...), append(s.edited[:0], from.edited...)
}

// Restore returns the space to a snapshot, or fails and changes nothing.
func (s *Space) Restore(from *Snapshot) error {
	if !s.rules.admits(from.rules) {
		return errors.New("crater: the snapshot is of a space with other options")
	}
	if err := s.terrain.Restore(from.terrain); err != nil {
		return err
	}
	if from = s.withArt(from); s.rules.hash != from.rules.hash {
		s.adopt(from.rules)
	}
	s.restore(from)
	return nil
}

// restore follows the restoring of the map. It returns how many sensors and lulls it had to index.
func (s *Space) restore(from *Snapshot) (indexed int) {
	s.pixels.TrackLosses(from.losses)
	s.noteEdits()
	s.bodies.Restore(from.bodies)
	s.restoreWalkers(&from.walkers)
	s.balls.become(&from.balls)
	s.ropes.restore(&from.ropes)
	indexed = s.sensors.restore(&from.sensors, &from.agenda.unsensed) + s.restoreLulls(&from.lulls)
	s.collapse.restore(from.collapse)
	if s.liquid != nil {
		s.liquid.Restore(&from.liquid)
	}
	s.copy(&from.state)
	s.history.past, s.behind = from.past, 0
	s.history.pending.reset()
	s.settleAt, s.report, s.flowing = 0, Report{}, 0
	return indexed
}

// Hash returns a hash of all that later steps depend on.
func (s *Space) Hash() uint64 {
	c := coder.Coder{Hash: mix.In(mix.In(s.rules.hash, s.terrain.Hash()), s.bodies.Hash())}
	c.Word(s.walkers.table.Hash(hashOfWalker))
	c.Word(s.balls.hash(hashOfBall))
	s.ropes.hash(&c)
	s.sensors.hash(&c)
	s.hashCollapse(&c)
	if !s.liquidRests() {
		c.Word(s.hashLiquid())
	}
	s.codeClock(&c)
	s.hashReactions(&c)
	s.losses = s.pixels.AppendLosses(s.losses[:0])
	s.codeEdits(&c, &s.losses)
	s.codeParticles(&c, false)
	if len(s.strains) > 0 {
		s.codeStrains(&c)
	}
	return c.Hash
}
