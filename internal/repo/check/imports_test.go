package check

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/crater2d/crater/"
)

// mayImport lists, for each core package, the others that it may be built on.
var mayImport = map[string][]string{
	"":         {"bitmap", "collide", "terrain", "move"}, // the root package
	"bitmap":   {"collide"},
	"collide":  nil,
	"collide3": nil,
	"terrain":  {"bitmap", "collide"},
	"move":     {"bitmap", "collide", "terrain"},
	"outline":  {"bitmap", "collide", "terrain"},
}

type listedPackage struct {
	ImportPath, Name, Export string
	Standard                 bool
	Deps                     []string
}

// goList returns packages and all that they depend on, by import path.
func goList(t *testing.T, args ...string) map[string]listedPackage {
	cmd := exec.Command("go", append([]string{"list", "-deps", "-json=ImportPath,Name,Export,Standard,Deps"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &stderr)
	}
	packages := map[string]listedPackage{}
	for d := json.NewDecoder(bytes.NewReader(out)); d.More(); {
		var p listedPackage
		if err := d.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	packages := goList(t, "./...")
	for name, allowed := range mayImport {
		if len(packages[path.Join(module, name)].Deps) == 0 {
			t.Errorf("no package %s", name)
		}
		for _, dep := range packages[path.Join(module, name)].Deps {
			ours, isOurs := strings.CutPrefix(dep, module)
			switch {
			case isOurs && !strings.HasPrefix(ours, "internal/") && !slices.Contains(allowed, ours):
				t.Errorf("%s depends on %s", name, ours)
			case !isOurs && !packages[dep].Standard && dep != "golang.org/x/sys/cpu":
				t.Errorf("%s depends on the third-party package %s", name, dep)
			case slices.Contains([]string{"image/png", "image/gif", "image/jpeg"}, dep):
				t.Errorf("%s depends on the decoder %s", name, dep)
			}
		}
	}
	for _, name := range []string{"level", "cmd/crater"} {
		if slices.ContainsFunc(packages[module+name].Deps, func(dep string) bool { return strings.Contains(dep, "ebiten") }) {
			t.Errorf("%s depends on Ebitengine", name)
		}
	}
}
