package main

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox"
)

func castleSave(t *testing.T) []byte {
	game, err := sandbox.Scene().Start(play.Setup{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	var save bytes.Buffer
	if err := game.(play.Exporter).Save(&save); err != nil {
		t.Fatal(err)
	}
	return save.Bytes()
}

// levelSources returns the names by which --level can be given content: a file, standard input and a pipe.
func levelSources(t *testing.T, content []byte) []string {
	path := filepath.Join(t.TempDir(), "level")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS != "linux" {
		return []string{path, cmdline.Standard}
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	go func() {
		_, _ = w.Write(content)
		_ = w.Close()
	}()
	return []string{path, cmdline.Standard, fmt.Sprint("/dev/fd/", r.Fd())}
}

func TestLevelFlagFindsASavedGame(t *testing.T) {
	save := castleSave(t)
	for _, c := range []struct {
		name    string
		content []byte
		saved   bool
		err     string
	}{
		{"a save", save, true, ""},
		{"a picture", levelPNG(t, color.White), false, ""},
		{"a save that is cut short", save[:len(save)-9], false, "cannot open the sandbox that is saved in it"},
	} {
		for _, source := range levelSources(t, c.content) {
			o := &options{streams: cmdline.Streams{In: bytes.NewReader(c.content)}}
			o.command()
			o.level, o.config.Reopen = source, sandbox.Reopen
			err := o.loadLevel()
			if (err != nil) != (c.err != "") || !strings.Contains(fmt.Sprint(err), c.err) || (o.config.Saved != nil) != c.saved || o.config.Level == nil {
				t.Errorf("%s from %s: error %v, and the saved game is %v", c.name, source, err, o.config.Saved)
			}
		}
	}
}
