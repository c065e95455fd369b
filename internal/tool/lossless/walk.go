package lossless

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"
)

// A walker visits a state, and notes what JSON would lose. It follows references breadth
// first, so that a shared value is written at the shortest path to it.
type walker struct {
	owners   map[identity]identity // the block that holds a block, if that is another one
	thorough bool                  // also look at what is inert, for what JSON refuses

	blocks  []block // what has been followed, in order, and is still to be
	known   map[identity]int
	hidden  []block // what custom types refer to
	links   []block // the references that were not followed
	patches []patch

	depth   int // of the block that is being visited
	deepest *place
}

func (w *walker) walk(root reflect.Value, p *plan) error {
	w.known = map[identity]int{}
	w.blocks = append(w.blocks, newBlock(root.Addr(), &plan{t: root.Addr().Type(), elem: p}, nil))
	w.known[w.blocks[0].identity] = 0
	if err := w.visit(root, p, nil); err != nil {
		return err
	}
	for i := 1; i < len(w.blocks); i++ {
		b := w.blocks[i]
		if w.depth, w.deepest = b.depth, b.at; b.depth > tooDeep {
			return errTooDeep(b.at)
		}
		if err := w.enter(b); err != nil {
			return err
		}
	}
	return nil
}

// visit looks at an addressable value, and queues what it refers to.
func (w *walker) visit(v reflect.Value, p *plan, at *place) error {
	if p.coding == custom {
		return w.tryCustom(v, p, at)
	}
	if p.coding == trusted {
		if err := w.visitFields(v, p, at); err != nil || !w.thorough || len(p.fields) > 0 {
			return err
		}
		if _, err := marshal(v, p); err != nil {
			return fmt.Errorf("%v: %w", at, err)
		}
		return nil
	}
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		if x := v.Float(); math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("%v is %v, which JSON cannot hold", at, x)
		}
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			w.patches = append(w.patches, patch{At: at.path(), Bytes: []byte(v.String())})
		}
	case reflect.Struct:
		return w.visitFields(v, p, at)
	case reflect.Array:
		return w.visitElements(v, p, at)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		w.refer(v, p, at)
	}
	return nil
}

func (w *walker) ignores(p *plan) bool { return p.inert && !w.thorough }

