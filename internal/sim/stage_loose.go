package sim

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
)

// moveLooseMatter runs once the bodies have moved.
func (s *Space) moveLooseMatter() {
	if len(s.particles) > 0 {
		s.flyParticles()
	}
	if s.ground.medium == nil {
		return
	}
	s.pushAside() // push.go
	s.flowing = s.moveLiquid() + s.flowRoundBodies()
	if s.flowing > 0 && !s.rules.timed() {
		s.clock++
	}
}

func (s *Space) flyParticles() {
	if cover := s.cover(); s.flight == nil {
		s.flight = particle.NewFlight(edit.Of(s.terrain), cover, sink{s}, s.rules.Gravity)
	}
	s.carryParticles()
	s.particles = s.flight.Step(s.particles, s.lose)
}

// flowRoundBodies moves the powder, and the liquid too if there is no gravity to drive that. It returns how many pixels moved.
func (s *Space) flowRoundBodies() (moved int) {
	// The mask gives Flow the same number where an int has 32 bits.
	if moved = s.flow.Step(s.pixels, int(s.clock&math.MaxInt32), &s.cover().Obstacles); moved == 0 {
		return 0
	}
	if s.pixels.Open != (store.Edges{}) {
		s.report.Removed.addAll(s.flow.Spilled().All())
	}
	if s.flow.PowderOnly {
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
