package rigid

import (
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// A Bearing is a force on the map, friction included.
type Bearing struct{ At, Force collide.Vec }

// Bearings yields those of the contacts of the bodies that are awake, as the latest step
// left them. The loop must not change the world.
func (w *World) Bearings() iter.Seq2[*Body, Bearing] {
	return func(yield func(*Body, Bearing) bool) {
		for i := range w.manifolds.list {
			m := &w.manifolds.list[i]
			if m.B != 0 || m.impulse == 0 {
				continue
			}
			b := w.Body(m.A)
			if b == nil || b.Asleep() {
				continue
			}
			for _, p := range w.manifolds.pointsOf(m) {
				impulse := p.Normal.Scale(p.NormalImpulse).Add(geom.Perpendicular(p.Normal).Scale(p.TangentImpulse))
				if p.NormalImpulse > 0 && !yield(b, Bearing{p.OnB, impulse.Scale(-float64(w.rules.Substeps))}) {
					return
				}
			}
		}
	}
}

// Slots returns a number that is more than any slot.
func (s *State) Slots() int32 { return s.bodies.Slots() }

// Borne returns the force with which the map held up a mover that touched something, its own weight included.
func (b *Bracing) Borne(substeps int) float64 {
	return float64(b.walls[downwards] * float64(substeps))
}
