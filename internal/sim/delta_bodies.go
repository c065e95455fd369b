package sim

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A shownBody is what a client knows of a slot. That of a mover is free, as its walker says the rest.
type shownBody struct {
	generation uint32
	shape      *rigid.Shape
	traits     rigid.Traits
	asleep     bool

	// Each is x, y and the angle, in whole units of the body's scale.
	pose, motion [3]int64
}

// A scale is how many units make a pixel, a turn, a pixel a step and a radian a step. Each is a power of two.
type scale struct{ place, turn, speed, spin float64 }

// scale keeps each pixel within a quarter of a pixel: 0.09 by the centre, and 0.125 by the angle.
// A body that sleeps, and so is looked at for long, has a finer one. So has a lift, whose speed is steady.
func (b *shownBody) scale() scale {
	const finer = 32
	box, center := collide.BoxFromRect(spriteOf(b.shape).Bounds()), b.shape.Figure.Center
	reach := collide.Vec{X: max(center.X-box.Min.X, box.Max.X-center.X), Y: max(center.Y-box.Min.Y, box.Max.Y-center.Y)}
	_, power := math.Frexp(float64(8 * math.Pi * geom.Length(reach)))
	turn := math.Ldexp(1, power)
	if b.asleep || b.traits.Kinematic {
		return scale{8 * finer, turn * finer, 32 * finer, turn * finer / 2}
	}
	return scale{8, turn, 32, turn / 2}
}

// wrap returns the same angle within half a turn of 0.
func (s *scale) wrap(angle int64) int64 {
	turn := int64(s.turn)
	return (angle+turn/2)&(turn-1) - turn/2
}

func (s *scale) round(p *rigid.Placing) (pose, motion [3]int64) {
	angle := floats.Atan2(p.Pose.Axis.Y, p.Pose.Axis.X) / (2 * math.Pi)
	return [3]int64{unitsOf(p.Pose.Origin.X, s.place), unitsOf(p.Pose.Origin.Y, s.place), s.wrap(unitsOf(angle, s.turn))},
		[3]int64{unitsOf(p.Velocity.X, s.speed), unitsOf(p.Velocity.Y, s.speed), unitsOf(p.Spin, s.spin)}
}

// axisOf returns the direction of an angle, of which so many units make a turn. Quarter turns are exact.
func axisOf(angle, turn int64) collide.Vec {
	angle &= turn - 1
	sin, cos := floats.SinCos(float64(float64(angle%(turn/4)) / float64(turn) * (2 * math.Pi)))
	for range angle / (turn / 4) {
		sin, cos = cos, 0-sin
	}
	return collide.Vec{X: cos, Y: sin}
}

func showBody(b *rigid.Body) shownBody {
	shown := shownBody{generation: uint32(b.ID)}
	if b.Shape != nil && !b.IsMover() {
		shown.shape, shown.traits, shown.asleep = b.Shape, b.Traits, b.Asleep()
		units := shown.scale()
		shown.pose, shown.motion = units.round(&b.Placing)
	}
	return shown
}

func (b *shownBody) placing() rigid.Placing {
	if b.shape == nil {
		return rigid.Placing{}
	}
	s := b.scale()
	return rigid.Placing{
		Pose:     geom.Pose{Origin: collide.Vec{X: float64(b.pose[0]) / s.place, Y: float64(b.pose[1]) / s.place}, Axis: axisOf(b.pose[2], int64(s.turn))},
		Velocity: collide.Vec{X: float64(b.motion[0]) / s.speed, Y: float64(b.motion[1]) / s.speed}, Spin: float64(b.motion[2]) / s.spin,
		Traits: b.traits,
	}
}

// sumOfBody gives the area of a body's bounds as its size.
func sumOfBody(slot int32, b *rigid.Body) (sum table.Sum) {
	shown := showBody(b)
	if shown.generation == 0 {
		return sum
	}
	c := coder.Coder{Hash: uint64(slot)}
	if coder.Bits(&c, &shown.generation); shown.shape != nil {
		center := shown.shape.Figure.Center
		c.Word(SpriteOf(b).PixelDigest())
		c.Vec(&center, coder.Farthest)
		c.Flag(&shown.asleep)
		shown.traits.Code(&c)
		for i := range shown.pose {
			c.Word(uint64(shown.pose[i]))
			c.Word(uint64(shown.motion[i]))
		}
		sum.Size = areaOf(SpriteOf(b).Bounds())
	}
	sum.Hash = c.Hash
	return sum
}

// A bodyChange is a slot that differs.
type bodyChange struct {
	slot     int32
	old, now shownBody
	exists   bool
	reshaped bool // it has a shape that it did not have
	own      int  // in t.sources, of the shape that it had; −1 if it is another body now
}

type bodyModels struct {
	renewed, free, reshaped, newTraits entropy.Bit
	asleep                             [2]entropy.Bit
	generation                         entropy.Number
	traits                             recordModel
	motion, pose                       [2][3]entropy.Number // by whether the body is new or has a finer scale
	falls                              entropy.Bit
}

