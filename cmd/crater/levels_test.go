package main

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// Test levels are rows of these letters, with spaces between the rows.
var letterColors = map[rune]color.NRGBA{
	'.': {}, '#': {120, 80, 40, 255}, 'W': {255, 255, 255, 255}, 'R': {255, 0, 0, 255},
	'B': {0, 0, 255, 255}, 'M': {255, 0, 255, 255}, 'f': {120, 80, 40, 90},
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolder moves to an empty folder and draws there the levels in pairs of name and rows.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		rows := strings.Fields(pair[1])
		img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
		for y, row := range rows {
			for x, letter := range row {
				img.SetNRGBA(x, y, letterColors[letter])
			}
		}
		check(t, atomicfile.Write(pngFile(pair[0], img)))
	}
}

func openPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	img, err := png.Decode(strings.NewReader(string(data)))
	check(t, err)
	return img
}

func expectLevel(t *testing.T, path, want string) {
	t.Helper()
	img := openPNG(t, path)
	var got []rune
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			got = append(got, '?')
			for letter, c := range letterColors {
				if color.NRGBAModel.Convert(img.At(x, y)) == c {
					got[len(got)-1] = letter
				}
			}
		}
		got = append(got, ' ')
	}
	if got := strings.TrimSpace(string(got)); got != want {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func countColor(img image.Image, r image.Rectangle, c color.NRGBA) (n int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if color.NRGBAModel.Convert(img.At(x, y)) == c {
				n++
			}
		}
	}
	return n
}

func words(line string) []string { return strings.Fields(line) }

func expectOutput(t *testing.T, line, want string) {
	t.Helper()
	if got := succeed(t, words(line)...); got != want {
		t.Errorf("crater %s printed\n%swant\n%s", line, got, want)
	}
}

func expectWarning(t *testing.T, line, want string) {
	t.Helper()
	got := crater(words(line)...)
	if got.code != 0 || !strings.HasPrefix(got.stderr, "crater: warning: ") || !strings.Contains(got.stderr, want) || strings.Contains(got.stdout, "warning") {
		t.Errorf("crater %s: got %+v, want a warning with %q", line, got, want)
	}
}

func resultOf[T any](t *testing.T, line string) (result T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(succeed(t, words(line+" --json")...)), &result))
	return result
}

