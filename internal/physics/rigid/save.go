package rigid

import (
	"fmt"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/store"
)

// numbering gives each distinct value a number from 1, in order of first use. The zero value has 0.
type numbering[T comparable] struct {
	numbers map[T]int
	values  []T
}

func (n *numbering[T]) of(v T) int {
	var zero T
	if v != zero && n.numbers[v] == 0 {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		n.values = append(n.values, v)
		n.numbers[v] = len(n.values)
	}
	return n.numbers[v]
}

func (s *State) number() (shapes numbering[*Shape], groups numbering[*sleepGroup]) {
	for b := range s.each(true) {
		shapes.of(b.Shape)
		groups.of(b.group)
	}
	return shapes, groups
}

// Shapes returns the bodies' shapes, each once, for the caller to save.
func (s *State) Shapes() []*Shape {
	shapes, _ := s.number()
	return shapes.values
}

// Write codes the state, but for the shapes and the cache.
func (s *State) Write(c *coder.Coder) {
	shapes, groups := s.number()
	for i := range c.Each(len(groups.values), MaxBodies) {
		groups.values[i].code(c)
	}
	for slot := range c.Each(int(s.bodies.Slots()), MaxBodies) {
		b := s.bodies.At(int32(slot))
		c.Word(uint64(uint32(b.ID)))
		c.Word(uint64(shapes.of(b.Shape)))
		if b.Shape != nil {
			c.Word(uint64(groups.of(b.group)))
			b.code(c)
		}
	}
	s.codeContacts(c)
}

// Read fills a new world with what Write coded, given the shapes and the caller's limit on pixels. Check c.Err afterwards.
func (w *World) Read(c *coder.Coder, shapes []*Shape, maxPixels int64) {
	w.readBodies(c, shapes, maxPixels, (*sleepGroup).code, (*Body).code)
	w.codeContacts(c)
}

// CodeCache writes or reads the manifolds and the joints' impulses, which only make the next step start from a better guess.
func (s *State) CodeCache(c *coder.Coder) {
	s.manifolds.code(c)
	_, groups := s.number()
	for _, group := range groups.values {
		if group.manifolds.code(c); c.Reading() {
			group.seal()
		}
	}
	for j := range s.Joints() {
		j.codeCache(c)
	}
}

func (w *World) readBodies(c *coder.Coder, shapes []*Shape, maxPixels int64, readGroup func(*sleepGroup, *coder.Coder), readBody func(*Body, *coder.Coder)) {
	groups := []*sleepGroup{nil}
	for range c.Each(0, MaxBodies) {
		groups = append(groups, new(sleepGroup))
		readGroup(groups[len(groups)-1], c)
	}
	// A free slot takes the memory of a body, and next to nothing in a file.
	const spareSlots = 1 << 12
	slots := int32(c.Count(0, MaxBodies))
	if int64(slots)-spareSlots > maxPixels {
		c.Err = fmt.Errorf("%w: it has room for %d bodies, too many for LoadOptions.MaxPixels", store.ErrTooLarge, slots)
	}
	for slot := int32(0); slot < slots && c.Err == nil; slot++ {
		var generation uint32
		var shape, group int
		coder.Bits(c, &generation)
		coder.Int(c, &shape, 0, len(shapes))
		b := w.bodies.Edit(slot)
		if generation != 0 {
			b.ID = ID(slot)<<32 | ID(generation)
		}
		if shape == 0 {
			continue
		}
		coder.Int(c, &group, 0, len(groups)-1)
		b.Shape, b.group = shapes[shape-1], groups[group]
		if readBody(b, c); generation == 0 {
			c.Fail("a body has no ID")
		}
		if b.Asleep() {
			b.group.members = append(b.group.members, slot)
		} else {
			w.awake = append(w.awake, slot)
		}
		w.count++
		w.reindex(slot)
	}
	for _, group := range groups[1:] {
		if len(group.members) == 0 {
			c.Fail("a sleep group has no bodies")
			return
		}
		group.seal()
	}
}

// Crowding returns about how many pairs of cells a step would compare if every body were
// awake. It stops counting at a limit, and its own cost follows the count.
func (w *World) Crowding(limit int64) (cells int64) {
	// A pair that does not meet costs only this part of one that does.
	const passing = 16
	for b := range w.each(true) {
		w.NearWithMovers(b.SweptBounds(), func(other *Body) {
			if cells++; other.ID > b.ID && b.meets(other) {
				cells += passing * int64(min(b.Shape.Figure.Cells, other.Shape.Figure.Cells))
			}
		})
		if cells/passing > limit {
			break
		}
	}
	return cells / passing
}
