package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "as-game" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestItIsUnder80Lines(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 80 {
		t.Errorf("%d lines, with error %v", lines, err)
	}
}

func TestTheMouseDigs(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, image.Pt(width, height), self, "as-game")
	sky := func(p image.Image, x, y int) bool {
		return windowtest.Distance(p.At(x, y), color.RGBA{150, 200, 240, 255}) == 0
	}
	w.Wait("the level", func(p image.Image) bool { return sky(p, 10, 10) && !sky(p, 100, 400) })
	w.Move(image.Pt(100, 400))
	w.Do("mousedown", "1")
	w.Wait("a hole", func(p image.Image) bool { return sky(p, 100, 400) && !sky(p, 130, 400) })
}
