package sim

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// A Crossing is a thing that has entered or left a sensor.
type Crossing struct {
	Sensor SensorID
	Tag    uint64
	Thing
}

// sense ends a step. It tests only the things that have changed, against the sensors near them.
func (s *Space) sense() {
	all := &s.sensors
	if all.count > 0 {
		s.passWalkers()
		s.stirRoundSensors()
		slices.SortFunc(all.passed, compareVisits)
	}
	all.changed, all.known = all.changed[:0], true
	for k := range all.stirred {
		for _, slot := range sortedSet(all.stirred[k]) {
			s.senseSlot(kind(k), slot)
		}
		all.stirred[k] = all.stirred[k][:0]
	}
	all.passed = all.passed[:0]
}

// stirRoundSensors notes the things that a sensor which has changed held, or may now hold.
func (s *Space) stirRoundSensors() {
	all := &s.sensors
	if !all.known {
		for id := range all.all() {
			all.changed = append(all.changed, slotOf(id))
		}
	}
	if all.changed = sortedSet(all.changed); len(all.changed) == 0 {
		return
	}
	for _, v := range all.visits {
		if _, changed := slices.BinarySearch(all.changed, slotOf(v.sensor)); changed {
			all.note(v.kind, slotOf(v.id))
		}
	}
	for _, slot := range all.changed {
		if slot < all.table.Slots() && all.table.At(slot).exists {
			area := geom.Grow(all.table.At(slot).value.Shape.Bounds(), 1)
			s.bodies.Near(area, func(b *rigid.Body) { all.note(bodyKind, rigid.SlotOf(b.ID)) })
			s.walkers.near(area, func(w *Walker) { all.note(walkerKind, walkerSlot(w.ID)) })
		}
	}
	for id := range s.balls.all() {
		all.note(ballKind, slotOf(id))
	}
}

// near visits, in no set order, the sensors that may touch an area and that see some layers.
func (all *sensors) near(area collide.Box, layers solids.Layers, visit func(SensorID, *collide.Shape)) {
	all.index.Each(geom.Grow(area, 1), func(slot int32) {
		if m := all.table.At(slot); layers.Meet(solids.Layers{In: m.value.Layers, Ignore: m.value.Ignore}) {
			visit(m.id(slot), &m.value.Shape)
		}
	})
}

// senseSlot brings the visits of one slot up to date, and reports the difference.
func (s *Space) senseSlot(k kind, slot int32) {
	all := &s.sensors
	all.found, all.through = all.found[:0], all.through[:0]
	switch k {
	case bodyKind:
		s.senseBody(slot)
	case walkerKind:
		s.senseWalker(slot)
	case ballKind:
		s.senseBall(slot)
	}
	slices.SortFunc(all.found, compareVisits)
	within := func(list []visit) (first, end int) {
		first, _ = slices.BinarySearchFunc(list, visit{kind: k, id: uint64(slot) << 32}, compareVisits)
		end, _ = slices.BinarySearchFunc(list, visit{kind: k, id: uint64(slot+1) << 32}, compareVisits)
		return first, end
	}
	first, end := within(all.passed)
	all.through = append(all.through, all.passed[first:end]...)
	first, end = within(all.visits)
	old := all.visits[first:end]
	all.through = slices.DeleteFunc(all.through, func(v visit) bool { return slices.Contains(old, v) || slices.Contains(all.found, v) })
	slices.SortFunc(all.through, compareVisits)
	all.through = slices.Compact(all.through)
	s.report.Entered = all.appendCrossings(all.appendCrossings(s.report.Entered, all.found, old), all.through, nil)
	s.report.Left = all.appendCrossings(all.appendCrossings(s.report.Left, old, all.found), all.through, nil)
	if !slices.Equal(old, all.found) {
		if all.editVisits(); all.visitsHash != 0 {
			all.visitsHash += hashOfVisits(all.found) - hashOfVisits(old)
		}
		all.visits = slices.Replace(all.visits, first, end, all.found...)
	}
}

func (all *sensors) appendCrossings(dst []Crossing, visits, except []visit) []Crossing {
	for _, v := range visits {
		if _, excepted := slices.BinarySearchFunc(except, v, compareVisits); !excepted {
			dst = append(dst, Crossing{v.sensor, all.get(v.sensor).Tag, v.thing()})
		}
	}
	return dst
}

