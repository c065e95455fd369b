package particle

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/matter/cover"
)

// A Preview flies particles over a map that has no bodies, and that it never writes.
type Preview struct{ flight *Flight }

// NewPreview returns one for a map.
func NewPreview(e *edit.Editor, gravity collide.Vec) Preview {
	f := NewFlight(e, cover.New(e.Store().Rules), nil, gravity)
	f.dry = true
	return Preview{f}
}

// Fly takes a particle through some steps, as [Flight.Step] would. Where that would land it or lose it, it stops.
func (v Preview) Fly(p *Particle, steps int) {
	f := v.flight
	for range steps {
		p.Velocity, p.Age = Limit(p.Velocity.Add(f.gravity)), min(p.Age+1, MaxAge)
		if to := p.Position.Add(p.Velocity); f.isOpen(pixelOf(p.Position), pixelOf(to)) {
			p.Position = to
		} else if f.fly(p) != flying {
			p.Velocity = collide.Vec{}
			return
		}
	}
}
