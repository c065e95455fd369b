package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ringSprite = "###\n#.#\n###"

func TestOutlineAsJSON(t *testing.T) {
	sameJSON(t, succeed(t, "outline", spriteFile(t, ringSprite)), `{"width":3,"height":3,"tolerance":0,
		"polygons":[{"area":8,"outer":[[0,0],[3,0],[3,3],[0,3]],"holes":[[[1,1],[1,2],[2,2],[2,1]]]}]}`)
	sameJSON(t, succeed(t, "outline", "--mask", spriteFile(t, "##."), "--convex", "--json"), `{"width":3,"height":1,"tolerance":0,
		"polygons":[{"area":2,"outer":[[0,0],[2,0],[2,1],[0,1]],"holes":[]}],"parts":[[[0,0],[2,0],[2,1],[0,1]]]}`)
}

func TestOutlineAsSVG(t *testing.T) {
	level, path := spriteFile(t, ringSprite), filepath.Join(t.TempDir(), "out.SVG")
	if got := succeed(t, "outline", level, "--convex", "-o", path); got != "1 polygon, 1 hole, 8 points, 4 convex parts\n" {
		t.Errorf("got %q", got)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		ViewBox string `xml:"viewBox,attr"`
		Paths   []struct {
			D string `xml:"d,attr"`
		} `xml:"g>path"`
	}
	if err := xml.Unmarshal(data, &svg); err != nil {
		t.Fatal(err)
	}
	if svg.ViewBox != "0 0 3 3" || len(svg.Paths) != 5 || svg.Paths[0].D != "M0 0L3 0L3 3L0 3ZM1 1L1 2L2 2L2 1Z" {
		t.Errorf("got %s", data)
	}
	if got := succeed(t, "outline", level, "--convex", "--svg"); got != string(data) {
		t.Errorf("printed %s, but wrote %s", got, data)
	}
}

func TestOutlineFollowsItsFlags(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.json")
	diagonal, stairs := spriteFile(t, "#.\n.#"), spriteFile(t, "#...\n##..\n###.\n####")
	for want, args := range map[string][]string{
		"1 polygon, 0 holes, 8 points":  {diagonal},
		"2 polygons, 0 holes, 8 points": {diagonal, "--connectivity", "4"},
		"1 polygon, 0 holes, 10 points": {stairs},
		"1 polygon, 0 holes, 4 points":  {stairs, "--tolerance", "1.5"},
	} {
		if got := succeed(t, append([]string{"outline", "-o", path}, args...)...); strings.TrimSpace(got) != want {
			t.Errorf("%v: got %q, want %q", args[1:], got, want)
		}
	}
}

func TestOutlineRefusals(t *testing.T) {
	level := spriteFile(t, ringSprite)
	fail(t, 2, "missing LEVEL", "outline")
	for _, tolerance := range []string{"-1", "NaN", "Inf", "wide"} {
		fail(t, 2, "--tolerance", "outline", level, "--tolerance", tolerance)
	}
	fail(t, 2, ".json or .svg", "outline", level, "-o", "out.png")
	fail(t, 2, "choose one", "outline", level, "-o", "out.svg", "--json")
	fail(t, 1, "absent", "outline", level, "-o", filepath.Join(t.TempDir(), "absent", "out.svg"))
}
