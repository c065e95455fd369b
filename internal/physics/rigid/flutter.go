package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// Liquid that is squeezed between a body and what it touches is a stiff spring, and the body feels it late, which would keep
// it rocking. So that liquid takes squeezeDrag of its speed in a step, but with no more than heaviestSqueeze of its weight.
const squeezeDrag, heaviestSqueeze = 0.05, 0.03

// dampFlutter is for a body that is wet and touches something. It would brake one on a joint, such as a water wheel.
func (w *World) dampFlutter(b *Body, radius float64) {
	slip := b.Velocity.Sub(collide.Vec{X: b.Current})
	if speed := geom.Length(slip) + float64(math.Abs(b.Spin)*radius/2); speed > 0 && b.Density > 0 && !b.Kinematic {
		taken := min(squeezeDrag, heaviestSqueeze*geom.Length(w.gravityOn(b))/speed)
		b.Velocity, b.Spin = b.Velocity.Sub(slip.Scale(taken)), float64(b.Spin*(1-taken))
	}
}
