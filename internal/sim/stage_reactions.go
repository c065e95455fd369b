package sim

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// A reactor is the scratch of the reactions, and the bodies that they must look at.
type reactor struct {
	engine *react.Engine

	changed  slotSet // since the last step's rolls
	due      slotSet // to be rolled
	lagging  slotSet // see lag.go
	shielded slotSet // to be rolled when any body changes

	crowded bool // many bodies move and react in this step

	body        react.Body
	others      []react.Body
	conversions []sprite.Conversion
	parts       []*sprite.Sprite
	freed       []particle.Particle // pixels of bodies that have turned loose, and have yet to enter the map
}

// A slotSet is some bodies' slots.
type slotSet struct {
	slots  []int32
	listed []bool
}

func (set *slotSet) add(slot int32) {
	for len(set.listed) <= int(slot) {
		set.listed = append(set.listed, false)
	}
	if !set.listed[slot] {
		set.listed[slot], set.slots = true, append(set.slots, slot)
	}
}

// keep drops the slots that fail a test, which must not add any.
func (set *slotSet) keep(test func(slot int32) bool) {
	set.slots = slices.DeleteFunc(set.slots, func(slot int32) bool {
		set.listed[slot] = test(slot)
		return !set.listed[slot]
	})
}

// react runs the reactions and decays, once all but the gas has moved. That waits so that a flame, whether
// a game has just lit it or a reaction has, meets what lies under it before it rises.
func (s *Space) react() {
	table := s.rules.Chemistry.table
	if table == nil {
		return
	}
	if s.reactor == nil {
		s.newReactor()
		for b := range s.bodies.All() {
			s.reactor.changed.add(rigid.SlotOf(b.ID))
		}
	}
	engine := s.reactor.engine
	engine.Begin(s.reacted.clock)
	if s.listChangedBodies(); engine.AirReacts() {
		s.cover()
	}
	active := engine.RollMap(func(tile image.Rectangle) { s.listBodiesNear(collide.BoxFromRect(tile)) })
	s.dropCaughtUp()
	if s.rollBodies() || active || len(s.reactor.lagging.slots) > 0 {
		s.reacted.clock++
		engine.Resolve()
		engine.WriteMap(s.noteConversion)
		s.reactor.crowded = s.reactingTurns() > 1
		engine.EachChangedBody(s.convertBody)
		s.catchUp()
		s.placeFreed()
	}
	if len(s.reacted.eaten.List()) > 0 {
		s.reacted.waited = min(s.reacted.waited+1, longestWait)
	}
}

func (s *Space) newReactor() {
	var obstacles *displace.Obstacles
	if s.rules.Chemistry.table.UsesAir() {
		obstacles = &s.ensureCover().Obstacles
	}
	s.reactor = &reactor{engine: react.New(s.rules.Chemistry.table, s.pixels, obstacles)}
}

// noteConversion follows up a change to some pixels of the map.
func (s *Space) noteConversion(place image.Point, from, into store.Material, pixels *store.Sparse, count int) {
	s.report.convert(from, into, count)
	is := func(m store.Material, phase *store.Filter) bool { return m != store.Air && phase.Sees(m) }
	if is(from, &s.pixels.Static) && !is(into, &s.pixels.Static) {
		s.reacted.eaten.Add(place, pixels, s.pixels.Anchoring.Sees(from))
	}
	if is(into, &s.pixels.Gas) && !is(from, &s.pixels.Gas) {
		held := s.gas.Hold(place)
		for y := range grid.Bits(pixels.Rows) {
			held[y] |= pixels.Words[y]
		}
	}
}

// listChangedBodies makes due the bodies that have moved or changed and could react, and those near them.
func (s *Space) listChangedBodies() {
	r := s.reactor
	if len(r.changed.slots) == 0 {
		return
	}
	r.shielded.keep(func(slot int32) bool {
		r.due.add(slot)
		return false
	})
	for _, slot := range r.changed.slots {
		if b := s.bodies.InSlot(slot); b != nil && !b.IsMover() {
			r.isLive(b) // all must have been seen before any is judged
			if lags(b.Shape) {
				r.lagging.add(slot)
			}
		}
	}
	r.changed.keep(func(slot int32) bool {
		if b := s.bodies.InSlot(slot); b != nil && !b.IsMover() && r.isLive(b) {
			s.listBodiesNear(b.Bounds())
		}
		return false
	})
}

func (r *reactor) isLive(b *rigid.Body) (live bool) {
	if b.Shape.Sole != store.Air {
		return r.engine.See(b.Shape.Sole)
	}
	for m := range SpriteOf(b).Counts() {
		live = r.engine.See(m) || live
	}
	return live
}

func (s *Space) listBodiesNear(area collide.Box) {
	s.bodies.Near(geom.Grow(area, react.Reach), func(b *rigid.Body) { s.reactor.due.add(rigid.SlotOf(b.ID)) })
}

// rollBodies reports whether any had a roll to make. Their order does not matter.
func (s *Space) rollBodies() (active bool) {
	r := s.reactor
	r.due.keep(func(slot int32) bool {
		b := s.bodies.InSlot(slot)
		if b == nil || b.IsMover() || !r.isLive(b) {
			return false
		}
		r.body = reactant(b)
		r.others = s.appendReactants(r.others[:0], r.body.Box, b.ID)
		outlook := r.engine.RollBody(&r.body, r.others)
		if active = active || outlook == react.Active; outlook == react.Shielded {
			r.shielded.add(slot)
		}
		return outlook >= react.Restless
	})
	clear(r.others[:cap(r.others)])
	return active
}

// reactant returns a body as package react sees it.
func reactant(b *rigid.Body) react.Body {
	pixels := SpriteOf(b)
	seen := react.Body{
		ID: b.ID, Pixels: sprite.Tiles{Sprite: pixels}, Bounds: pixels.Bounds().Sub(pixels.Corner()),
		Frame: b.Pose.Shifted(collide.VecFromPoint(pixels.Corner()).Sub(b.Shape.Figure.Center)),
	}
	seen.Box = seen.Frame.Bounds(collide.BoxFromRect(seen.Bounds))
	for m := range pixels.Counts() {
		seen.Materials.Add(m)
	}
	return seen
}

// appendReactants appends, in order of ID, the bodies but one that may touch a box.
func (s *Space) appendReactants(dst []react.Body, box collide.Box, except ID) []react.Body {
	box = geom.Grow(box, react.Reach)
	s.bodies.Near(box, func(b *rigid.Body) {
		if b.ID != except && b.Bounds().Overlaps(box) {
			dst = append(dst, reactant(b))
		}
	})
	slices.SortFunc(dst, func(a, b react.Body) int { return cmp.Compare(a.ID, b.ID) })
	return dst
}
