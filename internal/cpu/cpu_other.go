//go:build !amd64 || purego

package cpu

// AVX2 reports whether AVX2 instructions may run.
const AVX2 = false
