package main

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"image"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// A program is Go files, by name.
type program map[string]string

// followTutorial returns the program that a reader has after each numbered step.
// A block marked "go FILE" creates a file or adds to its end, and one marked "diff FILE" changes it.
func followTutorial(t *testing.T) (steps []program) {
	page := strings.ReplaceAll(string(scenes.Must(os.ReadFile("../../docs/tutorial.md"))), "\r", "")
	block, files := regexp.MustCompile("(?s)```(go|diff) (\\S+)\n(.*?)```"), program{}
	for _, step := range regexp.MustCompile(`(?m)^## \d`).Split(page, -1)[1:] {
		for _, match := range block.FindAllStringSubmatch(step, -1) {
			name, text := match[2], match[3]
			if match[1] == "diff" {
				text = patch(t, files[name], text)
			} else if files[name] != "" {
				text = files[name] + "\n" + text
			}
			if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
				t.Fatalf("step %d: %s is not formatted: %v", len(steps)+1, name, err)
			}
			files[name] = text
		}
		steps = append(steps, maps.Clone(files))
	}
	if len(steps) != len(plays) {
		t.Fatalf("the tutorial has %d steps, want %d", len(steps), len(plays))
	}
	return steps
}

// patch applies hunks, each of which must fit in just one place.
func patch(t *testing.T, text, diff string) string {
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after strings.Builder
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before.WriteString(line[1:])
			}
			if line[0] != '-' {
				after.WriteString(line[1:])
			}
		}
		if n := strings.Count(text, before.String()); n != 1 {
			t.Fatalf("this change fits in %d places:\n%s", n, hunk)
		}
		text = strings.Replace(text, before.String(), after.String(), 1)
	}
	return text
}

// run gives the program's files to the go command, which finds their imports in this module.
func (p program) run(t *testing.T, args ...string) {
	dir := t.TempDir()
	for name, text := range p {
		args = append(args, filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestTheTutorialEndsWithThisProgram(t *testing.T) {
	steps, lines := followTutorial(t), 0
	last := steps[len(steps)-1]
	for _, name := range scenes.Must(filepath.Glob("*.go")) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		text := strings.ReplaceAll(string(scenes.Must(os.ReadFile(name))), "\r", "")
		if text != last[name] || strings.Contains(text, "/internal/") {
			t.Errorf("%s is not public API as the tutorial has it:\n%s", name, last[name])
		}
		lines += strings.Count(text, "\n")
		delete(last, name)
	}
	if lines >= 250 || len(last) > 0 {
		t.Errorf("it has %d lines, and lacks %d of the tutorial's files", lines, len(last))
	}
}

func TestEachStepCompiles(t *testing.T) {
	exports := map[string]string{}
	for line := range strings.Lines(string(scenes.Must(exec.Command("go", append(strings.Fields("list -export -f {{.ImportPath}}={{.Export}}"), importsOf(t)...)...).Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	positions := token.NewFileSet()
	checker := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	for i, step := range followTutorial(t) {
		if main, err := checker.Check("main", positions, step.parse(positions), nil); err != nil || main.Scope().Lookup("main") == nil {
			t.Errorf("step %d is no program: %v", i+1, err)
		}
	}
}

func (p program) parse(positions *token.FileSet) (files []*ast.File) {
	for name, text := range p {
		files = append(files, scenes.Must(parser.ParseFile(positions, name, text, 0)))
	}
	return files
}

// importsOf returns all that any step imports.
func importsOf(t *testing.T) (paths []string) {
	for _, step := range followTutorial(t) {
		for _, file := range step.parse(token.NewFileSet()) {
			for _, spec := range file.Imports {
				paths = append(paths, strings.Trim(spec.Path.Value, `"`))
			}
		}
	}
	return paths
}

// plays is what the player does for each step's picture. See testdata/script.go.
var plays = []string{
	"1 end",
	"1 click 369 215, 2 click 369 255, 3 click 369 180, 4 click 271 250, 52 end",
	"40 click 320 100, 56 end",
	"1 click 150 262, 30 walk, 112 end",
	"40 click 215 160, 150 point 470 40, 152 end",
	"39 click 423 133, 289 click 518 30, 539 click 583 2, 789 click 474 80, 1030 point 200 150, 1032 end",
}

// TestPictures redraws the tutorial's pictures in the folder that CRATER_PICTURES names.
func TestPictures(t *testing.T) {
	dir := os.Getenv("CRATER_PICTURES")
	if dir == "" {
		t.Skip("scripts/manual-pictures.sh runs it")
	}
	display := windowtest.Display(t, image.Pt(2*width, 2*height))
	scripted := strings.NewReplacer("ebiten.RunGame(", "runScript(", "ebiten.CursorPosition(", "cursor(",
		"ebiten.IsKeyPressed(", "held(", "inpututil.IsMouseButtonJustPressed(", "clicked(",
		`"github.com/hajimehoshi/ebiten/v2/inpututil"`, "")
	for i, step := range followTutorial(t) {
		for name, text := range step {
			step[name] = scripted.Replace(text)
		}
		step["script.go"] = string(scenes.Must(os.ReadFile("testdata/script.go")))
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			binary := filepath.Join(t.TempDir(), "step")
			step.run(t, "build", "-ldflags=-s", "-o", binary)
			picture := filepath.Join(dir, fmt.Sprintf("tutorial-%d.png", i+1))
			if out, err := display.Command(binary, plays[i], picture).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
		})
	}
}
