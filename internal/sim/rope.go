package sim

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// ropeTables hold the ropes that are attached, by the slots of their loads.
type ropeTables struct {
	onWalkers, onBalls table.Table[ropeSlot]
	era                uint64 // no snapshot shares a rope of this era
}

// A rope is large, so each is copied on write by itself.
type ropeSlot struct {
	rope *move.Rope
	era  uint64 // in which the space made this copy
}

// ropes are the state of a space's ropes, and their scratch.
type ropes struct {
	ropeTables
	stepped *move.Rope
	words   []byte
	changes int // counts them
}

func (all *ropes) share() ropeTables {
	all.era++
	return ropeTables{all.onWalkers.Share(), all.onBalls.Share(), all.era}
}

// restore takes what share returned, perhaps in another space.
func (all *ropes) restore(from *ropeTables) {
	all.era = max(all.era+1, from.era)
	all.onWalkers.Become(&from.onWalkers)
	all.onBalls.Become(&from.onBalls)
}

func (all *ropes) place(load Thing) (*table.Table[ropeSlot], int32) {
	if load.Ball != 0 {
		return &all.onBalls, slotOf(load.Ball)
	}
	return &all.onWalkers, walkerSlot(load.Walker)
}

// Rope returns the rope of a walker or a ball that exists, to read until the space next changes, or nil.
func (s *Space) Rope(load Thing) *move.Rope {
	if t, slot := s.ropes.place(load); slot < t.Slots() {
		return t.At(slot).rope
	}
	return nil
}

// putRope gives a load a copy of a rope that is attached.
func (s *Space) putRope(load Thing, rope *move.Rope) {
	old := s.Rope(load)
	if old != nil && *old == *rope {
		return
	}
	// The last bits of the tension may never settle, and must not keep a walker awake.
	if load.Ball != 0 || old == nil || old.Length != rope.Length || !s.runAlike(old, rope) {
		s.ropeChanged(load)
	}
	t, slot := s.ropes.place(load)
	held := t.Edit(slot)
	if held.rope == nil || held.era != s.ropes.era {
		*held = ropeSlot{new(move.Rope), s.ropes.era}
	}
	*held.rope = *rope
}

func (s *Space) ropeChanged(load Thing) {
	if s.ropes.changes++; load.Ball != 0 {
		s.lulls.balls.end(slotOf(load.Ball))
	} else {
		s.wakeWalker(load.Walker)
	}
}

// Shoot casts a rope from a load that exists, in place of any that it has, and reports whether it caught.
func (s *Space) Shoot(load Thing, delta collide.Vec, f terrain.Filter) bool {
	var from collide.Vec
	var viewer solids.Viewer
	if b := s.Ball(load.Ball); b != nil {
		from, viewer = b.Position, solids.Viewer{Layers: solids.Layers{In: b.Layers, Ignore: b.Ignore}, Body: b.Shooter.Body}
	} else {
		w := s.Walker(load.Walker)
		from, viewer.Layers = w.Box().Center(), solids.Layers{In: w.Layers, Ignore: w.Ignore}
	}
	world := s.World()
	*solids.Of(&world.Bodies) = s.Solids().For(viewer)
	var rope move.Rope
	if !rope.Shoot(&world, from, delta, f) {
		return false
	}
	s.Release(load)
	s.putRope(load, &rope)
	return true
}

// Reel sets the length of a load's rope, which must exist.
func (s *Space) Reel(load Thing, length float64) {
	rope := *s.Rope(load)
	rope.Length = length
	s.putRope(load, &rope)
}

// Release lets go of a load's rope, wakes what that pulled on, and reports whether there was one.
func (s *Space) Release(load Thing) bool {
	rope := s.Rope(load)
	if rope == nil {
		return false
	}
	s.points = rope.AppendPoints(s.points[:0])
	for i := range s.points {
		if b := s.bodies.Body(rope.Body(i)); b != nil && !b.Kinematic {
			s.bodies.Wake(rigid.SlotOf(b.ID))
		}
	}
	t, slot := s.ropes.place(load)
	*t.Edit(slot) = ropeSlot{}
	s.ropeChanged(load)
	return true
}

// takeRope returns a copy of a load's rope to step, or nil.
func (s *Space) takeRope(load Thing) *move.Rope {
	rope := s.Rope(load)
	if rope == nil {
		return nil
	}
	if s.ropes.stepped == nil {
		s.ropes.stepped = new(move.Rope)
	}
	*s.ropes.stepped = *rope
	return s.ropes.stepped
}

// returnRope follows the step of a rope from takeRope.
func (s *Space) returnRope(load Thing, rope *move.Rope) {
	if rope.Attached() {
		s.putRope(load, rope)
		return
	}
	s.Release(load)
	s.report.Released = append(s.report.Released, load)
}

// pullsOnAwake reports whether a rope is tied to, or bends round, a body that is awake.
func (s *Space) pullsOnAwake(rope *move.Rope) bool {
	s.points = rope.AppendPoints(s.points[:0])
	for i := range s.points {
		if b := s.bodies.Body(rope.Body(i)); b != nil && !b.Asleep() {
			return true
		}
	}
	return false
}

