package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// This file codes the things that a delta sends as records: walkers, joints, balls, ropes and sensors.

// codeShown leaves out how the walker braces itself, and has its size in place of its far corner.
func (w *Walker) codeShown(slot int32, c *coder.Coder) {
	shown := Walker{Walker: w.Walker, Pace: w.Pace, Stride: w.Stride, mover: w.mover, footing: footing{ground: w.ground}}
	generation, exists := uint32(w.ID), w.exists()
	coder.Bits(c, &generation)
	if c.Flag(&exists); exists {
		shown.Body.Max = shown.Body.Size()
		shown.code(c)
		shown.Body.Max = shown.Body.Max.Add(shown.Body.Min)
	}
	if !c.Reading() {
		return
	}
	if exists && (generation == 0 || CheckWalker(&shown.Walker) != nil || shown.Walker != tamed(shown.Walker) || shown.ground == shown.mover) {
		c.Fail("a walker has no ID, or is out of range")
	}
	if *w = shown; generation != 0 {
		w.ID = WalkerID(slot)<<32 | WalkerID(generation)
	}
}

// guessWalker does the sums of a walk on flat ground, or of a free fall, just as package move does.
func (t *transfer) guessWalker(w *Walker) {
	whole := func(remainder *float64, move float64) int {
		pixels := math.Trunc(*remainder + move)
		*remainder = *remainder + move - pixels
		return int(pixels)
	}
	gravity := t.from.rules.Gravity
	for i := 0; i < t.steps && w.exists(); i++ {
		move := collide.Vec{X: w.Pace}
		if !w.Grounded {
			move, w.Velocity = w.Velocity.Add(gravity.Scale(0.5)), w.Velocity.Add(gravity)
		}
		w.Body = w.Body.Add(image.Pt(whole(&w.Remainder.X, move.X), whole(&w.Remainder.Y, move.Y)))
	}
	w.Stride.Landed, w.Stride.Speed = false, 0
}

// codeWalkers returns the slots that have changed. In reading, their movers are gone until placeMovers.
func (t *transfer) codeWalkers() []int32 {
	return codeTable(t, &t.from.walkers, &t.to.walkers, (*Walker).codeShown, t.guessWalker, func(slot int32, now *Walker) {
		if old := t.from.walkers.Get(slot); old.exists() {
			t.to.bodies.Put(rigid.SlotOf(old.mover), uint32(old.mover), nil, rigid.Placing{}, false)
		}
		*t.to.walkers.Edit(slot) = *now
	})
}

func (t *transfer) placeMovers(walkers []int32) {
	if !t.Reading() {
		return
	}
	for _, slot := range walkers {
		w := t.to.walkers.Get(slot)
		if t.Err != nil || !w.exists() {
			continue
		}
		place := rigid.SlotOf(w.mover)
		if place < 0 || uint32(w.mover) == 0 || t.to.bodies.BodyTable().Get(place).ID != w.mover || t.to.bodies.InSlot(place) != nil {
			t.Fail("a walker has no place among the bodies")
		} else if old := t.from.walkers.Get(slot); old.Body.Size() == w.Body.Size() && old.mass() == w.mass() {
			t.to.putMover(w, t.from.bodies.Mover(old.mover).Shape)
		} else if t.spendArea(areaOf(w.Body)) {
			t.to.putMover(w, t.space.moverShape(w))
		}
	}
}

// putMover puts a walker's mover in a replica.
func (from *Snapshot) putMover(w *Walker, shape *rigid.Shape) {
	from.bodies.Put(rigid.SlotOf(w.mover), uint32(w.mover), shape, w.placing(), false)
}

func (t *transfer) codeJoints() {
	to := t.to.bodies
	check := codeTable(t, t.from.bodies.JointTable(), to.JointTable(), (*rigid.Joint).CodeShown, nil, to.PutJoint)
	if !t.Reading() {
		return
	}
	for _, source := range t.sources {
		if source.body != nil && to.Body(source.body.ID) == nil {
			for _, id := range t.space.bodies.AppendJointsOf(nil, source.body.ID) {
				check = append(check, slotOf(uint64(id)))
			}
		}
	}
	if slices.ContainsFunc(check, func(slot int32) bool { return !to.Holds(slot) }) {
		t.Fail("a joint is on no body")
	}
}

