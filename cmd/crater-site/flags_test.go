package main

import (
	"testing"

	"github.com/crater2d/crater/internal/testkit/record"
)

func TestFlagsAreRecorded(t *testing.T) {
	record.CheckProgram(t, "../../api/flags.txt", "crater-site", record.Flags("crater-site", new(options).flags()))
}
