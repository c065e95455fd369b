package sim

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A WalkerID is made as a body's ID is, from a slot and how many walkers that has held.
type WalkerID = move.WalkerID

func walkerSlot(id WalkerID) int32 { return int32(id >> 32) }

// A Walker is one slot of a space's walkers.
type Walker struct {
	ID          WalkerID // of the latest walker in the slot
	move.Walker          // its Body is empty while the slot is free
	Pace        float64
	Stride      move.Stride // of the latest step
}

func (w *Walker) exists() bool { return !w.Body.Empty() }

// mass is never 0.
func (w *Walker) mass() float64 { return cmp.Or(w.Mass, float64(w.Body.Dx()*w.Body.Dy())) }

// walkers are the state of a space's walkers, and what follows from it.
type walkers struct {
	table table.Table[Walker]

	// obstacles, by slot, are the walkers as package move meets them, and index finds those. From a
	// walker's move until the next step, its Box is where it was and its Delta the move.
	obstacles []move.Obstacle
	index     collide.Index[int]
	entries   []collide.ID // in index, by slot
	firstFree int32        // no lower slot is free

	moving []int32 // the slots of those that take part in the step
}

// Walker returns a walker to read until the space next changes, or nil for a stale ID.
func (s *Space) Walker(id WalkerID) *Walker {
	if slot := walkerSlot(id); slot >= 0 && slot < s.walkers.table.Slots() {
		if w := s.walkers.table.At(slot); w.ID == id && w.exists() {
			return w
		}
	}
	return nil
}

// Walkers yields the walkers in order of ID. The loop may change the space.
func (s *Space) Walkers() iter.Seq[*Walker] {
	return func(yield func(*Walker) bool) {
		for slot := int32(0); slot < s.walkers.table.Slots(); slot++ {
			if w := s.walkers.table.At(slot); w.exists() && !yield(w) {
				return
			}
		}
	}
}

// AddWalker adds a walker that has passed [CheckWalker], in the lowest free slot.
func (s *Space) AddWalker(k move.Walker) (WalkerID, error) {
	all := &s.walkers
	for all.firstFree < all.table.Slots() && all.table.At(all.firstFree).exists() {
		all.firstFree++
	}
	slot := all.firstFree
	if slot == rigid.MaxBodies {
		return 0, fmt.Errorf("crater: the space already holds %d walkers: %w", rigid.MaxBodies, terrain.ErrTooLarge)
	}
	w := all.table.Edit(slot)
	*w = Walker{ID: WalkerID(slot)<<32 | WalkerID(max(uint32(w.ID)+1, 1)), Walker: tamed(k)}
	all.reindex(slot, w)
	return w.ID, nil
}

// SetWalker replaces a walker with one that has passed [CheckWalker].
func (s *Space) SetWalker(id WalkerID, k move.Walker) {
	if k = tamed(k); k != s.Walker(id).Walker {
		w := s.walkers.table.Edit(walkerSlot(id))
		w.Walker = k
		s.walkers.reindex(walkerSlot(id), w)
	}
}

// Walk sets a walker's pace.
func (s *Space) Walk(id WalkerID, pace float64) {
	if pace = tameSpeed(pace); pace != s.Walker(id).Pace {
		s.walkers.table.Edit(walkerSlot(id)).Pace = pace
		s.wakeWalker(id)
	}
}

// wakeWalker makes a walker take part in the next step. One at rest takes part in none.
func (s *Space) wakeWalker(WalkerID) {}

// RemoveWalker takes a walker out.
func (s *Space) RemoveWalker(id WalkerID) {
	s.Release(Thing{Walker: id})
	s.sensors.note(walkerKind, walkerSlot(id))
	all, slot := &s.walkers, walkerSlot(id)
	w := all.table.Edit(slot)
	*w = Walker{ID: id}
	all.firstFree = min(all.firstFree, slot)
	all.reindex(slot, w)
}

// The tags that make package move take an obstacle for another walker. A walker's own Tag is the game's.
const steppingTag, standingTag = 1, 2

// reindex brings a slot's obstacle up to date with what it holds.
func (all *walkers) reindex(slot int32, w *Walker) {
	for len(all.entries) <= int(slot) {
		all.entries, all.obstacles = append(all.entries, 0), append(all.obstacles, move.Obstacle{})
	}
	entry, box := &all.entries[slot], w.Box()
	all.obstacles[slot] = move.Obstacle{Box: box, Tag: standingTag, Layers: w.Layers, Ignore: w.Ignore}
	switch {
	case !w.exists():
		all.index.Remove(*entry)
		*entry = 0
	case *entry == 0:
		*entry = all.index.Insert(box, int(slot))
	default:
		all.index.Update(*entry, box)
	}
}

func (all *walkers) restore(from *table.Table[Walker]) {
	all.settle()
	all.table.Restore(from, func(slot int32, _, now *Walker) { all.reindex(slot, now) })
	all.firstFree = 0
}

// settle forgets the moves of the latest step.
func (all *walkers) settle() {
	for _, slot := range all.moving {
		if all.obstacles[slot].Delta != (collide.Vec{}) {
			all.reindex(slot, all.table.At(slot))
		}
	}
	all.moving = all.moving[:0]
}

// near visits, in no set order, the walkers that may touch a box.
func (all *walkers) near(area collide.Box, visit func(*Walker)) {
	all.index.AppendOverlapping(nil, area, func(_ collide.ID, slot int) bool {
		visit(all.table.At(int32(slot)))
		return false
	})
}
