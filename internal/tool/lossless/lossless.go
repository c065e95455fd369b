// Package lossless copies a value through package encoding/json whole, or refuses it with
// an error that names the part that would be lost.
//
// An encoding is the value's JSON. If that leaves something out, such as which pointers
// are equal, a second line holds a list of patches that put it back.
package lossless

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// Encode returns bytes that depend only on what *state holds. It does not change it.
// An error calls it State. The pointer reserved, if valid, is to a value that something else
// restores, which the state may therefore not point to.
func Encode[T any](state *T, reserved reflect.Value) ([]byte, error) {
	root := reflect.ValueOf(state).Elem()
	p, err := planner{}.plan(root.Type(), true, rootName)
	if err != nil {
		return nil, err
	}
	found, err := survey(root, p, reserved)
	if err != nil {
		return nil, err
	}
	data, err := encode(root, p, found.patches)
	if err != nil {
		// JSON does not say where it failed, and a slower walk does.
		if named := (&walker{owners: found.owners, thorough: true}).walk(root, p); named != nil {
			return nil, named
		}
		return nil, err
	}
	if found.depth > shallow && !json.Valid(firstLine(data)) {
		return nil, errTooDeep(found.deepest)
	}
	return data, nil
}

// JSON reads 10,000 levels, but writes until the stack overflows. These are well under
// and well over that, in references or in the steps of a path.
const shallow, tooDeep = 1000, 50_000

func errTooDeep(at *place) error { return fmt.Errorf("%v is nested too deeply for JSON to read", at) }

func firstLine(data []byte) []byte {
	line, _, _ := bytes.Cut(data, []byte("\n"))
	return line
}

func encode(root reflect.Value, p *plan, patches []patch) ([]byte, error) {
	if len(patches) == 0 {
		return json.Marshal(root.Addr().Interface())
	}
	root, err := withoutLinks(root, p, patches)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(root.Addr().Interface())
	if err != nil {
		return nil, err
	}
	for i := range patches {
		if err := patches[i].fill(root, p); err != nil {
			return nil, err
		}
	}
	list, err := json.Marshal(patches)
	return append(append(data, '\n'), list...), err
}

// Decode fills *state, which must be zero, from what Encode wrote, or from plain JSON. It
// works in place, since the state may point into itself. On an error it is partly filled.
func Decode[T any](data []byte, state *T) error {
	d := json.NewDecoder(bytes.NewReader(data))
	if err := d.Decode(state); err != nil {
		return err
	}
	rest := bytes.TrimSpace(data[d.InputOffset():])
	if len(rest) == 0 {
		return nil
	}
	var patches []patch
	if err := json.Unmarshal(rest, &patches); err != nil {
		return err
	}
	root := reflect.ValueOf(state).Elem()
	p, err := planner{}.plan(root.Type(), true, rootName)
	if err != nil {
		return err
	}
	return applyAll(root, p, patches)
}
