package table

import "iter"

// Pages is an array by slot for caches and scratch, which have no hash. It takes memory only
// near the slots that are edited. The zero value is ready, and every slot holds the zero T.
type Pages[T any] struct {
	pages []page[T]
}

type page[T any] struct {
	slots *[chunkSize]T // or nil
	owned bool          // no other Pages has them
}

// Slots returns a bound on the slots that have been edited.
func (p *Pages[T]) Slots() int32 { return int32(len(p.pages)) << chunkShift }

// At returns a slot that has been edited, to read.
func (p *Pages[T]) At(slot int32) *T { return &p.pages[slot>>chunkShift].slots[slot&(chunkSize-1)] }

// Get returns what any slot holds.
func (p *Pages[T]) Get(slot int32) (v T) {
	if i := int(slot >> chunkShift); i < len(p.pages) && p.pages[i].slots != nil {
		v = p.pages[i].slots[slot&(chunkSize-1)]
	}
	return v
}

// Edit returns a slot to change.
func (p *Pages[T]) Edit(slot int32) *T {
	if i := uint(slot >> chunkShift); i < uint(len(p.pages)) && p.pages[i].owned {
		return &p.pages[i].slots[slot&(chunkSize-1)]
	}
	return p.own(slot)
}

func (p *Pages[T]) own(slot int32) *T {
	i := int(slot >> chunkShift)
	if missing := i + 1 - len(p.pages); missing > 0 {
		p.pages = append(p.pages, make([]page[T], missing)...)
	}
	slots := new([chunkSize]T)
	if shared := p.pages[i].slots; shared != nil {
		*slots = *shared
	}
	p.pages[i] = page[T]{slots, true}
	return p.At(slot)
}

// Inherit makes p a copy of another, which it only reads. The two share the pages that the other has not edited
// since its own Inherit. The rest are copied, and if detach is not nil, it is given each of their slots to copy deeply.
func (p *Pages[T]) Inherit(from *Pages[T], detach func(*T)) {
	p.pages = make([]page[T], len(from.pages))
	for i, source := range from.pages {
		if p.pages[i].slots = source.slots; !source.owned {
			continue
		}
		copied := *source.slots
		p.pages[i].slots = &copied
		for k := 0; detach != nil && k < chunkSize; k++ {
			detach(&copied[k])
		}
	}
}

// Edited yields, in order, the slots of each page that has been edited.
func (p *Pages[T]) Edited() iter.Seq2[int32, *T] {
	return func(yield func(int32, *T) bool) {
		for i, own := range p.pages {
			for k := 0; own.owned && k < chunkSize; k++ {
				if !yield(int32(i<<chunkShift+k), &own.slots[k]) {
					return
				}
			}
		}
	}
}
