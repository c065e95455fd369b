package collide

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheAlignedOverlapTestInlines(t *testing.T) {
	tool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("needs the go tool")
	}
	out, err := exec.Command(tool, "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if !strings.Contains(string(out), "can inline Box.Overlaps\n") {
		t.Error("Box.Overlaps does not inline")
	}
}
