package sim

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/internal/matter/particle"
)

// moveLooseMatter runs once the bodies have moved.
func (s *Space) moveLooseMatter() {
	if s.endDryStep() {
		return
	}
	s.carryParticles() // carry.go
	s.pushAside()      // push.go; a particle that landed before this could pass for cargo
	if len(s.particles) > 0 {
		s.prepareFlight()
		s.particles = s.flight.Step(s.particles, s.lose)
	}
	if s.ground.medium == nil {
		return
	}
	s.flowing = s.moveLiquid()
	s.lodgeExcess()
	flowed := s.flowRoundBodies()
	if s.flowing += flowed; s.liquid != nil && s.liquid.Flowed(flowed > 0) {
		s.flowing = max(s.flowing, 1)
	}
	if s.flowing > 0 && !s.rules.timed() {
		s.clock++
	}
}

func (s *Space) prepareFlight() {
	if cover := s.cover(); s.flight == nil {
		s.flight = particle.NewFlight(edit.Of(s.terrain), cover, sink{s}, s.rules.Gravity)
	}
}

// lodgeExcess puts back in the map the powder and liquid that have just been thrown past the limit of particles.
func (s *Space) lodgeExcess() {
	if len(s.particles) > particle.MaxCount {
		s.prepareFlight()
		s.flight.Lodge(s.particles[particle.MaxCount:], s.lose)
		s.particles = s.particles[:particle.MaxCount]
	}
}

// flowRoundBodies moves the powder, and the liquid too if pressure does not drive that. It returns how many pixels moved.
func (s *Space) flowRoundBodies() (moved int) {
	if driven := s.liquid != nil && s.liquid.Drives(); driven != s.flow.PowderOnly {
		s.flow = flow.Flow{PowderOnly: driven}
	}
	// The mask gives Flow the same number where an int has 32 bits.
	if moved = s.flow.Step(s.pixels, int(s.clock&math.MaxInt32), &s.cover().Obstacles); moved == 0 {
		return 0
	}
	if s.pixels.Open != (store.Edges{}) {
		s.report.Removed.addAll(s.flow.Spilled().All())
	}
	if s.rules.Gravity.Y > 0 && len(s.pixels.Powders) > 0 {
		s.particles = s.ground.medium.Shed(s.particles, s.flow.Stirred())
	}
	return moved
}

// Launch adds a particle. The zero colour means its material's.
func (s *Space) Launch(p particle.Particle) {
	if p.Velocity = particle.Limit(p.Velocity); p.Color == (color.NRGBA{}) {
		p.Color = s.colorOf(&p)
	}
	s.particles = append(s.particles, p)
}

func (s *Space) colorOf(p *particle.Particle) color.NRGBA {
	at := p.Position.Pixel()
	return s.pixels.Substances[p.Material].ColorAt(at.X, at.Y)
}