func (w *walker) visitFields(v reflect.Value, p *plan, at *place) error {
	for i := range p.fields {
		f := &p.fields[i]
		if w.ignores(f.plan) && !f.omitEmpty && !f.omitZero {
			continue
		}
		inner, here := f.in(v), &place{parent: at, kind: toField, field: f}
		omitted := f.omits(inner)
		if omitted && inner.IsZero() && !hasNegativeZero(inner) {
			continue
		}
		if omitted {
			w.patches = append(w.patches, patch{At: here.path(), wantsValue: true})
		} else if f.embedded && inner.Kind() == reflect.Pointer && !inner.IsNil() {
			// It comes back nil if none of its fields is written.
			w.patches = append(w.patches, patch{At: append(here.path(), "*")})
		}
		if err := w.visit(inner, f.plan, here); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visitElements(v reflect.Value, p *plan, at *place) error {
	for i := 0; i < v.Len() && !w.ignores(p.elem); i++ {
		if err := w.visit(v.Index(i), p.elem, &place{parent: at, kind: toIndex, index: i}); err != nil {
			return err
		}
	}
	return nil
}

// refer queues what a reference points to, unless that is written elsewhere.
func (w *walker) refer(v reflect.Value, p *plan, at *place) {
	if v.IsNil() {
		return
	}
	b := newBlock(v, p, at)
	b.depth = w.depth + 1
	if b.size > 0 {
		_, seen := w.known[b.identity]
		if _, inside := w.owners[b.identity]; seen || inside {
			w.links = append(w.links, b)
			return
		}
		w.known[b.identity] = len(w.blocks)
	}
	w.blocks = append(w.blocks, b)
}

func (w *walker) enter(b block) error {
	switch b.value.Kind() {
	case reflect.Slice:
		return w.visitElements(b.value, b.plan, b.at)
	case reflect.Map:
		return w.visitEntries(b.value, b.plan, b.at)
	}
	here := &place{parent: b.at, kind: toPointee}
	if encodesAsNull(b.value.Elem(), b.plan.elem) { // as a nil pointer does
		w.patches = append(w.patches, patch{At: here.path(), wantsValue: true})
	}
	if w.ignores(b.plan.elem) {
		return nil
	}
	return w.visit(b.value.Elem(), b.plan.elem, here)
}

func (w *walker) visitEntries(v reflect.Value, p *plan, at *place) error {
	type entry struct {
		key   string
		value reflect.Value
	}
	customKeys := hasCoder(p.t.Key()) || p.t.Key().Kind() == reflect.Pointer || p.t.Key().Kind() == reflect.Interface
	if w.ignores(p.elem) && !customKeys && p.t.Key().Kind() != reflect.String {
		return nil
	}
	var entries []entry
	for key, value := range v.Seq2() {
		text, err := formatKey(key)
		if err != nil {
			return fmt.Errorf("%v has a key that JSON cannot hold: %w", at, err)
		}
		if !utf8.ValidString(text) {
			return fmt.Errorf("%v has the key %q, which is not UTF-8", at, text)
		}
		if customKeys {
			if back, err := parseKey(text, key.Type()); err != nil || !back.Equal(key) {
				return fmt.Errorf("%v has the key %q, which does not come back from its text", at, text)
			}
		}
		if !w.ignores(p.elem) {
			entries = append(entries, entry{text, copyOf(value)})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	for _, e := range entries {
		if err := w.visit(e.value, p.elem, &place{parent: at, kind: toKey, key: e.key}); err != nil {
			return err
		}
	}
	return nil
}

// formatKey returns a map's key as JSON writes it.
func formatKey(key reflect.Value) (string, error) {
	if key.Kind() == reflect.String {
		return key.String(), nil
	}
	if m, ok := reflect.TypeAssert[encoding.TextMarshaler](key); ok && key.Kind() != reflect.Pointer {
		text, err := m.MarshalText()
		return string(text), err
	}
	switch {
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), nil
	}
	return "", fmt.Errorf("it is a %v", key.Type())
}

// parseKey returns the key that JSON makes of a text.
func parseKey(text string, t reflect.Type) (reflect.Value, error) {
	object, _ := json.Marshal(map[string]bool{text: true}) // it never fails
	m := reflect.New(reflect.MapOf(t, reflect.TypeFor[bool]()))
	if err := json.Unmarshal(object, m.Interface()); err != nil {
		return reflect.Value{}, err
	}
	return m.Elem().MapKeys()[0], nil
}

// omits reports whether JSON leaves out a field that has this value.
func (f *field) omits(v reflect.Value) bool {
	if f.omitEmpty {
		switch v.Kind() {
		case reflect.Struct:
		case reflect.Array, reflect.Slice, reflect.Map:
			if v.Len() == 0 {
				return true
			}
		default:
			if v.IsZero() {
				return true
			}
		}
	}
	if !f.omitZero {
		return false
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return true
	}
	for _, receiver := range []reflect.Value{v, v.Addr()} {
		if z, ok := reflect.TypeAssert[interface{ IsZero() bool }](receiver); ok {
			return z.IsZero()
		}
	}
	return v.IsZero()
}

// hasNegativeZero looks in a value that reflect calls zero.
func hasNegativeZero(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Signbit(v.Float())
	case reflect.Array:
		for i := range v.Len() {
			if hasNegativeZero(v.Index(i)) {
				return true
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if hasNegativeZero(v.Field(i)) {
				return true
			}
		}
	}
	return false
}

func encodesAsNull(v reflect.Value, p *plan) bool {
	if p.coding == byJSON {
		return isReference(v.Kind()) && v.IsNil()
	}
	if p.coding == trusted && !v.IsZero() {
		return false
	}
	data, _ := marshal(v, p) // visit reports an error
	return string(data) == "null"
}

func isReference(k reflect.Kind) bool {
	return k == reflect.Pointer || k == reflect.Slice || k == reflect.Map
}

// copyOf returns an addressable, shallow copy.
func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}
