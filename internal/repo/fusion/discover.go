package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A function is something exported that a user can call.
type function struct {
	pkg       *types.Package
	name      string
	receiver  types.Type // nil if it is not a method
	typeArgs  int        // of a generic function
	signature *types.Signature
}

func (f function) String() string {
	if f.receiver == nil {
		return f.pkg.Name() + "." + f.name
	}
	return strings.TrimPrefix(types.TypeString(f.receiver, (*types.Package).Name), "*") + "." + f.name
}

// exportedFunctions lists a package's functions and its types' methods, promoted ones too.
func exportedFunctions(pkg *types.Package) (functions []function, err error) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		t, typeArgs, err := instantiate(object.Type())
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", pkg.Name(), name, err)
		}
		switch object.(type) {
		case *types.Func:
			functions = append(functions, function{pkg, name, nil, typeArgs, t.(*types.Signature)})
		case *types.TypeName:
			for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
				if !method.Obj().Exported() {
					continue
				}
				receiver := t
				if types.NewMethodSet(t).Lookup(pkg, method.Obj().Name()) == nil {
					receiver = types.NewPointer(t)
				}
				functions = append(functions, function{pkg, method.Obj().Name(), receiver, 0, method.Type().(*types.Signature)})
			}
		}
	}
	return functions, nil
}

// instantiate gives float64 to each type parameter of t, and returns their number.
func instantiate(t types.Type) (types.Type, int, error) {
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	if named, isNamed := t.(*types.Named); !ok || generic.TypeParams().Len() == 0 || isNamed && named.TypeArgs().Len() > 0 {
		return t, 0, nil
	}
	n := generic.TypeParams().Len()
	t, err := types.Instantiate(nil, t, slices.Repeat([]types.Type{types.Typ[types.Float64]}, n), true)
	return t, n, err
}

// A float is one floating-point number inside a value.
type float struct {
	name     string // as a reader would write it
	variable string // an expression that can be assigned to
	typ      types.Type
	path     []element // the keys of a literal that sets it; nil if there is no such literal
}

// An element is a field of a struct, or an index of an array.
type element struct {
	of  types.Type
	key string
}

// within puts e at the start of the paths of floats, which lie in that element.
func within(e element, variable string, floats []float) []float {
	for i, f := range floats {
		if f.path != nil || f.variable == variable {
			floats[i].path = append([]element{e}, f.path...)
		}
	}
	return floats
}

// indirect takes away the paths of floats, which lie behind a pointer.
func indirect(floats []float) []float {
	for i := range floats {
		floats[i].path = nil
	}
	return floats
}

const (
	maxIndirections = 2 // pointers and slices followed from a value
	maxElements     = 4 // of an array
)

var sizes = types.SizesFor("gc", "arm64") // amd64 has the same

// floatsIn lists the floats of a variable: in its fields and elements, and behind its
// exported pointers and slices.
func floatsIn(variable string, t types.Type, indirections int) (floats []float) {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Info()&types.IsFloat != 0 {
			return []float{{variable, variable, t, nil}}
		}
	case *types.Array:
		for i := range min(u.Len(), maxElements) {
			name := fmt.Sprintf("%s[%d]", variable, i)
			floats = append(floats, within(element{t, fmt.Sprint(i)}, name, floatsIn(name, u.Elem(), indirections))...)
		}
	case *types.Pointer:
		if indirections < maxIndirections {
			return indirect(floatsIn("(*"+variable+")", u.Elem(), indirections+1))
		}
	case *types.Slice:
		if indirections < maxIndirections {
			return indirect(floatsIn(variable+"[0]", u.Elem(), indirections+1))
		}
	case *types.Struct:
		fields := slices.Collect(u.Fields())
		for i, offset := range sizes.Offsetsof(fields) {
			name := variable + "." + fields[i].Name()
			if fields[i].Exported() {
				floats = append(floats, within(element{t, fields[i].Name()}, name, floatsIn(name, fields[i].Type(), indirections))...)
			} else {
				floats = append(floats, hiddenFloats(name, variable, offset, fields[i].Type())...)
			}
		}
	}
	return floats
}

// hiddenFloats lists the floats of an unexported field, which lies at an offset in a
// variable. A constructor or a setter can put a caller's product there.
func hiddenFloats(name, variable string, offset int64, t types.Type) (floats []float) {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Info()&types.IsFloat != 0 {
			return []float{{name, fmt.Sprintf("*(*%s)(unsafe.Add(unsafe.Pointer(&%s), %d))", u, variable, offset), u, nil}}
		}
	case *types.Array:
		for i := range min(u.Len(), maxElements) {
			floats = append(floats, hiddenFloats(fmt.Sprintf("%s[%d]", name, i), variable, offset+i*sizes.Sizeof(u.Elem()), u.Elem())...)
		}
	case *types.Struct:
		fields := slices.Collect(u.Fields())
		for i, inner := range sizes.Offsetsof(fields) {
			floats = append(floats, hiddenFloats(name+"."+fields[i].Name(), variable, offset+inner, fields[i].Type())...)
		}
	}
	return floats
}
