package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/internal/tool/imagefile"
)

// loadLevel reads the files of --level and --mask, and any game that is saved after the level.
func (o *options) loadLevel() error {
	path, stream := o.level, o.streams.In
	info, err := os.Stat(path)
	isPipe := err == nil && info.Mode()&os.ModeNamedPipe != 0
	if isPipe && o.flags.Mask != cmdline.Standard {
		pipe, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = pipe.Close() }()
		path, stream = cmdline.Standard, pipe // It can be read only once.
	}
	var streamed bytes.Buffer
	o.flags.Stdin = io.TeeReader(stream, &streamed)
	if o.config.Level, o.config.Warnings, err = o.flags.Load(path); err != nil || path == "" || isPipe && path != cmdline.Standard {
		return err
	}

	again := io.MultiReader(&streamed, stream)
	if path != cmdline.Standard {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		again = file
	}
	in := bufio.NewReader(again)
	if !imagefile.IsSave(in) {
		return nil
	}
	save, err := io.ReadAll(in)
	if err == nil {
		o.config.Saved, err = o.config.Reopen(save)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.level, err)
	}
	return nil
}
