package lossless

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
)

// marshal encodes an addressable value as JSON does in its place in the state.
func marshal(v reflect.Value, p *plan) (data []byte, err error) {
	defer catch(&err)
	if p.addressable {
		v = v.Addr()
	}
	return json.Marshal(v.Interface())
}

func unmarshal(data []byte, v reflect.Value) (err error) {
	defer catch(&err)
	return json.Unmarshal(data, v.Addr().Interface())
}

// catch turns a panic into an error. A method promoted from a nil embedded pointer panics.
func catch(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("its method panics: %v", r)
	}
}

// tryCustom decodes what a type's own methods write, and compares that with the value.
func (w *walker) tryCustom(v reflect.Value, p *plan, at *place) error {
	data, err := marshal(v, p)
	if err != nil {
		return fmt.Errorf("%v cannot be encoded: %w", at, err)
	}
	back := reflect.New(p.t).Elem()
	if err := unmarshal(data, back); err != nil {
		return fmt.Errorf("%v cannot decode what it encodes: %w", at, err)
	}
	c := comparer{at: at, copies: map[identity]uintptr{}}
	if part, differs := c.differ(v, back); differs {
		return fmt.Errorf("%v%.200s does not come back from the encoding of its %v", at, part, p.t)
	}
	w.hidden = append(w.hidden, c.blocks...)
	return nil
}

// A comparer compares a value with its decoded copy, bit for bit and in every field
// that is not tagged `json:"-"`.
type comparer struct {
	at     *place
	blocks []block              // the original's
	copies map[identity]uintptr // where each of those is in the copy
}

// differ returns the first part in which two addressable values differ, such as ".ammo".
func (c *comparer) differ(a, b reflect.Value) (part string, differs bool) {
	t := a.Type()
	if isTrusted(t) && hasCoder(t) {
		p := &plan{addressable: true}
		x, errX := marshal(a, p)
		y, errY := marshal(b, p)
		if errX != nil || errY != nil || !bytes.Equal(x, y) {
			return "", true
		}
		if f, ok := contentsOf(t); ok {
			return c.differ(fieldAt(a, f.Offset, f.Type), fieldAt(b, f.Offset, f.Type))
		}
		return "", false
	}
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		return "", math.Float64bits(a.Float()) != math.Float64bits(b.Float())
	case reflect.Func:
		return "", a.Pointer() != b.Pointer()
	case reflect.Interface:
		if a.IsNil() || b.IsNil() || a.Elem().Type() != b.Elem().Type() {
			return "", !a.IsNil() || !b.IsNil()
		}
		return c.differ(copyOf(a.Elem()), copyOf(b.Elem()))
	case reflect.Struct:
		for f := range t.Fields() {
			if skipped(f) {
				continue
			}
			if part, differs := c.differ(fieldAt(a, f.Offset, f.Type), fieldAt(b, f.Offset, f.Type)); differs {
				return "." + f.Name + part, true
			}
		}
		return "", false
	case reflect.Array:
		return c.elementsDiffer(a, b)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return c.blocksDiffer(a, b)
	}
	return "", !a.Equal(b)
}

func (c *comparer) elementsDiffer(a, b reflect.Value) (part string, differs bool) {
	for i := range a.Len() {
		if part, differs := c.differ(a.Index(i), b.Index(i)); differs {
			return fmt.Sprintf("[%d]%s", i, part), true
		}
	}
	return "", false
}

func (c *comparer) blocksDiffer(a, b reflect.Value) (part string, differs bool) {
	kind, original := a.Kind(), newBlock(a, nil, c.at)
	switch {
	case kind != reflect.Pointer && a.Len() != b.Len():
		return "", true
	case kind == reflect.Slice && a.Len() == 0: // a type's own methods seldom tell nil from empty
		return "", false
	case a.Pointer() == b.Pointer(): // both are nil, or the decoder looked it up in a table
		return "", false
	case a.IsNil() || b.IsNil():
		return "", true
	}
	if first, seen := c.copies[original.identity]; seen && original.size > 0 {
		return "", first != b.Pointer()
	}
	c.copies[original.identity], c.blocks = b.Pointer(), append(c.blocks, original)
	switch kind {
	case reflect.Pointer:
		return c.differ(a.Elem(), b.Elem())
	case reflect.Slice:
		return c.elementsDiffer(a, b)
	}
	for key, value := range a.Seq2() {
		other := b.MapIndex(key)
		if differs = !other.IsValid(); !differs {
			part, differs = c.differ(copyOf(value), copyOf(other))
		}
		if differs {
			return fmt.Sprintf("[%v]%s", key, part), true
		}
	}
	return "", false
}
