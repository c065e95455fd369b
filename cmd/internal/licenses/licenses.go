// Package licenses finds the licence files that must travel with a built program:
// those of Go and of every package linked in.
package licenses

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A File is one licence or notice.
type File struct {
	Name string // the module's path and then the file's within it, such as golang.org/x/image/LICENSE
	Text []byte
	Own  bool // it is Crater's own
}

// A linkedPackage is what go list says of a package.
type linkedPackage struct {
	ImportPath, Dir, Root string
	EmbedFiles            []string
	Module                *struct {
		Path, Dir string
		Main      bool
	}
}

var licenseName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents|ofl)([-_.].*)?$`)

// Collect returns the licences of the programs as built for a platform, in order
// of name. A package may have its own, so it looks in each package's folder and in
// every folder above it, up to the module's. It runs the go command.
func Collect(ctx context.Context, goos, goarch string, programs ...string) ([]File, error) {
	packages, err := list(ctx, goos, goarch, programs)
	if err != nil {
		return nil, err
	}
	c := collector{files: map[string]File{}, visited: map[string]bool{}}
	for _, p := range packages {
		if err := c.addPackage(p); err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(c.files), func(a, b File) int { return strings.Compare(a.Name, b.Name) }), nil
}

func list(ctx context.Context, goos, goarch string, programs []string) (packages []linkedPackage, err error) {
	cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-deps", "-json=ImportPath,Dir,Root,EmbedFiles,Module"}, programs...)...)
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("go list: %s", bytes.TrimSpace(exit.Stderr))
	}
	for d := json.NewDecoder(bytes.NewReader(out)); err == nil && d.More(); {
		packages = append(packages, linkedPackage{})
		err = d.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

type collector struct {
	files   map[string]File // by name
	visited map[string]bool // folders
}

func (c *collector) addPackage(p linkedPackage) error {
	module, root, own := "go", p.Root, false
	if p.Module != nil {
		module, root, own = p.Module.Path, p.Module.Dir, p.Module.Main
	}
	within, err := filepath.Rel(root, p.Dir)
	if err != nil {
		return fmt.Errorf("%s is not within its module's folder: %w", p.ImportPath, err)
	}
	folders := []string{within}
	for _, embedded := range p.EmbedFiles {
		folders = append(folders, filepath.Join(within, filepath.Dir(embedded)))
	}
	for _, folder := range folders {
		// The folder above "." is "." again, which has been visited by then.
		for ; !c.visited[filepath.Join(root, folder)]; folder = filepath.Dir(folder) {
			if err := c.addFolder(filepath.Join(root, folder), path.Join(module, filepath.ToSlash(folder)), own); err != nil {
				return err
			}
		}
	}
	// The Go fonts have terms of their own, in a file that is not named as a licence.
	if strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/") {
		return c.addFile(filepath.Join(root, "font", "gofont", "ttfs", "README"), "go-fonts.txt", false)
	}
	return nil
}

func (c *collector) addFolder(folder, name string, own bool) error {
	c.visited[folder] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.IsDir() || !licenseName.MatchString(e.Name()) || filepath.Ext(e.Name()) == ".go" {
			continue
		}
		if err := c.addFile(filepath.Join(folder, e.Name()), path.Join(name, e.Name()), own); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) addFile(file, name string, own bool) error {
	text, err := os.ReadFile(file)
	c.files[name] = File{name, text, own}
	return err
}
