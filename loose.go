package crater

import (
	"fmt"
	"math"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

func (s *Space) editor() *edit.Editor { return edit.Of(s.terrain) }

func (s *Space) store() *store.Store { return s.editor().Store() }

// Flowing returns how many pixels of powder and liquid flowed in the latest step. It
// is 0 once they are at rest, and after a restore.
func (s *Space) Flowing() int { return s.flowing }

// stepParticles flies the particles, once the bodies have moved.
func (s *Space) stepParticles() {
	cover := s.bodies.Cover()
	if s.flight == nil {
		s.flight = particle.NewFlight(s.editor(), cover, s.rules.Gravity)
	}
	s.particles = s.flight.Step(s.particles, func(m store.Material) { s.lastStep.count(terrain.Material(m), 1) })
}

// pushAside moves loose matter out of the bodies, once they have moved.
func (s *Space) pushAside() {
	share := s.rules.debris.splash
	if len(s.particles) >= particle.MaxCount {
		share = 0
	}
	s.bodies.PushAside(share, func(b *rigid.Body, drop immerse.Drop) { s.splashFrom(b, drop) })
}

// flow runs the map's Flow round the bodies.
func (s *Space) flow() {
	// The mask gives Flow the same number where an int has 32 bits.
	s.flowing = s.automaton.Step(s.store(), int(s.clock&math.MaxInt32), &s.bodies.Cover().Obstacles)
	if s.flowing == 0 {
		return
	}
	if !s.rules.timed() {
		s.clock++
	}
	if s.store().Open != (store.Edges{}) {
		for material, pixels := range s.automaton.Spilled().All() {
			s.lastStep.count(terrain.Material(material), pixels)
		}
	}
}

// checkStatic refuses a piece with a loose pixel.
func (s *Space) checkStatic(p *terrain.Piece) (err error) {
	if !s.store().HasLoose() {
		return nil
	}
	rigid.EachRun(p, func(y, x, _ int, m terrain.Material) {
		if err == nil && !s.store().Static.Sees(store.Material(m)) {
			err = fmt.Errorf("crater: the piece's pixel (%d,%d) is of material %d, which is a %v; a body must be all static",
				x, y, m, s.terrain.Substance(m).Phase)
		}
	})
	return err
}
