package cpu

import "testing"

func TestGODEBUGIsReadAsTheRuntimeReadsIt(t *testing.T) {
	for godebug, want := range map[string]bool{
		"":                           true,
		"cpu.avx2=off":               false,
		"cpu.all=off":                false,
		"gctrace=1,cpu.avx2=off,x=y": false,
		"cpu.all=off,cpu.avx2=on":    true,
		"cpu.avx2=on,cpu.all=off":    false,
		"cpu.avx2=off,cpu.all=on":    true,
		"cpu.avx2=off,cpu.avx2=1":    false,
		"cpu.avx2=0":                 true,
		"cpu.avx2":                   true,
		"cpu.avx512f=off":            true,
		"cpu.AVX2=off":               true,
		"x=y, cpu.avx2=off":          true,
	} {
		if got := allowed(godebug, "avx2"); got != want {
			t.Errorf("GODEBUG=%s: allowed is %v", godebug, got)
		}
	}
}
