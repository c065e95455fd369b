package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCollide3IsCurrent(t *testing.T) {
	want, err := generate("../../../collide")
	if err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob("../../../collide3/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, text := filepath.Base(path), strings.ReplaceAll(string(data), "\r\n", "\n")
		if want[name] == nil && strings.HasPrefix(text, "// Code generated") {
			t.Errorf("collide3/%s has lost its source: delete it", name)
		} else if want[name] != nil && text != string(want[name]) {
			t.Errorf("collide3/%s is out of date: run go generate ./collide3", name)
		}
		delete(want, name)
	}
	for name := range want {
		t.Errorf("collide3/%s is missing: run go generate ./collide3", name)
	}
}
