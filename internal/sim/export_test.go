package sim

import "github.com/crater2d/crater/terrain"

// ApplyForged applies a delta's content whatever its digests and its length say, as a forger would get those right.
func (s *Space) ApplyForged(delta []byte, o terrain.LoadOptions) error {
	t := s.readDelta(s.Snapshot(), delta[min(deltaHead, len(delta)):], newDeltaLimits(o))
	if t.Err != nil {
		return t.Err
	}
	return t.apply()
}
