package main

import (
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/shell"
	"github.com/crater2d/crater/internal/testkit/record"
)

func TestFlagsAreRecorded(t *testing.T) {
	o := &options{config: shell.Config{Scenes: scenes()}}
	record.CheckProgram(t, "../../api/flags.txt", "crater-play", record.Flags("crater-play", o.command().Flags()))
}
