package crater

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/terrain"
)

// A Particle is a pixel in flight: debris, or a drop. It falls, bounces off the map
// and bodies, and becomes a pixel of the map where it lands. No query meets it.
type Particle struct {
	Position collide.Vec // in the map; it is drawn as the pixel that this lies in
	Velocity collide.Vec // in pixels a step, up to 64 on each axis
	Material terrain.Material

	// Color is how it looks in flight, and afterwards if it is static. The zero value
	// means the material's own.
	Color color.NRGBA
}

// Particles yields the pixels in flight, oldest first. The loop must not change the space.
func (s *Space) Particles() iter.Seq[Particle] {
	return func(yield func(Particle) bool) {
		for _, p := range s.particles() {
			if !yield(Particle{p.Position, p.Velocity, terrain.Material(p.Material), p.Color}) {
				return
			}
		}
	}
}

// Streak yields the pixels behind a particle of liquid that it has crossed in its latest step, nearest first, up to
// any that the map fills. Drawn with their streaks, the drops of a jet make a stream. Other particles have none.
func (s *Space) Streak(p Particle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) { s.streak(p, yield) }
}

func (s *Space) streak(p Particle, yield func(image.Point) bool) {
	engineOf(s).Streak(p.Position, p.Velocity, store.Material(p.Material))(yield)
}

//go:noinline
func (s *Space) particles() []particle.Particle { return engineOf(s).Particles() }

// ParticleCount returns the number of pixels in flight.
func (s *Space) ParticleCount() int { return len(s.particles()) }

// AddParticle throws a new pixel, for a fountain or a bomb of dirt. It is an error if
// a number is NaN or infinite, the position is beyond ±2^24, the material is Air or
// undefined, or 2^20 pixels are already in flight.
func (s *Space) AddParticle(p Particle) error {
	switch {
	case !geom.InRange(p.Position) || !p.Velocity.Valid():
		return fmt.Errorf("crater: the particle's position %v or velocity %v is NaN, infinite or out of range", p.Position, p.Velocity)
	case p.Material == terrain.Air:
		return errors.New("crater: the particle's material is Air")
	case s.ParticleCount() >= particle.MaxCount:
		return fmt.Errorf("crater: %d pixels are already in flight: %w", particle.MaxCount, terrain.ErrTooLarge)
	}
	if err := edit.Of(s.Map()).Store().CheckDefined(store.Material(p.Material)); err != nil {
		return err
	}
	engineOf(s).Launch(particle.Particle{Position: p.Position, Velocity: p.Velocity, Material: store.Material(p.Material), Color: p.Color})
	return nil
}
