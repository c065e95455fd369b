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
	"stock":    {".", "bitmap", "collide", "terrain", "move"},
	"outline":  {"bitmap", "collide", "terrain"},
}

type listedPackage struct {
	ImportPath, Name, Dir, Export string
	Standard                      bool
	Deps, GoFiles                 []string
	ImportMap                     map[string]string // for vendored packages
}

// goList returns packages and all that they depend on, by import path.
func goList(t *testing.T, args ...string) map[string]listedPackage {
	cmd := exec.Command("go", append([]string{"list", "-deps", "-json=ImportPath,Name,Dir,Export,Standard,Deps,GoFiles,ImportMap"}, args...)...)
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
			ours, isOurs := folderOf(dep)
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

// layers lists the folders of each layer, from the lowest. A package may depend on those of its own
// layer and of a lower rank, so physics and matter know nothing of each other.
var layers = []layer{
	{0, []string{"internal/base", "collide"}},
	{1, []string{"internal/pixel", "bitmap"}},
	{2, []string{"internal/ground"}},
	{3, []string{"internal/physics"}},
	{3, []string{"internal/matter", "terrain", "internal/solids", "move"}},
	{4, []string{"internal/sim"}},
	{5, []string{".", "internal/tool"}},
}

// outsideLayers are the folders of internal that no package of a layer may use.
var outsideLayers = []string{"internal/repo", "internal/scenario", "internal/testkit"}

type layer struct {
	rank    int
	folders []string
}

// folderOf returns where a package is in the repository, or false for one of another module.
func folderOf(importPath string) (string, bool) {
	folder, isOurs := strings.CutPrefix(importPath+"/", module)
	return path.Clean(folder), isOurs
}

func isWithin(folder string, parents []string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(folder+"/", parent+"/") })
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(l layer) bool { return isWithin(folder, l.folders) })
}

func TestLayersDependOnlyOnLowerOnes(t *testing.T) {
	found := map[int]bool{}
	for importPath, p := range goList(t, "./...") {
		folder, isOurs := folderOf(importPath)
		if !isOurs {
			continue
		}
		own := layerOf(folder)
		if own < 0 {
			if isWithin(folder, []string{"internal"}) && !isWithin(folder, outsideLayers) {
				t.Errorf("%s is in no layer", folder)
			}
			continue
		}
		found[own] = true
		for _, dep := range p.Deps {
			if used, isOurs := folderOf(dep); isOurs {
				if other := layerOf(used); other != own && (other < 0 || layers[other].rank >= layers[own].rank) {
					t.Errorf("%s depends on %s, which is not in its layer or below it", folder, used)
				}
			}
		}
	}
	if len(found) != len(layers) {
		t.Errorf("only %d of the %d layers have a package", len(found), len(layers))
	}
}
