package rigid

import (
	"image"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// This file joins the bodies to powder and liquid. On a map that has any, a step is
// [World.Plough], [World.Step] and then [World.PushAside].

// footprints keeps the cover of the bodies. None of it is state.
type footprints struct {
	cover  *cover.Cover // nil until it is asked for
	moved  []int32      // the slots that it may be behind on
	listed []bool       // by slot: whether it is in moved

	hulls   []immerse.Hull // by slot
	density [256]float64
	drops   []immerse.Drop
}

// attachLoose readies a new world for its map's loose matter, if there is any.
func (w *World) attachLoose() {
	g := &w.ground
	editor := edit.Of(g.Map)
	if !editor.Store().HasLoose() {
		return
	}
	g.medium = immerse.New(editor, w.Cover(), *store.FilterOf(&g.filter))
	*store.FilterOf(&g.static) = store.FilterOf(&g.filter).And(editor.Store().Static)
	for material, matter := range w.matter {
		w.footprints.density[material] = matter.Density
	}
}

// note records that a slot's body has moved, come, gone, woken or fallen asleep.
func (f *footprints) note(slot int32) {
	if f.cover == nil {
		return
	}
	for len(f.listed) <= int(slot) {
		f.listed, f.hulls = append(f.listed, false), append(f.hulls, immerse.Hull{})
	}
	if !f.listed[slot] {
		f.listed[slot], f.moved = true, append(f.moved, slot)
	}
}

// Cover returns the pixels that the bodies now cover.
func (w *World) Cover() *cover.Cover {
	f := &w.footprints
	if f.cover == nil {
		f.cover = cover.New(edit.Of(w.ground.Map).Store().Rules)
		for b := range w.All() {
			f.note(slotOf(b.ID))
		}
	}
	if len(f.moved) == 0 {
		return f.cover
	}
	for _, slot := range f.moved {
		f.listed[slot] = false
		if slot >= w.bodies.slots() || w.bodies.at(slot).Shape == nil {
			f.cover.Place(slot, nil, contact.Pose{}, false)
			f.hulls[slot] = immerse.Hull{}
			continue
		}
		b := w.bodies.at(slot)
		pose := b.Pose()
		pose.Origin = pose.Apply(b.Shape.Center.Neg())
		f.cover.Place(slot, grid.Of(b.Shape.Piece.Mask), pose, b.Asleep())
	}
	f.moved = f.moved[:0]
	f.cover.Flush(func(r image.Rectangle) {
		if w.ground.medium != nil {
			w.ground.outline.Invalidate(w.ground.medium.Unsettled(r))
		}
	})
	return f.cover
}

// Plough lets the fast bodies dig into the powder ahead of them, which slows them.
func (w *World) Plough() {
	c := w.Cover()
	w.tidyAwake()
	for _, slot := range w.awake {
		b := w.bodies.at(slot)
		if b.Kinematic || b.Velocity.Len() <= immerse.PloughSpeed {
			continue
		}
		plough := immerse.Plough{Footprint: c.Footprint(slot), Velocity: b.Velocity, Mass: b.Shape.Mass, Gravity: w.gravity.Len()}
		if kept := w.ground.medium.Plough(&plough, &w.footprints.density); kept < 1 {
			w.bodies.edit(slot).Velocity = b.Velocity.Scale(kept)
			w.reindex(slot)
		}
	}
}

// splashSpeed is the least at which a body splashes, in pixels a step.
const splashSpeed = 1.5

// PushAside moves loose matter out of the bodies that took part in the latest step.
// Of the liquid that a fast one pushes to the surface, it hands a share to splash.
func (w *World) PushAside(share float64, splash func(*Body, immerse.Drop)) {
	f := &w.footprints
	for _, slot := range w.awake {
		b, fraction := w.bodies.at(slot), 0.0
		if b.Shape == nil {
			continue
		}
		if b.Delta.Dot(b.Delta) > splashSpeed*splashSpeed {
			fraction = share
		}
		w.pushOutOf(slot, fraction)
		for _, drop := range f.drops {
			splash(b, drop)
		}
	}
}

func (w *World) pushOutOf(slot int32, splash float64) {
	footprint := w.Cover().Footprint(slot)
	w.ground.medium.PushPowder(footprint, w.bodies.at(slot).Delta)
	w.footprints.drops = w.ground.medium.PushLiquid(w.footprints.drops[:0], footprint, splash)
}

// MakeRoom moves loose matter out of a body that has just been added, and will take part in no step.
func (w *World) MakeRoom(id ID) {
	if w.ground.medium != nil {
		w.pushOutOf(slotOf(id), 0)
	}
}

// surroundingsOf returns a hash of the pixels that wake a sleeping body when they change.
func (w *World) surroundingsOf(b *Body) uint64 {
	switch {
	case !b.Kinematic:
		return w.ground.hashAround(b)
	case w.ground.medium != nil:
		// It is still, so the cover is current even in the middle of a step.
		return w.ground.medium.Under(w.footprints.cover.Footprint(slotOf(b.ID)))
	}
	return 0
}
