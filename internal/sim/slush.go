package sim

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// Liquid has to squeeze through a heap of chips, which damps their slow moves past each other. Without that, the
// noise of whole pixels keeps a raft of ice astir for ever.
const (
	largestChip  = 10  // its radius
	slushSpeed   = 0.1 // pixels a step, over which a chip breaks free
	slushBobbing = 0.3 // the share of that damping that the whole heap has, up and down
)

// A slush is the chips of one heap.
type slush struct {
	mass     float64
	momentum collide.Vec
}

// gripAt falls from 1 to 0 as a speed grows.
func gripAt(v collide.Vec) float64 {
	return slushSpeed * slushSpeed / (slushSpeed*slushSpeed + v.Dot(v))
}

// thickenSlush gives each chip, for the next step, a force towards the mean velocity of those of its heap.
func (s *Space) thickenSlush(soundings []liquid.Sounding) {
	chip := func(i int) *rigid.Body {
		if b := s.bodies.InSlot(soundings[i].Slot); soundings[i].Heaped && b.Density > 0 && !b.Asleep() && !b.Kinematic && !b.IsMover() && b.Shape.Figure.Radius <= largestChip {
			return b
		}
		return nil
	}
	room.Resize(&s.moves.slush, len(soundings))
	heaps := s.moves.slush
	clear(heaps)
	for i := range soundings {
		if b, heap := chip(i), &heaps[soundings[i].First]; b != nil {
			heap.mass, heap.momentum = heap.mass+b.Shape.Mass, heap.momentum.Add(b.Velocity.Scale(b.Shape.Mass))
		}
	}
	for i := range soundings {
		if b, heap := chip(i), &heaps[soundings[i].First]; b != nil {
			mean := heap.momentum.Scale(1 / heap.mass)
			mean.Y -= float64(slushBobbing * gripAt(mean) * mean.Y)
			slip := b.Velocity.Sub(mean)
			grip := gripAt(collide.Vec{X: slip.Len(), Y: float64(b.Spin * b.Shape.Figure.Radius)})
			s.bodies.ApplyWeight(b.ID, slip.Scale(-grip*b.Shape.Mass), float64(-grip*b.Shape.Inertia*b.Spin))
		}
	}
}
