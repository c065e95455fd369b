package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/shell"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// asProgram, as the first argument, makes the test binary act as crater-play.
const asProgram = "as-crater-play"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asProgram {
		os.Exit(run(os.Args[2:], os.Stdout, os.Stderr))
	}
	defer stopShared()
	m.Run()
}

// windowSize makes a stage unit one pixel.
var windowSize = image.Pt(shell.Width, shell.Height)

// open runs crater-play in a real window, and waits until it has drawn.
func open(t *testing.T, args ...string) *windowtest.Window {
	t.Helper()
	w := windowtest.Open(t, windowSize, self(t), append([]string{asProgram, "--size", "960x600", "--seed", "1"}, args...)...)
	w.Wait("the first frame", func(picture image.Image) bool { return len(toolbar(picture, 0)) > 0 })
	return w
}

func self(t *testing.T) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWindowBoxesTurnRed(t *testing.T) { boxesTurnRed(open(t, "boxes")) }

func TestWindowClickLeavesCrater(t *testing.T) { clickLeavesCrater(open(t, "blast")) }

func TestWindowMenuOpensEveryScene(t *testing.T) {
	w := open(t)
	for range scenes() {
		w.Wait("the menu", showsMenu)
		w.Key("Return")
		w.Wait("a scene", func(p image.Image) bool { return !showsMenu(p) })
		w.Key("Escape")
		before := selectedCard(w.Wait("the menu", showsMenu))
		w.Key("Right")
		w.Wait("the next card", func(p image.Image) bool { return showsMenu(p) && selectedCard(p) != before })
	}
}

func TestWindowResizes(t *testing.T) {
	w := open(t, "blast")
	w.Move(image.Pt(5, 5))
	w.Do("search", "--name", "^Crater$", "windowsize", "400", "600", "windowmove", "0", "0")
	spot := image.Pt(110, 160)
	w.Wait("one pane above the other, and more rows of buttons", func(p image.Image) bool {
		narrow := p.(*image.RGBA).SubImage(image.Rect(0, 0, 400, 600))
		return len(toolbar(narrow, 0)) > 0 && len(toolbar(narrow, 52)) > 0 && isEarth(p, spot)
	})
	w.Click(spot)
	w.Wait("a crater under the pointer", func(p image.Image) bool { return isSky(p, spot) })
}

func TestScreenshotsRepeat(t *testing.T) {
	breadth.OnlyFull(t)
	display, dir := windowtest.Display(t, windowSize), t.TempDir()
	take := func(args ...string) []byte {
		path := filepath.Join(dir, "shot.png")
		args = append([]string{asProgram, "--screenshot", path, "--size", "480x300", "--ticks", "60"}, args...)
		if out, err := display.Command(self(t), args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v: %s", args, err, out)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	first := take("blast")
	if config, err := png.DecodeConfig(bytes.NewReader(first)); err != nil || config.Width != 480 || config.Height != 300 {
		t.Errorf("the screenshot is %d × %d, with error %v", config.Width, config.Height, err)
	}
	if !bytes.Equal(first, take("blast")) {
		t.Error("the same command gave another picture")
	}
	if bytes.Equal(first, take("blast", "--seed", "2")) || bytes.Equal(first, take("blast", "--ticks", "90")) {
		t.Error("the seed or the tick made no difference")
	}
}
