package licenses

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func names(t *testing.T, goos, goarch string, programs ...string) (names []string) {
	t.Helper()
	files, err := Collect(t.Context(), goos, goarch, programs...)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if len(f.Text) > 0 {
			names = append(names, f.Name)
		}
	}
	return names
}

func TestNestedLicencesOfLinkedPackagesAreFound(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"go.mod":                 "module game\ngo 1.26\nrequire example.com/lib v0.0.0\nreplace example.com/lib => ./lib\n",
		"main.go":                "package main\nimport _ \"example.com/lib/a/b\"\nfunc main() {}\n",
		"lib/go.mod":             "module example.com/lib\ngo 1.26\n",
		"lib/LICENSE":            "root",
		"lib/a/COPYING.txt":      "between",
		"lib/a/b/Licence-MIT":    "beside",
		"lib/a/b/license.go":     "package b\nimport _ \"embed\"\n//go:embed fonts/f.ttf\nvar font string\n",
		"lib/a/b/fonts/f.ttf":    "font",
		"lib/a/b/fonts/OFL.txt":  "embedded",
		"lib/not/linked/LICENSE": "not linked",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got := slices.DeleteFunc(names(t, "linux", "amd64", "."), func(name string) bool { return name[:3] == "go/" })
	want := []string{"example.com/lib/LICENSE", "example.com/lib/a/COPYING.txt", "example.com/lib/a/b/Licence-MIT", "example.com/lib/a/b/fonts/OFL.txt"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTheGamesLicences(t *testing.T) {
	got := names(t, "js", "wasm", "github.com/crater2d/crater/cmd/crater-play")
	for _, want := range []string{
		"github.com/crater2d/crater/LICENSE", "github.com/hajimehoshi/ebiten/v2/LICENSE",
		"github.com/go-text/typesetting/LICENSE", "github.com/go-text/typesetting/harfbuzz/LICENSE", "go-fonts.txt",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%s is not among %v", want, got)
		}
	}
}
