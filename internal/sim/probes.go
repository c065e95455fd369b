package sim

import "github.com/crater2d/crater/terrain"

// Only tests call these. With a test file of its own, this package and all that imports it would be compiled twice.

// ApplyForged applies a delta's content whatever its digests and its length say, as a forger would get those right.
func (s *Space) ApplyForged(delta []byte, o terrain.LoadOptions) error {
	t := s.readDelta(s.Snapshot(), delta[min(deltaHead, len(delta)):], newDeltaLimits(o))
	if t.Err != nil {
		return t.Err
	}
	return t.apply()
}

// Lulls returns how many balls, and how many ropes of walkers, the next step is set to skip.
func (s *Space) Lulls() (balls, walkers int) { return s.lulls.balls.count, s.lulls.walkers.count }
