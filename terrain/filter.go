package terrain

import (
	"fmt"
	"strconv"
	"strings"
)

// A Filter chooses the materials that a query sees. It passes through the rest
// as through air. The zero Filter sees every material. Filters that see the same
// materials are equal.
type Filter struct {
	passed [4]uint64 // a bit for each material; Air's stays clear
}

// Except returns a filter that passes through the given materials.
func Except(materials ...Material) Filter {
	var f Filter
	for _, m := range materials {
		f.pass(m)
	}
	return f
}

// Only returns a filter that sees just the given materials.
func Only(materials ...Material) Filter { return Except(materials...).Not() }

// Not returns the filter that sees just the materials that f passes through. So
// m.Destructible(power).Not() sees what would stop a drill of that power.
func (f Filter) Not() Filter {
	return Filter{[4]uint64{^f.passed[0] &^ 1, ^f.passed[1], ^f.passed[2], ^f.passed[3]}}
}

// And returns the filter that sees just the materials that both f and o see.
func (f Filter) And(o Filter) Filter {
	for i, passed := range o.passed {
		f.passed[i] |= passed
	}
	return f
}

// Sees reports whether a query with f meets the material m. None meets Air.
func (f Filter) Sees(m Material) bool { return m != Air && f.sees(m) }

func (f *Filter) sees(m Material) bool { return f.passed[m>>6]>>(m&63)&1 == 0 }

func (f *Filter) pass(m Material) {
	if m != Air {
		f.passed[m>>6] |= 1 << (m & 63)
	}
}

// MarshalText encodes f as "except" or "only" and material numbers, such as "only 1 3".
func (f Filter) MarshalText() ([]byte, error) {
	except, only := []byte("except"), []byte("only")
	for m := 1; m < 256; m++ {
		if f.sees(Material(m)) {
			only = fmt.Append(append(only, ' '), m)
		} else {
			except = fmt.Append(append(except, ' '), m)
		}
	}
	if len(only) < len(except) {
		return only, nil
	}
	return except, nil
}

// UnmarshalText replaces f with what [Filter.MarshalText] wrote. On an error f is unchanged.
func (f *Filter) UnmarshalText(text []byte) error {
	fields := strings.Fields(string(text))
	if len(fields) == 0 || fields[0] != "except" && fields[0] != "only" {
		return fmt.Errorf(`terrain: the filter %.30q starts with neither "except" nor "only"`, text)
	}
	var listed Filter
	for _, field := range fields[1:] {
		m, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return fmt.Errorf("terrain: %.30q is not a material from 0 to 255", field)
		}
		listed.pass(Material(m))
	}
	if *f = listed; fields[0] == "only" {
		*f = listed.Not()
	}
	return nil
}

// GobEncode is [Filter.MarshalText] for package encoding/gob.
func (f Filter) GobEncode() ([]byte, error) { return f.MarshalText() }

// GobDecode is [Filter.UnmarshalText] for package encoding/gob.
func (f *Filter) GobDecode(data []byte) error { return f.UnmarshalText(data) }
