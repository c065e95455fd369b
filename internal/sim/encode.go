package sim

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// This file lists the fields of the space's own parts, to hash, write or read them.

func (s *Space) codeClock(c *coder.Coder) { coder.Bits(c, &s.clock) }

// codeEdits lists what a later step has yet to follow up.
func (s *Space) codeEdits(c *coder.Coder, losses *[]store.Loss) {
	for i := range c.Each(len(*losses), store.TileCount(s.pixels.Width)*store.TileCount(s.pixels.Height)) {
		s.codeLoss(c, coder.Entry(losses, i))
	}
	for i := range c.Each(len(s.perches), math.MaxInt32) {
		if c.Reading() {
			s.perches = append(s.perches, perch{})
		}
		s.perches[i].code(c, s.pixels.Bounds())
	}
	for i := range c.Each(len(s.breaks), math.MaxInt32) {
		coder.Entry(&s.breaks, i).code(c)
	}
	for i := range c.Each(len(s.splits), math.MaxInt32) {
		if c.Reading() {
			s.splits = append(s.splits, Cut{})
		}
		split := &s.splits[i]
		for k := range c.Each(len(split.Parts), rigid.MaxBodies) {
			coder.Bits(c, coder.Entry(&split.Parts, k))
		}
		if len(split.Parts) < 2 {
			c.Fail("a split has no parts")
			return
		}
		coder.Assign(c, &split.Body, split.Parts[0])
	}
}

func (s *Space) codeLoss(c *coder.Coder, loss *store.Loss) {
	tiles := image.Rect(0, 0, store.TileCount(s.pixels.Width), store.TileCount(s.pixels.Height))
	codePoint(c, &loss.Place)
	for y := range loss.Pixels {
		coder.Bits(c, &loss.Pixels[y])
		coder.Bits(c, &loss.Rock[y])
		if loss.Rock[y]&^loss.Pixels[y] != 0 {
			c.Fail("a cut has taken rock that it has not taken")
		}
	}
	if !loss.Place.In(tiles) || !loss.Pixels.Extent(loss.Place).In(s.pixels.Bounds()) {
		c.Fail("a cut is not in the map")
	}
}

func (s *Space) codeParticles(c *coder.Coder, colors bool) {
	c.Flag(&colors)
	for i := range c.Each(len(s.particles), math.MaxInt32) {
		p := coder.Entry(&s.particles, i)
		c.Vec(&p.Position, 2*geom.MaxCoordinate)
		c.Vec(&p.Velocity, particle.MaxSpeed)
		codeAge(c, p)
		coder.Bits(c, &p.Material)
		switch {
		case c.Reading() && (p.Material == store.Air || !s.pixels.Defines(p.Material)):
			c.Fail("a particle is of no material of the map")
		case colors:
			packed := uint32(p.Color.R) | uint32(p.Color.G)<<8 | uint32(p.Color.B)<<16 | uint32(p.Color.A)<<24
			coder.Bits(c, &packed)
			coder.Assign(c, &p.Color, color.NRGBA{uint8(packed), uint8(packed >> 8), uint8(packed >> 16), uint8(packed >> 24)})
		case c.Reading():
			p.Color = s.colorOf(p)
		}
	}
}

// codeAge gives the complement of the age of a particle that fades.
func codeAge(c *coder.Coder, p *particle.Particle) {
	age := p.Age
	if p.Fades {
		age = ^age
	}
	coder.Int(c, &age, ^particle.MaxAge, particle.MaxAge)
	coder.Assign(c, &p.Age, max(age, ^age))
	coder.Assign(c, &p.Fades, age < 0)
}

func (s *Space) writeShapes(c *coder.Coder, colors bool) {
	shapes := s.bodies.Shapes()
	for i := range c.Each(len(shapes), rigid.MaxBodies) {
		spriteOf(shapes[i]).Write(c, colors)
		center := shapes[i].Figure.Center
		c.Vec(&center, coder.Farthest)
	}
}

// readShapes takes the area of their canvases from a budget. Format 1 has no centres.
func (s *Space) readShapes(c *coder.Coder, budget int64, centers bool) (shapes []*rigid.Shape) {
	for range c.Each(0, rigid.MaxBodies) {
		pixels := sprite.Read(c, s.pixels.Rules, &budget)
		if pixels == nil {
			break
		}
		shape := s.newShape(pixels)
		if center := shape.Figure.Center; centers {
			c.Vec(&center, coder.Farthest)
			shape = about(shape, center)
		}
		shapes = append(shapes, shape)
	}
	return shapes
}
