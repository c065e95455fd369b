package rigid

import (
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file lists the state's fields, in the order of docs/save-format.md.

// MaxBodies is the most that a world holds.
const MaxBodies = 1 << 20

// The ranges that a reader allows. They keep a damaged save from making a NaN.
const (
	farthest  = 8 * MaxCoordinate
	aboutOne  = 1.001
	fastest   = 2 * solver.MaxSpeed
	strongest = 1e60
)

func (b *Body) code(c *Coder) {
	c.Vec(&b.Position, farthest)
	c.rotation(&b.Rotation)
	c.Vec(&b.Velocity, fastest)
	c.Float(&b.Spin, solver.MaxSpin)
	c.Flag(&b.Kinematic)
	Bits(c, &b.Layers)
	Bits(c, &b.Ignore)
	c.Vec(&b.Delta, fastest)
	c.Float(&b.Turn, 2*solver.MaxSpin)
	c.Float(&b.extraMass, strongest)
	c.Vec(&b.pressed, fastest)
	c.Float(&b.pressedSpin, solver.MaxSpin)
	c.pose(&b.restPose)
	Int(c, &b.restSteps, 0, restSteps)
	c.pose(&b.swayPose)
	Int(c, &b.sways, 0, restSways)
	Bits(c, &b.surroundings)
	if b.extraMass < 0 {
		c.Fail("a mass is negative")
	}
}

func (m *manifold) code(c *Coder) {
	Bits(c, &m.A)
	Bits(c, &m.B)
	c.Vec(&m.Point, farthest)
	c.Vec(&m.Normal, aboutOne)
	c.Float(&m.Impulse, strongest)
	c.Float(&m.Speed, strongest)
	c.Flag(&m.Began)
	c.pose(&m.pose)
	Bits(c, &m.shapes)
	Bits(c, &m.reusable)
}

func codePoint(c *Coder, p *contact.Point) {
	c.Vec(&p.OnB, farthest)
	c.Vec(&p.Normal, aboutOne)
	c.Vec(&p.OnA, farthest)
	c.Float(&p.Separation, farthest)
	c.Flag(&p.EdgeOfA)
	c.Float(&p.Allowance, 1)
	c.Float(&p.Friction, MaxFriction)
	c.Float(&p.Bounce, 1)
	c.Float(&p.NormalImpulse, strongest)
	c.Float(&p.TangentImpulse, strongest)
}

func (ms *manifolds) code(c *Coder) {
	const most = 1 << 30
	for i := range c.Count(len(ms.list), most) {
		if c.Err != nil {
			return
		}
		if c.reading {
			ms.list = append(ms.list, manifold{first: int32(len(ms.points))})
		}
		m := &ms.list[i]
		m.code(c)
		for j := range c.Count(int(m.count), most) {
			if c.Err != nil {
				return
			}
			if c.reading {
				ms.points = append(ms.points, contact.Point{})
				m.count++
			}
			codePoint(c, &ms.pointsOf(m)[j])
		}
	}
}

func (s *island) code(c *Coder) {
	Bits(c, &s.since)
	c.Flag(&s.onMap)
	s.contacts.code(c)
}

// seal works out the digest of an island that is complete.
func (s *island) seal() {
	c := Coder{Hash: uint64(s.members[0])}
	s.code(&c)
	s.digest = c.Hash
}

// Hash returns a hash of the state. It costs little for the chunks of bodies that
// have not changed since the last call.
func (w *World) Hash() uint64 {
	var c Coder
	for i := range w.bodies.entries {
		e := &w.bodies.entries[i]
		if e.hash == 0 {
			e.hash = e.chunk.hash() | 1
		}
		c.word(e.hash)
	}
	w.contacts.code(&c)
	return c.Hash
}

func (bodies *chunk) hash() uint64 {
	var c Coder
	for i := range bodies {
		b := &bodies[i]
		c.word(uint64(b.ID))
		if b.Shape == nil {
			continue
		}
		c.word(b.Shape.digest)
		b.code(&c)
		b.hashWaterline(&c)
		if b.Asleep() {
			c.word(mix.In(1, b.island.digest))
		}
	}
	return c.Hash
}

// numbering gives each distinct value a number from 1, in order of first use. The zero value has 0.
type numbering[T comparable] struct {
	numbers map[T]int
	values  []T
}

func (n *numbering[T]) of(v T) int {
	var zero T
	if v != zero && n.numbers[v] == 0 {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		n.values = append(n.values, v)
		n.numbers[v] = len(n.values)
	}
	return n.numbers[v]
}

// Write codes the state.
func (s *State) Write(c *Coder, colors bool) {
	var shapes numbering[*Shape]
	var islands numbering[*island]
	for b := range s.All() {
		shapes.of(b.Shape)
		islands.of(b.island)
	}
	c.Count(len(shapes.values), MaxBodies)
	for _, shape := range shapes.values {
		writePiece(c, shape.Piece, colors)
	}
	c.Count(len(islands.values), MaxBodies)
	for _, sleepers := range islands.values {
		sleepers.code(c)
	}
	for slot := range int32(c.Count(int(s.bodies.slots()), MaxBodies)) {
		b := s.bodies.at(slot)
		c.word(uint64(uint32(b.ID)))
		c.word(uint64(shapes.of(b.Shape)))
		if b.Shape != nil {
			c.word(uint64(islands.of(b.island)))
			b.code(c)
		}
	}
	s.contacts.code(c)
}

// Read fills a new world with what Write coded. The bounds of the pieces may hold
// maxPixels in all. Check c.Err afterwards.
func (w *World) Read(c *Coder, maxPixels int64) {
	shapes, islands := []*Shape{nil}, []*island{nil}
	for n := c.Count(0, MaxBodies); n > 0; n-- {
		piece := readPiece(c, w.ground.Map, &maxPixels)
		if c.Err != nil {
			return
		}
		shapes = append(shapes, w.NewShape(piece))
	}
	for n := c.Count(0, MaxBodies); n > 0 && c.Err == nil; n-- {
		islands = append(islands, new(island))
		islands[len(islands)-1].code(c)
	}
	for slot := range int32(c.Count(0, MaxBodies)) {
		if slot == w.bodies.slots() {
			w.bodies.grow()
		}
		if w.readSlot(c, slot, shapes, islands); c.Err != nil {
			return
		}
	}
	w.contacts.code(c)
	for _, sleepers := range islands[1:] {
		if len(sleepers.members) == 0 {
			c.Fail("an island has no bodies")
			return
		}
		sleepers.seal()
	}
	// The map may have been edited after the last step.
	w.edited = append(w.edited, w.ground.Bounds())
}

func (w *World) readSlot(c *Coder, slot int32, shapes []*Shape, islands []*island) {
	var generation uint32
	var shape, sleepers int
	Bits(c, &generation)
	Int(c, &shape, 0, len(shapes)-1)
	b := w.bodies.edit(slot)
	if generation != 0 {
		b.ID = ID(slot)<<32 | ID(generation)
	}
	if shape == 0 {
		return
	}
	Int(c, &sleepers, 0, len(islands)-1)
	b.Shape, b.island = shapes[shape], islands[sleepers]
	b.code(c)
	if generation == 0 {
		c.Fail("a body has no ID")
	}
	if b.Asleep() {
		b.island.members = append(b.island.members, slot)
	} else {
		w.awake = append(w.awake, slot)
	}
	w.count++
	w.reindex(slot)
}
