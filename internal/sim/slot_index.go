package sim

import (
	"slices"

	"github.com/crater2d/crater/collide"
)

// A slotIndex finds slots by their boxes. A fork borrows that of its model until one of them changes.
type slotIndex struct {
	*slotBoxes // nil at first
	borrowed   bool
}

type slotBoxes struct {
	index   collide.Index[int32]
	entries []collide.ID // in index, by slot
}

// share returns a copy. Whichever of the two is next written first copies the boxes.
func (x *slotIndex) share() slotIndex {
	if !x.borrowed { // a model is only read
		x.borrowed = true
	}
	return *x
}

// put gives a slot a box, or takes it out if it is not wanted.
func (x *slotIndex) put(slot int32, box collide.Box, wanted bool) {
	if old := x.slotBoxes; old == nil || x.borrowed {
		if *x = (slotIndex{slotBoxes: new(slotBoxes)}); old != nil {
			x.index.CopyFrom(&old.index)
			x.entries = slices.Clone(old.entries)
		}
	}
	for len(x.entries) <= int(slot) {
		x.entries = append(x.entries, 0)
	}
	switch entry := &x.entries[slot]; {
	case !wanted:
		x.index.Remove(*entry)
		*entry = 0
	case *entry == 0:
		*entry = x.index.Insert(box, slot)
	default:
		x.index.Update(*entry, box)
	}
}

// each visits, in no set order, the slots whose boxes overlap an area.
func (x *slotIndex) each(area collide.Box, visit func(slot int32)) {
	if x.slotBoxes != nil {
		x.index.AppendOverlapping(nil, area, func(_ collide.ID, slot int32) bool {
			visit(slot)
			return false
		})
	}
}
