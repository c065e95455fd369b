package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// levelPNG returns a picture whose lower half is one colour.
func levelPNG(t *testing.T, c color.Color) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 300, 200))
	draw.Draw(picture, image.Rect(0, 100, 300, 200), image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestVersionTellsTheBuild(t *testing.T) {
	var out strings.Builder
	if code := run([]string{"--version"}, &out, &out); code != 0 || !strings.HasPrefix(out.String(), "crater-play ") || !strings.Contains(out.String(), runtime.Version()) {
		t.Errorf("exit %d and %q", code, &out)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	whole := levelPNG(t, color.White)
	for name, content := range map[string][]byte{"cut.png": whole[:len(whole)/2], "empty.png": levelPNG(t, color.Transparent)} {
		if err := os.WriteFile(name, content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args, want string
		code       int
	}{
		{"golf", `no game or lab is called "golf"`, 2},
		{"blast cut.png", "give a file with --level", 2},
		{"--size 12", "want a size such as 960x600", 2},
		{"--size 99999x600", "from 160 to 8192", 2},
		{"--ticks 5", "--ticks needs --screenshot", 2},
		{"--screenshot a.png --ticks -1", "--ticks must be from 0", 2},
		{"--seed abc", "want a whole number from 0", 2},
		{"-level=cut.png", "two dashes, as in --level", 2},
		{"blast --level empty.png --screenshot ./empty.png", "would replace its own input, --level", 2},
		{"blast --mask empty.png --screenshot empty.png", "would replace its own input, --mask", 2},
		{"--alpha 0", "from 1 to 255", 2},
		{"blast --level missing.png", "missing.png: ", 1},
		{"blast --level cut.png", "cut.png: ", 1},
		{"blast --mask cut.png", "cut.png: ", 1},
		{"boxes --level empty.png", "Boxes lab cannot use this level: it has nothing solid", 1},
	} {
		var stdout, stderr strings.Builder
		if code := run(strings.Fields(c.args), &stdout, &stderr); code != c.code || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%s: exit %d and %q, want %d and %q", c.args, code, stderr.String(), c.code, c.want)
		}
	}
}

func TestHelpListsTheScenes(t *testing.T) {
	var out strings.Builder
	if code := run([]string{"--help"}, &out, &out); code != 0 {
		t.Fatalf("exit %d", code)
	}
	for _, s := range scenes() {
		if !strings.Contains(out.String(), s.Summary) {
			t.Errorf("the help does not describe %s", s.Name)
		}
	}
}

func TestNoDisplayGetsAPlainMessage(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); runtime.GOOS != "linux" || err == nil {
		t.Skip("this machine can draw without X")
	}
	cmd := exec.Command(self(t), asProgram)
	cmd.Env = append(os.Environ(), "DISPLAY=")
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("there is no display")) || bytes.Count(out, []byte("\n")) != 1 {
		t.Errorf("exit %d and %q", cmd.ProcessState.ExitCode(), out)
	}
}

// demo lets the computer play a scene, unless the scene refuses the level.
func demo(t *testing.T, s play.Scene, m *terrain.Map) {
	game, err := s.Start(play.Setup{Seed: 1, Level: m.Snapshot().Map()})
	if err != nil {
		t.Logf("%s refuses %v: %v", s.Name, m.Bounds().Size(), err)
		return
	}
	game.Layout(play.Desktop())
	for range 40 {
		if err := game.Update(&play.Input{Demo: true}); err != nil {
			t.Fatalf("%s on %v: %v", s.Name, m.Bounds().Size(), err)
		}
	}
}

func TestEverySceneSurvivesOddLevels(t *testing.T) {
	breadth.OnlyFull(t)
	for _, size := range []image.Point{{1, 1}, {3000, 2}, {2, 3000}} {
		for material := range terrain.Rock + 1 {
			m, err := terrain.New(size.X, size.Y, &terrain.Options{MaterialAt: func(int, int) terrain.Material { return material }})
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range scenes() {
				demo(t, s, m)
			}
		}
	}
}

func TestEverySceneSurvivesTheTallestLevel(t *testing.T) {
	breadth.OnlyFull(t)
	m, _, err := level.Load("", filepath.Join(realdata.Path(t, "levels"), "hedgewars-climbhome-mask.png"), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenes() {
		demo(t, s, m)
	}
}
