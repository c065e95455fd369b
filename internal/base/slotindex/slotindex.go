// Package slotindex finds slots by their boxes. A copy of an index costs by the boxes
// that then change, so a fork of a space does not pay for what sleeps.
package slotindex

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
)

// An Index has at most one box for each slot. The zero value is empty. Its queries visit slots in no set order.
type Index struct {
	// base, unless it is nil, is shared and never changes. A slot that is set in own hides its box there.
	base *layer
	own  layer

	count   int
	changes int // since it was given its base
}

type layer struct {
	boxes   collide.Index[int32] // its values are slots
	entries table.Pages[entry]
}

type entry struct {
	id  collide.ID // in boxes, or 0
	set bool
}

// Len returns the number of boxes.
func (x *Index) Len() int { return x.count }

// Put gives a slot a box.
func (x *Index) Put(slot int32, box collide.Box) {
	x.change()
	if id := x.own.entries.Get(slot).id; id != 0 {
		x.own.boxes.Update(id, box)
		return
	}
	if !x.has(slot) {
		x.count++
	}
	x.own.put(slot, box)
}

// Remove takes a slot's box away, if it has one.
func (x *Index) Remove(slot int32) {
	if x.has(slot) {
		x.change()
		x.count--
		x.own.remove(slot)
	}
}

func (x *Index) has(slot int32) bool {
	e := x.own.entries.Get(slot)
	if !e.set && x.base != nil {
		e = x.base.entries.Get(slot)
	}
	return e.id != 0
}

// change comes before each. Two layers slow the queries, so they are merged once the changes have cost as much as that will.
func (x *Index) change() {
	if x.base != nil {
		if x.changes++; x.changes > x.base.boxes.Len() {
			x.merge()
		}
	}
}

func (l *layer) put(slot int32, box collide.Box) {
	if e := l.entries.Edit(slot); e.id == 0 {
		*e = entry{l.boxes.Insert(box, slot), true}
	} else {
		l.boxes.Update(e.id, box)
	}
}

func (l *layer) remove(slot int32) {
	e := l.entries.Edit(slot)
	l.boxes.Remove(e.id)
	*e = entry{set: true}
}

func (l *layer) copyFrom(from *layer) {
	l.boxes.CopyFrom(&from.boxes)
	l.entries.Inherit(&from.entries, nil)
}

// flattened returns a new layer with all the boxes.
func (x *Index) flattened() *layer {
	all := new(layer)
	if x.base == nil {
		all.copyFrom(&x.own)
		return all
	}
	all.copyFrom(x.base)
	for slot, e := range x.own.entries.Edited() {
		if box, _, ok := x.own.boxes.Get(e.id); ok {
			all.put(slot, box)
		} else if e.set {
			all.remove(slot)
		}
	}
	return all
}

// merge leaves the index with no base.
func (x *Index) merge() {
	x.own.copyFrom(x.flattened())
	x.base = nil
}

// Inherit makes an empty index a copy of another, which it only reads. That is free if the other is itself a copy that has not changed.
func (x *Index) Inherit(from *Index) {
	if x.base, x.count = from.base, from.count; from.own.entries.Slots() > 0 {
		x.base = from.flattened()
	}
}

// Each visits the slots whose boxes overlap an area.
func (x *Index) Each(area collide.Box, visit func(slot int32)) {
	x.own.boxes.AppendOverlapping(nil, area, func(_ collide.ID, slot int32) bool {
		visit(slot)
		return false
	})
	if x.base != nil {
		x.base.boxes.AppendOverlapping(nil, area, func(_ collide.ID, slot int32) bool { return x.visitInBase(slot, visit) })
	}
}

// Along visits the slots whose boxes a moving one meets.
func (x *Index) Along(box collide.Box, delta collide.Vec, visit func(slot int32)) {
	x.own.boxes.Sweep(box, delta, func(_ collide.ID, slot int32) bool {
		visit(slot)
		return false
	})
	if x.base != nil {
		x.base.boxes.Sweep(box, delta, func(_ collide.ID, slot int32) bool { return x.visitInBase(slot, visit) })
	}
}

// visitInBase returns false, so that the query keeps nothing and goes on.
func (x *Index) visitInBase(slot int32, visit func(slot int32)) bool {
	if !x.own.entries.Get(slot).set {
		visit(slot)
	}
	return false
}

// EachPair visits each two slots whose boxes overlap, once. It is an edit, and costs by all the boxes.
func (x *Index) EachPair(visit func(a, b int32)) {
	if x.base != nil {
		x.merge()
	}
	x.own.boxes.AppendPairsFunc(nil, func(a, b int32) bool {
		visit(a, b)
		return false
	})
}
