package lossless

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// A patch sets one part of a decoded state. With only At, it makes the pointers on the way.
type patch struct {
	At    path            `json:"at"`
	Value json.RawMessage `json:"value,omitempty"` // what JSON left out, or took for a nil pointer
	Bytes []byte          `json:"bytes,omitempty"` // a string that is not UTF-8
	Link  *link           `json:"link,omitempty"`  // a reference to what is written elsewhere

	wantsValue bool
}

// A link leads to a pointer's value, to a map, or to the array or slice that a slice is cut from.
type link struct {
	Path path `json:"path"`
	From int  `json:"from,omitempty"`
	To   int  `json:"to,omitempty"`
}

var errNoField = errors.New("there is no such field")

// A follower goes along paths.
type follower struct {
	writes bool                    // it makes nil pointers, and stores a map's element again
	copies map[unsafe.Pointer]bool // if not nil, it first copies each block that is not among these
}

// follow calls do with the part of v at the end of a path.
func (f follower) follow(v reflect.Value, p *plan, way path, do func(reflect.Value, *plan) error) error {
	if len(way) == 0 {
		return do(v, p)
	}
	if len(way) > tooDeep {
		return errors.New("the path is too long")
	}
	step, rest := way[0], way[1:]
	if p.coding != byJSON && len(rest) == 0 { // a container's contents are never replaced whole
		return errNoField
	}
	if p.coding != byJSON || v.Kind() == reflect.Struct {
		i := slices.IndexFunc(p.fields, func(f field) bool { return f.key == step })
		if i < 0 {
			return errNoField
		}
		return f.follow(p.fields[i].in(v), p.fields[i].plan, rest, do)
	}
	if f.copies != nil && isReference(v.Kind()) && !f.copies[v.UnsafePointer()] {
		v.Set(cloneBlock(v))
		f.copies[v.UnsafePointer()] = true
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() && f.writes {
			v.Set(reflect.New(p.elem.t))
		}
		if step == "*" && !v.IsNil() {
			return f.follow(v.Elem(), p.elem, rest, do)
		}
	case reflect.Slice, reflect.Array:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < v.Len() {
			return f.follow(v.Index(i), p.elem, rest, do)
		}
	case reflect.Map:
		if key, err := parseKey(step, p.t.Key()); err == nil && v.MapIndex(key).IsValid() {
			m, elem := copyOf(v), copyOf(v.MapIndex(key))
			if err = f.follow(elem, p.elem, rest, do); f.writes {
				m.SetMapIndex(key, elem)
			}
			return err
		}
	}
	return fmt.Errorf("its %v has no %.30q", p.t, step)
}

func cloneBlock(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		return copyOf(v.Elem()).Addr()
	case reflect.Slice:
		return reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	}
	m := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, value := range v.Seq2() {
		m.SetMapIndex(key, value)
	}
	return m
}

// withoutLinks returns a state in which the references that have links are nil, so that JSON
// writes each value once and meets no cycle. It copies only the blocks on the way to them.
func withoutLinks(root reflect.Value, p *plan, patches []patch) (reflect.Value, error) {
	root, f := copyOf(root), follower{writes: true, copies: map[unsafe.Pointer]bool{}}
	for _, c := range patches {
		if c.Link == nil {
			continue
		}
		if err := f.follow(root, p, c.At, func(v reflect.Value, _ *plan) error { v.SetZero(); return nil }); err != nil {
			return root, fmt.Errorf("%v: %w", c.At, err)
		}
	}
	return root, nil
}

// fill gives a patch that wants one its value, from a state without links.
func (c *patch) fill(root reflect.Value, p *plan) error {
	if !c.wantsValue {
		return nil
	}
	return follower{}.follow(root, p, c.At, func(v reflect.Value, p *plan) (err error) {
		c.Value, err = marshal(v, p)
		return err
	})
}

// applyAll skips a patch for a field that the type has lost since, as JSON skips the field.
func applyAll(root reflect.Value, p *plan, patches []patch) error {
	for _, c := range patches {
		err := follower{writes: true}.follow(root, p, c.At, func(v reflect.Value, at *plan) error {
			switch {
			case c.Link != nil:
				return c.Link.apply(v, at, root, p)
			case c.Value != nil:
				return json.Unmarshal(c.Value, v.Addr().Interface())
			case c.Bytes != nil && (v.Kind() != reflect.String || at.coding != byJSON):
				return fmt.Errorf("a string is not a %v", at.t)
			case c.Bytes != nil:
				v.SetString(string(c.Bytes))
			}
			return nil
		})
		if err != nil && !errors.Is(err, errNoField) {
			return fmt.Errorf("%v: %w", c.At, err)
		}
	}
	return nil
}

// apply points the reference v to where the link leads.
func (l *link) apply(v reflect.Value, at *plan, root reflect.Value, p *plan) error {
	var to reflect.Value
	err := follower{}.follow(root, p, l.Path, func(target reflect.Value, _ *plan) error {
		switch kind := target.Kind(); {
		case v.Kind() == reflect.Pointer:
			to = target.Addr()
		case v.Kind() == reflect.Map:
			to = target
		case v.Kind() == reflect.Slice && (kind == reflect.Slice || kind == reflect.Array) && 0 <= l.From && l.From <= l.To && l.To <= target.Len():
			to = target.Slice3(l.From, l.To, l.To)
		}
		return nil
	})
	if err != nil || at.coding != byJSON || !to.IsValid() || to.Kind() != v.Kind() || to.Type().Elem() != at.t.Elem() || !to.CanConvert(at.t) {
		return fmt.Errorf("it refers to %v, which is missing or is not for a %v", l.Path, at.t)
	}
	v.Set(to.Convert(at.t))
	return nil
}
