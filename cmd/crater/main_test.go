package main

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

// outcome is what one run of the command gave.
type outcome struct {
	code           int
	stdout, stderr string
}

func crater(args ...string) outcome { return craterWithInput("", args...) }

func craterWithInput(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// succeed runs a command that must give neither an error nor a warning, and returns its stdout.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := crater(args...)
	if got.code != 0 || got.stderr != "" {
		t.Fatalf("crater %s: exit %d, stderr %q", strings.Join(args, " "), got.code, got.stderr)
	}
	return got.stdout
}

// fail runs a command that must exit with code, print no result, and name cause.
func fail(t *testing.T, code int, cause string, args ...string) {
	t.Helper()
	if got := crater(args...); got.code != code || got.stdout != "" || !strings.Contains(got.stderr, cause) {
		t.Errorf("crater %s: got %+v, want exit %d and %q", strings.Join(args, " "), got, code, cause)
	}
}

func TestVersionTellsTheBuild(t *testing.T) {
	if got := succeed(t, "--version"); !strings.HasPrefix(got, "crater ") || !strings.Contains(got, runtime.Version()) {
		t.Errorf("got %q", got)
	}
}

func TestUnknownFlagOrTopic(t *testing.T) {
	fail(t, 2, `unknown command "explode"`, "help", "explode")
	if succeed(t, "help") != succeed(t) || succeed(t, "help", "blast") != succeed(t, "blast", "--help") {
		t.Error("help and --help differ")
	}
	fail(t, 2, "unknown flag: --loud", "--loud")
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	overview := succeed(t)
	for _, cmd := range commands() {
		if !strings.Contains(overview, cmd.Short) {
			t.Errorf("the overview lacks %s", cmd.Name())
		}
		if help := succeed(t, cmd.Name(), "--help"); !strings.Contains(help, "Examples:\n  crater "+cmd.Name()) {
			t.Errorf("no example in:\n%s", help)
		}
	}
}

func TestProgressFitsTheTerminalAndErasesItself(t *testing.T) {
	var screen strings.Builder
	spin(&screen, "quick work", 80, nil)()
	ticks := make(chan time.Time)
	erase := spin(&screen, "reading a long name", 16, ticks)
	ticks <- time.Now().Add(time.Hour)
	erase()
	got := screen.String()
	if !strings.HasPrefix(got, "\r| 36") || !strings.HasSuffix(got, " s  readi\r               \r") {
		t.Errorf("got %q", got)
	}
}
