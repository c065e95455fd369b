package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/tool/atomicfile"
	"github.com/crater2d/crater/terrain"
)

func TestSavesServeWhereverLevelsDo(t *testing.T) {
	inFolder(t, "map.png", "####..#f", "mask.png", "WWBR..W.")
	const flags = " --mask mask.png --material blue=ice:3 --connectivity 4"
	expectOutput(t, "convert map.png -o a.crater"+flags, "wrote a.crater, 8 × 1\n")
	expectOutput(t, "info a.crater", succeed(t, words("info map.png"+flags)...))
	succeed(t, words("diff map.png a.crater --exit-code"+flags)...)

	succeed(t, words("blast a.crater -o b.CRATER --at 0,0 --power 2")...)
	succeed(t, words("clean b.CRATER -o c.crater")...)
	expectOutput(t, "diff a.crater b.CRATER", "2 pixels removed, 0 added and 0 of another material, within 2 × 1 at 0,0\n")
	succeed(t, words("convert c.crater c.png --mask-out c-mask.png")...)
	expectLevel(t, "c.png", "...#....")
	expectLevel(t, "c-mask.png", "...R....")
	expectOutput(t, "diff c.crater c-mask.png", "the connectivity was 4 and is 8\nmaterial 3: hardness 3, and now undefined\nno pixel differs\n")

	// Content tells a save, as it does a picture.
	check(t, os.Rename("a.crater", "save.png"))
	succeed(t, words("convert save.png -o server.crater --no-picture")...)
	succeed(t, words("diff save.png server.crater --exit-code")...)
	expectWarning(t, "convert server.crater -o plain.png", "--mask-out")
	expectLevel(t, "plain.png", "????..?.")
	expectWarning(t, "info server.crater --connectivity 8 --air red --air blue", "ignores --connectivity, --air\n")
}

func TestAMaterialCanNameAPhase(t *testing.T) {
	inFolder(t, "a.png", "WBBB", "b.png", "WBB.")
	const flags = " --material white=sand:Powder:2 --material blue=water:liquid"
	succeed(t, words("convert --mask a.png -o a.crater"+flags)...)
	if out := succeed(t, "info", "a.crater"); !strings.Contains(out, "1 pixel, powder, hardness 2") || !strings.Contains(out, "3 pixels, liquid") {
		t.Errorf("info prints %s", out)
	}
	info := resultOf[infoResult](t, "info a.crater")
	if m := info.Materials; info.Solid != 1 || m[0].Phase != "" || m[2].Phase != "powder" || m[3].Phase != "liquid" {
		t.Errorf("info gives %+v", info)
	}
	succeed(t, words("convert --mask b.png -o b.crater"+flags+":3")...)
	expectOutput(t, "diff a.crater b.crater", "material 4: liquid, hardness 1, and now liquid, hardness 3\n"+
		"1 pixel removed, 0 added and 0 of another material, within 1 × 1 at 3,0\n")
}

func TestBadSaves(t *testing.T) {
	inFolder(t, "a.png", ".##")
	succeed(t, words("convert a.png a.crater")...)
	data, err := os.ReadFile("a.crater")
	check(t, err)
	check(t, os.WriteFile("cut.crater", data[:len(data)-1], 0o666))
	fail(t, 1, "cut.crater: terrain: damaged", "info", "cut.crater")
	fail(t, 1, "limit of 2 pixels; --max-pixels", words("info a.crater --max-pixels 2")...)
	fail(t, 1, "a.crater: a Crater save, not a PNG", words("info a.png --mask a.crater")...)
}

func TestNamesInASaveStayText(t *testing.T) {
	inFolder(t)
	m, err := terrain.New(1, 1, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{3: {Name: "\x1b[2J"}, 9: {}}})
	check(t, err)
	check(t, atomicfile.Write(atomicfile.File{Path: "a.crater", Write: func(w io.Writer) error { return m.Save(w, nil) }}))
	if got := succeed(t, "info", "a.crater"); strings.Contains(got, "\x1b") || !strings.Contains(got, "material 9") {
		t.Errorf("got %q", got)
	}
}

func TestScale(t *testing.T) {
	inFolder(t, "art.png", "###### ######", "cells.png", ".WR")
	expectWarning(t, "info art.png --mask cells.png", "at a scale of 2); enlarge the mask with --scale")
	expectOutput(t, "convert art.png --mask cells.png --scale 2 -o a.png --mask-out m.png", "wrote a.png, 6 × 2\n")
	expectLevel(t, "m.png", "..WWRR ..WWRR")
	fail(t, 1, "--max-pixels", words("info --mask cells.png --scale 10000")...)
}
