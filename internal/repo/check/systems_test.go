package check

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"

	"github.com/crater2d/crater/internal/testkit/breadth"
)

// Nothing here runs on these systems, and checking types takes a twentieth of the time that compiling does.
func TestAllOfItCompilesOnOtherSystems(t *testing.T) {
	breadth.OnlyFull(t)
	for system, processor := range map[string]string{"windows": "amd64", "darwin": "arm64"} {
		t.Setenv("GOOS", system)
		t.Setenv("GOARCH", processor)
		t.Setenv("CGO_ENABLED", "0")
		c := typeChecker{goList(t, "./..."), map[string]*types.Package{"unsafe": types.Unsafe}, token.NewFileSet(), types.SizesFor("gc", processor)}
		for path := range c.listed {
			if _, err := c.check(path); err != nil {
				t.Fatalf("on %s: %v", system, err)
			}
		}
	}
}

// A typeChecker checks packages from their source. Of other modules' it checks only the declarations.
type typeChecker struct {
	listed  map[string]listedPackage
	checked map[string]*types.Package
	files   *token.FileSet
	sizes   types.Sizes
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (c *typeChecker) check(path string) (*types.Package, error) {
	if done := c.checked[path]; done != nil {
		return done, nil
	}
	p := c.listed[path]
	var syntax []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(c.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		syntax = append(syntax, file)
	}
	_, isOurs := folderOf(path)
	config := types.Config{IgnoreFuncBodies: !isOurs, Sizes: c.sizes}
	config.Importer = importerFunc(func(imported string) (*types.Package, error) {
		return c.check(cmp.Or(p.ImportMap[imported], imported))
	})
	done, err := config.Check(path, c.files, syntax, nil)
	c.checked[path] = done
	return done, err
}