// wakeByRopes wakes the walkers whose ropes have been cut, moved or pulled while they slept. To find out, it
// steps a copy of the rope with a load that has no weight and pushes nothing.
func (s *Space) wakeByRopes() {
	s.disturbByEdits()
	for slot := range s.lulls.walkers.restless(s.ropes.onWalkers.Slots()) {
		rope := s.ropes.onWalkers.At(slot).rope
		if rope == nil {
			continue
		}
		w := s.walkers.table.At(slot)
		if !s.bodies.Mover(w.mover).Asleep() {
			continue
		}
		world, tried := s.World(), s.takeRope(Thing{Walker: w.ID})
		load := move.Ball{Position: w.Box().Center(), StopOnHit: true, Layers: w.Layers, Ignore: w.Ignore}
		world.Gravity, tried.Length = collide.Vec{}, math.Inf(1)
		s.hits = tried.StepBall(s.hits[:0], &world, &load)
		if s.pullsOnAwake(rope) || !s.runAlike(rope, tried) {
			s.wakeWalker(w.ID)
		} else {
			s.beginLull(&s.lulls.walkers, slot, &load, collide.Vec{}, rope)
		}
	}
}

// runAlike reports whether two ropes have the same anchor and corners, on the same bodies. The first is attached.
func (s *Space) runAlike(a, b *move.Rope) bool {
	s.points = a.AppendPoints(s.points[:0])
	n := len(s.points)
	for i := range n {
		if a.Body(i) != b.Body(i) {
			return false
		}
	}
	s.points = b.AppendPoints(s.points)
	return len(s.points) == 2*n && slices.Equal(s.points[:n-1], s.points[n:2*n-1])
}

// stride is the one call of a walker's controller, on a copy of the walker.
func (s *Space) stride(id WalkerID, world *move.World, k *move.Walker, pace float64) move.Stride {
	rope := s.takeRope(Thing{Walker: id})
	if rope == nil {
		return k.Step(world, pace)
	}
	given := k.Mass
	k.Mass = s.Walker(id).mass()
	stride := rope.StepWalker(world, k, pace)
	k.Mass = given
	s.returnRope(Thing{Walker: id}, rope)
	return stride
}

// flyBall is the one call of a ball's controller, on a copy of the ball.
func (s *Space) flyBall(dst []move.Contact, id BallID, world *move.World, b *move.Ball) []move.Contact {
	rope := s.takeRope(Thing{Ball: id})
	if rope == nil {
		return b.Step(dst, world)
	}
	dst = rope.StepBall(dst, world, b)
	s.returnRope(Thing{Ball: id}, rope)
	return dst
}

// codeWords hashes or writes bytes that are a whole number of words, after that number.
func codeWords(c *coder.Coder, data []byte) {
	for i := range c.Each(len(data)/8, len(data)) {
		c.Word(binary.LittleEndian.Uint64(data[8*i:]))
	}
}

func readWords(c *coder.Coder, most int) (data []byte) {
	for range c.Each(0, most) {
		data = binary.LittleEndian.AppendUint64(data, c.Word(0))
	}
	return data
}

func (all *ropes) hash(c *coder.Coder) {
	of := func(held *ropeSlot) uint64 {
		var c coder.Coder
		if held.rope != nil {
			all.words, _ = held.rope.AppendBinary(all.words[:0])
			codeWords(&c, all.words)
		}
		return c.Hash
	}
	c.Word(all.onWalkers.Hash(of))
	c.Word(all.onBalls.Hash(of))
}

// codeRopes writes or reads the ropes, after their loads.
func (s *Space) codeRopes(c *coder.Coder) {
	s.codeRopesOn(c, &s.ropes.onWalkers, s.walkers.table.Slots(), func(slot int32) bool { return s.walkers.table.At(slot).exists() })
	s.codeRopesOn(c, &s.ropes.onBalls, s.balls.table.Slots(), func(slot int32) bool { return s.balls.table.At(slot).exists })
}

func (s *Space) codeRopesOn(c *coder.Coder, t *table.Table[ropeSlot], loads int32, hasLoad func(slot int32) bool) {
	for i := range c.Each(int(t.Slots()), int(loads)) {
		if slot := int32(i); !c.Reading() {
			t.At(slot).code(slot, c)
		} else if t.Edit(slot).code(slot, c); t.At(slot).rope != nil && !hasLoad(slot) {
			c.Fail("a rope has no load")
		}
	}
}

func (held *ropeSlot) code(_ int32, c *coder.Coder) {
	if !c.Reading() {
		var data []byte
		if held.rope != nil {
			data, _ = held.rope.AppendBinary(nil)
		}
		codeWords(c, data)
		return
	}
	const mostWords = 1 << 10
	data := readWords(c, mostWords)
	if len(data) == 0 || c.Err != nil {
		return
	}
	held.rope = new(move.Rope)
	if err := held.rope.UnmarshalBinary(data); err != nil {
		c.Fail(err.Error())
	} else if length := held.rope.Length; !held.rope.Attached() || !(length >= 0 && length <= coder.Farthest) {
		c.Fail("a rope has no anchor or no length")
	}
}
