package lossless

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// An identity is the same for two references just if they are equal.
type identity struct {
	start, size uintptr
	t           reflect.Type
}

// A block is the memory that a pointer, a slice or a map refers to. A slice's spare
// capacity is not in it.
type block struct {
	identity
	value reflect.Value // the reference
	plan  *plan
	at    *place
	depth int
}

func newBlock(v reflect.Value, p *plan, at *place) block {
	size := uintptr(1)
	switch v.Kind() {
	case reflect.Pointer:
		size = v.Type().Elem().Size()
	case reflect.Slice:
		size = v.Type().Elem().Size() * uintptr(v.Len())
	}
	// A block's value keeps it on the heap, where it does not move.
	return block{identity: identity{v.Pointer(), size, v.Type()}, value: v, plan: p, at: at}
}

func (b identity) end() uintptr { return b.start + b.size }

// survey walks a state so that each block is written once, and returns what it found.
func survey(root reflect.Value, p *plan, reserved reflect.Value) (*walker, error) {
	w := &walker{}
	if err := w.walk(root, p); err != nil {
		return nil, err
	}
	if owners := findOwners(w.blocks); len(owners) > 0 {
		w = &walker{owners: owners}
		if err := w.walk(root, p); err != nil {
			return nil, err
		}
	}
	all := byAddress(w.blocks, w.hidden)
	for i, b := range all {
		if i > 0 && b.start < all[i-1].end() {
			return nil, errShared(*all[i-1], *b)
		}
		if reserved.IsValid() && b.start == reserved.Pointer() {
			return nil, fmt.Errorf("%v is the space's own %v, and a copy would not be", b.at, reserved.Type().Elem())
		}
	}
	for _, b := range w.links {
		i, written := w.known[cmp.Or(w.owners[b.identity], b.identity)]
		if !written {
			return nil, fmt.Errorf("%v points into a value that is reached only through it", b.at)
		}
		to, ok := locate(b, w.blocks[i])
		if !ok {
			return nil, errShared(w.blocks[i], b)
		}
		to.Path = append(w.blocks[i].at.path(), to.Path...)
		if i == 0 {
			to.Path = to.Path[1:] // the root is not behind a pointer
		}
		w.patches = append(w.patches, patch{At: b.at.path(), Link: &to})
	}
	return w, nil
}

func errShared(a, b block) error {
	return fmt.Errorf("%v and %v share memory in a way that a copy cannot; give one of them its own", a.at, b.at)
}

// byAddress sorts the blocks that are not empty, each before those inside it.
func byAddress(lists ...[]block) (sorted []*block) {
	for _, blocks := range lists {
		for i := range blocks {
			if blocks[i].size > 0 {
				sorted = append(sorted, &blocks[i])
			}
		}
	}
	slices.SortStableFunc(sorted, func(a, b *block) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.size, a.size))
	})
	return sorted
}

// findOwners returns, for each block that lies in another, the outermost one.
func findOwners(blocks []block) map[identity]identity {
	owners := map[identity]identity{}
	for sorted := byAddress(blocks); len(sorted) > 0; {
		owner, n := sorted[0], 1
		for ; n < len(sorted) && sorted[n].end() <= owner.end(); n++ {
			// A struct of one field has that field's memory, and so does a slice of one element.
			if sorted[n].size == owner.size {
				if _, ok := locate(*sorted[n], *owner); !ok {
					owner = sorted[n]
				}
			}
		}
		for _, b := range sorted[:n] {
			if b != owner {
				owners[b.identity] = owner.identity
			}
		}
		sorted = sorted[n:]
	}
	return owners
}

// locate returns the way from the reference owner to what b refers to.
func locate(b, owner block) (to link, ok bool) {
	kind, offset := b.t.Kind(), b.start-owner.start
	if kind == reflect.Map || owner.t.Kind() == reflect.Map {
		return to, kind == owner.t.Kind()
	}
	p := owner.plan
	if p.t.Kind() == reflect.Pointer {
		to.Path, p = append(to.Path, "*"), p.elem
	} else if kind == reflect.Pointer && p.t == b.t.Elem() {
		return to, false // a slice's elements are not the slice
	}
	for inSlice := owner.t.Kind() == reflect.Slice; ; inSlice = false {
		switch {
		case kind == reflect.Pointer && p.t == b.t.Elem() && offset == 0:
			return to, true
		case p.coding != byJSON:
			return to, false
		case inSlice || p.t.Kind() == reflect.Array:
			i := int(offset / p.elem.t.Size())
			if kind == reflect.Slice && p.elem.t == b.t.Elem() {
				to.From, to.To = i, i+b.value.Len()
				return to, inSlice || to.To <= p.t.Len()
			}
			to.Path, offset, p = append(to.Path, strconv.Itoa(i)), offset%p.elem.t.Size(), p.elem
		default:
			i := slices.IndexFunc(p.fields, func(f field) bool { return offset-f.offset < f.plan.t.Size() })
			if i < 0 {
				return to, false
			}
			f := p.fields[i]
			to.Path, offset, p = append(to.Path, f.key), offset-f.offset, f.plan
		}
	}
}
