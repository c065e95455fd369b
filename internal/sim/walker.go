package sim

import (
	"cmp"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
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

	mover ID // walker_mover.go
	footing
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

	moving []int32 // the slots of those that have moved in the step

	// Scratch.
	order  []int64 // by height, with the slot in the low half
	blows  []blow  // by slot
	world  move.World
	guide  solids.Guide
	shapes [8]*rigid.Shape // the latest made, to share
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
	if err := s.checkRoom(); err != nil {
		return 0, err
	}
	w := all.table.Edit(slot)
	*w = Walker{ID: WalkerID(slot)<<32 | WalkerID(max(uint32(w.ID)+1, 1)), Walker: tamed(k)}
	w.mover = s.bodies.Add(s.moverShape(w), w.placing())
	all.reindex(slot, w)
	return w.ID, nil
}

// SetWalker replaces a walker with one that has passed [CheckWalker].
func (s *Space) SetWalker(id WalkerID, k move.Walker) {
	old := s.Walker(id).Walker
	if k = tamed(k); k == old {
		return
	}
	w := s.walkers.table.Edit(walkerSlot(id))
	w.Walker = k
	s.wakeWalker(id)
	mover := s.bodies.Mover(w.mover)
	if k.Body != old.Body || k.Mass != old.Mass || k.Layers != old.Layers || k.Ignore != old.Ignore {
		shape := mover.Shape
		if k.Body != old.Body {
			w.footing, w.Stride = footing{}, move.Stride{}
		}
		if k.Body.Size() != old.Body.Size() || w.mass() != shape.Mass {
			shape = s.moverShape(w)
		}
		s.bodies.Replace(w.mover, shape, w.placing())
		s.walkers.reindex(walkerSlot(id), w)
		return
	}
	p := w.placing()
	if p.Pose = mover.Pose; k.Velocity == old.Velocity && k.Grounded == old.Grounded {
		p.Velocity = mover.Velocity
	}
	s.bodies.Steer(w.mover, p, rigid.Busy)
}

// Walk sets a walker's pace.
func (s *Space) Walk(id WalkerID, pace float64) {
	if pace = tameSpeed(pace); pace != s.Walker(id).Pace {
		w := s.walkers.table.Edit(walkerSlot(id))
		if w.Pace = pace; pace*w.drive <= 0 {
			w.drive, w.pushing = 0, false
		}
		s.wakeWalker(id)
	}
}

// wakeWalker makes a walker take part in the next step. One at rest takes part in none.
func (s *Space) wakeWalker(id WalkerID) { s.bodies.Rouse(s.Walker(id).mover) }

// RemoveWalker takes a walker out.
func (s *Space) RemoveWalker(id WalkerID) {
	s.Release(Thing{Walker: id})
	s.sensors.note(walkerKind, walkerSlot(id))
	all, slot := &s.walkers, walkerSlot(id)
	w := all.table.Edit(slot)
	s.bodies.Remove(w.mover)
	*w = Walker{ID: id}
	all.firstFree = min(all.firstFree, slot)
	all.reindex(slot, w)
}

// reindex brings a slot's obstacle up to date with what it holds.
func (all *walkers) reindex(slot int32, w *Walker) {
	for len(all.entries) <= int(slot) {
		all.entries, all.obstacles = append(all.entries, 0), append(all.obstacles, move.Obstacle{})
		all.blows = append(all.blows, blow{})
	}
	entry, box := &all.entries[slot], w.Box()
	all.obstacles[slot] = move.Obstacle{Box: box, Tag: solids.StandingTag, Layers: w.Layers, Ignore: w.Ignore}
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

func (s *Space) restoreWalkers(from *table.Table[Walker]) {
	all := &s.walkers
	all.settle()
	all.table.Restore(from, func(slot int32, _, now *Walker) {
		if all.reindex(slot, now); now.exists() && s.footprints.begun {
			s.footprints.note(rigid.SlotOf(now.mover))
		}
	})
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
