package sim

import (
	"fmt"
	"iter"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A roster holds values under IDs that are made as a body's is, from a slot and how many values that has held.
type roster[T comparable] struct {
	table     table.Table[member[T]]
	count     int
	firstFree int32 // no lower slot is free
}

type member[T comparable] struct {
	generation uint32
	exists     bool
	value      T
}

func slotOf(id uint64) int32 { return int32(id >> 32) }

func (m *member[T]) id(slot int32) uint64 { return uint64(slot)<<32 | uint64(m.generation) }

// get returns a value to read until the roster next changes, or nil for a stale ID.
func (r *roster[T]) get(id uint64) *T {
	if slot := slotOf(id); slot >= 0 && slot < r.table.Slots() {
		if m := r.table.At(slot); m.exists && m.generation == uint32(id) {
			return &m.value
		}
	}
	return nil
}

// all yields the values in order of ID. The loop may change the roster.
func (r *roster[T]) all() iter.Seq2[uint64, *T] {
	return func(yield func(uint64, *T) bool) {
		for slot := int32(0); r.count > 0 && slot < r.table.Slots(); slot++ {
			if m := r.table.At(slot); m.exists && !yield(m.id(slot), &m.value) {
				return
			}
		}
	}
}

// add puts a value in the lowest free slot. kind names the values in an error.
func (r *roster[T]) add(v T, kind string) (uint64, error) {
	if r.count == rigid.MaxBodies {
		return 0, fmt.Errorf("crater: the space already holds %d %s: %w", r.count, kind, terrain.ErrTooLarge)
	}
	for r.firstFree < r.table.Slots() && r.table.At(r.firstFree).exists {
		r.firstFree++
	}
	m := r.table.Edit(r.firstFree)
	*m = member[T]{max(m.generation+1, 1), true, v}
	r.count++
	return m.id(r.firstFree), nil
}

// set leaves a chunk shared if the value is the same.
func (r *roster[T]) set(id uint64, v *T) (changed bool) {
	if changed = *r.get(id) != *v; changed {
		r.table.Edit(slotOf(id)).value = *v
	}
	return changed
}

func (r *roster[T]) remove(id uint64) {
	*r.table.Edit(slotOf(id)) = member[T]{generation: uint32(id)}
	r.count--
	r.firstFree = min(r.firstFree, slotOf(id))
}

func (r *roster[T]) share() roster[T] { return roster[T]{table: r.table.Share(), count: r.count} }

// become returns to a copy from share.
func (r *roster[T]) become(from *roster[T]) {
	r.table.Become(&from.table)
	r.count, r.firstFree = from.count, 0
}

// restore is become, and tells changed of each slot that differs.
func (r *roster[T]) restore(from *roster[T], changed func(slot int32, now *member[T])) {
	r.table.Restore(&from.table, func(slot int32, _, now *member[T]) { changed(slot, now) })
	r.count, r.firstFree = from.count, 0
}

func (r *roster[T]) hash(of func(*T) uint64) uint64 {
	return r.table.Hash(func(m *member[T]) uint64 {
		c := coder.Coder{Hash: uint64(m.generation)}
		if m.exists {
			c.Word(of(&m.value))
		}
		return c.Hash
	})
}

func (m *member[T]) code(c *coder.Coder, value func(*T, *coder.Coder)) {
	coder.Bits(c, &m.generation)
	if c.Flag(&m.exists); m.exists {
		if value(&m.value, c); m.generation == 0 {
			c.Fail("something has no ID")
		}
	}
}

// code writes every slot, or reads them into an empty roster.
func (r *roster[T]) code(c *coder.Coder, value func(*T, *coder.Coder)) {
	for i := range c.Each(int(r.table.Slots()), rigid.MaxBodies) {
		var m member[T]
		if !c.Reading() {
			m = *r.table.At(int32(i))
		}
		if m.code(c, value); c.Reading() && c.Err == nil {
			if *r.table.Edit(int32(i)) = m; m.exists {
				r.count++
			}
		}
	}
}
