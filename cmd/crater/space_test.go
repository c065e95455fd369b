package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	engine "github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// yard has the bodies 1, 4294967297 and 8589934593, a hinge on the first, and a walker.
func yard(o *engine.Options) *engine.Space {
	s := engine.NewSpace(scenes.Floor(100, 60, 50), o)
	for i := range 3 {
		scenes.Must(s.Add(engine.Body{Piece: scenes.Block(10, 4), Position: collide.Vec{X: float64(20 + 30*i), Y: 20}, Tag: 1<<63 + 1, Asleep: true}))
	}
	scenes.Must(s.Join(engine.Joint{B: 1, AtB: collide.Vec{X: 20, Y: 20}}))
	scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 40, 4, 50)}))
	return s
}

func saveSpace(t *testing.T, s *engine.Space) (path, content string) {
	var file bytes.Buffer
	path = filepath.Join(t.TempDir(), "space.crater")
	scenes.Must(0, s.Save(&file, nil))
	scenes.Must(0, os.WriteFile(path, file.Bytes(), 0o666))
	return path, file.String()
}

func TestInfoReadsTheSaveOfASpace(t *testing.T) {
	path, content := saveSpace(t, yard(nil))
	text := strings.Join(strings.Fields(succeed(t, "info", path)), " ")
	if !strings.Contains(text, "size 100 × 60") || !strings.Contains(text, "bodies 3, of 120 pixels; 2 asleep joints 1 walkers 1 balls 0") {
		t.Error(text)
	}
	var info infoResult
	scenes.Must(0, json.Unmarshal([]byte(craterWithInput(content, "info", "-", "--json").stdout), &info))
	if s := info.Space; s.Bodies[1] != (bodyInfo{"4294967297", "9223372036854775809", 40, 50, 20, 0, true}) || s.Joints[0] != (jointInfo{"1", "hinge", "0", "1"}) {
		t.Errorf("%+v", s)
	}
	fail(t, 1, "--max-pixels", "info", path, "--max-pixels", "100")
	fail(t, 1, "save of a space", "convert", path, "-o", filepath.Join(t.TempDir(), "lost.crater")) // which would lose the bodies
	scenes.Must(0, os.WriteFile(path, []byte(content[:len(content)-9]), 0o666))
	fail(t, 1, "damaged", "info", path)
}

func TestDiffSaysWhichBodiesJointsAndPixelsDiffer(t *testing.T) {
	old, _ := saveSpace(t, yard(nil))
	if got := succeed(t, "diff", old, old, "--exit-code"); !strings.HasPrefix(got, "the same physics") {
		t.Error(got)
	}
	heavier, _ := saveSpace(t, yard(&engine.Options{Gravity: scenes.Gravity}))
	if got := crater("diff", old, heavier, "--exit-code"); got.code != 1 || !strings.HasPrefix(got.stdout, "the options differ") {
		t.Errorf("%+v", got)
	}

	s := yard(nil)
	scenes.Must(s.EditBody(1, terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 10, 1)), Material: 3, Replace: true}}))
	scenes.Must(0, s.SetMotor(1, engine.Motor{Speed: 1, Max: 1}))
	scenes.Must(0, s.SetVelocity(1<<32|1, collide.Vec{X: 1e-9}, 0))
	s.Remove(2<<32 | 1)
	scenes.Must(s.AddBall(engine.Ball{}))
	scenes.Must(0, s.SetWalker(1, move.Walker{Body: image.Rect(1, 40, 5, 50)}))
	scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(7, 48, 9, 50))}))
	now, _ := saveSpace(t, s)
	picture := filepath.Join(t.TempDir(), "diff.png")
	want := `body 1: 0 pixels removed, 0 added and 10 of another material
body 4294967297: Velocity is off by 1e-09; Asleep was true and is false
body 8589934593: removed
joint 1: Motor differs
walker 1: Body was (0,40)-(4,50) and is (1,40)-(5,50)
ball 1: added
0 pixels removed, 4 added and 0 of another material, within 2 × 2 at 7,48
`
	if got := succeed(t, "diff", old, now, "-o", picture); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	img := scenes.Must(png.Decode(bytes.NewReader(scenes.Must(os.ReadFile(picture)))))
	if windowtest.Distance(img.At(20, 20), markColor)+windowtest.Distance(img.At(80, 20), removedColor) != 0 {
		t.Error("the picture does not show the bodies")
	}
}