func TestMistakesWriteNothing(t *testing.T) {
	inFolder(t, "a.png", ".##")
	check(t, os.WriteFile("notes.png", []byte("hello"), 0o666))
	const blast = "blast a.png -o a.png --at 1,0 "
	for _, c := range []struct {
		line  string
		code  int
		cause string
	}{
		{"blsat", 2, "Did you mean this?\n\tblast"},
		{"blast -o out.png --at 1,1", 2, "missing LEVEL"},
		{"blast a.png --at 1,1", 2, "missing -o"},
		{"blast a.png -o out.png", 2, "missing --at"},
		{blast + "b.png", 2, `unexpected argument "b.png"`},
		{blast + "--at 1", 2, "want X,Y"},
		{blast + "--at 1,2,3,4,5", 2, "want X,Y"},
		{blast + "--at 1.5,2", 2, `"1.5" is not a whole number`},
		{blast + "--at 99999999999,2", 2, "2^24"},
		{blast + "--at 16777217,2", 2, "2^24"},
		{blast + "--at 1,2,-3", 2, "radius"},
		{blast + "--outer 29", 2, "outer"},
		{blast + "--power -1", 2, "power"},
		{blast + "--thickness -1", 2, "thickness"},
		{blast + "--scorch 17", 2, "--scorch"},
		{blast + "--air mauvish", 2, "not a colour"},
		{blast + "--no-picture", 2, ".crater"},
		{blast + "--mask-out ./a.png", 2, "two outputs"},
		{blast + "--explain stages.svg", 2, "written as .png"},
		{"blast a.png -o out.jpg --at 1,1", 2, ".png or .crater"},
		{"info a.png --size 0", 2, "from 1"},
		{"clean a.png", 2, "missing -o"},
		{"convert a.png", 2, "missing -o"},
		{"convert a.png b.png -o c.png", 2, "unexpected"},
		{"diff a.png", 2, "missing NEW"},
		{"diff a.png a.png -o d.gif", 2, "written as .png"},
		{"demo extra", 2, "unexpected"},
		{"demo --shots -1", 2, "--shots"},
		{"demo --mask-out m.png", 2, "--level-out"},
		{"demo --level-out crater-demo.png", 2, "two outputs"},
		{"info missing.png", 1, "missing.png: "},
		{"info notes.png", 1, "notes.png: not a PNG"},
		{"diff a.png notes.png -o d.png", 1, "notes.png: not a PNG"},
		{blast + "--mask notes.png --mask-out m.png", 1, "notes.png: not a PNG"},
		{blast + "--max-pixels 2", 1, "--max-pixels"},
		{blast + "--air index:0", 1, "no palette"},
		{blast + "--mask-out missing/mask.png", 1, "there is no folder missing"},
	} {
		fail(t, c.code, c.cause, words(c.line)...)
	}
	expectLevel(t, "a.png", ".##")
	if entries, err := os.ReadDir("."); err != nil || len(entries) != 2 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestWarningsNameTheFlagThatHelps(t *testing.T) {
	inFolder(t, "opaque.png", "MM#", "faint.png", ".ff", "mask.png", ".WR")
	expectWarning(t, "info opaque.png", "--air")
	expectWarning(t, "info faint.png", "--alpha")
	expectWarning(t, "info mask.png", "--mask")
	for line, solid := range map[string]int{
		"info opaque.png --air magenta": 1, "info opaque.png --transparent magenta": 1,
		"info faint.png --alpha 90": 2, "info --mask mask.png": 2, "info mask.png --rock red": 2,
	} {
		if got := resultOf[infoResult](t, line); got.Solid != solid {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestInfo(t *testing.T) {
	inFolder(t, "a.png", "#..BB#R .#.....")
	const line = "info a.png --rock red --material blue=ice:3 --size 1"
	hash := resultOf[infoResult](t, line).Hash
	expectOutput(t, line, `size      7 × 2
solid     6 pixels (42.9%)
  ground  3 pixels, hardness 1
  rock    1 pixel, indestructible
  ice     2 pixels, hardness 3
pieces    2, by 8-connectivity
crumbs    0, up to 1 pixel across
hash      `+hash+"\n")
	if got := resultOf[infoResult](t, line+" --connectivity 4"); got.Pieces != 3 || got.Crumbs != 2 || got.Hash == hash ||
		got.Materials[2] != (materialInfo{3, "ice", 2, 3, false, ""}) {
		t.Errorf("got %+v", got)
	}
}

func TestClean(t *testing.T) {
	inFolder(t, "a.png", "#.###.####.R")
	expectOutput(t, "clean a.png -o a.png --size 2 --rock red --mask-out mask.png", "removed 2 crumbs, 4 pixels in all\n")
	expectLevel(t, "a.png", "......####.R")
	expectLevel(t, "mask.png", "......WWWW.R")
	if got := resultOf[map[string]int](t, "clean a.png -o b.png"); got["crumbs"] != 2 || got["removed"] != 5 || got["crumbSize"] != 18 {
		t.Errorf("got %v", got)
	}
}

func TestDiff(t *testing.T) {
	inFolder(t, "a.png", ".###.. ..#...", "b.png", "..#R## ..W...", "narrow.png", ".## ..#")
	expectOutput(t, "diff a.png narrow.png", "the size was 6 × 2 and is 3 × 2: only the shared part is compared\nno pixel differs\n")
	got := crater(words("diff a.png b.png --rock red -o d.png")...)
	if got.code != 0 || got.stdout != "1 pixel removed, 2 added and 1 of another material, within 5 × 1 at 1,0\n" {
		t.Errorf("got %+v", got)
	}
	img := openPNG(t, "d.png")
	for x, want := range []color.NRGBA{pageColor, removedColor, rockColor, markColor, keptColor, keptColor} {
		if color.NRGBAModel.Convert(img.At(x, 0)) != want {
			t.Errorf("pixel %d is %v, want %v", x, img.At(x, 0), want)
		}
	}
	if got := crater(words("diff a.png b.png --exit-code")...); got.code != 1 || !strings.Contains(got.stdout, "2 added") {
		t.Errorf("got %+v", got)
	}
	if same := resultOf[diffResult](t, "diff a.png a.png --exit-code"); !same.Same || same.Hashes[0] != same.Hashes[1] {
		t.Errorf("got %+v", same)
	}
}

func TestDemo(t *testing.T) {
	inFolder(t)
	if text := succeed(t, "demo"); !strings.Contains(text, "two radii:  0 crumbs") || !strings.Contains(text, "wrote crater-demo.png") {
		t.Errorf("got %s", text)
	}
	img := openPNG(t, "crater-demo.png")
	left, right := img.Bounds(), img.Bounds()
	left.Max.X, right.Min.X = left.Max.X/2, left.Max.X/2
	if a, b := countColor(img, left, crumbRingColor), countColor(img, right, crumbRingColor); a == 0 || b != 0 {
		t.Errorf("%d pixels of rings on the left, and %d on the right", a, b)
	}
	d := resultOf[demo](t, "demo -o other.png --level-out level.png --mask-out mask.png")
	if d.Disc.Crumbs < 5 || d.TwoRadii.Crumbs != 0 || d.TwoRadii.Removed <= d.Disc.Removed {
		t.Errorf("got %+v", d)
	}
	if got := resultOf[infoResult](t, "info level.png --mask mask.png"); got.Crumbs != 0 || got.Materials[1].Pixels == 0 {
		t.Errorf("the untouched level: %+v", got)
	}
	if d := resultOf[demo](t, "demo --shots 0 --seed 5"); d.Disc.Crumbs != 0 || d.Disc.Removed != 0 {
		t.Errorf("with no shots: %+v", d)
	}
}

func TestBlastTrimsThinGround(t *testing.T) {
	inFolder(t, "hair.png", "....##### ######### .........")
	succeed(t, "blast", "hair.png", "-o", "out.png", "--at", "0,1,1,6", "--thickness", "2")
	expectLevel(t, "out.png", "....##### ....##### .........")
}
