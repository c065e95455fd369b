package sim

import "github.com/crater2d/crater/internal/physics/rigid"

// noteDryness finds whether the step can do without the bodies' footprints, which cost as much as the
// rest of it. It can if there is no powder, liquid or particle, whatever the map defines.
func (s *Space) noteDryness() {
	g := &s.ground
	g.loose.Of = s.pixels.Loose
	g.dry = g.medium != nil && len(s.particles) == 0 && s.liquidRests() && !g.loose.In(s.pixels)
}

// endDryStep stands in for the moving of loose matter, and reports whether it could.
func (s *Space) endDryStep() bool {
	dry := s.ground.dry && len(s.particles) == 0
	if s.ground.dry = false; !dry {
		return false
	}
	s.flowing = 0
	for b := range s.bodies.Stepped() {
		if b.Wet {
			s.bodies.Immerse(rigid.SlotOf(b.ID), rigid.Immersion{})
		}
	}
	return true
}