func codeShownBall(m *member[Ball], _ int32, c *coder.Coder) { m.code(c, (*Ball).code) }

func codeShownSensor(m *member[Sensor], _ int32, c *coder.Coder) { m.code(c, (*Sensor).code) }

// put fills a slot of a replica.
func (r *roster[T]) put(slot int32, now *member[T]) {
	old := r.table.Edit(slot)
	r.count += int(bitOf(now.exists)) - int(bitOf(old.exists))
	*old = *now
}

// guessBall does the sums of a free flight, just as package move does.
func (t *transfer) guessBall(m *member[Ball]) {
	b := &m.value
	force := t.from.rules.Gravity.Add(b.Wind)
	for i := 0; i < t.steps && !b.Resting; i++ {
		b.Position, b.Velocity = b.Position.Add(b.Velocity.Add(force.Scale(0.5))), b.Velocity.Add(force)
	}
	b.Fuse = max(b.Fuse-t.steps, 0)
}

func (t *transfer) codeBalls() {
	t.balls = codeTable(t, &t.from.balls.table, &t.to.balls.table, codeShownBall, t.guessBall, t.to.balls.put)
}

func (t *transfer) codeRopes(walkers []int32) {
	code := func(from, to *table.Table[ropeSlot], loads []int32, slots int32, hasLoad func(slot int32) bool) {
		const ropeBytes = 6 << 10
		changed := codeTable(t, from, to, (*ropeSlot).code, nil, func(slot int32, now *ropeSlot) {
			if slot >= slots {
				t.Fail("a rope has no load")
			} else if t.spendBytes(ropeBytes) {
				*to.Edit(slot) = *now
			}
		})
		if slices.ContainsFunc(append(changed, loads...), func(slot int32) bool { return to.Get(slot).rope != nil && !hasLoad(slot) }) {
			t.Fail("a rope has no load")
		}
	}
	from, to := t.from, t.to
	// A reader's tables never shrink, so they hold the slot of any rope that it has.
	code(&from.ropes.onWalkers, &to.ropes.onWalkers, walkers, to.walkers.Slots(), func(slot int32) bool { return to.walkers.Get(slot).exists() })
	code(&from.ropes.onBalls, &to.ropes.onBalls, t.balls, to.balls.table.Slots(), func(slot int32) bool { return to.balls.table.Get(slot).exists })
}

func (t *transfer) codeSensors() {
	from, to := &t.from.sensors, &t.to.sensors
	changed := codeTable(t, &from.table, &to.table, codeShownSensor, nil, to.put)

	// The visits that have begun or ended. They are not in the digest, so each says which.
	var began, ended []visit
	if len(from.visits) != len(to.visits) || len(from.visits) > 0 && &from.visits[0] != &to.visits[0] {
		began, ended = visitsOnlyIn(to.visits, from.visits), visitsOnlyIn(from.visits, to.visits)
	}
	var kinds entropy.Number
	code := func(v *visit) {
		v.kind = kind(t.Count(&kinds, int(v.kind), 0, int(ballKind)))
		codeID(t, &v.id)
		if codeID(t, &v.sensor); uint32(v.id) == 0 {
			t.Fail("a sensor's visitor has no ID")
		}
	}
	codeList(t, &began, code)
	codeList(t, &ended, code)
	if t.Reading() && len(began)+len(ended)+len(changed) > 0 {
		slices.SortFunc(ended, compareVisits)
		visits := append(visitsOnlyIn(from.visits, ended), began...)
		slices.SortFunc(visits, compareVisits)
		to.visits, to.visitsHash = slices.DeleteFunc(slices.Compact(visits), func(v visit) bool { return to.get(v.sensor) == nil }), 0
	}
}

// visitsOnlyIn takes two sorted lists.
func visitsOnlyIn(a, b []visit) (only []visit) {
	for _, v := range a {
		for len(b) > 0 && compareVisits(b[0], v) < 0 {
			b = b[1:]
		}
		if len(b) == 0 || b[0] != v {
			only = append(only, v)
		}
	}
	return only
}
