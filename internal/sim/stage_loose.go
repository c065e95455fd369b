package sim

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// moveLooseMatter runs once the bodies have moved.
func (s *Space) moveLooseMatter() {
	if s.ground.medium != nil {
		s.pushAside()
	}
	if len(s.particles) > 0 {
		s.flyParticles()
	}
	if s.ground.medium != nil {
		s.flowRoundBodies()
	}
}

// splashSpeed is the least at which a body splashes, in pixels a step.
const splashSpeed = 1.5

// pushAside moves loose matter out of the bodies and the walkers that took part in the step. Of the
// liquid that a fast one pushes to the surface, a share flies.
func (s *Space) pushAside() {
	for b := range s.bodies.Stepped() {
		var share float64
		if b.Delta.Dot(b.Delta) > splashSpeed*splashSpeed && len(s.particles) < particle.MaxCount {
			share = s.rules.Debris.Splash
		}
		for _, drop := range s.pushOutOf(b, share) {
			s.splashFrom(b, drop)
		}
	}
	for _, slot := range s.walkers.moving {
		s.cover()
		own := s.footprintOf(s.bodies.Mover(s.walkers.table.At(slot).mover))
		s.ground.medium.PushPowder(own, s.walkers.obstacles[slot].Delta)
		s.footprints.drops = s.ground.medium.PushLiquid(s.footprints.drops[:0], own, 0)
	}
}

// pushOutOf returns the drops that are to fly, until the next call.
func (s *Space) pushOutOf(b *rigid.Body, splash float64) []immerse.Drop {
	s.cover()
	s.ground.medium.PushPowder(s.footprintOf(b), b.Delta)
	s.footprints.drops = s.ground.medium.PushLiquid(s.footprints.drops[:0], s.footprintOf(b), splash)
	return s.footprints.drops
}

func (s *Space) flyParticles() {
	if cover := s.cover(); s.flight == nil {
		s.flight = particle.NewFlight(edit.Of(s.terrain), cover, s.rules.Gravity)
	}
	s.particles = s.flight.Step(s.particles, func(m store.Material) { s.report.Removed.add(m, 1) })
}

func (s *Space) flowRoundBodies() {
	// The mask gives Flow the same number where an int has 32 bits.
	s.flowing = s.flow.Step(s.pixels, int(s.clock&math.MaxInt32), &s.cover().Obstacles)
	if s.flowing == 0 {
		return
	}
	if !s.rules.timed() {
		s.clock++
	}
	if s.pixels.Open != (store.Edges{}) {
		s.report.Removed.addAll(s.flow.Spilled().All())
	}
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
