package check

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/record"
)

// TestAPIIsRecorded compares a line for each thing that a program can rely on
// with those recorded, as Go does for its standard library.
func TestAPIIsRecorded(t *testing.T) {
	var public []string
	for path, p := range goList(t, "./...") {
		if strings.HasPrefix(path+"/", module) && p.Name != "main" && len(p.GoFiles) > 0 && !strings.Contains(path, "/internal/") && !strings.Contains(path, "/examples/") {
			public = append(public, path)
		}
	}
	packages := goList(t, append([]string{"-export"}, public...)...) // which compiles them
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})
	var lines []string
	for _, path := range public {
		pkg, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if o := pkg.Scope().Lookup(name); o.Exported() {
				lines = append(lines, describe(o)...)
			}
		}
	}
	record.Check(t, root+"/api/go.txt", lines)
}

func spell(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		return spellSignature(s)
	}
	return types.TypeString(t, (*types.Package).Name)
}

// spellSignature leaves out the names of parameters, which may change.
func spellSignature(s *types.Signature) string {
	list := func(tuple *types.Tuple, variadic bool) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		if variadic {
			parts[len(parts)-1] = "..." + strings.TrimPrefix(parts[len(parts)-1], "[]")
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.TrimSuffix("func"+list(s.Params(), s.Variadic())+" "+list(s.Results(), false), " ()")
}

func describe(o types.Object) []string {
	name := o.Pkg().Name() + "." + o.Name()
	switch o := o.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(o.Type()), o.Val().ExactString())}
	case *types.Var:
		return []string{name + " var " + spell(o.Type())}
	case *types.TypeName:
		return describeType(name, o.Type())
	}
	return []string{name + " " + spell(o.Type())}
}

func describeType(name string, t types.Type) (lines []string) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		lines = append(lines, name+" type struct")
		for i, f := range slices.Collect(s.Fields()) {
			if f.Exported() {
				kind := map[bool]string{false: "field", true: "embedded"}[f.Embedded()]
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s.%s %s %s %s", name, f.Name(), kind, spell(f.Type()), s.Tag(i))))
			}
		}
	} else {
		lines = append(lines, name+" type "+spell(t.Underlying()))
	}
	if types.Comparable(t) {
		lines = append(lines, name+" is comparable")
	}
	ofValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		receiver := "pointer"
		if ofValue.Lookup(m.Obj().Pkg(), m.Obj().Name()) != nil {
			receiver = "value"
		}
		if m.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s %s", name, m.Obj().Name(), receiver, spell(m.Type())))
		}
	}
	return lines
}
