// Package site builds crater-play as a static WebAssembly site, and serves it.
package site

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed" // for the page
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/crater2d/crater/cmd/internal/licenses"
	"github.com/crater2d/crater/internal/tool/atomicfile"
)

const (
	program = "github.com/crater2d/crater/cmd/crater-play"

	pageFile    = "index.html"
	programFile = "crater-play.bin" // gzipped; a host might unpack a .gz on the way, or not
	glueFile    = "wasm_exec.js"
	licenseFile = "crater-licenses.txt"

	// signature tells our page from one that must not be overwritten.
	signature = `<meta name="generator" content="crater-site">`
)

//go:embed index.html
var page string

// Build writes the site's four files into dir, which it makes if need be. It
// runs the go command, in a working directory that must be inside this module.
// If it fails, an earlier site is left as it was.
func Build(ctx context.Context, dir string) error {
	oldPage, err := os.ReadFile(filepath.Join(dir, pageFile))
	hasPage := err == nil
	if hasPage && !bytes.Contains(oldPage, []byte(signature)) {
		return fmt.Errorf("%s is not Crater's page, and would be overwritten: choose another folder", filepath.Join(dir, pageFile))
	}
	if _, err := goCommand(ctx, "list", program); err != nil {
		return fmt.Errorf("run this inside a clone of Crater, with Go installed: %w", err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	glue, err := os.ReadFile(filepath.Join(root, "lib", "wasm", glueFile))
	if err != nil {
		return err
	}
	if old, err := os.ReadFile(filepath.Join(dir, glueFile)); err == nil && !hasPage && !bytes.Equal(old, glue) {
		return fmt.Errorf("%s belongs to another program, and would be overwritten: choose another folder", filepath.Join(dir, glueFile))
	}
	notices, err := licenseText(ctx)
	if err != nil {
		return err
	}
	wasm, err := compile(ctx)
	if err != nil {
		return err
	}
	packed, err := compress(wasm)
	if err != nil {
		return err
	}
	file := func(name string, content []byte) atomicfile.File {
		return atomicfile.File{Path: filepath.Join(dir, name), Write: func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		}}
	}
	// The page knows the size, since not every server tells it.
	html := strings.Replace(page, "{{.Bytes}}", strconv.Itoa(len(packed)), 1)
	return atomicfile.Write(file(programFile, packed), file(glueFile, glue), file(licenseFile, notices), file(pageFile, []byte(html)))
}

// compress packs the program for the page to unpack, so that it travels small from any host.
func compress(wasm []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(wasm)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// licenseText joins the licences of all that is linked into the program.
func licenseText(ctx context.Context) ([]byte, error) {
	files, err := licenses.Collect(ctx, "js", "wasm", program)
	text := []byte("The licences of " + programFile + " and " + glueFile + "\n")
	for _, f := range files {
		text = fmt.Appendf(text, "\n======== %s ========\n\n%s", f.Name, f.Text)
	}
	return text, err
}

func compile(ctx context.Context) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "crater-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	out := filepath.Join(scratch, "crater-play.wasm")
	if _, err := goCommand(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, program); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// goCommand runs go for WebAssembly, and returns what it prints.
func goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSpace(string(out)), err
}

// Handler serves the site in dir, and nothing else that the folder holds.
func Handler(dir string) http.Handler {
	mux := http.NewServeMux()
	for pattern, name := range map[string]string{"{$}": pageFile, pageFile: pageFile, programFile: programFile, glueFile: glueFile, licenseFile: licenseFile} {
		mux.HandleFunc("GET /"+pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache") // A rebuilt site shows at once.
			if name == glueFile {
				w.Header().Set("Content-Type", "text/javascript") // The Windows registry may say otherwise.
			}
			http.ServeFile(w, r, filepath.Join(dir, name))
		})
	}
	return mux
}