// These three add to found the sensors that a slot's thing is in.

func (s *Space) senseBody(slot int32) {
	b, all := s.bodies.InSlot(slot), &s.sensors
	if b == nil || b.IsMover() {
		return
	}
	all.near(geom.Stretch(b.Bounds(), b.Delta.Neg()), solids.Layers{In: b.Layers, Ignore: b.Ignore}, func(id SensorID, shape *collide.Shape) {
		m, frame := mapOf(b)
		v, local := visit{bodyKind, uint64(b.ID), id}, shapeIn(&frame, *shape)
		if m.Overlaps(local, terrain.Filter{}) {
			all.found = append(all.found, v)
			return
		}
		// Back in time, the sensor moves as the body did. A pixel is too wide for a slower body to skip anything.
		if back := frame.Unrotate(b.Delta); b.Delta.Len() > 1 && !m.Overlaps(local.Translate(back), terrain.Filter{}) {
			if _, met := m.Sweep(local, back, terrain.Filter{}); met {
				all.through = append(all.through, v)
			}
		}
	})
}

func (s *Space) senseWalker(slot int32) {
	all := &s.sensors
	if slot >= s.walkers.table.Slots() || !s.walkers.table.At(slot).exists() {
		return
	}
	w := s.walkers.table.At(slot)
	all.near(w.Box(), solids.Layers{In: w.Layers, Ignore: w.Ignore}, func(id SensorID, shape *collide.Shape) {
		if shape.Overlaps(w.Box().Shape()) {
			all.found = append(all.found, visit{walkerKind, uint64(w.ID), id})
		}
	})
}

func (s *Space) senseBall(slot int32) {
	all := &s.sensors
	if slot >= s.balls.table.Slots() || !s.balls.table.At(slot).exists {
		return
	}
	m := s.balls.table.At(slot)
	circle := m.value.Circle()
	all.near(circle.Bounds(), solids.Layers{In: m.value.Layers, Ignore: m.value.Ignore}, func(id SensorID, shape *collide.Shape) {
		if shape.Overlaps(circle.Shape()) {
			all.found = append(all.found, visit{ballKind, m.id(slot), id})
		}
	})
}

// pass notes the sensors that a thing's shape went into on a straight move.
func (all *sensors) pass(k kind, id uint64, layers solids.Layers, shape collide.Shape, delta collide.Vec) {
	if delta == (collide.Vec{}) {
		return
	}
	all.near(geom.Stretch(shape.Bounds(), delta), layers, func(sensor SensorID, region *collide.Shape) {
		if hit, met := shape.Sweep(delta, *region); met && hit.Fraction < 1 {
			all.passed = append(all.passed, visit{k, id, sensor})
		}
	})
}

// passWalkers follows their moves.
func (s *Space) passWalkers() {
	for _, slot := range s.walkers.moving {
		s.sensors.note(walkerKind, slot)
		w, own := s.walkers.table.At(slot), &s.walkers.obstacles[slot]
		s.sensors.pass(walkerKind, uint64(w.ID), solids.Layers{In: w.Layers, Ignore: w.Ignore}, own.Box.Shape(), own.Delta)
	}
}

// passSensors follows a ball's move from a point, by way of s.hits.
func (s *Space) passSensors(id BallID, b *Ball, from collide.Vec) {
	if s.sensors.count == 0 || from == b.Position && len(s.hits) == 0 {
		return
	}
	s.sensors.note(ballKind, slotOf(id))
	leg := func(to collide.Vec) {
		s.sensors.pass(ballKind, id, solids.Layers{In: b.Layers, Ignore: b.Ignore}, collide.Circle{Center: from, Radius: b.Radius}.Shape(), to.Sub(from))
		from = to
	}
	// Only a real bounce leaves the straight line by much.
	for _, c := range s.hits {
		if c.Speed > 1 && !c.StartedInside && !b.StopOnHit {
			leg(c.Point.Add(c.Normal.Scale(b.Radius)))
		}
	}
	leg(b.Position)
}
