package main

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// spriteFile writes an ASCII picture as a PNG.
func spriteFile(t *testing.T, picture string) string {
	t.Helper()
	m, err := bitmap.Parse(picture)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "sprite.png")
	if err := atomicfile.Write(pngFile(path, m.Image())); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var values [2]any
	for i, text := range []string{got, want} {
		if err := json.Unmarshal([]byte(text), &values[i]); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
	}
	if !reflect.DeepEqual(values[0], values[1]) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

const plusSprite = ".#.\n###\n.#."

func TestBoxesAsText(t *testing.T) {
	want := `    x     y     w     h
    1     0     1     3
    0     1     3     1
2 boxes, 5 solid pixels, 0 of air (0.0% of one box's 4)
`
	if got := succeed(t, "boxes", spriteFile(t, plusSprite), "--max", "2"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBoxesAsJSON(t *testing.T) {
	sprite := spriteFile(t, plusSprite)
	sameJSON(t, succeed(t, "boxes", sprite, "--max", "1", "--json"),
		`{"boxes":[{"x":0,"y":0,"w":3,"h":3}],"solid":5,"air":4,"oneBoxAir":4,"width":3,"height":3}`)
	sameJSON(t, succeed(t, "boxes", sprite, "--exact", "--json"),
		`{"boxes":[{"x":1,"y":0,"w":1,"h":1},{"x":0,"y":1,"w":3,"h":1},{"x":1,"y":2,"w":1,"h":1}],
		"solid":5,"air":0,"oneBoxAir":4,"width":3,"height":3}`)
}

func TestBoxesOfASheet(t *testing.T) {
	sheet := spriteFile(t, "...#\n..##")
	sameJSON(t, succeed(t, "boxes", sheet, "--frame", "2x2", "--max", "1", "--json"),
		`{"boxes":[{"x":2,"y":0,"w":2,"h":2}],"solid":3,"air":1,"oneBoxAir":1,"width":4,"height":2,"frames":[
		{"frame":{"x":0,"y":0,"w":2,"h":2},"boxes":[],"solid":0,"air":0,"oneBoxAir":0},
		{"frame":{"x":2,"y":0,"w":2,"h":2},"boxes":[{"x":0,"y":0,"w":2,"h":2}],"solid":3,"air":1,"oneBoxAir":1}]}`)
	if got := succeed(t, "boxes", sheet, "--frame", "2X2"); !strings.Contains(got, "frame 1, 2 × 2 at 2,0") ||
		!strings.Contains(got, "2 frames in all: 2 boxes") {
		t.Errorf("got:\n%s", got)
	}
}

func TestBoxesOfAClearSpriteWarn(t *testing.T) {
	got := crater("boxes", spriteFile(t, "..\n.."), "--json")
	if got.code != 0 || !strings.Contains(got.stdout, `"boxes": []`) || !strings.Contains(got.stderr, "nothing is solid") {
		t.Errorf("got %+v", got)
	}
}

func TestBoxesPreviewMarksTheAir(t *testing.T) {
	path := filepath.Join(t.TempDir(), "preview.png")
	succeed(t, "boxes", spriteFile(t, "##.\n#.."), "--max", "1", "--preview", path)
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	img, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	// Each of the sprite's pixels is 32 wide.
	for p, want := range map[image.Point]color.NRGBA{
		{16, 16}: {255, 255, 255, 255}, {48, 48}: removedColor, {80, 16}: airColor, {63, 16}: keptColor,
	} {
		if got := color.NRGBAModel.Convert(img.At(margin+p.X, margin+p.Y)); got != want {
			t.Errorf("%v is %v, want %v", p, got, want)
		}
	}
}

func TestBoxesRefusals(t *testing.T) {
	sprite := spriteFile(t, plusSprite)
	fail(t, 2, "missing SPRITE", "boxes")
	fail(t, 2, "SPRITE is empty", "boxes", "")
	fail(t, 2, "at least 1", "boxes", sprite, "--max", "0")
	fail(t, 2, "leave out --max", "boxes", sprite, "--exact", "--max", "3")
	fail(t, 2, "as .png", "boxes", sprite, "--preview", "a.jpg")
	fail(t, 2, "would replace", "boxes", sprite, "--preview", sprite)
	for _, size := range []string{"", "3", "0x3", "3x-1", "3x3x3", "ax3", "99999999999999999999x1"} {
		fail(t, 2, "such as 32x48", "boxes", sprite, "--frame", size)
	}
	fail(t, 1, "do not divide into frames of 2 × 3", "boxes", sprite, "--frame", "2x3")
	fail(t, 1, "over the limit", "boxes", spriteFile(t, strings.Repeat("#.", maxFrames)), "--frame", "1x1")
	fail(t, 1, "absent.png", "boxes", filepath.Join(t.TempDir(), "absent.png"))
}

func FuzzFrameSize(f *testing.F) {
	f.Add("32x48")
	f.Fuzz(func(t *testing.T, text string) {
		var o boxesOptions
		if o.setFrame(text) != nil {
			return
		}
		if frames, err := cutFrames(image.Rect(0, 0, 96, 96), o.frame); err == nil && len(frames)*o.frame.X*o.frame.Y != 96*96 {
			t.Errorf("%q gives %d frames", text, len(frames))
		}
	})
}
