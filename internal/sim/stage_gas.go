package sim

import (
	"math"

	"github.com/crater2d/crater/internal/ground/store"
)

// moveGas runs after the reactions, and leaves alone the gas that they have just made.
func (s *Space) moveGas() {
	if !s.pixels.MayHold(&s.pixels.Gas) {
		return
	}
	obstacles := &s.cover().Obstacles
	// The mask gives it the same number where an int has 32 bits.
	moved := s.gas.Step(s.pixels, int(s.clock&math.MaxInt32), obstacles)
	if moved == 0 {
		return
	}
	if s.flowing == 0 && !s.rules.timed() {
		s.clock++
	}
	if s.flowing += moved; s.pixels.Open != (store.Edges{}) {
		s.report.Removed.addAll(s.gas.Spilled().All())
	}
}