// codeBodies first says which slots have changed and how, as the shapes that have gone are sources for the new ones.
func (t *transfer) codeBodies() {
	from, to := t.from.bodies.BodyTable(), t.to.bodies.BodyTable()
	var differing []int32
	if !t.Reading() {
		differing = slices.DeleteFunc(slices.Collect(to.Differing(from)), func(slot int32) bool {
			return showBody(from.Get(slot)) == showBody(to.Get(slot))
		})
	}
	m, changes := new(bodyModels), make([]bodyChange, 0, len(differing))
	for slot := range t.eachIndex(differing, rigid.MaxBodies, 0) {
		const bytesEach = 512
		if t.spendBytes(bytesEach) {
			changes = append(changes, t.codeSlot(m, slot))
		}
	}
	t.codeStamps()
	for i := 0; i < len(changes) && t.Err == nil; i++ {
		c := &changes[i]
		if c.exists {
			t.codeBody(m, c)
		}
		if !t.Reading() || !t.spendSlots(to.Slots(), c.slot) {
			continue
		}
		if b := to.Get(c.slot); b.Shape != nil && b.IsMover() || c.exists && c.now.generation == 0 {
			t.Fail("a body has no ID, or has a walker's place")
			return
		}
		t.to.bodies.Put(c.slot, c.now.generation, c.now.shape, c.now.placing(), c.now.asleep)
		if b := to.Edit(c.slot); b.Asleep() {
			b.Surroundings = surroundingsIn(storeOf(t.after), b)
		}
	}
}

func (t *transfer) codeSlot(m *bodyModels, slot int32) bodyChange {
	before := t.from.bodies.BodyTable().Get(slot)
	c := bodyChange{slot: slot, old: showBody(before), own: -1}
	if !t.Reading() {
		c.now = showBody(t.to.bodies.BodyTable().Get(slot))
	}
	generation := c.old.generation
	if c.old.shape == nil || t.Rare(&m.renewed, c.now.generation != generation) {
		generation += 1 + uint32(t.Int(&m.generation, int64(int32(c.now.generation-generation-1)), 0))
	}
	c.now.generation, c.exists = generation, !t.Rare(&m.free, c.now.shape == nil)
	same := c.exists && c.old.shape != nil && generation == c.old.generation
	if c.reshaped = !same || t.Rare(&m.reshaped, c.now.shape != c.old.shape); !c.reshaped {
		c.now.shape = c.old.shape
	} else if c.old.shape != nil {
		if same {
			c.own = len(t.sources)
		}
		t.sources = append(t.sources, source{shape: c.old.shape, body: before, pose: c.old.placing().Pose})
	}
	return c
}

func (t *transfer) codeBody(m *bodyModels, c *bodyChange) {
	now, base, isNew := &c.now, c.old, c.reshaped && c.own < 0
	if c.reshaped {
		var parent *rigid.Body
		if now.shape, parent = t.codeShape(now.shape, c.own, false); t.Err != nil {
			return
		}
		if isNew && parent != nil {
			base = showBody(parent)
		} else if isNew {
			base = shownBody{traits: inPlace(now.shape).Traits}
		}
	}
	if t.Rare(&m.newTraits, now.traits != base.traits) {
		codeRecord(t, &m.traits, func(traits *rigid.Traits, _ int32, c *coder.Coder) { traits.Code(c) }, 0, &base.traits, &base.traits, &now.traits)
	} else {
		now.traits = base.traits
	}
	now.asleep = t.Rare(&m.asleep[bitOf(base.asleep)], now.asleep)

	// The guess is that it has moved as its pixels did, or for an island that it lies where they lay.
	start := inPlace(now.shape)
	if base.shape != nil {
		start = (&rigid.Body{Shape: base.shape, Placing: base.placing()}).PlacingFor(now.shape)
	}
	t.codeMotion(m, now, start, bitOf(isNew || now.asleep || base.asleep || now.traits.Kinematic))
}

// codeMotion codes the velocity against the old one, with or without gravity, and then the pose against their mean.
func (t *transfer) codeMotion(m *bodyModels, b *shownBody, start rigid.Placing, unusual uint64) {
	s, steps, usual := b.scale(), float64(min(t.steps, longestGuess)), 2+3*int(unusual)
	pose, motion := s.round(&start)
	before := motion
	if b.asleep {
		b.motion = [3]int64{}
	} else {
		gain := t.from.rules.Gravity.Scale(float64(b.traits.GravityScale * steps))
		fallen := [3]int64{motion[0] + unitsOf(gain.X, s.speed), motion[1] + unitsOf(gain.Y, s.speed), motion[2]}
		miss := func(guess [3]int64) float64 {
			return math.Abs(float64(b.motion[0]-guess[0])) + math.Abs(float64(b.motion[1]-guess[1]))
		}
		if t.Flag(&m.falls, miss(fallen) < miss(motion)) {
			motion = fallen
		}
		for i := range motion {
			b.motion[i] = motion[i] + t.Int(&m.motion[unusual][i], b.motion[i]-motion[i], 2)
		}
	}
	limits := [3]float64{2 * solver.MaxSpeed * s.speed, 2 * solver.MaxSpeed * s.speed, solver.MaxSpin * s.spin}
	rates := [3]float64{s.place / s.speed, s.place / s.speed, s.turn / s.spin / (2 * math.Pi)}
	for i := range pose {
		if math.Abs(float64(b.motion[i])) > limits[i] {
			t.Fail("a body is too fast")
			return
		}
		guess := pose[i] + unitsOf(float64(before[i]+b.motion[i]), float64(rates[i]*steps)/2)
		if i < 2 {
			b.pose[i] = guess + t.Int(&m.pose[unusual][i], b.pose[i]-guess, usual-1)
		} else {
			b.pose[i] = s.wrap(guess + t.Int(&m.pose[unusual][i], s.wrap(b.pose[i]-guess), usual-1))
		}
	}
	if max(math.Abs(float64(b.pose[0])), math.Abs(float64(b.pose[1]))) > coder.Farthest*s.place {
		t.Fail("a body is out of range")
	}
}
