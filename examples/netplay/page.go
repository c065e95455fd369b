package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

//go:embed index.html
var page []byte

// addPage serves the window's program to browsers. The first request compiles it.
func addPage(mux *http.ServeMux) {
	serve := func(path, kind string, content func() ([]byte, error)) {
		content = sync.OnceValues(content)
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			data, err := content()
			if err != nil {
				log.Print(err)
				http.Error(w, "the game could not be compiled: see the server's log", http.StatusInternalServerError)
				return
			}
			w.Header().Set("Content-Type", kind)
			_, _ = w.Write(data) // the browser may have gone
		})
	}
	serve("/{$}", "text/html; charset=utf-8", func() ([]byte, error) { return page, nil })
	serve("/window.wasm", "application/wasm", compileWindow)
	serve("/wasm_exec.js", "text/javascript", func() ([]byte, error) {
		root, err := goCommand("env", "GOROOT")
		if err != nil {
			return nil, err
		}
		return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	})
}

func compileWindow() ([]byte, error) {
	dir, err := os.MkdirTemp("", "netplay")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	program := filepath.Join(dir, "window.wasm")
	if _, err := goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "github.com/crater2d/crater/examples/netplay/window"); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func goCommand(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("to serve browsers, run this in a clone of Crater with Go installed: go %s: %w: %s", args[0], err, &stderr)
	}
	return string(bytes.TrimSpace(out)), nil
}
