package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryoneEndsWithTheSameTerrain(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	var server, early, late uint64
	var mispredicted int
	_, err := fmt.Sscanf(out.String(), "server %x\nearly %x after %d wrong predictions\nlate %x\n", &server, &early, &mispredicted, &late)
	if err != nil || early != server || late != server || mispredicted == 0 {
		t.Errorf("%v:\n%s", err, &out)
	}
}
