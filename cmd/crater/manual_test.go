package main

import (
	"os"
	"strings"
	"testing"
)

// The console blocks of the manual run in order, in one folder, and print what they show.
func TestManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	check(t, err)
	text := strings.ReplaceAll(string(page), "\r\n", "\n")
	inFolder(t)
	ran := 0
	for _, rest := range strings.Split(text, "```console\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		for _, exchange := range strings.Split(block, "$ crater ")[1:] {
			line, output, _ := strings.Cut(exchange, "\n")
			expectOutput(t, line, output)
			ran++
		}
	}
	if ran == 0 {
		t.Error("the manual shows no command")
	}
}
