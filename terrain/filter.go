package terrain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crater2d/crater/internal/ground/store"
)

// A Filter chooses the materials that a query sees. It passes through the rest
// as through air. The zero Filter sees every material but the liquids and gases.
//
// A query sees a liquid or a gas only if its filter names it, as in Only(water) or
// Only(Ground, water). The zero Filter and [Except] name what they pass, and so pass
// every liquid and gas too. Not turns one kind into the other, and And names what it sees
// if either side does.
//
// A filter belongs to no map, and is just a set of the numbers from 1 to 255.
// Filters with the same set are equal. A map takes one for an Except if it holds
// most of the numbers that the map leaves undefined, or, if there are none, most of all.
type Filter struct{ filterHandle }

type filterHandle = store.FilterHandle

func filterOf(inside store.Filter) (f Filter) {
	*f.internal() = inside
	return f
}

func (f *Filter) internal() *store.Filter { return store.FilterOf(&f.filterHandle) }

// resolve hides the liquids and gases from f unless it asks for them, and returns it as the store takes it.
func (m *Map) resolve(f *Filter) *store.Filter {
	m.store().Resolve(f.internal())
	return f.internal()
}

// Except returns a filter that passes through the given materials, and through liquids and gases.
func Except(materials ...Material) Filter {
	var f Filter
	for _, m := range materials {
		f.internal().Hide(store.Material(m))
	}
	return f
}

// Only returns a filter that sees just the given materials, liquid or not.
func Only(materials ...Material) Filter { return Except(materials...).Not() }

// Not returns the filter that sees just the materials that f passes through. So
// m.Destructible(power).Not() sees what would stop a drill of that power.
func (f Filter) Not() Filter { return filterOf(f.internal().Not()) }

// And returns the filter that sees just the materials that both f and o see.
func (f Filter) And(o Filter) Filter { return filterOf(f.internal().And(*o.internal())) }

// Sees reports whether a query with f meets the material m. None meets Air. A filter
// knows no phases: if m may be a liquid or a gas, ask [Map.Sees].
func (f Filter) Sees(m Material) bool { return m != Air && f.internal().Sees(store.Material(m)) }

// Sees reports whether the map's queries with f meet a material. It is [Filter.Sees],
// but false for a liquid or a gas that f does not ask for.
func (m *Map) Sees(f Filter, material Material) bool { return filterOf(*m.resolve(&f)).Sees(material) }

// MarshalText encodes f as "except" or "only" and material numbers, such as "only 1 3".
func (f Filter) MarshalText() ([]byte, error) {
	except, only := []byte("except"), []byte("only")
	for m := 1; m < 256; m++ {
		if f.Sees(Material(m)) {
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
		listed.internal().Hide(store.Material(m))
	}
	*f = listed
	if fields[0] == "only" {
		*f = listed.Not()
	}
	return nil
}

// GobEncode is [Filter.MarshalText] for package encoding/gob.
func (f Filter) GobEncode() ([]byte, error) { return f.MarshalText() }

// GobDecode is [Filter.UnmarshalText] for package encoding/gob.
func (f *Filter) GobDecode(data []byte) error { return f.UnmarshalText(data) }
