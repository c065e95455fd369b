// Package windowtest drives a program in its real window, on a virtual display
// of its own, and reads the pixels that a player would see. Its tests skip
// where Xvfb or xdotool is missing, but fail if CI is "true".
package windowtest

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/xvfb"
)

// Patience is how long to wait for anything. It allows for a busy software renderer.
const Patience = 2 * time.Minute

// NeedSite skips a test that builds the site, unless CI is "true". That compiles the games and all
// that they import a second time, for WebAssembly, which takes minutes from cold.
func NeedSite(t testing.TB) {
	t.Helper()
	if testing.Short() || os.Getenv("CI") != "true" {
		t.Skip("it compiles the games for a browser: set CI=true")
	}
}

// Need returns the path of the first of some programs that is installed.
func Need(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it opens a window")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// Display starts a virtual display that lasts as long as the test.
func Display(t testing.TB, size image.Point, args ...string) *xvfb.Display {
	t.Helper()
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		t.Skip("Ebitengine does not use X here")
	}
	Need(t, "Xvfb")
	d, err := xvfb.Start(size.X, size.Y, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Stop)
	return d
}

// A Window is a running program that fills its display.
type Window struct {
	t       testing.TB
	display *xvfb.Display
	dir     string
	exited  chan struct{}
}

// Open runs a program until the test ends, on a display of the given size,
// which should be that of its window. Wait for its picture before sending input.
func Open(t testing.TB, size image.Point, program string, args ...string) *Window {
	t.Helper()
	breadth.OnlyFull(t)
	w := &Window{t: t, dir: t.TempDir(), exited: make(chan struct{})}
	w.display = Display(t, size, "-fbdir", w.dir, "-nocursor")
	Need(t, "xdotool")
	cmd := w.display.Command(program, args...)
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait()
		close(w.exited)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-w.exited
	})
	return w
}

// Do runs xdotool, as in Do("keydown", "Left").
func (w *Window) Do(args ...string) {
	w.t.Helper()
	if out, err := w.display.Command("xdotool", args...).CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// Move moves the mouse.
func (w *Window) Move(to image.Point) {
	w.t.Helper()
	w.Do("mousemove", strconv.Itoa(to.X), strconv.Itoa(to.Y))
}

// Click moves the mouse and clicks its left button.
func (w *Window) Click(at image.Point) {
	w.t.Helper()
	w.Move(at)
	w.Do("click", "1")
}

// Key presses and releases a key, named as X does: "a", "space", "Escape".
func (w *Window) Key(name string) {
	w.t.Helper()
	w.Do("key", "--delay", "0", name) // on a busy machine a pause could turn the tap into a hold
}

// Wait returns the first picture of the screen that ok accepts. See [Poll].
func (w *Window) Wait(what string, ok func(image.Image) bool) image.Image {
	w.t.Helper()
	return Poll(w.t, what, w.Picture, ok)
}

// Picture returns the screen as it is now.
func (w *Window) Picture() image.Image {
	w.t.Helper()
	select {
	case <-w.exited:
		w.t.Fatal("the program has exited")
	default:
	}
	// Xvfb keeps the screen in this file, as an XWD picture of 32-bit pixels.
	data, err := os.ReadFile(filepath.Join(w.dir, "Xvfb_screen0"))
	if err != nil {
		w.t.Fatal(err)
	}
	field := func(i int) int { return int(binary.BigEndian.Uint32(data[4*i:])) }
	header, width, height, bigEndian, stride, colors := field(0), field(4), field(5), field(7) == 1, field(12), field(19)
	picture := &image.RGBA{Pix: data[header+12*colors:], Stride: stride, Rect: image.Rect(0, 0, width, height)}
	for p := picture.Pix; len(p) >= 4; p = p[4:] {
		if bigEndian {
			p[0], p[1], p[2], p[3] = p[1], p[2], p[3], 0xff
		} else {
			p[0], p[2], p[3] = p[2], p[0], 0xff
		}
	}
	return picture
}

// Poll takes pictures until ok accepts one. If that takes too long it fails the
// test, and saves the last picture where go test -artifacts keeps files.
func Poll(t testing.TB, what string, take func() image.Image, ok func(image.Image) bool) image.Image {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(50 * time.Millisecond) {
		picture := take()
		if ok(picture) {
			return picture
		}
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s; the screen is in %s", Patience, what, save(t, picture))
		}
	}
}

func save(t testing.TB, picture image.Image) string {
	f, err := os.Create(filepath.Join(t.ArtifactDir(), "screen.png"))
	if err == nil {
		defer func() { _ = f.Close() }()
		err = png.Encode(f, picture)
	}
	if err != nil {
		return fmt.Sprintf("no file (%v)", err)
	}
	return f.Name()
}

// Count returns how many pixels inside r are within a tolerance of c in each channel.
func Count(picture image.Image, r image.Rectangle, c color.Color, tolerance int) int {
	n := 0
	r = r.Intersect(picture.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if Distance(picture.At(x, y), c) <= tolerance {
				n++
			}
		}
	}
	return n
}

// Distance returns the largest difference between two colours in an 8-bit premultiplied channel.
func Distance(a, b color.Color) int {
	ar, ag, ab, aa := a.RGBA()
	br, bg, bb, ba := b.RGBA()
	apart := func(u, v uint32) int { return int(max(u, v)>>8 - min(u, v)>>8) }
	return max(apart(ar, br), apart(ag, bg), apart(ab, bb), apart(aa, ba))
}
