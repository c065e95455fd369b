package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestItBuildsAndServesOnLoopback(t *testing.T) {
	windowtest.NeedSite(t)
	dir := t.TempDir()
	write(t, filepath.Join(dir, "private.txt"), "not part of the site")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	lines, stdout := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		exit <- run(ctx, []string{"-o", dir, "--port", "0"}, stdout, t.Output())
		_ = stdout.Close()
	}()
	url := ""
	for scanner := bufio.NewScanner(lines); url == "" && scanner.Scan(); {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(scanner.Text())
	}
	if url == "" {
		t.Fatalf("exit %d, with no address", <-exit)
	}
	for path, want := range map[string]string{
		"?scene=blast": "<!doctype html>", "crater-play.bin": "\x1f\x8b", "wasm_exec.js": "// Copyright", "private.txt": "404",
		"crater-licenses.txt": "The licences of",
	} {
		response, err := http.Get(url + path)
		if err != nil {
			t.Fatal(err)
		}
		start, _ := io.ReadAll(io.LimitReader(response.Body, int64(len(want))))
		if _ = response.Body.Close(); string(start) != want {
			t.Errorf("%s starts with %q", path, start)
		}
	}
	notices, err := os.ReadFile(filepath.Join(dir, "crater-licenses.txt"))
	for _, want := range []string{"crater2d/crater/LICENSE", "ebiten/v2/LICENSE", "harfbuzz/LICENSE", "Apache License", "Bigelow & Holmes"} {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the site's licences lack %q (%v)", want, err)
		}
	}
	stop()
	if code := <-exit; code != 0 {
		t.Errorf("exit %d when stopped", code)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "index.html", "my own page")
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = busy.Close() }()
	for args, want := range map[string]string{
		"blast":             `unexpected argument "blast"`,
		"-out=www":          "two dashes",
		"--port 70000":      "--port",
		"--build-only -o .": "is not Crater's page",
		"--build-only":      "inside a clone of Crater",
		"--port " + strconv.Itoa(busy.Addr().(*net.TCPAddr).Port): "choose another port",
	} {
		var stderr strings.Builder
		if code := run(t.Context(), strings.Fields(args), io.Discard, &stderr); code == 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: exit %d and %q", args, code, stderr.String())
		}
	}
	if page, _ := os.ReadFile("index.html"); string(page) != "my own page" {
		t.Errorf("the page is now %q", page)
	}
}
