package rigid

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file lists the state's fields, in the order of docs/save-format.md.

// The ranges that a reader allows.
const (
	fastest   = 2 * solver.MaxSpeed
	mostPairs = 1 << 30
)

func (b *Body) code(c *coder.Coder) {
	c.Rigid(&b.Pose)
	c.Vec(&b.Velocity, fastest)
	c.Float(&b.Spin, solver.MaxSpin)
	b.Code(c) // of its traits
	c.Vec(&b.Delta, fastest)
	c.Float(&b.Turn, 2*solver.MaxSpin)
	c.Vec(&b.acceleration, fastest)
	c.Float(&b.angularAcceleration, solver.MaxSpin)
	b.rest.code(c, restSteps)
	b.rattle.code(c, rattleSteps)
	c.Flag(&b.placed)
	c.Flag(&b.held)
	c.Flag(&b.Wet)
	if c.Float(&b.Waterline, coder.Farthest); b.Wet {
		c.Float(&b.Slope, MaxSlope)
		c.Float(&b.Current, solver.MaxSpeed)
		c.Between(&b.Density, 0, coder.Farthest)
		c.Flag(&b.Unweighed)
		c.Flag(&b.Rough)
		c.Between(&b.Burden, 0, coder.Strongest)
		c.Float(&b.Arm, coder.Farthest)
	}
	coder.Bits(c, &b.Surroundings)
}

func (s *stay) code(c *coder.Coder, mostSteps int) {
	c.Pose(&s.near)
	coder.Int(c, &s.steps, 0, mostSteps)
}

func (g *sleepGroup) code(c *coder.Coder) {
	coder.Bits(c, &g.since)
	c.Flag(&g.onMap)
}

func (s *State) codeContacts(c *coder.Coder) {
	for i := range c.Each(len(s.contacts), mostPairs) {
		touch := coder.Entry(&s.contacts, i)
		touch.code(c)
		coder.Bits(c, &touch.MaterialA)
		coder.Bits(c, &touch.MaterialB)
		if touch.A == 0 || touch.Impulse == 0 {
			c.Fail("a contact has no body, or no impulse")
		}
	}
}

// code lists the fields that every format has.
func (t *Contact) code(c *coder.Coder) {
	coder.Bits(c, &t.A)
	coder.Bits(c, &t.B)
	c.Vec(&t.Point, coder.Farthest)
	c.Vec(&t.Normal, coder.AboutOne)
	c.Between(&t.Impulse, 0, coder.Strongest)
	c.Float(&t.Speed, coder.Strongest)
	c.Flag(&t.Began)
}

func (m *manifold) code(c *coder.Coder) {
	coder.Bits(c, &m.A)
	coder.Bits(c, &m.B)
	c.Between(&m.impulse, 0, coder.Strongest)
	codeLoad(c, &m.load)
	c.Between(&m.peak, 0, coder.Strongest)
	c.Pose(&m.pose)
	coder.Bits(c, &m.reusable)
	coder.Bits(c, &m.vetted)
	d := &m.depenetration
	c.Flag(&d.Active)
	c.Vec(&d.Direction, coder.AboutOne)
	c.Flag(&d.Buried)
	coder.Bits(c, &d.Failed)
	coder.Bits(c, &d.Relapses)
	coder.Int(c, &m.stalls, 0, patience)
	for i := range m.rowImpulses {
		c.Float(&m.rowImpulses[i], coder.Strongest)
	}
	if m.A == 0 {
		c.Fail("a pair has no body")
	}
}

func codeLoad(c *coder.Coder, l *solver.Load) {
	c.Float(&l.Force, coder.Strongest)
	c.Flag(&l.Direct)
}

func codePoint(c *coder.Coder, p *contact.Point) {
	c.Vec(&p.OnB, coder.Farthest)
	c.Vec(&p.Normal, coder.AboutOne)
	c.Vec(&p.OnA, coder.Farthest)
	c.Float(&p.Separation, coder.Farthest)
	c.Flag(&p.EdgeOfA)
	c.Between(&p.Allowance, 0, coder.Farthest)
	coder.Bits(c, &p.MaterialA)
	coder.Bits(c, &p.MaterialB)
	c.Between(&p.Friction, 0, MaxFriction)
	c.Between(&p.Bounce, 0, 1)
	c.Float(&p.Speed, fastest)
	c.Float(&p.NormalImpulse, coder.Strongest)
	c.Float(&p.TangentImpulse, coder.Strongest)
	if p.Normal == (collide.Vec{}) {
		c.Fail("a contact has no normal")
	}
}

func (ms *manifolds) code(c *coder.Coder) {
	for i := range c.Each(len(ms.list), mostPairs) {
		m := coder.Entry(&ms.list, i)
		coder.Assign(c, &m.first, int32(len(ms.points)))
		m.code(c)
		for j := range c.Each(int(m.count), mostPairs) {
			codePoint(c, coder.Entry(&ms.points, int(m.first)+j))
			coder.Assign(c, &m.count, int32(j+1))
		}
	}
}

// seal works out the digest of a group that is complete.
func (g *sleepGroup) seal() {
	c := coder.Coder{Hash: uint64(g.members[0])}
	g.code(&c)
	g.manifolds.code(&c)
	g.digest = c.Hash
}

// Hash returns a hash of the state. It costs little for the chunks of bodies that
// have not changed since the last call.
func (w *World) Hash() uint64 {
	c := coder.Coder{Hash: mix.In(w.bodies.Hash((*Body).hash), w.joints.Hash((*Joint).hash))}
	w.codeContacts(&c)
	w.manifolds.code(&c)
	return c.Hash
}

func (b *Body) hash() uint64 {
	c := coder.Coder{Hash: uint64(b.ID)}
	if b.Shape != nil {
		c.Word(b.Shape.Digest)
		b.code(&c)
	}
	if b.Asleep() {
		c.Word(mix.In(1, b.group.digest))
	}
	return c.Hash
}
