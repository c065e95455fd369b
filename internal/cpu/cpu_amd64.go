//go:build !purego

package cpu

import "os"

// AVX2 reports whether AVX2 instructions may run. It is set once, at start-up.
var AVX2 = detectAVX2() && allowed(os.Getenv("GODEBUG"), "avx2")

func cpuid(leaf, subleaf uint32) (a, b, c, d uint32)
func xgetbv() uint32

func detectAVX2() bool {
	const (
		osxsaveAndAVX = 1<<27 | 1<<28
		xmmAndYMM     = 1<<1 | 1<<2
		avx2          = 1 << 5
	)
	if leaves, _, _, _ := cpuid(0, 0); leaves < 7 {
		return false
	}
	// The operating system must also save the 256-bit registers.
	if _, _, c, _ := cpuid(1, 0); c&osxsaveAndAVX != osxsaveAndAVX || xgetbv()&xmmAndYMM != xmmAndYMM {
		return false
	}
	_, b, _, _ := cpuid(7, 0)
	return b&avx2 != 0
}
