package lossless

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unsafe"
)

// A plan says how JSON treats a type, and so what to look for in its values.
type plan struct {
	t reflect.Type
	// JSON calls a pointer's methods only on an addressable value, which a map's element is not.
	addressable bool
	coding      coding
	inert       bool // every value that JSON accepts comes back
	elem        *plan
	fields      []field
}

// A coding says what encodes a type.
type coding int

const (
	byJSON  coding = iota
	trusted        // its own methods, which are known to keep all but its contents
	custom         // its own methods, which are tried on each value
)

type field struct {
	name, key           string // in Go, and in JSON
	offset              uintptr
	plan                *plan
	embedded            bool // JSON merges its fields with its neighbours
	omitEmpty, omitZero bool
}

// in returns the field of an addressable struct, as one that can be set even if it is unexported.
func (f *field) in(v reflect.Value) reflect.Value { return fieldAt(v, f.offset, f.plan.t) }

func fieldAt(v reflect.Value, offset uintptr, t reflect.Type) reflect.Value {
	if t.Size() == 0 { // its address may be past the struct's end
		return reflect.New(t).Elem()
	}
	return reflect.NewAt(t, unsafe.Add(v.Addr().UnsafePointer(), offset)).Elem()
}

// A planner holds the plans made so far, so that a recursive type has one.
type planner map[role]*plan

type role struct {
	t           reflect.Type
	addressable bool
}

// plan fails for a type of which JSON drops a part, whatever the value. where names it.
func (ps planner) plan(t reflect.Type, addressable bool, where string) (p *plan, err error) {
	if p = ps[role{t, addressable}]; p != nil {
		return p, nil
	}
	p = &plan{t: t, addressable: addressable, coding: codingOf(t, addressable)}
	ps[role{t, addressable}] = p
	switch p.coding {
	case custom:
		return p, checkPromoted(t, where)
	case trusted:
		return p, ps.planContents(p, where)
	}
	switch t.Kind() {
	case reflect.Interface:
		err = fmt.Errorf("%s is an interface, whose type would be lost", where)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		err = fmt.Errorf("%s is a %v, which JSON cannot hold", where, t)
	case reflect.Pointer:
		p.elem, err = ps.plan(t.Elem(), true, where)
	case reflect.Slice:
		p.elem, err = ps.plan(t.Elem(), true, where+"[]")
	case reflect.Array:
		p.elem, err = ps.plan(t.Elem(), addressable, where+"[]")
		p.inert = p.elem.inert
	case reflect.Map:
		if !isKey(t.Key()) {
			return p, fmt.Errorf("%s has keys of type %v, which JSON cannot hold", where, t.Key())
		}
		p.elem, err = ps.plan(t.Elem(), false, where+"[]")
	case reflect.Struct:
		err = ps.planFields(p, where)
	default:
		p.inert = t.Kind() != reflect.String
	}
	return p, err
}

func (ps planner) planFields(p *plan, where string) error {
	if err := checkKeys(p.t, where, map[string]bool{}, nil); err != nil {
		return err
	}
	inert := true
	for f := range p.t.Fields() {
		if skipped(f) {
			continue
		}
		inner, err := ps.plan(f.Type, p.addressable, where+"."+f.Name)
		if err != nil {
			return err
		}
		options := strings.Split(f.Tag.Get("json"), ",")[1:]
		planned := field{name: f.Name, key: cmp.Or(tagName(f), f.Name), offset: f.Offset, plan: inner, embedded: merged(f) != nil}
		if !planned.embedded {
			planned.omitEmpty, planned.omitZero = slices.Contains(options, "omitempty"), slices.Contains(options, "omitzero")
		}
		p.fields = append(p.fields, planned)
		inert = inert && inner.inert && !planned.omitEmpty && !planned.omitZero
	}
	p.inert = inert
	return nil
}

// planContents finds the user's values in a trusted container, such as an index.
func (ps planner) planContents(p *plan, where string) error {
	f, ok := contentsOf(p.t)
	if p.inert = !ok; !ok {
		return nil
	}
	inner, err := ps.plan(f.Type, true, where)
	p.fields = []field{{key: "contents", offset: f.Offset, plan: inner}}
	return err
}

