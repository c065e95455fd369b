package main

import (
	"image"
	"os"
	"testing"

	"github.com/crater2d/crater/internal/play"
	"github.com/crater2d/crater/internal/play/shell"
	"github.com/crater2d/crater/internal/windowtest"
)

// asProgram, as the first argument, makes the test binary act as crater-play.
const asProgram = "as-crater-play"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asProgram {
		os.Exit(run(os.Args[2:], os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// windowSize makes a stage unit one pixel.
var windowSize = image.Pt(play.Width, shell.Height)

// open runs crater-play in a real window, and waits until it has drawn.
func open(t *testing.T, args ...string) *windowtest.Window {
	t.Helper()
	w := windowtest.Open(t, windowSize, self(t), append([]string{asProgram, "--size", "960x600", "--seed", "1"}, args...)...)
	w.Wait("the first frame", showsBar)
	return w
}

func self(t *testing.T) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func showsBar(picture image.Image) bool {
	return windowtest.Count(picture, image.Rect(0, play.Height, play.Width, play.Height+1), play.Steel, 4) > play.Width*9/10
}

func TestWindowClickLeavesCrater(t *testing.T) {
	w := open(t, "blast")
	earth := func(p image.Image, x, y int) bool { r, _, b, _ := p.At(x, y).RGBA(); return r > b }
	w.Wait("ground", func(p image.Image) bool { return earth(p, 130, 380) && earth(p, 606, 380) })
	w.Click(image.Pt(130, 380))
	w.Wait("craters", func(p image.Image) bool { return !earth(p, 130, 380) && !earth(p, 606, 380) })
	w.Key("r")
	w.Wait("ground", func(p image.Image) bool { return earth(p, 130, 380) && earth(p, 606, 380) })
}
