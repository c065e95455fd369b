package sim

import (
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/codec"
)

// This file opens the saves of format 1, which had two sections and no versions. It must always be able to.

// debrisTag is that format's section for debris, particles and waterlines. A space with none of them had none.
const debrisTag = "DEBR"

func (l *loader) readFormat1(s *Space) error {
	r := s.rules
	r.migrated = true
	err := l.read(codec.SpaceTag, func(c *coder.Coder) {
		if r.readFormat1(c); c.Err != nil {
			return
		}
		s.adopt(r.Seal(s.terrain))
		s.codeClock(c)
		s.bodies.ReadFormat1(c, s.readShapes(c, l.maxPixels, false), l.maxPixels)
	})
	if err != nil || l.sections[debrisTag] == nil {
		return err
	}
	return l.read(debrisTag, func(c *coder.Coder) {
		r.Debris.code(c)
		r.Seal(s.terrain)
		s.bodies.ReadWaterlinesOfFormat1(c)
		s.codeParticles(c, false)
	})
}

func (r *Rules) readFormat1(c *coder.Coder) {
	c.Vec(&r.Gravity, MaxGravity)
	for m := range eachListed(c, nil) {
		codeBasicMatter(c, &r.Matter[m])
		r.HasDensity[m] = true
	}
	r.codeSwitches(c)
	c.Word(0) // two limits on islands, which a space no longer has
	c.Word(0)
	r.codeAnchorPoints(c)
}
