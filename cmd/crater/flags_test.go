package main

import (
	"testing"

	"github.com/crater2d/crater/internal/testkit/record"
)

func TestFlagsAreRecorded(t *testing.T) {
	var lines []string
	for _, cmd := range commands() {
		lines = append(lines, record.Flags("crater "+cmd.Name(), cmd.Flags())...)
	}
	record.CheckProgram(t, "../../api/flags.txt", "crater", lines)
}
