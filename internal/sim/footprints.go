package sim

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// footprints are the pixels of the map that the bodies and the walkers cover, which is all that loose matter knows of them.
type footprints struct {
	cover  *cover.Cover // nil until it is needed
	begun  bool         // otherwise it may be behind on any slot
	moved  []int32      // the slots that it may be behind on
	listed []bool       // by slot: whether it is in moved

	hulls table.Pages[immerse.Hull]
}

// note records that a slot's body has moved, come, gone, woken or fallen asleep.
func (f *footprints) note(slot int32) {
	for len(f.listed) <= int(slot) {
		f.listed = append(f.listed, false)
	}
	if !f.listed[slot] {
		f.listed[slot], f.moved = true, append(f.moved, slot)
	}
}

// ensureCover returns the cover without bringing it up to date.
func (s *Space) ensureCover() *cover.Cover {
	if s.footprints.cover == nil {
		s.footprints.cover = cover.New(s.pixels.Rules)
	}
	return s.footprints.cover
}

// cover returns the pixels that the bodies now cover.
func (s *Space) cover() *cover.Cover {
	f := &s.footprints
	if !f.begun {
		f.begun = true
		s.ensureCover()
		for b := range s.bodies.All() {
			f.note(rigid.SlotOf(b.ID))
		}
		for w := range s.Walkers() {
			f.note(rigid.SlotOf(w.mover))
		}
	}
	if len(f.moved) == 0 {
		return f.cover
	}
	for _, slot := range f.moved {
		f.listed[slot] = false
		if b := s.bodies.InSlot(slot); b != nil && b.IsMover() { // which may be a little off its walker
			corner := s.Walker(WalkerID(b.Tag)).Box().Min
			f.cover.Place(slot, SpriteOf(b).Mask(), geom.Pose{Origin: corner, Axis: collide.Vec{X: 1}}, b.Asleep())
		} else if b != nil {
			f.cover.Place(slot, basisOf(b).Mask(), b.Frame(), b.Asleep())
		} else {
			f.cover.Place(slot, nil, geom.Pose{}, false)
			if slot < f.hulls.Slots() {
				*f.hulls.Edit(slot) = immerse.Hull{}
			}
		}
	}
	f.moved = f.moved[:0]
	f.cover.Flush(func(r image.Rectangle) {
		s.lookAtLiquid(r)
		s.gas.Wake(r)
		s.wakeReactions(r)
		if g := &s.ground; g.powder != nil {
			g.powder.Invalidate(g.medium.Unsettled(r))
		}
	})
	return f.cover
}

// footprintOf returns a body's part of the cover, as of the last call of [Space.cover].
func (s *Space) footprintOf(b *rigid.Body) *grid.Grid {
	return s.footprints.cover.Footprint(rigid.SlotOf(b.ID))
}
