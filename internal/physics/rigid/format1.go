package rigid

import (
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file reads the bodies of format 1, which must always open. Its manifolds are of another
// solver, so only the contacts that they reported are kept.

// ReadFormat1 is [World.Read] for that format.
func (w *World) ReadFormat1(c *coder.Coder, shapes []*Shape, maxPixels int64) {
	w.readBodies(c, shapes, maxPixels, func(g *sleepGroup, c *coder.Coder) {
		g.code(c)
		readPairsOfFormat1(c)
	}, (*Body).readFormat1)
	w.contacts = readPairsOfFormat1(c)
}

func skip(c *coder.Coder, words int) {
	for range words {
		c.Word(0)
	}
}

func (b *Body) readFormat1(c *coder.Coder) {
	const extraMass, sway = 1, 5 // words
	c.Rigid(&b.Pose)
	c.Vec(&b.Velocity, fastest)
	c.Float(&b.Spin, solver.MaxSpin)
	c.Flag(&b.Kinematic)
	coder.Bits(c, &b.Layers)
	coder.Bits(c, &b.Ignore)
	c.Vec(&b.Delta, fastest)
	c.Float(&b.Turn, 2*solver.MaxSpin)
	skip(c, extraMass)
	c.Vec(&b.acceleration, fastest)
	c.Float(&b.angularAcceleration, solver.MaxSpin)
	b.rest.code(c, restSteps)
	b.rattle = b.rest
	skip(c, sway)
	coder.Bits(c, &b.Surroundings)
	b.GravityScale = 1
}

func readPairsOfFormat1(c *coder.Coder) (contacts []Contact) {
	const reuse, point = 6, 13 // words
	for range c.Each(0, mostPairs) {
		var touch Contact
		if touch.code(c); touch.A == 0 {
			c.Fail("a pair has no body")
		}
		skip(c, reuse)
		for range c.Each(0, mostPairs) {
			skip(c, point)
		}
		if touch.Impulse > 0 {
			contacts = append(contacts, touch)
		}
	}
	return contacts
}

// ReadWaterlinesOfFormat1 reads the list that that format keeps apart from the bodies.
func (w *World) ReadWaterlinesOfFormat1(c *coder.Coder) {
	for range c.Each(0, MaxBodies) {
		var id ID
		coder.Bits(c, &id)
		if b := w.Body(id); b == nil || b.Kinematic {
			c.Fail("a waterline belongs to no body that can float")
			return
		}
		b := w.bodies.Edit(SlotOf(id))
		b.Wet, b.Density = true, 1
		c.Float(&b.Waterline, coder.Farthest)
	}
}
