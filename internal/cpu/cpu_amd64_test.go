//go:build !purego

package cpu

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// AVX2 is set at start-up, so the test runs itself again under each setting.
func TestGODEBUGTurnsAVX2Off(t *testing.T) {
	if os.Getenv("CRATER_PRINT_AVX2") != "" {
		fmt.Println("AVX2 is", AVX2)
		return
	}
	for godebug, want := range map[string]bool{"": detectAVX2(), "cpu.avx2=off": false, "cpu.all=off": false} {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "CRATER_PRINT_AVX2=1", "GODEBUG="+godebug)
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), fmt.Sprint("AVX2 is ", want)) {
			t.Errorf("GODEBUG=%s: %v\n%s", godebug, err, out)
		}
	}
}
