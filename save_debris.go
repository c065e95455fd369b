package crater

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// debrisTag is the section for Options.Debris, the particles and the bodies'
// waterlines. A space with none of them has no such section.
const debrisTag = "DEBR"

func (s *Space) needsDebrisSection() bool {
	return s.rules.debris != debrisRules{} || len(s.particles) > 0 || s.bodies.Wet() > 0
}

func (s *Space) writeDebris(c *rigid.Coder, colors bool) {
	s.rules.debris.code(c, s.store().Rules)
	s.bodies.CodeWaterlines(c)
	c.Flag(&colors)
	c.Count(len(s.particles), math.MaxInt32)
	for i := range s.particles {
		codeParticle(c, &s.particles[i], colors)
	}
}

// readDebris reads what follows the rules.
func (s *Space) readDebris(c *rigid.Coder) {
	s.bodies.CodeWaterlines(c)
	var colors bool
	c.Flag(&colors)
	for n := c.Count(0, math.MaxInt32); n > 0 && c.Err == nil; n-- {
		var p particle.Particle
		codeParticle(c, &p, colors)
		if p.Material == store.Air || s.store().CheckDefined(p.Material) != nil {
			c.Fail("a particle is of no material of the map")
			return
		}
		if !colors {
			p.Color = s.colorOf(p.Material, p.Position)
		}
		s.particles = append(s.particles, p)
	}
}

// codeParticle lists a particle's fields, to hash, write or read them.
func codeParticle(c *rigid.Coder, p *particle.Particle, colors bool) {
	c.Vec(&p.Position, 2*rigid.MaxCoordinate)
	c.Vec(&p.Velocity, particle.MaxSpeed)
	rigid.Int(c, &p.Age, 0, particle.MaxAge)
	rigid.Bits(c, &p.Material)
	if !colors {
		return
	}
	packed := uint32(p.Color.R) | uint32(p.Color.G)<<8 | uint32(p.Color.B)<<16 | uint32(p.Color.A)<<24
	rigid.Bits(c, &packed)
	// A writer must not store, as other goroutines may be reading.
	if read := (color.NRGBA{uint8(packed), uint8(packed >> 8), uint8(packed >> 16), uint8(packed >> 24)}); read != p.Color {
		p.Color = read
	}
}

// hashParticles returns a hash with the particles in it, which is the same if there are none.
func (s *Space) hashParticles(hash uint64) uint64 {
	c := rigid.Coder{Hash: hash}
	for i := range s.particles {
		codeParticle(&c, &s.particles[i], false)
	}
	return c.Hash
}

// code lists the rules' fields, to hash, write or read them.
func (r *debrisRules) code(c *rigid.Coder, m *store.Rules) {
	c.Float(&r.share, 1)
	c.Float(&r.splash, 1)
	rigid.Int(c, &r.loosen, 0, maxLoosen)
	if r.share < 0 || r.splash < 0 {
		c.Fail("a share of debris is negative")
	}
	var listed []terrain.Material
	for material, powder := range r.powder {
		if powder != terrain.Air {
			listed = append(listed, terrain.Material(material))
		}
	}
	if n := c.Count(len(listed), len(r.powder)); n != len(listed) {
		listed = make([]terrain.Material, n)
	}
	for _, material := range listed {
		rigid.Bits(c, &material)
		rigid.Bits(c, &r.powder[material])
		if !crumbles(m, material, r.powder[material]) {
			c.Fail("a material crumbles that is not static, or to one that is not a powder")
		}
	}
}
