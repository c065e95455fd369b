package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualShowsWhatTheLibraryDoes(t *testing.T) {
	for name, figure := range figures {
		file, err := os.ReadFile("../../../docs/img/" + name)
		if err != nil || strings.ReplaceAll(string(file), "\r", "") != render(figure()) {
			t.Errorf("%s is out of date (%v): run go run ./cmd/internal/diagrams docs/img, and look at it", name, err)
		}
	}
}
