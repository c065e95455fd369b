package main

import (
	"os"
	"strings"
	"testing"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// link makes a symbolic link, or skips the test.
func link(t *testing.T, name, target string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	inFolder(t, "a.png", ".##", "b.png", "#.#", "m.png", ".WR")
	link(t, "here", ".")
	for _, input := range []string{"a", "b", "m"} {
		for _, ext := range []string{".png", ".svg", ".crater"} {
			link(t, input+"-soft"+ext, input+".png")
		}
		check(t, os.Link(input+".png", input+"-hard.png"))
	}
	// The first letter is the input that @ stands for.
	for _, line := range []string{
		"a blast a.png -o out.crater --at 1,0 --explain @",
		"m blast a.png --mask m.png -o out.png --at 1,0 --explain @",
		"m blast a.png --mask m.png -o @ --at 1,0",
		"a blast a.png -o out.png --mask-out @ --at 1,0",
		"m clean a.png --mask m.png -o @",
		"a clean a.png --mask m.png -o out.png --mask-out @",
		"m convert a.png @ --mask m.png",
		"a convert a.png -o out.crater --mask-out @",
		"a diff a.png b.png -o @",
		"b diff a.png b.png -o @",
		"m diff a.png b.png --mask m.png -o @",
		"a boxes a.png --preview @",
		"m boxes a.png --mask m.png --preview @",
	} {
		for _, name := range []string{"@.png", "./@.png", "here/@.png", "@-soft.png", "@-hard.png"} {
			output := strings.ReplaceAll(name, "@", line[:1])
			fail(t, 2, "would replace its own input", words(strings.ReplaceAll(line[2:], "@", output))...)
		}
	}
	for _, line := range []string{"outline a.png -o a-soft.svg", "outline --mask m.png -o m-soft.svg", "convert a.png -o a-soft.crater"} {
		fail(t, 2, "would replace its own input", words(line)...)
	}
	expectLevel(t, "a.png", ".##")
	expectLevel(t, "b.png", "#.#")
	expectLevel(t, "m.png", ".WR")
}

func TestNoOutputReplacesAnother(t *testing.T) {
	inFolder(t, "a.png", ".##")
	link(t, "to-a.png", "a.png")
	link(t, "dangling.png", "new.png")
	link(t, "here", ".")
	for _, line := range []string{
		"convert a.png -o a.png --mask-out to-a.png",
		"convert a.png -o new.png --mask-out dangling.png",
		"blast a.png --at 1,0 -o b.png --mask-out new.png --explain here/new.png",
		"convert a.png -o - --mask-out -",
		"demo -o dangling.png --level-out new.png",
	} {
		fail(t, 2, "two outputs", words(line)...)
	}
	expectLevel(t, "a.png", ".##")
	succeed(t, words("convert a.png -o dangling.png")...)
	expectLevel(t, "new.png", ".##")
}

func TestEditingInPlace(t *testing.T) {
	inFolder(t, "a.png", "####.", "m.png", "WWWR.")
	link(t, "to-a.png", "a.png")
	fail(t, 2, "no longer match its mask", words("blast a.png --mask m.png -o to-a.png --at 0,0,0")...)
	fail(t, 2, "no longer match its mask", words("clean a.png --mask m.png -o a.png")...)
	succeed(t, words("blast a.png --mask m.png -o a.png --mask-out m.png --at 0,0,0")...)
	succeed(t, words("blast a.png -o to-a.png --at 1,0,0")...)
	expectLevel(t, "a.png", "..##.")
	succeed(t, words("blast --mask m.png -o m.png --at 2,0,0")...)
	expectLevel(t, "m.png", ".W.R.")
}

func TestStandardStreams(t *testing.T) {
	inFolder(t, "a.png", "####.", "m.png", "WWWR.")
	blasted := craterWithInput(content(t, "a.png"), words("blast - --mask m.png --at 0,0,0 -o - --save")...)
	if blasted.code != 0 || !strings.HasPrefix(blasted.stderr, "at 0,0") {
		t.Fatalf("got %+v", blasted)
	}
	succeed(t, words("blast a.png --mask m.png --at 0,0,0 -o b.crater")...)
	if blasted.stdout != content(t, "b.crater") {
		t.Error("standard output is not the save alone")
	}
	if got := craterWithInput(content(t, "m.png"), words("diff a.png a.png --mask - --exit-code")...); got.code != 0 {
		t.Errorf("one mask for two levels: %+v", got)
	}
	for _, line := range []string{"convert a.png @", "convert a.png c.png --mask-out @", "diff a.png a.png -o @", "outline a.png -o @", "boxes a.png --preview @"} {
		succeed(t, words(strings.ReplaceAll(line, "@", "file"))...)
		if got := crater(words(strings.ReplaceAll(line, "@", "-"))...); got.code != 0 || got.stdout != content(t, "file") || got.stderr == "" {
			t.Errorf("%s: exit %d, summary %q, and %d bytes of output", line, got.code, got.stderr, len(got.stdout))
		}
	}
	fail(t, 1, "standard input: the file is empty", "info", "-")
	fail(t, 2, "both be read from standard input", words("diff - -")...)
	fail(t, 2, "both be read from standard input", words("info - --mask -")...)
	fail(t, 2, "--save needs", words("convert a.png b.png --save")...)
	if _, err := os.Stat("-"); err == nil {
		t.Error("there is a file named -")
	}
}

// The shell's redirections give a file a second name.
func TestRedirectedStreams(t *testing.T) {
	inFolder(t, "a.png", ".##")
	check(t, os.WriteFile("log", []byte("before\n"), 0o666))
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	level, err := os.Open("a.png")
	check(t, err)
	t.Cleanup(func() { _, _ = log.Close(), level.Close() })

	link(t, "stdout", "log") // as /dev/stdout is
	var stderr strings.Builder
	code := run(words("outline a.png -o stdout"), level, log, &stderr)
	if want := "before\n" + succeed(t, "outline", "a.png"); code != 0 || content(t, "log") != want || !strings.HasPrefix(stderr.String(), "1 polygon") {
		t.Errorf("exit %d, %q, and the file holds %q", code, &stderr, content(t, "log"))
	}
	if code := run(words("boxes - --preview a.png"), level, log, &stderr); code != 2 {
		t.Errorf("replacing the file on standard input: exit %d", code)
	}
	expectLevel(t, "a.png", ".##")
}

func TestFlagsAsPeopleTypeThem(t *testing.T) {
	inFolder(t, "a.png", "M##")
	const blast = "blast a.png --air 255,0,255 --at -1,0 "
	for radius, want := range map[string]int{"010": 10, "09": 9, "00": 0, "+7": 7, "0x10": 16} {
		if got := resultOf[blastResult](t, blast+"-ob.png --radius "+radius); got.Blasts[0].Radius != want {
			t.Errorf("--radius %s gave %d", radius, got.Blasts[0].Radius)
		}
	}
	succeed(t, words(blast+"-o=b.png")...)
	succeed(t, words(blast+"-o -out=c.png")...)
	for flags, want := range map[string]string{
		"--radius 7.5":                    "want a whole number\n",
		"--power 99999999999999999999":    "too large\n",
		"--area=yes":                      "want true or false\n",
		"-out=x.png":                      "two dashes, as in --output\n",
		"-help":                           "two dashes, as in --help\n",
		"-output x.png":                   "two dashes, as in --output\n",
		"-outfile=x.png":                  "two dashes, as in --output\n",
		"-o x.png --area -outer 40":       "two dashes, as in --outer\n",
		"-o x.png --json=true -radius=10": "two dashes, as in --radius\n",
	} {
		fail(t, 2, want, words(blast+flags)...)
	}
	fail(t, 2, "want a number such as 1.5", words("outline a.png --tolerance 1,5")...)
}

func TestFaultyPNGLoadsWithAWarning(t *testing.T) {
	inFolder(t, "a.png", ".##")
	clean := content(t, "a.png")
	check(t, os.WriteFile("b.png", []byte(clean[:33]+"\x00\x00\x00\x01iCCPx????"+clean[33:]), 0o666))
	expectWarning(t, "diff a.png b.png --exit-code", "b.png: the PNG file is faulty, but its pixels could be read: its colour profile has a bad checksum")
}
