// Package lossless finds the parts of a type that package encoding/json drops without an error.
package lossless

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Check returns an error that names a part of t that would not come back from JSON.
// It trusts a type that encodes itself, and skips a field tagged `json:"-"`.
func Check(t reflect.Type) error { return check(t, true, map[visit]bool{}) }

// A visit is a type in one role. JSON calls a pointer's methods only on an addressable
// value, which a map's element is not.
type visit struct {
	t           reflect.Type
	addressable bool
}

func check(t reflect.Type, addressable bool, seen map[visit]bool) error {
	switch kind := t.Kind(); {
	case kind <= reflect.Complex128 || seen[visit{t, addressable}]:
		return nil // the kinds up to there are bool and the numbers
	case kind == reflect.Interface:
		return fmt.Errorf("%v is an interface, whose type would be lost", t)
	}
	seen[visit{t, addressable}] = true
	if t.Kind() != reflect.Pointer && encodesItself(t, addressable) {
		return checkPromoted(t)
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return check(t.Elem(), true, seen)
	case reflect.Array:
		return check(t.Elem(), addressable, seen)
	case reflect.Map:
		return check(t.Elem(), false, seen)
	case reflect.Struct:
		return checkFields(t, addressable, seen)
	default:
		return nil // a string, or what JSON itself refuses
	}
}

func encodesItself(t reflect.Type, addressable bool) bool {
	if addressable && t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// checkPromoted refuses a struct that encodes as just one of its fields, such as a rope.
// A struct with no exported field, such as an index, is taken to mean that.
func checkPromoted(t reflect.Type) error {
	if t.Kind() != reflect.Struct || t.NumField() == 1 {
		return nil
	}
	embedded, exported := "", false
	for f := range t.Fields() {
		if f.Anonymous && encodesItself(f.Type, true) {
			embedded = f.Name
		}
		exported = exported || f.IsExported()
	}
	if embedded != "" && exported {
		return fmt.Errorf("%v would be encoded as just its embedded %s; give that field a name", t, embedded)
	}
	return nil
}

func checkFields(t reflect.Type, addressable bool, seen map[visit]bool) error {
	for f := range t.Fields() {
		if f.Name == "_" || f.Tag.Get("json") == "-" {
			continue
		}
		if !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct) {
			return fmt.Errorf("the field %s of %v is unexported", f.Name, t)
		}
		if err := check(f.Type, addressable, seen); err != nil {
			return err
		}
	}
	return checkNames(t)
}

// checkNames refuses two fields with one name in JSON, which keeps at most one of them.
// That happens when both a walker and a ball are embedded.
func checkNames(t reflect.Type) error {
	names := appendNames(nil, t, nil)
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return fmt.Errorf("%v has two fields called %s; give its embedded fields names", t, names[i])
		}
	}
	return nil
}

// appendNames appends the keys of a struct in JSON. outer is the structs that it is embedded in.
func appendNames(names []string, t reflect.Type, outer []reflect.Type) []string {
	for f := range t.Fields() {
		tag, inner := f.Tag.Get("json"), f.Type
		name, _, _ := strings.Cut(tag, ",")
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case f.Name == "_" || tag == "-":
		case name != "":
			names = append(names, name)
		case f.Anonymous && inner.Kind() == reflect.Struct && !slices.Contains(outer, inner):
			names = appendNames(names, inner, append(outer, inner))
		default:
			names = append(names, f.Name)
		}
	}
	return names
}
