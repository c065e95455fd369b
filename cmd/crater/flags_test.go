package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/crater2d/crater/internal/testkit/record"
)

func TestFlagsAreCompatible(t *testing.T) {
	var lines []string
	for _, cmd := range commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			line := fmt.Sprintf("crater %s --%s", cmd.Name(), f.Name)
			if lines = append(lines, strings.TrimSpace(line+" "+f.DefValue)); f.Shorthand != "" {
				lines = append(lines, line+" is -"+f.Shorthand)
			}
		})
	}
	record.Check(t, "../../api/flags.txt", lines)
}
