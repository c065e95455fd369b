package main

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/breadth"
)

func TestBlast(t *testing.T) {
	const bar = "############.."
	for _, c := range []struct{ level, flags, after, printed string }{
		{bar, "--at 7,0,2,2", "#####.....##..", "at 7,0 radius 2 outer 2: removed 5 pixels"},
		{bar, "--at 7,0 --radius 2 --outer 5", "#####.........", "at 7,0 radius 2 outer 5: removed 7 pixels"},
		{bar, "--at 7,0,2 --radius 9", "#####.........", "at 7,0 radius 2 outer 4: removed 7 pixels"},
		{bar, "--at -28,0 --outer 30", "...#########..", "at -28,0 radius 30 outer 30: removed 3 pixels"},
		{bar, "--at=0,-31", bar, "at 0,-31 radius 30 outer 50: removed 0 pixels, outside the 14 × 1 level"},
		{bar, "--at 13,0,1", bar, "at 13,0 radius 1 outer 2: removed 0 pixels, met only air"},
		{bar, "--at 3,0,0", "###.########..", "at 3,0 radius 0 outer 0: removed 1 pixel"},
		{bar, "--at 0,0,16777216", "..............", "at 0,0 radius 16777216 outer 16777216: removed 12 pixels"},
		{"#.#", "--at 0,0", "..#", "at 0,0 radius 30 outer 50: removed 1 pixel"},
		{"#.#", "--at 0,0 --area", "...", "at 0,0 radius 30 outer 50: removed 2 pixels"},
		{"#. .#", "--at 0,0", ".. ..", "at 0,0 radius 30 outer 50: removed 2 pixels"},
		{"#. .#", "--at 0,0 --connectivity 4", ".. .#", "at 0,0 radius 30 outer 50: removed 1 pixel"},
		{"#R#.", "--at 0,0 --rock red", ".R#.", "at 0,0 radius 30 outer 50: removed 1 pixel, hit rock"},
		{"#M#", "--at 0,0 --air magenta", ".M#", "at 0,0 radius 30 outer 50: removed 1 pixel"},
		{"#B#.", "--at 0,0 --material blue=ice:2 --power 1", ".B#.", "at 0,0 radius 30 outer 50: removed 1 pixel, hit rock"},
		{"#B#.", "--at 0,0 --material blue=ice:2 --power 2", "....", "at 0,0 radius 30 outer 50: removed 3 pixels (2 ground, 1 ice)"},
		{"#.##.#", "--at 0,0,3 --at 0,0,3", ".....#",
			"at 0,0 radius 3 outer 6: removed 1 pixel\nat 0,0 radius 3 outer 6: removed 2 pixels\nremoved 3 pixels in all"},
	} {
		inFolder(t, "a.png", c.level)
		expectOutput(t, "blast a.png -o out.png "+c.flags, c.printed+"\n")
		expectLevel(t, "out.png", c.after)
		expectLevel(t, "a.png", c.level)
	}
}

func TestBlastJSON(t *testing.T) {
	inFolder(t, "a.png", ".##R")
	got := strings.Join(words(succeed(t, words("blast a.png -o out.png --at 1,0 --rock red --json")...)), "")
	const want = `{"width":4,"height":1,"removed":2,"blasts":[{"x":1,"y":0,"radius":30,"outer":50,"removed":2,` +
		`"materials":{"ground":2},"hitRock":true,"bounds":{"x":1,"y":0,"w":2,"h":1}}]}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMaskOutLoadsBackAsTheSamePhysics(t *testing.T) {
	inFolder(t, "map.png", "#####.", "mask.png", "WRW.WW")
	succeed(t, words("blast map.png --mask mask.png -o out.png --mask-out out-mask.png --at 0,0")...)
	expectLevel(t, "out.png", ".####.")
	expectLevel(t, "out-mask.png", ".RW.WW")
	want := resultOf[infoResult](t, "info out.png --mask out-mask.png")
	for _, line := range []string{"info out-mask.png", "info --mask out-mask.png"} {
		if got := resultOf[infoResult](t, line); got.Hash != want.Hash || got.Materials[1].Pixels != 1 {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
	// A mask stays one through any number of commands.
	for _, at := range []string{"2,0", "1,0"} {
		succeed(t, "blast", "out-mask.png", "-o", "out-mask.png", "--at", at)
	}
	expectLevel(t, "out-mask.png", ".R..WW")
	expectWarning(t, "blast --mask mask.png --material white=ice -o out.png --mask-out out-mask.png --at 0,0", "save to keep ice")
}

func TestScorchDarkensTheRim(t *testing.T) {
	inFolder(t, "a.png", "########.")
	succeed(t, words("blast a.png -o out.png --at 0,0,1,1 --scorch 2")...)
	expectLevel(t, "out.png", "..??####.")
}

func TestExplainDrawsEachStage(t *testing.T) {
	inFolder(t, "a.png", "############..")
	succeed(t, words("blast a.png -o out.png --at 7,0,2,5 --explain stages.png")...)
	expectLevel(t, "out.png", "#####.........")
	img := openPNG(t, "stages.png")
	const square = 23 * 23 // A window of 13 pixels is drawn 23 times its size.
	for _, c := range []struct {
		panel  int
		color  color.NRGBA
		pixels int
	}{{0, letterColors['#'], 11}, {2, joinedColor, 11}, {3, keptColor, 4}, {4, removedColor, 5}, {4, markColor, 2}, {5, letterColors['#'], 4}} {
		cell := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(margin+c.panel%3*cellWidth, titleHeight+c.panel/3*cellHeight))
		// The circles cover a little.
		if got := countColor(img, cell, c.color); got > c.pixels*square || got <= (c.pixels-1)*square {
			t.Errorf("panel %d shows %.1f pixels in %v, want %d", c.panel+1, float64(got)/square, c.color, c.pixels)
		}
		if countColor(img, image.Rectangle{cell.Min, cell.Min.Add(image.Pt(cellWidth, 28))}, inkColor) == 0 {
			t.Errorf("panel %d has no title", c.panel+1)
		}
	}
}

func TestExplainAtTheLimits(t *testing.T) {
	breadth.OnlyFull(t)
	inFolder(t, "a.png", "#R.")
	line := "blast a.png -o out.png --explain stages.png --at 0,0,0 --at -16777216,16777216 --at 16777216,0,16777216" + strings.Repeat(" --at 9,9,1", 8)
	expectWarning(t, line, "only the first 10")
	if got := openPNG(t, "stages.png").Bounds().Dy(); got != maxExplained*sheetHeight {
		t.Errorf("the picture is %d high", got)
	}
}