// contentsOf returns the slice, tagged `lossless:"contents"`, whose elements a trusted type
// hands to JSON and gets back in the same places. Its offset is from the start of t.
func contentsOf(t reflect.Type) (reflect.StructField, bool) {
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Tag.Get("lossless") == "contents" {
				return f, true
			}
			if inner, ok := contentsOf(f.Type); ok && f.Anonymous {
				inner.Offset += f.Offset
				return inner, true
			}
		}
	}
	return reflect.StructField{}, false
}

// checkKeys refuses the fields of a struct that JSON drops: those that are unexported,
// and two with one key. outer is the structs that t is embedded in.
func checkKeys(t reflect.Type, where string, keys map[string]bool, outer []reflect.Type) error {
	outer = append(outer, t)
	for f := range t.Fields() {
		key, inner := cmp.Or(tagName(f), f.Name), merged(f)
		switch {
		case skipped(f):
		case !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct):
			return fmt.Errorf("%s.%s is unexported", where, f.Name)
		case inner != nil && slices.Contains(outer, inner):
			return fmt.Errorf("%s.%s is embedded in itself; give that field a name", where, f.Name)
		case inner != nil && hasCoder(inner):
			return fmt.Errorf("%s.%s is embedded, so JSON would not call its methods; give that field a name", where, f.Name)
		case inner != nil:
			if err := checkKeys(inner, where+"."+f.Name, keys, outer); err != nil {
				return err
			}
		case keys[key]:
			return fmt.Errorf("%s.%s is one of two fields called %s; give the embedded fields names", where, f.Name, key)
		default:
			keys[key] = true
		}
	}
	return nil
}

// checkPromoted refuses a struct that encodes as just one of its fields, such as a rope.
func checkPromoted(t reflect.Type, where string) error {
	if t.Kind() != reflect.Struct {
		return nil
	}
	embedded, kept := "", 0
	for f := range t.Fields() {
		if f.Anonymous && marshals(f.Type, true) {
			embedded = f.Name
		}
		if f.IsExported() && !skipped(f) {
			kept++
		}
	}
	if embedded != "" && kept > 1 {
		return fmt.Errorf("%s would be encoded as just its embedded %s; give that field a name", where, embedded)
	}
	return nil
}

func skipped(f reflect.StructField) bool { return f.Name == "_" || f.Tag.Get("json") == "-" }

// merged returns the struct whose fields JSON writes in the place of f, if there is one.
func merged(f reflect.StructField) reflect.Type {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if f.Anonymous && tagName(f) == "" && t.Kind() == reflect.Struct {
		return t
	}
	return nil
}

// tagName returns the key that a tag gives its field, or "" if JSON would ignore it.
func tagName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < ' ' || r > '~' || strings.ContainsRune("\"'`\\", r)) {
			return ""
		}
	}
	return name
}

func isKey(t reflect.Type) bool {
	return t.Kind() == reflect.String || t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func codingOf(t reflect.Type, addressable bool) coding {
	switch {
	case !hasCoder(t):
		return byJSON
	case !isTrusted(t):
		return custom
	case marshals(t, addressable):
		return trusted
	}
	return byJSON
}

func hasCoder(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.NumMethod() > 0 && (marshals(t, true) || t == reflect.TypeFor[json.Number]() ||
		pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())) &&
		t.Kind() != reflect.Interface
}

func marshals(t reflect.Type, addressable bool) bool {
	if addressable && t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// isTrusted reports whether a type that encodes itself is the library's, or one of three
// standard ones. These have several forms of one value, so comparing fields would refuse them.
func isTrusted(t reflect.Type) bool {
	switch t.PkgPath() + "." + t.Name() {
	case "time.Time", "math/big.Int", "math/big.Rat":
		return true
	}
	inModule, ok := strings.CutPrefix(t.PkgPath()+"/", "github.com/crater2d/crater/")
	return ok && slices.Contains([]string{"", "bitmap/", "collide/", "collide3/", "level/", "move/", "terrain/"}, inModule)
}
